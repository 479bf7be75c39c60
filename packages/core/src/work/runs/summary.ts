import { durationText } from '../../platform/times.js';
import type { Policy } from '../../store/loop-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { LoopPlan } from '../../store/plans.js';
import type { Run } from '../../store/runs.js';
import { wavesOf } from '../backlog/arrange.js';
import type { Backlog } from '../backlog/sources.js';
import type { Task } from '../backlog/task.js';
import type { WorkContext } from '../context.js';
import { describeBudget, dollarsText } from '../loops/budget.js';
import { queueStateOf } from '../loops/engine/queue-state.js';
import { checksAtOnce } from '../loops/gates/check-slots.js';

/** What a run has been started with, in words for people. */
export interface RunSummary {
  base: string;
  team: string;
  tasks: string;
  /** If some tasks wait for others. */
  order?: string;
  /** If it has criteria. */
  'at the end'?: string;
  budget: string;
  /** Once some task has passed here. */
  estimate?: string;
}

const shownWaves = 12;

function orderText(waves: number[]): string | undefined {
  const more = waves.length > shownWaves ? `, and ${waves.length - shownWaves} more steps` : '';
  return waves.length > 1
    ? `first ${waves.slice(0, shownWaves).join(', then ')}${more}. \`--dry-run\` shows which`
    : undefined;
}

function estimateText(context: WorkContext, policy: Policy, waves: number[], parallel: number): string | undefined {
  const usual = context.registry.loops.usualTask();
  const count = waves.reduce((sum, size) => sum + size, 0);
  if (!usual || count === 0) return undefined;
  const { agents, checks, cost } = usual;
  const ms = Math.max(
    waves.length * (agents + checks),
    (count * agents) / parallel + checks,
    (count * checks) / checksAtOnce(context, policy),
  );
  const price = cost === null ? '' : ` and ${dollarsText(count * cost)} at list prices`;
  return `about ${durationText(ms)}${price}, going by the last ${usual.count === 1 ? 'task' : `${usual.count} tasks`} here`;
}

export function summaryOf(
  context: WorkContext,
  { policy }: LoopPlan,
  run: Run,
  backlogs: Backlog[],
  tasks: Task[],
  added: number,
): RunSummary {
  const { builder, reviewers, planner, check, merge, pr, forge, base } = policy;
  const escalate = workerNamed(policy, builder)?.escalate;
  const parts = [
    planner && `${planner} plans`,
    `${builder} builds${escalate ? ` (${escalate} after two failed rounds)` : ''}`,
    check ? `\`${check}\` checks` : 'no check',
    reviewers.length > 0 ? `${reviewers.join(' and ')} review${reviewers.length > 1 ? '' : 's'}` : 'no review',
  ];
  const parallel = workerNamed(policy, builder) ? queueStateOf(context).parallel : 1;
  const [waves, criteria] = [wavesOf(tasks), backlogs.flatMap((backlog) => backlog.criteria ?? []).length];
  const trial = merge || pr ? `${reviewers[0] ?? builder} tries` : 'until the tasks are merged, nobody can try';
  return {
    base: `${base ?? `the folder of ${builder}`}${pr ? ` of ${forge?.url}/${forge?.repository}, by pull requests` : ''}${merge ? '' : '; mam merges nothing, since `merge` is off'}`,
    team: parts.filter(Boolean).join(', '),
    tasks: `${tasks.length}${added === tasks.length ? '' : `, of which ${added} new`}, ${parallel} at a time`,
    order: orderText(waves),
    'at the end':
      criteria > 0 ? `${trial} ${criteria === 1 ? 'the criterion' : `the ${criteria} criteria`}` : undefined,
    budget: describeBudget(run),
    estimate: estimateText(context, policy, waves, parallel),
  };
}
