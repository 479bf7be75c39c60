import { dollarsText, type LoopView, type QueueView } from '@multi-agent-mux/core';
import { queueLine } from './queue.js';
import { ageOf, brief, cutTo, facts, fittingTable, oneLine } from './table.js';

type RoundView = LoopView['rounds'][number];

/** Where a running loop is, such as `review: slot` or `merge #2`. */
export function stepText({ step, cause, placeInLine }: Pick<LoopView, 'step' | 'cause' | 'placeInLine'>): string {
  return `${step}${placeInLine ? ` #${placeInLine}` : ''}${cause ? `: ${cause === 'queue' ? 'slot' : cause}` : ''}`;
}

/** Such as `build`, `queued: dependency` or `needs you: question`. */
export function loopState(loop: LoopView): string {
  const { state, cause, outcome } = loop;
  if (state === 'running') return stepText(loop);
  if (state === 'needs-person' && (cause === 'paused' || cause === 'withdrawn')) return cause;
  const word = {
    queued: 'queued',

    'needs-person': 'needs you',
    passed: outcome,
    cancelled: 'cancelled',
  }[state];
  return cause && cause !== 'queue' ? `${word}: ${cause}` : `${word}`;
}

const ranks = { 'needs-person': 0, running: 1, queued: 2, passed: 3, cancelled: 3 };

/** What needs a person comes first, then what runs, the queue in its order, and what has ended, the latest first. */
export function compareLoops(first: LoopView, second: LoopView): number {
  const inQueue = ({ cause, round, priority, position }: LoopView) => [
    Number(cause === 'dependency'),
    Number(round === 0),
    -priority,
    position,
  ];
  const byQueue =
    first.state === 'queued' &&
    inQueue(first)
      .map((value, index) => value - (inQueue(second)[index] ?? 0))
      .find(Boolean);
  const byEnd = ranks[first.state] === 3 && (second.endedAt ?? '').localeCompare(first.endedAt ?? '');
  return ranks[first.state] - ranks[second.state] || byQueue || byEnd || 0;
}

export const verdictsLine = ({ verdicts }: Pick<LoopView, 'verdicts'>) =>
  verdicts.map(({ reviewer, judgedBy, verdict }) => `${judgedBy ?? reviewer}: ${verdict ?? '…'}`).join(', ');

const maxExplained = 10;

export function loopTable(given: LoopView[], queue: QueueView): string {
  const loops = given.toSorted(compareLoops);
  const width = Math.max(80, process.stdout.columns ?? 0);
  const rows = loops.map((loop) => [
    loop.id,
    loopState(loop),
    `${loop.round}/${loop.maxRounds}`,
    loop.builder,
    ageOf(loop.createdAt),
    loop.title,
  ]);
  const explained = loops
    .filter(({ state, cause }) => state === 'needs-person' || (state === 'running' && cause && cause !== 'queue'))
    .slice(0, maxExplained);
  const unshown = queue.queued - loops.filter(({ state }) => state === 'queued').length;
  return [
    fittingTable([['ID', 'STATE', 'ROUND', 'BUILDER', 'AGE', 'TASK'], ...rows], width, [3, 5]),
    explained
      .map(
        ({ id, reason, next, cause }) =>
          cutTo(oneLine(`${id}: ${reason}`), cause === 'pull-request' ? 3 * width : width) +
          (next ? `\n  ${next}` : ''),
      )
      .join('\n'),
    queueLine(queue) + (unshown > 0 ? ` ${unshown} of those are not shown; add --all.` : ''),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function checkText(check: RoundView['check']): string | null {
  if (!check) return null;
  const output = check.failingLines ? [check.failingLines] : [];
  const isHook = check.stage === 'pre-commit' || check.stage === 'commit-msg';
  const what = isHook || check.command === null ? `the ${check.stage ?? 'last'} hook` : `\`${check.command}\``;
  return [
    `${check.passed ? 'passed' : 'failed'}: ${what} ${check.ending}${check.flaky ? ' when it was run again, so it is flaky' : ''}`,
    ...output,
  ].join('\n');
}

function roundText({
  round,
  outcome,
  builtBy,
  buildJob,
  report,
  tree,
  objections,
  check,
  verdicts,
  mergeCheck,
  conflicts,
  remarks,
}: RoundView): string {
  const judged = verdicts.map(({ reviewer, judgedBy, agent, verdict, findings }) => {
    if (!verdict) return `${reviewer} has not reported`;
    return `${verdict} from ${judgedBy} (${agent ?? 'outside chat'}${judgedBy === reviewer || judgedBy?.startsWith('l-') ? '' : `, in place of ${reviewer}`})\n${(findings ?? '').trim().replace(/^/gm, '  ')}`;
  });
  return facts({
    [`Round ${round}`]: outcome?.replaceAll('-', ' ') ?? 'under way',
    '  built by': builtBy && `${builtBy} (${buildJob})`,
    '  report': report?.trim(),
    '  tree': tree,
    '  sent back': objections.join('\n'),
    '  check': checkText(check),
    '  verdicts': judged.join('\n'),
    '  combined': checkText(mergeCheck),
    '  conflicts': conflicts.join('\n'),
    '  from the forge': remarks
      .map(({ from, place, text }) => `${from}${place ? `, ${place}` : ''}: ${brief(text, 200)}`)
      .join('\n'),
  });
}

export function loopDetails(loop: LoopView): string {
  const head = facts({
    id: loop.id,
    state: `${loop.state === 'running' ? `running, at its ${loop.step} step` : loop.outcome === 'reverted' ? loop.outcome : loop.state}, round ${loop.round} of ${loop.maxRounds}`,
    reason: loop.reason,
    cause: loop.cause,
    next: loop.next,
    key: loop.key,
    after: loop.after.join(', '),
    branch: loop.branch && `${loop.branch}, on ${loop.base}`,
    folder: loop.folder,
    undoes: loop.undoes,
    'pull request': loop.pullRequest?.url,
    tokens:
      loop.usage.inputTokens !== null &&
      `${loop.usage.inputTokens} in, ${loop.usage.outputTokens ?? '?'} out${loop.usage.cachedTokens ? `, ${loop.usage.cachedTokens} cached` : ''}`,
    cost: loop.usage.cost !== null && `${dollarsText(loop.usage.cost)} at list prices`,
    proof: loop.proof && `new tests: ${loop.proof.newTests}; old tests: ${loop.proof.oldTests}`,
    flags: loop.flags.map(({ kind, text }) => `${kind}: ${text}`).join('\n'),
    'follow-ups': loop.followUps.join('\n'),
    task: loop.text.trim(),
    questions: loop.attempts.flatMap(({ question }) => question?.trim() ?? []).join('\n'),
    notes: loop.notes.join('\n'),
    plan: loop.plan?.trim(),
  });
  return [head, ...loop.rounds.map(roundText)].join('\n\n');
}

export function loopLine({
  id,
  state,
  cause,
  reason,
  error,
  base,
  merge,
  pr,
  branch,
  next,
  folder,
  undoes,
}: LoopView): string {
  if (error) return '';
  const place = base
    ? ` It builds on ${base}${pr ? ', and ends in a pull request' : merge ? ', and merges there' : ''}.`
    : '';
  const follow = next ? `Run \`${next}\`.` : `Follow it with \`mam loop wait ${id}\`.`;
  const why = reason?.replace(/\.$/, '');
  if (state === 'running' || state === 'queued')
    return `Loop ${id}${undoes ? `, which undoes ${undoes},` : ''} is ${state}${why ? `: ${why}` : ''}.${place} ${follow}`;
  if (state === 'needs-person' && cause === 'paused')
    return `Loop ${id} is paused.${folder ? ` Its work is in ${folder}.` : ''} \`${next}\` lets it go on.`;
  if (state === 'needs-person') return `Loop ${id} needs a person: ${why}. ${follow}`;
  if (state === 'passed') return `Loop ${id} has passed: ${why}.`;
  return `Loop ${id} is cancelled: ${why}.${branch ? ` Any work of its stays on ${branch}, or in that worktree.` : ''}`;
}

/** Steps go to stderr, so that stdout holds only the result. */
export function printStep({ at, round, detail }: { at: string; round: number; detail: string }): void {
  console.error(
    `${new Date(at).toTimeString().slice(0, 8)}  ${round > 0 ? `round ${round}` : 'start  '}  ${oneLine(detail)}`,
  );
}
