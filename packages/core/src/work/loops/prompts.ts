import type { Change, Changes } from '../../git/changes.js';
import { cut, quoted, someOf, titleOf } from '../../platform/quoting.js';
import type { Job } from '../../store/jobs.js';
import type { CheckResult, Loop, Round } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { folderOfLoop, lastRound, lastSetback } from './record.js';

// All that a loop says to an agent. Each job is whole in itself, because a fallback or a fresh conversation may get it.

/** The most characters that are quoted of one plan, report or output. */
const maxQuote = 16_000;
const maxListedFiles = 50;

const section = (heading: string, text: string | null | undefined) => text && `## ${heading}\n${text.trim()}`;
const joined = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join('\n\n');
const quote = (text: string) => quoted(cut(text, maxQuote));

function resultOf({ registry }: WorkContext, id: string | null | undefined): string | undefined {
  const result = id && registry.jobs.find(id)?.result;
  return result
    ? `${quote(result)}${result.length > maxQuote ? `\nRead all of it with \`mam job show ${id}\`.` : ''}`
    : undefined;
}

function findingsOf(context: WorkContext, round: Round | undefined): string {
  return joined(
    ...(round?.reviews ?? []).map(
      ({ job, judged }) => judged && `${judged.session} (${judged.verdict}):\n${resultOf(context, job) ?? ''}`,
    ),
  );
}

function failureOf({ id, setup, rounds }: Loop, round: Round, check: CheckResult | undefined): string {
  const what = !check?.stage
    ? `check \`${setup.check}\``
    : check.stage === 'setup'
      ? `set-up \`${setup.setup}\``
      : `repository's ${check.stage} hook`;
  return joined(
    `${what} ${check?.ending}, twice. Its output:\n${quote(check?.output || '(none)')}`,
    `Read all of it with \`mam loop log ${id} --round ${rounds.indexOf(round) + 1}\`.`,
    round.isBaseRed &&
      `It also fails on ${setup.worktree?.base} without your change. Mend that too, or say in your report why you cannot.`,
    round.ignored?.length
      ? `It ran in a clean checkout. git ignores these files of yours, so they were not there: ${round.ignored.join(', ')}`
      : '',
  );
}

function setback(context: WorkContext, loop: Loop, round: Round): string {
  const base = loop.setup.worktree?.base;
  switch (round.outcome) {
    case 'no-change':
      return 'Your folder has no change that git can see. Files that it ignores do not count. Do the task, or report with --failed why it cannot be done.';
    case 'refused':
      return `Your folder cannot be merged as it is:\n${round.objections?.map((it) => `- ${it}`).join('\n')}`;
    case 'check-failed':
      return joined(
        `The ${failureOf(loop, round, round.check)}`,
        'Fix the cause. Do not weaken the check or the tests.',
      );
    case 'merge-check-failed':
      return joined(
        `Your change passed, but ${base} has moved on. mam has merged it into your folder, and there the ${failureOf(loop, round, round.mergeCheck)}`,
        'Make the two work together.',
      );
    case 'conflict':
      return `Your change conflicts with ${base}, which mam has merged into your folder. Resolve the conflicts in ${someOf(round.conflicts ?? [])}, and keep what both sides meant. Between the markers, the side of ${base} comes first.`;
    default:
      return `The review failed. Fix each finding, or say in your report why it is mistaken.\n\n${findingsOf(context, round)}`;
  }
}

export const planPrompt = (context: WorkContext, loop: Loop) =>
  joined(
    `Plan: ${titleOf(loop)}`,
    `Write a plan for this task, which ${loop.setup.builder} will carry out in ${folderOfLoop(context, loop)}. Read the code first. Name the files to change, the steps in order, the risks, and how to test it. Your report is the plan, so keep it short.`,
    section('The task', loop.text),
    section('From the operator', loop.setup.instructions.plan),
  );

export function buildPrompt(context: WorkContext, loop: Loop): string {
  const { check, instructions, worktree, merge } = loop.setup;
  const last = lastSetback(loop);
  const isRepeated = last !== loop.rounds.at(-1);
  const where = worktree ? ' in a clean checkout, which lacks the files that git ignores' : '';
  return joined(
    `${last ? `Round ${loop.rounds.length + 1}` : 'Build'}: ${titleOf(loop)}`,
    `Carry out this task in your folder, with tests. You need not commit, and must not merge or switch branches. When you report, mam takes your folder as it is, untracked files included, ${check ? `runs \`${check}\` on it${where}, and ` : ''}shows it to the reviewers. So leave no stray files, and change nothing after your report. Say in it what you changed, and how you checked that.`,
    merge &&
      "It lands as one commit. To write that commit's message, end your report with a line that starts with `COMMIT:` and has its subject, and then its body.",
    section(
      'Why it has come back',
      last &&
        joined(
          isRepeated && 'Your folder is as it was in a round that failed, so it was not judged again.',
          setback(context, loop, last),
        ),
    ),
    section('The task', loop.text),
    section('The plan', resultOf(context, loop.planJob)),
    section('From the operator', instructions.build),
  );
}

export function reviewPrompt(
  context: WorkContext,
  loop: Loop,
  files: Changes['files'],
  toCheck: Record<'tests' | 'definitions', Change[]>,
): string {
  const { id, rounds, setup } = loop;
  const earlier = rounds.slice(0, -1).findLastIndex(({ reviews }) => reviews.length > 0);
  const listed = files
    .slice(0, maxListedFiles)
    .map(({ path, added, removed }) => `- ${path} (+${added ?? 0} -${removed ?? 0})`);
  const listOf = (what: string, changes: Change[]) =>
    changes.length > 0 &&
    `${what}: ${changes
      .slice(0, maxListedFiles)
      .map(({ path, before, after }) => `${path} (${after ? (before ? 'changed' : 'new') : 'deleted'})`)
      .join(', ')}${changes.length > maxListedFiles ? ` and ${changes.length - maxListedFiles} more` : ''}`;
  const weakening = joined(
    listOf('Files that define the check', toCheck.definitions),
    listOf('Existing tests', toCheck.tests),
  );
  return joined(
    `Review, round ${rounds.length}: ${titleOf(loop)}`,
    `Judge whether this change does the task correctly.${setup.check ? ` It has passed \`${setup.check}\`.` : ''} Give each finding as FILE:LINE, what is wrong, and why it matters. Fail it only for what must be fixed: a bug, a hole in security, a part of the task that is missing, or new behaviour without a test. Mark the rest as optional, and pass.`,
    section('The task', loop.text),
    lastRound(loop).check?.flaky &&
      section(
        'A flaky check',
        `The check failed once on this tree, and passed at its second run. Read \`mam loop log ${id}\`, and judge whether this change is the cause.`,
      ),
    section(
      'Changes to the check itself',
      weakening &&
        joined(
          weakening,
          'A check that was weakened proves nothing. Fail the change unless the task calls for each of these.',
        ),
    ),
    section(
      'The change',
      joined(
        listed.join('\n'),
        files.length > maxListedFiles && `And ${files.length - maxListedFiles} more.`,
        `Read it with \`mam loop diff ${id} [PATH…]\`, and any file or folder with \`mam loop file ${id} PATH\`. These show the exact tree that you judge, ${rounds.at(-1)?.tree}. Your own folder may hold another.`,
      ),
    ),
    section("The builder's report", resultOf(context, rounds.findLast(({ buildJob }) => buildJob)?.buildJob)),
    earlier >= 0 &&
      section(
        'Earlier findings',
        `First check that each is dealt with. Then look for new faults in what has changed since: \`mam loop diff ${id} --since ${earlier + 1}\`.\n\n${findingsOf(context, rounds[earlier])}`,
      ),
    section('From the operator', setup.instructions.review),
  );
}

export const reminder = ({ id, step }: Job) =>
  `Your turn ended without a report, so job ${id} is not done. Finish it and run \`mam job report ${id} "…"${step === 'review' ? ' --verdict pass|fail' : ''}\`. If you cannot, report why with --failed.`;

export const afterInterruption =
  'An earlier attempt at this job was cut short. Look at what is done already before you repeat anything.';
