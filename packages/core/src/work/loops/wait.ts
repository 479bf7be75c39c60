import { isoTime } from '../../platform/clock.js';
import type { WaitOptions } from '../../platform/deadline.js';
import { type Deadline, defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { monitorKeeper } from '../../sessions/context/ensure-monitor.js';
import { cancelEnvelopes } from '../../sessions/ledger/outbox.js';
import { warnerOfStalls } from '../../sessions/ledger/stalls.js';
import { asWaitFor, refuseCycle } from '../../sessions/ledger/waits.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import { membersOfLoop } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
export interface LoopWaitOptions extends WaitOptions {
  /** Called for each step of the loop, from its start on. */
  onStep?(step: { at: string; round: number; detail: string }): void;
}

function errorOf({ id, state, reason, step }: LoopView, deadline: Deadline): MamError | undefined {
  if (state === 'passed') return undefined;
  if (state === 'running')
    return deadline.error(
      `After ${deadline.seconds} s, the loop ${id} is still at its ${step} step.`,
      `Nothing was cancelled. ${reason ?? `Wait on with \`mam loop wait ${id}\`.`}`,
    );
  if (state === 'cancelled')
    return new MamError('cancelled', `The loop ${id} was cancelled: ${reason}.`, `See \`mam loop show ${id}\`.`);
  return new MamError(
    'blocked',
    `The loop ${id} needs a person: ${reason}.`,
    `Read \`mam loop show ${id}\`, then use \`mam loop continue ${id}\` or \`mam loop cancel ${id}\`.`,
  );
}

/** A member is busy until its command ends, so it could never take the loop's job. */
export function refuseWaitOfMember(context: WorkContext, members: readonly (string | null)[]): void {
  for (const name of members) refuseCycle(context, name);
}

export async function waitForLoop(
  context: WorkContext,
  id: string,
  { timeout = defaultTimeouts.job, onStep }: LoopWaitOptions = {},
): Promise<LoopView> {
  const { registry, caller } = context;
  let loop = registry.loops.get(id);
  const [keepMonitor, warn, deadline] = [monitorKeeper(context), warnerOfStalls(context), context.deadline(timeout)];
  let cursor = registry.events.cursorAt(loop.createdAt);
  const tellSteps = () => {
    const next = () => registry.events.page(cursor, { names: ['loop-step'] });
    for (let page = next(); page.length > 0; page = next()) {
      for (const { seq, at, fields } of page) {
        cursor = seq;
        if (fields.loopId === id)
          onStep?.({ at: isoTime(at), round: Number(fields.round), detail: String(fields.detail) });
      }
    }
  };
  const hasEnded = async () => {
    await keepMonitor();
    loop = registry.loops.find(id) ?? { ...loop, state: 'cancelled', reason: 'it was pruned' };
    tellSteps();
    if (loop.state === 'running') warn([loopView(context, loop).reason ?? undefined]);
    return loop.state !== 'running';
  };
  await refresh(context, registry.sessions.active());
  const awaited = loop.state === 'running' ? membersOfLoop(loop).map((target) => ({ job: null, target })) : [];
  if ((await asWaitFor(context, awaited, () => deadline.poll(hasEnded, 100))) && caller)
    // The caller has the result now, so it need not be typed as well.
    registry.transaction(() =>
      cancelEnvelopes(context, registry.envelopes.pendingFor(caller.name, 'notice', id), 'returned-by-wait'),
    );
  const view = loopView(context, loop);
  return { ...view, error: errorOf(view, deadline)?.toJSON() ?? null };
}
