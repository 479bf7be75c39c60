import { reviewAttention } from '../../sessions/ledger/attention.js';
import { tell } from '../../sessions/ledger/outbox.js';
import type { Loop, LoopCause, LoopState } from '../../store/loops.js';
import { membersOfLoop, notWaiting } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { endJob } from '../jobs/outcomes.js';
// Every caller of this file holds a transaction.

export function logLoopStep({ registry }: WorkContext, { id, rounds, setup }: Loop, detail: string): void {
  registry.events.add('loop-step', setup.builder, { loopId: id, round: rounds.length, detail });
}

export function endLoop(
  context: WorkContext,
  { id }: Loop,
  state: Exclude<LoopState, 'running'>,
  reason: string,
  cause: LoopCause | null = null,
): Loop {
  const { loops, jobs, events } = context.registry;
  const loop = loops.update(id, { ...notWaiting, state, cause, reason, endedAt: context.clock.now() });
  if (state === 'cancelled')
    for (const job of jobs.ofLoop(id)) if (job.isOpen) endJob(context, job, 'cancelled', 'its loop was cancelled');
  events.add('loop-ended', loop.setup.builder, { loopId: id, loopState: state, detail: reason });
  if (loop.issuer !== context.caller?.name)
    tell(context, loop.issuer, `Loop ${id} ended as ${state}: ${reason}. See \`mam loop show ${id}\`.`, id);
  reviewAttention(context, loop.setup.builder);
  return loop;
}

/** For a session that is purged or forgotten. A later one of that name is no member. */
export function cancelLoopsOf(context: WorkContext, name: string, why: string): void {
  for (const loop of context.registry.loops.unfinished())
    if (membersOfLoop(loop).includes(name)) endLoop(context, loop, 'cancelled', why);
}
