import { isDeepStrictEqual } from 'node:util';
import type { WaitOptions } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import { runningInReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { exclusively, settle } from '../reconcile/exclusive.js';
import type { Session } from '../registry/session-row.js';
import { create } from '../sessions/create.js';
import { eachSession, type SessionOutcome } from '../sessions/each.js';
import { resumeOne } from '../sessions/resume.js';
import { stop } from '../sessions/stop.js';
import { settingsFrom } from '../settings/given.js';
import type { CreateOptions } from '../settings/table.js';
import { sessionSettings } from '../settings/table.js';
import { portable } from '../system/paths.js';
import { prepareStateDir } from '../system/state-dir.js';

// Its parser and validator are large, and no other command needs them.
export const teamOf = async ({ paths }: Context) => (await import('./file.js')).readTeam(paths);

async function driftOf(context: Context, session: Session, options: CreateOptions): Promise<string | undefined> {
  // A mistyped agent is an error in the file, and no difference to act on.
  const agent = (await context.adapters.get(options.agent)).facts.name;
  const wanted = { ...settingsFrom(options, context.surroundings), agent };
  const stored = {
    ...session.settings,
    agent: session.agent,
    home: session.settings.home ?? portable(session.realHome, context.paths.workspace),
  };
  const differing = sessionSettings.flatMap(({ name, key, set }) => {
    // The first is not stored. The folder of a worktree is mam's choice, and a file that names no home accepts any.
    if (
      name === 'conversation' ||
      (name === 'cwd' && wanted.worktree !== null) ||
      (name === 'home' && wanted.home === null)
    )
      return [];
    if (isDeepStrictEqual(stored[name], wanted[name])) return [];
    return { set, text: `${key} is ${JSON.stringify(stored[name])}, not ${JSON.stringify(wanted[name])}` };
  });
  if (differing.length === 0) return undefined;
  const advice = differing.every(({ set }) => set)
    ? 'Use `mam set`.'
    : 'To get such a session, give it a new name in the file.';
  return `It differs from mam.yaml and was not changed: ${differing.map(({ text }) => text).join('; ')}. ${advice}`;
}

function warnOfOutsiders(context: Context, team: Map<string, CreateOptions>): void {
  const outsiders = runningInReach(context).filter((name) => !team.has(name));
  if (outsiders.length > 0) context.warn(`Running, but not in mam.yaml: ${outsiders.join(', ')}.`);
}

export async function up(context: Context, { timeout }: WaitOptions = {}): Promise<SessionOutcome[]> {
  const team = await teamOf(context);
  await prepareStateDir(context.paths, context.env);
  const outcomes = await eachSession(context, [...team.keys()], async (name) => {
    const options = team.get(name) as CreateOptions;
    const settled = await exclusively(context, name, context.deadline(timeout), () => settle(context, name));
    try {
      if (!settled) return void (await create(context, name, { ...options, timeout }));
    } catch (error) {
      // Another `up` has created it meanwhile.
      if (MamError.from(error).code !== 'name-taken') throw error;
    }
    const note = settled?.presence.is === 'live' ? undefined : await resumeOne(context, name, { timeout });
    return [note, await driftOf(context, context.registry.sessions.get(name), options)].filter(Boolean).join(' ');
  });
  warnOfOutsiders(context, team);
  return outcomes;
}

export async function down(context: Context, options: WaitOptions = {}): Promise<SessionOutcome[]> {
  const team = await teamOf(context);
  warnOfOutsiders(context, team);
  const names = [...team.keys()].filter(
    (name) => context.registry.sessions.find(name) && name !== context.caller?.name,
  );
  return stop(context, names, options);
}
