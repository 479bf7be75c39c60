import { MamError } from '../../platform/errors.js';
import { someOf, titleOf } from '../../platform/quoting.js';
import { asCaller } from '../../sessions/context/authority.js';
import type { Loop } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { teamIfAny } from '../team/read.js';
import { notifyPlan } from './engine/outcomes.js';
import { admit, reviewDependants } from './engine/queue.js';
import { reviewLanded } from './landed.js';
import { addLoop, makeRoom, planLoops, tryPlan } from './plan.js';
import { requireSteerable } from './steer.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { waitForLoop } from './wait.js';

/** The landed loops that come after this one, directly or through others. */
function landedAfter({ registry: { loops } }: WorkContext, first: Loop): Loop[] {
  const found = new Map([[first.id, first]]);
  for (const id of found.keys()) for (const next of loops.after(id)) found.set(next.id, next);
  return [...found.values()].slice(1).filter(({ outcome }) => outcome === 'merged');
}

function requireLanded({ registry: { loops } }: WorkContext, { id, outcome, state, reason }: Loop): void {
  const undo = loops.undoOf(id);
  if (outcome === 'reverted')
    throw new MamError('refused', `The loop ${id} is undone already: ${reason}.`, 'Nothing was changed.');
  if (outcome !== 'merged')
    throw new MamError(
      'refused',
      `The loop ${id} has not landed, so there is nothing to undo.`,
      isUnfinished({ state }) ? `End it with \`mam loop cancel ${id}\`.` : `See \`mam loop show ${id}\`.`,
    );
  if (undo && isUnfinished(undo))
    throw new MamError(
      'refused',
      `The loop ${undo.id} is undoing ${id} already.`,
      `Follow it with \`mam loop wait ${undo.id}\`.`,
    );
}

/** Queues a loop that reverts what another has landed, and gives the new one. */
export async function undoLoop(
  context: WorkContext,
  name: string,
  options: LoopWaitOptions & { wait?: boolean } = {},
): Promise<LoopView> {
  const { loops } = context.registry;
  const [landed] = (await reviewLanded(context, [loops.named(name)])) as [Loop];
  asCaller(context, (caller) => requireLanded(context, requireSteerable(caller, landed)));
  const { policy: earlier, given, result } = landed;
  const choices = { ...given, base: earlier.base as string, pr: earlier.pr, merge: earlier.merge, planner: '' };
  // Its choices are those that the first loop was allowed.
  const plan = await planLoops(context.forOperator(), await teamIfAny(context), choices, { earlier });
  await tryPlan(context, plan);
  const text = `Revert "${titleOf(landed)}"\n\nThis reverts commit ${result}.`;
  const id = asCaller(context, () => {
    requireLanded(context, loops.get(landed.id));
    makeRoom(context, plan, 1);
    const added = addLoop(context, plan, {
      key: null,
      text,
      priority: landed.priority + 1,
      after: [],
      source: null,
      run: null,
      undoes: landed.id,
      planId: landed.planId,
    });
    notifyPlan(context, landed);
    reviewDependants(context, landed.id);
    admit(context);
    return added;
  });

  const named = (some: Loop[]) => someOf(some.map((loop) => `"${titleOf(loop)}" (${loop.id})`));
  const dependants = landedAfter(context, landed);
  const others = loops
    .mergedSince(landed.endedAt as number)
    .filter(
      (it) => it.outcome === 'merged' && !it.undoes && ![landed, ...dependants].some((known) => known.id === it.id),
    );
  if (dependants.length > 0) context.inform(`These came after it and build on it, and stay: ${named(dependants)}.`);
  if (others.length > 0) context.inform(`These have landed since, and stay: ${named(others)}.`);
  return options.wait ? waitForLoop(context, id, options) : loopView(context, loops.get(id));
}
