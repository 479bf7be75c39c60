import { isoTime } from '../../platform/clock.js';
import type { Deadline, WaitOptions } from '../../platform/deadline.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { monitorKeeper } from '../../sessions/context/ensure-monitor.js';
import { cancelEnvelopes } from '../../sessions/ledger/outbox.js';
import { warnerOfStalls } from '../../sessions/ledger/stalls.js';
import { asWaitFor, refuseCycle } from '../../sessions/ledger/waits.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Loop } from '../../store/loop-row.js';
import { isUnfinished, membersOfLoop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { occupantsOf } from './engine/queue.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
export interface LoopWaitOptions extends WaitOptions {
  /** Called for each step of the loop, from its start on. */
  onStep?(step: LoopStep): void;
}

export interface LoopStep {
  loop: string;
  at: string;
  round: number;
  detail: string;
}

/** Gives a function that passes on the steps that loops have taken since a time, or since it was last called. */
export function stepTeller({ registry: { events } }: WorkContext, since: number, tell: (step: LoopStep) => void) {
  let cursor = events.cursorAt(since);
  const next = () => events.page(cursor, { names: ['loop-step'] });
  return () => {
    for (let page = next(); page.length > 0; page = next()) {
      for (const { seq, at, fields } of page) {
        cursor = seq;
        tell({
          loop: String(fields.loopId),
          at: isoTime(at),
          round: Number(fields.round),
          detail: String(fields.detail),
        });
      }
    }
  };
}

const blocked = (message: string, { id, next }: LoopView) =>
  new MamError('blocked', message, `Read \`mam loop show ${id}\`, then use \`${next}\` or \`mam loop cancel ${id}\`.`);

export const needsPersonError = (loop: LoopView) =>
  blocked(`The loop ${loop.id} needs a person: ${loop.reason?.replace(/\.$/, '')}.`, loop);

/** Why only a person can get an unfinished loop any further, if that is so. */
export function blockageOf(context: WorkContext, loop: Loop): MamError | undefined {
  const { loops } = context.registry;
  const view = loopView(context, loop);
  if (loop.state === 'needs-person') return needsPersonError(view);
  if (view.cause === 'paused' || view.cause === 'halted' || (view.cause === 'budget' && loop.state === 'queued'))
    return blocked(`The loop ${loop.id} waits: ${view.reason}.`, view);
  if (loop.state !== 'queued') return undefined;
  const blocker = loop.isReady
    ? loop.namedBuilder && occupantsOf(context, loop.lane).find(({ state, isTidy }) => state !== 'running' && isTidy)
    : loops.blockerOf(loop.id);
  const other = blocker ? loopView(context, blocker) : undefined;
  return other && blocked(`The loop ${loop.id} waits for ${other.id}, which needs a person: ${other.reason}.`, other);
}

function errorOf(context: WorkContext, loop: Loop, deadline: Deadline): MamError | undefined {
  const { id, state, reason, step } = loopView(context, loop);
  if (loop.outcome === 'reverted')
    return new MamError('cancelled', `The loop ${id} had landed, but ${reason}.`, `See \`mam loop show ${id}\`.`);
  if (state === 'passed') return undefined;
  if (state === 'cancelled')
    return new MamError('cancelled', `The loop ${id} was cancelled: ${reason}.`, `See \`mam loop show ${id}\`.`);
  return (
    blockageOf(context, loop) ??
    deadline.error(
      `After ${deadline.seconds} s, the loop ${id} is still ${state === 'queued' ? 'queued' : `at its ${step} step`}${reason ? `: ${reason.replace(/\.$/, '')}` : ''}.`,
      `Nothing was cancelled. Wait on with \`mam loop wait ${id}\`.`,
    )
  );
}

/** A member is busy until its command ends, so it could never take the loop's job. */
export function refuseWaitOfMember(context: WorkContext, members: readonly (string | null)[]): void {
  for (const name of members) refuseCycle(context, name);
}

export async function waitForLoop(
  context: WorkContext,
  name: string,
  { timeout = defaultTimeouts.job, onStep }: LoopWaitOptions = {},
): Promise<LoopView> {
  const { registry, caller } = context;
  let loop = registry.loops.named(name);
  const { id } = loop;
  const [keepMonitor, warn, deadline] = [monitorKeeper(context), warnerOfStalls(context), context.deadline(timeout)];
  const tellSteps = stepTeller(context, loop.createdAt, (step) => step.loop === id && onStep?.(step));
  const hasEnded = async () => {
    await keepMonitor();
    loop = registry.loops.find(id) ?? { ...loop, state: 'cancelled', reason: 'it was pruned', isTidy: 1 };
    tellSteps();
    if (loop.state === 'queued') warn([`The loop ${id} is queued: ${loopView(context, loop).reason}.`]);
    // The caller may look at its folders next.
    return loop.isTidy === 1 && (!isUnfinished(loop) || blockageOf(context, loop) !== undefined);
  };
  await refresh(context, registry.sessions.active());
  const awaited = isUnfinished(loop) ? membersOfLoop(loop).map((target) => ({ job: null, target })) : [];
  if ((await asWaitFor(context, awaited, () => deadline.poll(hasEnded, 100))) && caller)
    // The caller has the result now, so it need not be typed as well.
    registry.transaction(() =>
      cancelEnvelopes(context, registry.envelopes.pendingFor(caller.name, 'notice', id), 'returned-by-wait'),
    );
  return { ...loopView(context, loop), error: errorOf(context, loop, deadline)?.toJSON() ?? null };
}
