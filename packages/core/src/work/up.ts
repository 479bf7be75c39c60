import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { prepareStateDir } from '../git/state-dir.js';
import type { WaitOptions } from '../platform/deadline.js';
import { MamError } from '../platform/errors.js';
import { portable } from '../platform/paths.js';
import { didYouMean } from '../platform/suggestion.js';
import { asCaller, requireOperator, runningInReach } from '../sessions/context/authority.js';
import { warnOfUnknownFallbacks } from '../sessions/context/fallbacks.js';
import { pendingSettings } from '../sessions/observe/needs-view.js';
import { createApproved } from '../sessions/operations/create.js';
import type { SessionOutcome } from '../sessions/operations/each.js';
import { eachSession } from '../sessions/operations/each.js';
import { restartOne } from '../sessions/operations/restart.js';
import { resumeOne } from '../sessions/operations/resume.js';
import { changeSettings } from '../sessions/operations/set.js';
import { stop } from '../sessions/operations/stop.js';
import { exclusively } from '../sessions/reconcile/exclusive.js';
import { settle } from '../sessions/reconcile/settle.js';
import { settleAndTell } from '../sessions/worktrees/remove.js';
import type { Session } from '../store/session-row.js';
import { settingsFrom } from '../store/settings/given.js';
import type { CreateOptions, Setting } from '../store/settings/table.js';
import { sessionSettings } from '../store/settings/table.js';
import type { WorkContext } from './context.js';
import { noteEndOfWork } from './loops/engine/idle.js';
import { admit } from './loops/engine/queue.js';
import type { QueueState } from './loops/engine/queue-state.js';
import { changeQueue } from './loops/engine/queue-state.js';
import { queueLimitsOf } from './loops/plan.js';
import { planPolicies, whenNotLanding } from './loops/revise.js';
import { reviseFollowing } from './runs/follow.js';
import { revisePlans } from './runs/plans.js';
import { approve, approvedOptions } from './team/approval.js';
import type { Team } from './team/file.js';
import { noTeam, teamOf } from './team/read.js';

/** Loops can be started by flags alone, and `up` and `down` then serve only their queue. */
const teamOrQueueOf = async (context: WorkContext) =>
  existsSync(context.paths.teamFile) || context.registry.loops.all({ last: 1, next: 1 }).length === 0
    ? teamOf(context)
    : noTeam;

/** The queue is the whole workspace's, so only the operator and a lead pause it or let it go on. */
function steerQueue(context: WorkContext, changes: Partial<QueueState>): boolean {
  return asCaller(context, (caller) => {
    if (caller && !caller.settings.lead) return false;
    if (changes.isPaused) noteEndOfWork(context);
    changeQueue(context, changes);
    admit(context);
    return true;
  });
}

export interface UpOptions extends WaitOptions {
  /** Only these members. */
  names?: readonly string[];
  /** Gives sessions the settings of the file, and restarts those that run with others. */
  apply?: boolean;
  /** Approves the commands and grants that have changed in the file. */
  yes?: boolean;
  /** What has changed in the file since it was approved does not count, as in an agent's call. */
  keepCommands?: boolean;
}

interface Difference {
  setting: Setting;
  wanted: unknown;
  text: string;
}

async function differencesOf(context: WorkContext, session: Session, options: CreateOptions): Promise<Difference[]> {
  // A mistyped agent is an error in the file, and no difference to act on.
  const agent = (await context.adapters.get(options.agent)).facts.name;
  const wanted = { ...settingsFrom(options, context.surroundings), agent };
  const stored = {
    ...session.settings,
    agent: session.agent,
    home: session.settings.home ?? portable(session.realHome, context.paths.workspace),
  };
  return sessionSettings.flatMap((setting) => {
    const { name, key } = setting;
    // The first is not stored. The folder of a worktree is mam's choice, and a file that names no home accepts any.
    if (
      name === 'conversation' ||
      (name === 'cwd' && wanted.worktree !== null) ||
      (name === 'home' && wanted.home === null)
    )
      return [];
    if (isDeepStrictEqual(stored[name], wanted[name])) return [];
    return {
      setting,
      wanted: wanted[name],
      text: `${key} is ${JSON.stringify(stored[name])}, not ${JSON.stringify(wanted[name])}`,
    };
  });
}

const listed = (differences: Difference[]) => differences.map(({ text }) => text).join('; ');
const keysOf = (settings: Setting[]) => settings.map(({ key }) => key).join(', ');
const adviceOnFixed = (name: string) =>
  `To get such a session, give it a new name in the file, and pass the work on with \`mam handover ${name} --to NEW\`.`;

async function describeDrift(context: WorkContext, name: string, options: CreateOptions): Promise<string[]> {
  const session = context.registry.sessions.get(name);
  const [differences, pending] = [await differencesOf(context, session, options), pendingSettings(session)];
  const advice = differences.every(({ setting }) => setting.set) ? 'Use `mam up --apply`.' : adviceOnFixed(name);
  return [
    ...(differences.length > 0
      ? [`It differs from mam.yaml and was not changed: ${listed(differences)}. ${advice}`]
      : []),
    ...(pending.length > 0 ? [`It runs with its earlier ${keysOf(pending)} until \`mam restart ${name}\`.`] : []),
  ];
}

/** Changes all that differs, or nothing. Gives a note on what it has changed. */
async function applyFile(
  context: WorkContext,
  session: Session,
  options: CreateOptions,
  wait: WaitOptions,
): Promise<string | undefined> {
  const differences = await differencesOf(context, session, options);
  const fixed = differences.filter(({ setting }) => !setting.set);
  if (fixed.length > 0)
    throw new MamError(
      'refused',
      `${session.name} was left as it is, because this cannot change in a session: ${listed(fixed)}.`,
      adviceOnFixed(session.name),
    );
  if (differences.length === 0) return undefined;
  await changeSettings(
    context,
    session.name,
    Object.fromEntries(differences.map(({ setting, wanted }) => [setting.name, wanted])),
    wait,
  );
  return `Changed ${keysOf(differences.map(({ setting }) => setting))}.`;
}

function warnOfOutsiders(context: WorkContext, team: Map<string, CreateOptions>): void {
  const outsiders = runningInReach(context).filter(
    (name) => !team.has(name) && !context.registry.sessions.get(name).worker,
  );
  if (outsiders.length > 0) context.warn(`Running, but not in mam.yaml: ${outsiders.join(', ')}.`);
}

async function bringUp(
  context: WorkContext,
  name: string,
  options: CreateOptions,
  { apply, timeout }: UpOptions,
): Promise<string> {
  const { sessions } = context.registry;
  const settled = await exclusively(context, name, context.deadline(timeout), () => settle(context, name));
  try {
    if (!settled) return await createApproved(context, name, { ...options, timeout }).then(() => '');
  } catch (error) {
    // Another `up` has created it meanwhile.
    if (MamError.from(error).code !== 'name-taken') throw error;
  }
  const notes = [apply && (await applyFile(context, sessions.get(name), options, { timeout }))];
  if (settled?.presence.is !== 'live') notes.push(await resumeOne(context, name, { timeout }));
  else if (apply && pendingSettings(sessions.get(name)).length > 0)
    notes.push('Restarted.', await restartOne(context, name, { timeout }));
  return [...notes, ...(await describeDrift(context, name, options))].filter(Boolean).join(' ');
}

export const bringUpMembers = (context: WorkContext, team: Team, names: readonly string[], options: UpOptions = {}) =>
  eachSession(context, names, async (name) =>
    bringUp(context, name, approvedOptions(context, team, 'sessions', name), options),
  );

/** Gives the unfinished loops, and the issues that `run --follow` has yet to take, what the file says now. */
async function followFile(context: WorkContext): Promise<void> {
  const revisePolicies = await planPolicies(context, () => undefined);
  for (const line of await whenNotLanding(context, revisePolicies)) context.inform(line);
  await reviseFollowing(context);
  await revisePlans(context);
}

export async function up(context: WorkContext, options: UpOptions = {}): Promise<SessionOutcome[]> {
  const file = await teamOrQueueOf(context);
  const team = file.members;
  const members = [...team.keys()];
  const names = options.names?.length ? options.names : members;
  const stranger = names.find((name) => !team.has(name));
  if (stranger !== undefined)
    throw new MamError(
      'session-not-found',
      `There is no "${stranger}" in ${context.paths.teamFile}.`,
      `${didYouMean(stranger, members)}It has ${members.join(', ')}.`,
    );
  await prepareStateDir(context.paths, context.env);
  if (options.yes) requireOperator(context, 'approve the commands and grants of mam.yaml');
  const approves = context.actor === 'operator' && !options.keepCommands && file !== noTeam;
  if (approves) approve(context, file, options);
  const outcomes = await bringUpMembers(context, file, names, options);
  if (approves) await followFile(context);
  steerQueue(context, { isPaused: false, streak: null, ...(approves && queueLimitsOf(context, {}, file)) });
  await settleAndTell(context);
  warnOfOutsiders(context, team);
  for (const name of names) warnOfUnknownFallbacks(context, name);
  return outcomes;
}

export async function down(context: WorkContext, options: WaitOptions = {}): Promise<SessionOutcome[]> {
  const { members: team, loop } = await teamOrQueueOf(context).catch((error) => {
    // A mistake in the file must not keep anyone from stopping the loops.
    if (!Object.values(context.registry.loops.counts()).some(Boolean)) throw error;
    const { message, hint } = MamError.from(error);
    context.warn(`Only the loops are paused, and no session of the team is stopped. ${message} ${hint}`);
    return noTeam;
  });
  // A team of sessions with no open loop has no queue to pause, and may come back by `resume`.
  const hasQueue =
    Object.values(context.registry.loops.counts()).some(Boolean) ||
    team.size === 0 ||
    (loop.builder !== undefined && !team.has(loop.builder));
  if (hasQueue) await prepareStateDir(context.paths, context.env);
  const pauses = hasQueue && steerQueue(context, { isPaused: true });
  const workers = pauses ? context.registry.sessions.active().flatMap(({ name, worker }) => (worker ? name : [])) : [];
  warnOfOutsiders(context, team);
  const names = [...team.keys(), ...workers].filter(
    (name) => context.registry.sessions.find(name) && name !== context.caller?.name,
  );
  return stop(context, names, options);
}
