import { messageOf } from '../../../platform/errors.js';
import { endTurn } from '../../../sessions/delivery/interrupt.js';
import { isSilent } from '../../../sessions/ledger/attention.js';
import { stallOf } from '../../../sessions/ledger/stalls.js';
import { endCommandsSince } from '../../../sessions/observe/commands.js';
import type { StepAttempt } from '../../../store/attempts.js';
import type { Loop } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { logLoopStep } from '../engine/queue.js';
import type { Player } from './player.js';
import type { AgentSeat } from './seats.js';
import { isAt } from './seats.js';
import { revive } from './workers.js';

// A named session as a loop's agent. It keeps its conversation from task to task, and may have other work.

export const namedPlayer = (context: WorkContext, loop: Loop, seat: AgentSeat): Player => ({
  canStartFresh: false,

  async start() {
    const { sessions, attempts } = context.registry;
    // A fallback that has taken the job keeps it for this round.
    const name = attempts.ofLoop(loop.id).findLast((it) => isAt(it, seat) && it.session)?.session ?? seat.name;
    const { status, intent } = sessions.get(name);
    if (status === 'stopped' && intent !== 'handover') await revive(context, name);
    return sessions.get(name);
  },

  whileStopped: (name) => ({
    ...{ is: 'waiting', cause: 'stopped' },
    reason: `${name} is stopped. Run \`mam up\` or \`mam resume ${name}\`, and the loop goes on`,
  }),

  delayOf(session, job) {
    const { name, activity, status } = session;
    const stall = stallOf(context, name);
    if (stall && !isSilent(context, session))
      return { is: 'waiting', cause: activity?.state === 'blocked' ? 'dialog' : 'session', reason: stall };
    const other = job.state === 'queued' && context.registry.jobs.inHandOf(name);
    if (other) return { is: 'waiting', cause: 'session', reason: `${name} first finishes the job ${other.id}` };
    return job.state === 'queued' || status === 'external' ? { is: 'working' } : undefined;
  },

  // The supervisor moves its job to a fallback, and it calls a person by itself.
  leaveOutage: () => undefined,

  async abandon(name) {
    await endTurn(context, name).catch((error) => context.warn(messageOf(error)));
  },
});

/** Ends what a named builder has left running since it got its latest job. */
export async function endCommandsOfBuilder(context: WorkContext, { id, namedBuilder }: Loop): Promise<void> {
  const { attempts, sessions } = context.registry;
  const attempt = attempts.ofLoop(id).findLast(({ seat, session }) => seat === 'build' && session);
  const session = namedBuilder === null ? undefined : sessions.find(attempt?.session ?? '');
  const before = attempt?.watch.processesBefore;
  if (session && before) await endCommandsSince(context, session, before);
}

/** Ends the turns of named sessions whose jobs the loop has taken back. */
export async function interruptMembers(context: WorkContext, loop: Loop, taken: StepAttempt[]): Promise<void> {
  const { sessions, envelopes } = context.registry;
  for (const { session: name, job, seat } of taken) {
    const session = sessions.find(name ?? '');
    // It may have gone on to something else since.
    if (session?.status !== 'running' || session.worker || envelopes.lastTyped(session.name)?.job !== job) continue;
    await endTurn(context, session.name).catch((error) => logLoopStep(context, loop, messageOf(error)));
    if (seat === 'build') await endCommandsOfBuilder(context, loop);
  }
}
