import type { Changes } from '../../git/git-tree.js';
import { cut, quoted, someOf, titleOf } from '../../platform/quoting.js';
import type { Job } from '../../store/jobs.js';
import type { CheckResult, Loop, Round } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { folderOfLoop } from './record.js';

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

const failureOf = (command: string | null, check: CheckResult | undefined) =>
  `\`${command}\` ${check?.ending}. The end of its output:\n${quote(check?.output || '(none)')}`;

function setback(context: WorkContext, { setup }: Loop, round: Round): string {
  const base = setup.worktree?.base;
  if (round.outcome === 'check-failed')
    return `The check ${failureOf(setup.check, round.check)}\nFix the cause. Do not weaken the check or the tests.`;
  if (round.outcome === 'merge-check-failed')
    return `Your change passed, but ${base} has moved on. mam has merged it into your folder, and there the check ${failureOf(setup.check, round.mergeCheck)}\nMake the two work together.`;
  if (round.outcome === 'conflict')
    return `Your change passed, but conflicts with ${base}. mam has begun the merge in your folder. Resolve the conflicts in ${someOf(round.conflicts ?? [])}, and keep what both sides meant. Leave the merge uncommitted.`;
  return `The review failed. Fix each finding, or say in your report why it is mistaken.\n\n${findingsOf(context, round)}`;
}

export const planPrompt = (context: WorkContext, loop: Loop) =>
  joined(
    `Plan: ${titleOf(loop)}`,
    `Write a plan for this task, which ${loop.setup.builder} will carry out in ${folderOfLoop(context, loop)}. Read the code first. Name the files to change, the steps in order, the risks, and how to test it. Your report is the plan, so keep it short.`,
    section('The task', loop.text),
    section('From the operator', loop.setup.instructions.plan),
  );

export function buildPrompt(context: WorkContext, loop: Loop): string {
  const { check, instructions } = loop.setup;
  const last = loop.rounds.at(-1);
  return joined(
    `${last ? `Round ${loop.rounds.length + 1}` : 'Build'}: ${titleOf(loop)}`,
    `Carry out this task in your folder, with tests. You need not commit, and must not merge or switch branches. When you report, mam takes your folder as it is, untracked files included, ${check ? `runs \`${check}\` on it, and ` : ''}shows it to the reviewers. So leave no stray files, and change nothing after your report. Say in it what you changed, and how you checked that.`,
    section('Why it has come back', last && setback(context, loop, last)),
    section('The task', loop.text),
    section('The plan', resultOf(context, loop.planJob)),
    section('From the operator', instructions.build),
  );
}

export function reviewPrompt(context: WorkContext, loop: Loop, { files }: Changes): string {
  const { id, rounds, setup } = loop;
  const earlier = rounds.slice(0, -1).findLastIndex(({ reviews }) => reviews.length > 0);
  const listed = files
    .slice(0, maxListedFiles)
    .map(({ path, added, removed }) => `- ${path} (+${added ?? 0} -${removed ?? 0})`);
  return joined(
    `Review, round ${rounds.length}: ${titleOf(loop)}`,
    `Judge whether this change does the task correctly.${setup.check ? ` It has passed \`${setup.check}\`.` : ''} Give each finding as FILE:LINE, what is wrong, and why it matters. Fail it only for what must be fixed: a bug, a hole in security, a part of the task that is missing, or new behaviour without a test. Mark the rest as optional, and pass.`,
    section('The task', loop.text),
    section(
      'The change',
      joined(
        listed.join('\n') || 'No file has changed.',
        files.length > maxListedFiles && `And ${files.length - maxListedFiles} more.`,
        `Read it with \`mam loop diff ${id}\`, and any file or folder with \`mam loop file ${id} PATH\`. These show the exact tree that you judge, ${rounds.at(-1)?.tree}. Your own folder may hold another.`,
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

export function commitMessage(loop: Loop, { tree, reviews }: Round): string {
  const { id, text, setup } = loop;
  const title = titleOf(loop);
  const judges = reviews.flatMap(({ judged }) =>
    judged ? `Reviewed-by: ${judged.session} (${judged.agent ?? 'outside chat'})` : [],
  );
  const trailers = [
    ...(setup.check ? [`Check: ${setup.check.replace(/\s+/g, ' ')}`] : []),
    ...judges,
    `Reviewed-tree: ${tree}`,
    `Loop: ${id}`,
  ];
  return joined(
    title,
    text.trim() !== title && cut(text.trim().replace(title, '').trim(), maxQuote),
    trailers.join('\n'),
  );
}
