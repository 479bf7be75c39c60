import { start } from '../../../sessions/launch/start.js';
import { resumeLocked } from '../../../sessions/operations/resume.js';
import { stopLocked } from '../../../sessions/operations/stop.js';
import { exclusively } from '../../../sessions/reconcile/exclusive.js';
import { settle, withSession } from '../../../sessions/reconcile/settle.js';
import type { Seat, StepAttempt } from '../../../store/attempts.js';
import type { Loop, Worker } from '../../../store/loop-row.js';
import { workerNamed } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { JobCause } from '../../../store/states.js';
import type { WorkContext } from '../../context.js';
import { countTokens } from '../../jobs/attempts.js';
import { atLimit } from '../../jobs/offers.js';
import { limitOn } from '../budget.js';
import { whileCurrent } from '../engine/record.js';
import { holdOn } from '../engine/slots.js';
import { prepareCheckout } from '../folders/checkouts.js';
import { furnishWorktree } from '../folders/prepare.js';
import type { Player } from './player.js';
import type { AgentSeat } from './seats.js';

// A worker as a loop's agent. The loop makes sessions from its recipe, and each runs only while it has a job.

/** A restart stops a session for a moment. */
const restartMs = 5000;

export const budgetIsSpent = { cause: 'paused', reason: 'its budget is spent' } as const;

function unusedName({ registry }: WorkContext, { id }: Loop, seat: Seat): string {
  for (let number = 1; ; number++) {
    const name = `${id}-${seat}${number > 1 ? `-${number}` : ''}`;
    // A launch that has failed leaves no row, and its name can be taken again.
    if (!registry.sessions.find(name)) return name;
  }
}

/** Starts a stopped session in its conversation. */
export async function revive(context: WorkContext, name: string): Promise<void> {
  await withSession(context, name, context.deadline(), (settled) => resumeLocked(context, settled, {}));
}

/** Starts a session for a seat: `earlier` again if there is one, and else a new one of the worker `name`. */
async function startWorker(
  context: WorkContext,
  loop: Loop,
  seat: AgentSeat,
  name: string,
  earlier: Session | undefined,
): Promise<Session> {
  const { sessions } = context.registry;
  const { escalate, ...recipe } = workerNamed(loop.policy, name) as Worker;
  if (earlier?.status === 'running') return earlier;
  const isBuilder = seat.step === 'build';
  if (isBuilder) await furnishWorktree(context, loop, loop.work.from as string, true);
  const cwd = isBuilder ? loop.folder : await prepareCheckout(context, loop, seat, recipe);
  if (earlier) await revive(context, earlier.name);
  if (earlier) return sessions.get(earlier.name);

  const { editingArgs } = (await context.adapters.get(recipe.agent)).facts;
  const args =
    isBuilder && !loop.policy.sandbox && recipe.settings.args.length === 0 ? [...editingArgs] : recipe.settings.args;
  const settings = {
    ...recipe.settings,
    cwd,
    args,
    worktree: isBuilder ? loop.branch : null,
  };
  const own = unusedName(context, loop, seat.seat);
  await exclusively(context, own, context.deadline(), async () => {
    const fields = { name: own, uuid: crypto.randomUUID(), createdBy: loop.issuer, worker: { loop: loop.id, name } };
    const row = whileCurrent(context, loop, () =>
      sessions.add({ ...recipe, ...fields, settings, status: 'stopped', intent: 'create' }),
    );
    await start(context, row, {});
  });
  return sessions.get(own);
}

/** The worker that a seat has not yet found at a limit, among its own and that one's fallbacks. */
function workerWithoutLimit(
  { policy }: Loop,
  { name }: AgentSeat,
  recent: StepAttempt[],
  also?: string,
): string | undefined {
  const names = new Set([name]);
  for (const each of names) for (const next of workerNamed(policy, each)?.settings.fallback ?? []) names.add(next);
  const limited = [also, ...recent.flatMap(({ outcome, worker }) => (outcome === 'limit' ? worker : []))];
  return [...names].find((each) => !limited.includes(each));
}

export const workerPlayer = (context: WorkContext, loop: Loop, seat: AgentSeat): Player => ({
  canStartFresh: true,

  start(recent, isFresh) {
    const { sessions, attempts } = context.registry;
    // A worker keeps its conversation from round to round.
    const latest = attempts
      .ofLoop(loop.id)
      .findLast((it) => it.seat === seat.seat && it.asked === seat.name && it.session);
    const moves = recent.at(-1)?.outcome === 'limit' && workerWithoutLimit(loop, seat, recent);
    const earlier = isFresh || moves ? undefined : sessions.find(latest?.session ?? '');
    return startWorker(
      context,
      loop,
      seat,
      moves || latest?.worker || seat.name,
      earlier?.worker ? earlier : undefined,
    );
  },

  whileStopped(name, last) {
    if (last?.outcome !== 'stopped') return undefined;
    const mayRestart = context.clock.now() - (last.endedAt ?? 0) < restartMs;
    return mayRestart ? { is: 'working' } : { is: 'needs-person', cause: 'stopped', reason: `${name} was stopped` };
  },

  delayOf({ name }, { state }) {
    const hold = state === 'queued' && holdOn(context, name);
    return hold ? { is: 'waiting', ...hold } : undefined;
  },

  leaveOutage({ name, worker, failure }, cause, recent) {
    // A second failure shows that it was no transient one.
    if (cause !== 'limit' && failure && failure.tries > 1) return { cause: cause as JobCause, reason: failure.message };
    if (cause === 'login') return undefined;
    if (workerWithoutLimit(loop, seat, recent, worker?.name)) return { cause: 'limit', reason: atLimit(name) };
    // It would carry on by itself once its usage limit ends, which may be in the middle of the user's day.
    return limitOn(context, loop) && budgetIsSpent;
  },

  // Its session is stopped before the next attempt.
  abandon: async () => undefined,
});

/** Stops the sessions of a loop's workers, with all that they have started, unless they are to go on. */
export async function stopWorkers(
  context: WorkContext,
  { id }: Loop,
  staying: (session: Session) => boolean = () => false,
): Promise<void> {
  const { sessions, attempts } = context.registry;
  const leaving = sessions
    .ofLoop(id)
    .filter((session) => (session.status === 'running' || session.intent) && !staying(session));
  await Promise.all(
    leaving.map(({ name }) =>
      exclusively(context, name, context.deadline(), async () => {
        const settled = await settle(context, name);
        if (settled?.presence.is === 'unknown') throw settled.presence.error;
        if (!settled) return;
        await stopLocked(context, settled);
        const attempt = attempts.latestOfSession(name);
        if (attempt) countTokens(context, attempt);
      }),
    ),
  );
}
