import { MamError } from '../../platform/errors.js';
import type { ResetTarget } from '../../store/resets.js';
import type { Session } from '../../store/session-row.js';
import { reachable, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';

function targetOf({ name, agent, settings, uuid, status, conversation }: Session, wasNamed: boolean): ResetTarget {
  const before = conversation?.id ?? null;
  return { name, agent, settings, uuid, wasRunning: status === 'running', before, wasNamed, isReleased: false };
}

/** Why a session that was named cannot be reset, if it cannot. */
export function objectionTo(context: Context, name: string): MamError | undefined {
  try {
    if (requireReach(context, name, 'reset').status !== 'external') return undefined;
    return new MamError('refused', `${name} is an outside chat, which mam cannot reset.`, 'Leave it out.');
  } catch (error) {
    return MamError.from(error);
  }
}

/** An unfinished reset's targets. One that was skipped has led a life of its own since, so it is read again. */
function carriedOn(context: Context, stored: ResetTarget[]): ResetTarget[] {
  return stored.map((target) => {
    const session = requireReach(context, target.name, 'reset');
    return target.isReleased && session.uuid === target.uuid ? targetOf(session, target.wasNamed) : target;
  });
}

/** The sessions to reset: those of an unfinished reset, else those named, else those that run in the workspace root. */
export function chooseTargets(context: Context, names: readonly string[], includeStopped: boolean): ResetTarget[] {
  const { resets, sessions } = context.registry;
  const stored = resets.unfinished().length > 0 ? resets.targets() : [];
  const listed = stored.map(({ name }) => name).join(', ');
  const wasCutShort = stored.some(({ isReleased }) => !isReleased);
  // A reset that only skipped some is carried on by the same command alone: another means other sessions.
  const carriesOn =
    names.length > 0
      ? names.length === stored.length && stored.every(({ name }) => names.includes(name))
      : wasCutShort || stored.some(({ wasNamed }) => !wasNamed);
  if (carriesOn) {
    context.warn(`Carrying on with the unfinished reset of ${listed}.`);
    return carriedOn(context, stored);
  }
  if (wasCutShort) {
    const hint = 'Finish it with `mam reset --yes`, or drop it with `mam reset --abandon`.';
    throw new MamError('reset-in-progress', `The reset of ${listed} is unfinished.`, hint);
  }
  if (names.length > 0) return names.map((name) => targetOf(sessions.get(name), true));
  return reachable(context).flatMap((session) => {
    const { name, settings, status, worker } = session;
    if (worker) return [];
    if (settings.cwd !== '.')
      context.warn(`${name} is left out, since it works in another folder. Name it to reset it.`);
    else if (status !== 'running' && !includeStopped)
      context.warn(`${name} is left out, since it is stopped. See --include-stopped.`);
    else return targetOf(session, false);
    return [];
  });
}

export function refuseIfOccupied({ registry, work }: Context, targets: readonly ResetTarget[]): void {
  const [hold] = registry.resets.holds();
  if (hold) {
    const who = hold.process ? ` (pid ${hold.process.pid})` : '';
    throw new MamError(
      'refused',
      `Resets are on hold${who}: ${hold.reason}`,
      'Run the command again when that has ended.',
    );
  }
  for (const { name, isReleased } of targets) if (!isReleased) work.refuseIfInLoop(name, 'reset');
  const jobs = targets.flatMap(({ name, isReleased }) => (isReleased ? [] : work.openFor(name)));
  if (jobs.length > 0) {
    const listed = jobs.map(({ id, target }) => `${id} (${target})`).join(', ');
    throw new MamError(
      'open-jobs',
      `Jobs are open: ${listed}.`,
      'Wait for them, or end them with `mam job cancel ID`.',
    );
  }
}
