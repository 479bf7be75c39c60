import { resolve } from 'node:path';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { checkName, refuseReservedArgs, settingsFrom } from '../../store/settings/given.js';
import type { CreateOptions, Settings } from '../../store/settings/table.js';
import type { Account } from '../context/account.js';
import { accountIn, variablesOf } from '../context/account.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { requireProgram } from '../context/agent-program.js';
import { asCaller, refuseCommandsOfSession, requireGrants } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { refuseOwnFallback, warnOfUnknownFallbacks } from '../context/fallbacks.js';
import { start } from '../launch/start.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { exclusively } from '../reconcile/exclusive.js';
import { settle } from '../reconcile/settle.js';
import { withWorktree } from '../worktrees/add.js';
import { recordAdoption, requireAdoptable } from './pin.js';

export function nameTaken({ name, status }: Session): MamError {
  const hint =
    status === 'external'
      ? 'Add --conversation ID to adopt that outside chat, or choose another name.'
      : `Choose another name, or carry on with \`mam resume ${name}\`.`;
  return new MamError('name-taken', `A session named ${name} already exists (${status}).`, hint);
}

export async function create(context: Context, name: string, options: CreateOptions): Promise<SessionView> {
  refuseCommandsOfSession(context, options);
  const session = await createApproved(context, name, options);
  warnOfUnknownFallbacks(context, name);
  return session;
}

/** Checks that an agent can be started with these settings, and gives the account that it would have. */
export async function requireFitAgent(context: Context, agent: string, settings: Settings) {
  const adapter = await context.adapters.get(agent);
  const env = { ...context.env, ...variablesOf(context, settings) };
  refuseReservedArgs(adapter.facts, settings.args);
  await requireProgram({ env }, adapter);
  const home = settings.home === null ? undefined : resolve(context.paths.workspace, settings.home);
  return { adapter, account: await accountIn(adapter, env, home) };
}

/** For options whose commands are known to be the operator's. */
export async function createApproved(context: Context, name: string, options: CreateOptions): Promise<SessionView> {
  checkName(name);
  const { conversation } = options;
  const settings = settingsFrom(options, context.surroundings);
  refuseOwnFallback(name, settings.fallback);
  const { adapter, account } = await requireFitAgent(context, options.agent, settings);
  const agent = adapter.facts.name;
  await requireGrants(context, agent, settings);
  await prepareStateDir(context.paths, context.env);

  return exclusively(context, name, context.deadline(options.timeout), async () => {
    const existing = (await settle(context, name))?.session;
    if (existing && (existing.status !== 'external' || conversation === undefined)) throw nameTaken(existing);
    const startIn = (cwd: string) =>
      addAndStart(context, adapter, { name, agent, settings: { ...settings, cwd }, ...account }, existing, options);
    if (settings.worktree === null) return startIn(settings.cwd);
    return withWorktree(
      context,
      { branch: settings.worktree, session: { name, settings }, timeout: options.timeout },
      startIn,
    );
  });
}

async function addAndStart(
  context: Context,
  adapter: LoadedAdapter,
  given: Pick<Session, 'name' | 'agent' | 'settings'> & Account,
  existing: Session | undefined,
  options: CreateOptions,
): Promise<SessionView> {
  const { sessions, conversations } = context.registry;
  const { name } = given;
  const fields = { ...given, uuid: existing?.uuid ?? crypto.randomUUID() };
  const conversation =
    options.conversation === undefined
      ? undefined
      : await requireAdoptable(context, adapter, { ...fields, conversation: null, earlier: [] }, options.conversation);

  const row = asCaller(context, (caller) => {
    const added =
      existing ?? sessions.add({ ...fields, status: 'stopped', intent: 'create', createdBy: caller?.name ?? null });
    if (conversation !== undefined) recordAdoption(context, { ...added, ...fields }, conversation);
    return { ...sessions.get(name), ...fields };
  });
  try {
    await start(context, row, options);
  } catch (error) {
    // An outside chat that was never launched holds no conversation.
    if (conversation && sessions.find(name)?.status === 'external') conversations.release(row, [conversation]);
    throw error;
  }
  return viewOf(context, name);
}
