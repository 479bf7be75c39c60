import { MamError } from '../../platform/errors.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { LoopPlan } from '../../store/plans.js';
import type { Run } from '../../store/runs.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { pauseAfterFault, pollMsAfter } from '../forge/pace.js';
import { admit } from '../loops/engine/queue.js';
import { followFact } from '../loops/engine/queue-state.js';
import { planLoops } from '../loops/plan.js';
import { teamIfAny } from '../team/read.js';
import { readLabel } from './issues.js';
import { openTasksOf } from './order.js';
import { dropGone, queueTasks, reviseTexts } from './queue-tasks.js';

// `run --label --follow`. Later issues get the plan that the operator's command had, or that of their latest `up`.

interface Following extends LoopPlan {
  label: string;
  priority: number;
  /** When it last found something new, and when it looks next. */
  newsAt: number;
  nextAt: number;
}

const followingOf = ({ registry }: WorkContext): Following | undefined =>
  JSON.parse(registry.fact(followFact) ?? 'null') ?? undefined;

export const followedLabel = (context: WorkContext) => followingOf(context)?.label;

export function startFollowing(
  { registry, clock }: WorkContext,
  { policy, given }: LoopPlan,
  label: string,
  priority = 0,
): void {
  if (!workerNamed(policy, policy.builder))
    throw new MamError(
      'refused',
      `--follow cannot use the named session ${policy.builder} as its builder.`,
      'Name a worker or an agent.',
    );
  const following: Following = {
    label,
    policy,
    given,
    priority,
    newsAt: clock.now(),
    nextAt: clock.now() + pollMsAfter(0),
  };
  registry.setFact(followFact, JSON.stringify(following));
}

/** Gives later issues what mam.yaml says now. */
export async function reviseFollowing(context: WorkContext, flags: LoopChoices = {}): Promise<void> {
  const following = followingOf(context);
  if (!following) return;
  const { given, policy: earlier, label, priority } = following;
  startFollowing(
    context,
    await planLoops(context, await teamIfAny(context), { ...given, ...flags }, { earlier, needsForge: true }),
    label,
    priority,
  );
}

export const stopFollowing = ({ registry }: WorkContext) => registry.removeFact(followFact);

export const isFollowDue = (context: WorkContext) =>
  context.clock.now() >= (followingOf(context)?.nextAt ?? Number.POSITIVE_INFINITY);

export async function takeNewIssues(context: WorkContext): Promise<void> {
  const { registry, clock } = context;
  const [following, stored] = [followingOf(context), registry.fact(followFact)];
  if (!following) return;
  const { label, policy, given, priority, newsAt } = following;
  /** Unless the operator has changed or ended it meanwhile. */
  const save = (change: () => Partial<Following>) =>
    registry.transaction(
      () =>
        registry.fact(followFact) === stored &&
        registry.setFact(followFact, JSON.stringify({ ...following, ...change() })),
    );
  try {
    const backlog = await readLabel(context, policy.forge as ForgeAddress, label);
    const { tasks } = openTasksOf(context, [backlog]);
    save(() => {
      const run = context.registry.runs.latest() as Run;
      const hasNews = tasks.some(({ key }) => !registry.loops.withKey(key));
      reviseTexts(context, tasks);
      queueTasks(context, tasks, { plan: { policy, given }, run, after: [], priority });
      dropGone(context, [backlog], tasks);
      admit(context);
      const since = hasNews ? clock.now() : newsAt;
      return { newsAt: since, nextAt: clock.now() + pollMsAfter(clock.now() - since) };
    });
  } catch (error) {
    save(() => ({ nextAt: clock.now() + pauseAfterFault(error, clock.now(), clock.now() - newsAt) }));
    throw error;
  }
}
