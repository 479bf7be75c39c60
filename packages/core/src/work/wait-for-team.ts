import type { Deadline, WaitOptions } from '../platform/deadline.js';
import { defaultTimeouts } from '../platform/deadline.js';
import { MamError } from '../platform/errors.js';
import { monitorKeeper } from '../sessions/context/ensure-monitor.js';
import { adviceFor, awaitsBackgroundWork } from '../sessions/ledger/attention.js';
import { outageOf, outageReason } from '../sessions/ledger/failures.js';
import { notRunning } from '../sessions/ledger/outbox.js';
import { warnerOfStalls } from '../sessions/ledger/stalls.js';
import { asWaitFor } from '../sessions/ledger/waits.js';
import { isDueForHandover } from '../sessions/observe/fullness.js';
import { needsView } from '../sessions/observe/needs-view.js';
import type { SessionView } from '../sessions/observe/session-view.js';
import { viewer } from '../sessions/observe/session-view.js';
import type { Troubles } from '../sessions/reconcile/refresh.js';
import { refresh } from '../sessions/reconcile/refresh.js';
import type { Session } from '../store/session-row.js';
import type { WorkContext } from './context.js';
import { isRevivedByLoop } from './loops/agents/seats.js';
import { goesOnByItself } from './loops/engine/liveness.js';
import { describeQueue, queueOf } from './loops/summary.js';
import { blockageOf } from './loops/wait.js';

/** What a session is still doing, or `undefined` if it has nothing left to do. */
function workOf(context: WorkContext, session: Session): string | undefined {
  const { envelopes, jobs } = context.registry;
  const { name, status, activity } = session;
  if (session.intent === 'handover' || isDueForHandover(context, session)) return 'it is being handed over';
  if (status === 'stopped')
    return isRevivedByLoop(context, name) && !session.worker ? 'it is being started again' : undefined;
  const [job] = jobs.openFor(name);
  const isAwaited = envelopes.hasPending(name) || envelopes.inFlight(name).some(({ state }) => state !== 'unconfirmed');
  if (outageOf(session) && (job || isAwaited || outageOf(session)?.cutOurTurn)) return outageReason(session);
  if (status === 'running' && activity?.state !== 'idle') return `the agent is ${activity?.state ?? 'starting'}`;
  if (awaitsBackgroundWork(context, session)) return 'a command runs in its background';
  if (job || isAwaited) return job ? `the job ${job.id} is open` : 'a message is not answered yet';
  const [loop] = context.registry.loops.builtBy(name, ['running']);
  return loop && `the loop ${loop.id} is running`;
}

function needsPerson(context: WorkContext, session: Session): MamError | undefined {
  const { attention } = needsView(session);
  const isLeftToLoop =
    attention?.reason === 'died' &&
    context.registry.loops.withMember(session.name).some(({ state }) => state === 'running');
  if (!attention || isLeftToLoop || session.worker) return undefined;
  const message = `${session.name} needs a person (${attention.reason}): ${attention.detail}`;
  return new MamError('blocked', message, adviceFor(session.name, attention));
}

/** No session stands for a loop that is queued or has stopped, so the wait itself fails. */
function refuseIfLoopsAreLeft(context: WorkContext, passed: Deadline | undefined): void {
  const queue = queueOf(context);
  const [first] = (['needs-person', 'running', 'queued'] as const).flatMap((state) =>
    context.registry.loops.inState(state),
  );
  if (!first) return;
  if (passed)
    throw passed.error(
      `After ${passed.seconds} s there are still ${describeQueue(queue)}.`,
      'Nothing was cancelled. Run `mam wait` again.',
    );
  const { message, hint } = blockageOf(context, first) ?? {
    message: `The loop ${first.id} waits: ${first.reason}.`,
    hint: 'See `mam loop list`.',
  };
  throw new MamError('blocked', `There are still ${describeQueue(queue)}. ${message}`, hint);
}

/** Waits until each session has nothing left to do, or until one needs a person, which that one's `error` then says. */
export async function waitForSessions(
  context: WorkContext,
  given: readonly string[] = [],
  { timeout = defaultTimeouts.job }: WaitOptions = {},
): Promise<SessionView[]> {
  const { registry, caller } = context;
  const named = [...new Set(given)].map((name) => registry.sessions.get(name));
  const stopped = named.find(({ status, ended, intent }) => status === 'stopped' && !ended && !intent);
  if (stopped) throw notRunning(stopped.name);
  const others = () =>
    registry.sessions
      .active()
      .filter(({ name, status, intent }) => (status === 'running' || intent === 'handover') && name !== caller?.name);
  const names = new Set(named.map(({ name }) => name));
  // A session that starts during a wait for the whole team is part of the team.
  const rows = () => {
    if (named.length === 0) for (const { name } of others()) names.add(name);
    return [...names].flatMap((name) => registry.sessions.find(name) ?? []);
  };
  const [keepMonitor, warn, deadline] = [monitorKeeper(context), warnerOfStalls(context), context.deadline(timeout)];
  let troubles: Troubles = new Map();
  let standings: { session: Session; work: string | undefined; error: MamError | undefined }[] = [];

  // A session cannot wait for loops that it may be a member of.
  const isForAll = named.length === 0 && !caller;
  const awaitsLoops = () => isForAll && goesOnByItself(context);
  const isOver = async () => {
    await keepMonitor();
    troubles = await refresh(context, rows(), { withRecords: true });
    // In one transaction, so that work which is passing from one session to another is seen in one of them.
    standings = registry.transaction(() =>
      rows().map((session) => ({
        session,
        work: troubles.get(session.name)?.message ?? workOf(context, session),
        error: needsPerson(context, session),
      })),
    );
    const working = standings.filter(({ work }) => work);
    warn(
      working.map(({ session, work }) =>
        outageOf(session) || troubles.has(session.name) ? `${session.name} waits: ${work}` : undefined,
      ),
    );
    const names = working.flatMap(({ session }) => (session.worker ? [] : session.name));
    context.progress(
      `Waiting for ${[...names, ...(awaitsLoops() ? [describeQueue(queueOf(context))] : [])].join(', ')}`,
    );
    return (working.length === 0 && !awaitsLoops()) || standings.some(({ error }) => error);
  };
  const awaited = rows().map(({ name }) => ({ job: null, target: name }));
  const hasEnded = await asWaitFor(context, awaited, () => deadline.poll(isOver, 200));

  if (isForAll && !standings.some(({ error, work }) => error || work))
    refuseIfLoopsAreLeft(context, hasEnded ? undefined : deadline);
  const view = viewer(context);
  return standings
    .filter(({ session }) => !session.worker || session.status === 'running')
    .map(({ session, work, error }) => {
      const late =
        !hasEnded && work
          ? deadline.error(
              `${session.name} is not done after ${deadline.seconds} s: ${work}.`,
              'Nothing was cancelled. Run `mam wait` again.',
            )
          : undefined;
      return { ...view(session, troubles.get(session.name)), error: (error ?? late)?.toJSON() ?? null };
    });
}
