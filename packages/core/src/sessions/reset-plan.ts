import { MamError } from '../errors.js';
import type { ResetTarget } from '../registry/resets.js';
import type { Session } from '../registry/sessions.js';
import type { Context } from '../workspace/context.js';
import { reachable, requireReach } from './authority.js';
import { distinct } from './each.js';

function targetOf({ name, agent, settings, uuid, status, conversation }: Session): ResetTarget {
  if (status === 'external')
    throw new MamError('refused', `${name} is an outside chat, which mam cannot reset.`, 'Leave it out.');
  return {
    name,
    agent,
    settings,
    uuid,
    wasRunning: status === 'running',
    before: conversation?.id ?? null,
    isReleased: false,
  };
}

/** An unfinished reset's targets. One that was skipped has led a life of its own since, so it is read again. */
function carriedOn(context: Context, stored: ResetTarget[]): ResetTarget[] {
  return stored.flatMap((target) => {
    if (!context.registry.sessions.find(target.name)) return [];
    const session = requireReach(context, target.name, 'reset');
    return target.isReleased && session.uuid === target.uuid ? targetOf(session) : target;
  });
}

/** The sessions to reset: those of an unfinished reset, else those named, else those that run in the workspace root. */
export function chooseTargets(context: Context, names: readonly string[], includeStopped: boolean): ResetTarget[] {
  const stored = context.registry.resets.targets();
  const unfinished = stored.map(({ name }) => name);
  if (stored.length > 0 && names.every((name) => unfinished.includes(name))) {
    const leavesSomeOut = names.length > 0 && distinct(names).length < unfinished.length;
    if (!leavesSomeOut) {
      context.warn(`Carrying on with the unfinished reset of ${unfinished.join(', ')}.`);
      return carriedOn(context, stored);
    }
  }
  if (stored.some(({ isReleased }) => !isReleased)) {
    const hint = 'Finish it with `mam reset --yes`, or drop it with `mam reset --abandon`.';
    throw new MamError('reset-in-progress', `The reset of ${unfinished.join(', ')} is unfinished.`, hint);
  }
  if (names.length > 0) return distinct(names).map((name) => targetOf(requireReach(context, name, 'reset')));
  return reachable(context)
    .filter(({ settings, status }) => settings.cwd === '.' && (status === 'running' || includeStopped))
    .map(targetOf);
}

export function refuseIfOccupied({ registry }: Context, targets: readonly ResetTarget[]): void {
  const [hold] = registry.resets.holds();
  if (hold) {
    const who = hold.process ? ` (pid ${hold.process.pid})` : '';
    throw new MamError(
      'refused',
      `Resets are on hold${who}: ${hold.reason}`,
      'Run the command again when that has ended.',
    );
  }
  const jobs = targets.flatMap(({ name, isReleased }) => (isReleased ? [] : registry.jobs.openFor(name)));
  if (jobs.length > 0) {
    const listed = jobs.map(({ id, target }) => `${id} (${target})`).join(', ');
    throw new MamError(
      'open-jobs',
      `Jobs are open: ${listed}.`,
      'Wait for them, or end them with `mam job cancel ID`.',
    );
  }
}
