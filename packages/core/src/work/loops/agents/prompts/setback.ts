import { quote } from './parts.js';

// Why a task has come back to its builder.

import { someOf } from '../../../../platform/quoting.js';
import type { CheckResult } from '../../../../store/evidence.js';
import type { Loop, Round } from '../../../../store/loop-row.js';
import { authorSeatOf, latestRevision } from '../../../../store/loop-row.js';
import type { WorkContext } from '../../../context.js';
import { lastSetbackIn } from '../../engine/decide.js';
import type { LoopRecord } from '../../engine/evidence.js';
import { checksIn, objectionsIn } from '../../engine/evidence.js';
import { findingsOf, joined, logOf, section } from './parts.js';

function failureOf(context: WorkContext, loop: Loop, round: Round, check: CheckResult | null): string {
  const { policy, rounds } = loop;
  const what = !check?.stage
    ? `check \`${policy.check}\``
    : check.stage === 'setup'
      ? `setup \`${policy.setup}\``
      : `repository's ${check.stage} hook`;
  return joined(
    `${what} ${check?.ending}. Its output:\n${quote(check?.output || '(none)')}`,
    `All of it is in ${logOf(context, loop, rounds.indexOf(round) + 1)}.`,
    round.isBaseRed &&
      `It also fails on ${policy.base} without your change. Mend that too, or say in your report why you cannot.`,
    round.ignored?.length
      ? `It ran in a clean checkout. git ignores these files of yours, so they were not there: ${round.ignored.join(', ')}`
      : '',
  );
}

function setback(context: WorkContext, record: LoopRecord, number: number): string {
  const { loop } = record;
  const [{ base }, round, { check, mergeCheck }] = [
    loop.policy,
    loop.rounds[number - 1] as Round,
    checksIn(record, number),
  ];
  switch (round.outcome) {
    case 'no-change':
      return 'Your folder has no change that git can see. Files that it ignores do not count. Do the task. If it is a question, or is done already, show that in your report, and end with `answer`. If it cannot be done, say why, and end with `failed`.';
    case 'unproven':
      return `mam has run \`${loop.policy.check}\` on ${base} with only your tests, and without the rest of your change. It passed, so the tests do not show that the change does anything. Make a test fail without it. If none can, as for a refactoring, leave your folder as it is, and say why in a NOTE line.`;
    case 'steered':
    case 'edited':
    case 'void':
      return findingsOf(context, record, number);
    case 'refused':
      return `Your ${loop.kind === 'plan' ? 'plan' : 'folder'} cannot be taken as it is:\n${objectionsIn(record, number)
        .map((it) => `- ${it}`)
        .join('\n')}`;
    case 'check-failed':
      return joined(
        `The ${failureOf(context, loop, round, check)}`,
        'Fix the cause. Do not weaken the check or the tests.',
      );
    case 'merge-check-failed':
      return joined(
        `Your change passed, but ${base} has moved on. mam has merged it into your folder, and there the ${failureOf(context, loop, round, mergeCheck)}`,
        'Make the two work together.',
      );
    case 'ci-failed':
    case 'commented':
      return 'It has passed here, and is a pull request now. Deal with each point under "From the pull request". Your report is posted there as the reply, so say in it what you have done about each, or why nothing should change.';
    case 'conflict':
      return `Your change conflicts with ${base}${loop.pullRequest ? ', or with what someone has pushed to its pull request' : ''}, which mam has merged into your folder. Resolve the conflicts in ${someOf(round.conflicts ?? [])}, and keep what both sides meant. Between the markers, the side of ${base} comes first.${round.met?.commits.length ? ` It has met these changes, which \`git show COMMIT\` prints with their reasons:\n${quote(round.met.commits.join('\n'))}` : ''}`;
    default:
      return `The review failed. Fix each finding, or say in your report why it is mistaken.\n\n${findingsOf(context, record, number)}`;
  }
}

/** What the operator has said since the builder's last turn. */
function newsFor({ loop, attempts }: LoopRecord): string {
  const heard = attempts.findLast(
    ({ seat, watch }) => seat === authorSeatOf(loop) && watch.countsFrom !== undefined,
  )?.revision;
  const isNew = (kind: 'note' | 'text') => heard !== undefined && latestRevision(loop, kind) > heard;
  return joined(
    isNew('text') &&
      'The operator has changed the task, or the goal that it serves. Bring your folder in line with them as they stand now, and take out what is no longer asked for.',
    isNew('note') && 'The operator has written a note. It is the last under "From the operator".',
  );
}

export function whyItIsBack(context: WorkContext, record: LoopRecord) {
  const last = lastSetbackIn(record.loop);
  const isRepeated = last > 0 && last < record.loop.rounds.length - 1;
  return section(
    'Why it has come back',
    joined(
      newsFor(record),
      isRepeated && 'Your folder is as it was in a round that failed, so it was not judged again.',
      last > 0 && setback(context, record, last),
    ),
  );
}
