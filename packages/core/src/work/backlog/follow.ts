import { MamError } from '../../platform/errors.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { readLabel } from '../forge/issues.js';
import { pauseAfterFault, pollMsAfter } from '../forge/pace.js';
import type { Run } from '../loops/budget.js';
import { runOf } from '../loops/budget.js';
import type { LoopPlan } from '../loops/plan.js';
import { placeOfWorker } from '../loops/plan.js';
import { admit, followFact } from '../loops/queue.js';
import { openTasksOf } from './order.js';
import { dropGone, queueTasks } from './queue-tasks.js';

// `run --label --follow`. Later issues get the plan that the operator's command had, so mam.yaml is not read again.

interface Following extends Pick<LoopPlan, 'setup' | 'sandbox'> {
  label: string;
  base: string;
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
  { setup, sandbox, base }: LoopPlan,
  label: string,
  priority = 0,
): void {
  if (!workerNamed(setup, setup.builder))
    throw new MamError(
      'refused',
      `--follow cannot use the named session ${setup.builder} as its builder.`,
      'Name a worker or an agent.',
    );
  const following: Following = {
    label,
    setup,
    sandbox,
    base: base as string,
    priority,
    newsAt: clock.now(),
    nextAt: clock.now() + pollMsAfter(0),
  };
  registry.setFact(followFact, JSON.stringify(following));
}

export const stopFollowing = ({ registry }: WorkContext) => registry.removeFact(followFact);

export const isFollowDue = (context: WorkContext) =>
  context.clock.now() >= (followingOf(context)?.nextAt ?? Number.POSITIVE_INFINITY);

export async function takeNewIssues(context: WorkContext): Promise<void> {
  const { registry, clock } = context;
  const [following, stored] = [followingOf(context), registry.fact(followFact)];
  if (!following) return;
  const { label, setup, sandbox, base, priority, newsAt } = following;
  /** Unless the operator has changed or ended it meanwhile. */
  const save = (change: () => Partial<Following>) =>
    registry.transaction(
      () =>
        registry.fact(followFact) === stored &&
        registry.setFact(followFact, JSON.stringify({ ...following, ...change() })),
    );
  try {
    const backlog = await readLabel(context, setup.forge as ForgeAddress, label);
    const tasks = openTasksOf(context, [backlog]);
    save(() => {
      const run = runOf(context) as Run;
      const hasNews = tasks.some(({ key }) => !registry.loops.withKey(key));
      const plan = {
        setup,
        sandbox,
        base,
        queue: {},
        budget: {},
        placeOf: (id: string) => placeOfWorker(context, id, base),
      };
      queueTasks(context, tasks, { plan, run, after: [], priority });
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
