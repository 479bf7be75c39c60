import type { LoopView } from '@multi-agent-mux/core';
import { ageOf, facts, fittingTable, oneLine } from './table.js';

type RoundView = LoopView['rounds'][number];

const shownOutputLines = 15;

export const loopState = ({ state, step, reason }: LoopView) =>
  state === 'running' ? `${step}${reason ? ', waiting' : ''}` : state;

export const verdictsLine = ({ verdicts }: Pick<LoopView, 'verdicts'>) =>
  verdicts.map(({ reviewer, judgedBy, verdict }) => `${judgedBy ?? reviewer}: ${verdict ?? '…'}`).join(', ');

export function loopTable(loops: LoopView[]): string {
  const rows = loops.map((loop) => [
    loop.id,
    loopState(loop),
    `${loop.round}/${loop.maxRounds}`,
    loop.builder,
    ageOf(loop.endedAt ?? loop.createdAt),
    loop.title,
  ]);
  return fittingTable(
    [['ID', 'STATE', 'ROUND', 'BUILDER', 'AGE', 'TASK'], ...rows],
    Math.max(80, process.stdout.columns ?? 0),
    [3, 5],
  );
}

function checkText(check: RoundView['check']): string | null {
  if (!check) return null;
  const output = check.passed ? [] : check.output.split('\n').slice(-shownOutputLines);
  const isHook = check.stage === 'pre-commit' || check.stage === 'commit-msg';
  const what = isHook || check.command === null ? `the ${check.stage ?? 'last'} hook` : `\`${check.command}\``;
  return [
    `${check.passed ? 'passed' : 'failed'}: ${what} ${check.ending}${check.flaky ? ' at its second run, so it is flaky' : ''}`,
    ...output,
  ].join('\n');
}

function roundText({
  round,
  outcome,
  builtBy,
  buildJob,
  tree,
  objections,
  check,
  verdicts,
  mergeCheck,
  conflicts,
}: RoundView): string {
  const judged = verdicts.map(({ reviewer, judgedBy, agent, verdict, findings }) => {
    if (!verdict) return `${reviewer} has not reported`;
    return `${verdict} from ${judgedBy} (${agent ?? 'outside chat'}${judgedBy === reviewer ? '' : `, in place of ${reviewer}`})\n${(findings ?? '').trim().replace(/^/gm, '  ')}`;
  });
  return facts({
    [`Round ${round}`]: outcome?.replaceAll('-', ' ') ?? 'under way',
    '  built by': builtBy && `${builtBy} (${buildJob})`,
    '  tree': tree,
    '  sent back': objections.join('\n'),
    '  check': checkText(check),
    '  verdicts': judged.join('\n'),
    '  combined': checkText(mergeCheck),
    '  conflicts': conflicts.join('\n'),
  });
}

export function loopDetails(loop: LoopView): string {
  const head = facts({
    id: loop.id,
    state: `${loop.state === 'running' ? `running, at its ${loop.step} step` : loop.state}, round ${loop.round} of ${loop.maxRounds}`,
    reason: loop.reason,
    base: loop.base,
    task: loop.text.trim(),
    plan: loop.plan?.trim(),
  });
  return [head, ...loop.rounds.map(roundText)].join('\n\n');
}

export function loopLine({ id, state, reason, error, base, merge }: LoopView): string {
  if (error) return '';
  return state === 'running'
    ? `Loop ${id} is running${base ? `. It builds on ${base}${merge ? ', and merges there' : ''}` : ''}. Follow it with \`mam loop wait ${id}\`.`
    : `Loop ${id} ${{ passed: 'has passed', cancelled: 'is cancelled', 'needs-person': 'needs a person' }[state]}: ${reason}.`;
}

/** Steps go to stderr, so that stdout holds only the result. */
export function printStep({ at, round, detail }: { at: string; round: number; detail: string }): void {
  console.error(
    `${new Date(at).toTimeString().slice(0, 8)}  ${round > 0 ? `round ${round}` : 'start  '}  ${oneLine(detail)}`,
  );
}
