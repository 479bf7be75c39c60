import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MamError } from '../../platform/errors.js';
import { asCaller } from '../../sessions/context/authority.js';
import { monitorKeeper } from '../../sessions/context/ensure-monitor.js';
import { distinct } from '../../sessions/operations/each.js';
import { baseRemoteOf } from '../../store/forge-row.js';
import type { Loop, LoopCause, Policy, Revision } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { LoopChanges } from '../../store/loops.js';
import type { LoopPlan } from '../../store/plans.js';
import type { Session } from '../../store/session-row.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { teamIfAny } from '../team/read.js';
import { admit, logLoopStep, requeue, reviewOrder } from './engine/queue.js';
import { changeQueue } from './engine/queue-state.js';
import { placementOf, planLoops, tryPlan } from './plan.js';

// Changing what is asked of a loop. Each change is a revision, and the engine works out what it voids.

class LandingError extends MamError {
  constructor(readonly loop: string) {
    super(
      'refused',
      `The loop ${loop} is being merged at this moment.`,
      `See how that ends with \`mam loop wait ${loop}\`.`,
    );
  }
}

/** A merge takes a moment, unless its process was killed or the forge is away. */
const landingSeconds = 20;

export function refuseIfLanding({ id, publishing }: Loop): void {
  if (publishing?.kind === 'merge') throw new LandingError(id);
}

/** A forge's merge queue can take hours, so the pull request is called back from there. */
function callBack({ registry }: WorkContext, id: string): void {
  registry.transaction(() => {
    const { pullRequest } = registry.loops.get(id);
    if (pullRequest?.queue === 'in')
      registry.loops.update(id, { pullRequest: { ...pullRequest, queue: 'leaving' }, wakeAt: null });
  });
}

/** Runs `work` in a transaction for the caller, as soon as no loop that it changes is in the middle of its merge. */
export async function whenNotLanding<T>(context: WorkContext, work: (caller: Session | undefined) => T): Promise<T> {
  const [deadline, keepMonitor] = [context.deadline(landingSeconds), monitorKeeper(context)];
  let refusal: unknown;
  const done = await deadline.poll(async () => {
    try {
      return { result: asCaller(context, work) };
    } catch (error) {
      if (!(error instanceof LandingError)) throw error;
      refusal = error;
      callBack(context, error.loop);
      return keepMonitor();
    }
  }, 100);
  if (done) return done.result;
  throw refusal;
}

/** The caller holds a transaction. */
export function revise(
  context: WorkContext,
  loop: Loop,
  kind: Revision['kind'],
  detail: string,
  changes: LoopChanges = {},
): Loop {
  refuseIfLanding(loop);
  const revisions = [...loop.revisions, { kind, detail, at: context.clock.now() }];
  return context.registry.loops.update(loop.id, { ...changes, revisions, wakeAt: null });
}

/** Lets a loop that has stopped go on, with a clean slate of failures. The caller holds a transaction. */
export function letGoOn(context: WorkContext, loop: Loop, news: string, moreRounds?: number): void {
  const { rounds, maxRounds, policy, cause } = loop;
  const isSpent = rounds.length >= maxRounds && rounds.at(-1)?.outcome !== undefined;
  const resumed = revise(context, loop, 'continue', cause ?? '', {
    maxRounds: maxRounds + (moreRounds ?? (isSpent ? policy.rounds : 0)),
  });
  changeQueue(context, { streak: null });
  requeue(context, resumed, news);
}

export const hasStarted = ({ hasBegun, state }: Loop) => hasBegun === 1 || state === 'running';

/** The choices that can no longer change for a loop. */
function settledChoices(loop: Loop): LoopChoices {
  const { builder, planner, pr, base } = loop.policy;
  return {
    ...((hasStarted(loop) || loop.undoes) && { builder, planner: planner ?? '' }),
    ...(loop.undoes && !pr && { merge: true }),
    ...(loop.namedBuilder &&
      hasStarted(loop) && { base: base ?? undefined, pr, ...(base === null && { merge: false }) }),
    ...(loop.pullRequest && { pr, base: base as string, forgeRemote: baseRemoteOf(loop.policy.forge) }),
  };
}

const nameOf = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const differences = (first: Policy, second: Policy, keys = Object.keys({ ...first, ...second }) as (keyof Policy)[]) =>
  keys.filter((key) => !isDeepStrictEqual(first[key], second[key]));

/** A change of settings may be the cure for these. */
const curable: (LoopCause | null)[] = ['base', 'check', 'setup'];

function applyPlan(context: WorkContext, loop: Loop, plan: LoopPlan, given: LoopChoices): string[] {
  const changed = differences(loop.policy, plan.policy).map(nameOf);
  if (changed.length === 0) {
    if (!isDeepStrictEqual(given, loop.given)) context.registry.loops.update(loop.id, { given });
    return [];
  }
  const { policy } = plan;
  const maxRounds = Math.max(loop.rounds.length, loop.maxRounds + policy.rounds - loop.policy.rounds);
  const place = hasStarted(loop) ? {} : placementOf(context, plan, loop);
  const revised = revise(context, loop, 'policy', changed.join(', '), { policy, given, maxRounds, ...place });
  if (loop.hasBegun) logLoopStep(context, revised, `it has a new ${changed.join(', ')}`);
  if (loop.state === 'needs-person' && curable.includes(loop.cause))
    letGoOn(context, revised, 'it goes on with its new settings');
  if (loop.state === 'queued') reviewOrder(context, revised);
  // A new reviewer brings its recipe.
  return changed.length > 1 ? changed.filter((key) => key !== 'workers') : changed;
}

const counted = (count: number) => `${count} unfinished ${count === 1 ? 'loop' : 'loops'}`;

/** What a run prints of its policy. */
const printedKeys: (keyof Policy)[] = ['base', 'builder', 'planner', 'check', 'reviewers', 'merge', 'pr'];

/**
 * Works out the policy of each unfinished loop anew, from mam.yaml as it is now and its own flags. `runOf` gives the plan
 * of a run that has the loop's task, whose flags come on top. The result applies all that, in the caller's transaction, and says what it did.
 */
export async function planPolicies(
  context: WorkContext,
  runOf: (loop: Loop) => (Pick<LoopPlan, 'given'> & Partial<LoopPlan>) | undefined,
): Promise<() => string[]> {
  const { loops } = context.registry;
  const team = await teamIfAny(context);
  const plans = new Map<string, LoopPlan>();
  const planned: { id: string; plan: LoopPlan; given: LoopChoices; hadStarted: boolean }[] = [];
  for (const loop of loops.unfinished()) {
    const { id, source, policy: earlier } = loop;
    const given = { ...loop.given, ...runOf(loop)?.given };
    const choices = { ...given, ...settledChoices(loop) };
    const key = JSON.stringify([choices, source, loop.planId, earlier]);
    if (!plans.has(key)) {
      const backlogs = source && 'path' in source ? [resolve(context.paths.workspace, source.path)] : [];
      const plan = await planLoops(context, team, choices, { backlogs, needsForge: source?.kind === 'label', earlier });
      // The other backlogs of its run stay protected.
      plan.policy.protect = distinct([
        ...plan.policy.protect,
        ...earlier.protect.filter((it) => (backlogs.length > 0 || loop.planId !== null) && it.startsWith('/')),
      ]);
      if (differences(earlier, plan.policy).length > 0) await tryPlan(context, plan);
      plans.set(key, plan);
    }
    planned.push({ id, plan: plans.get(key) as LoopPlan, given, hadStarted: hasStarted(loop) });
  }

  return () => {
    const [changed, kept] = [new Map<string, number>(), new Map<string, number>()];
    const count = (tally: Map<string, number>, what: string) => what && tally.set(what, (tally.get(what) ?? 0) + 1);
    for (const { id, plan, given, hadStarted } of planned) {
      const loop = loops.get(id);
      if (!isUnfinished(loop)) continue;
      // It has begun meanwhile, with the builder that it had.
      const { builder, planner } = hasStarted(loop) && !hadStarted ? loop.policy : plan.policy;
      const policy = { ...plan.policy, builder, planner };
      count(changed, applyPlan(context, loop, { ...plan, policy }, given).join(', '));
      const others = differences(policy, runOf(loop)?.policy ?? policy, printedKeys);
      count(kept, others.map((key) => `${key}: ${JSON.stringify(policy[key])}`).join(', '));
    }
    admit(context);
    return [
      ...[...changed].map(
        ([keys, loops]) =>
          `The new ${keys} now ${keys.includes(',') || keys.endsWith('s') ? 'apply' : 'applies'} to ${counted(loops)}.`,
      ),
      ...[...kept].map(
        ([values, loops]) =>
          `${counted(loops)} of this run ${loops === 1 ? 'keeps' : 'keep'} ${values}. A flag changes that, but for the builder of a loop that has begun and the base of an open pull request.`,
      ),
    ];
  };
}
