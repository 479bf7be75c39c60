import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { idOf, treeOf } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { currentBranch } from '../../git/repository.js';
import { snapshot } from '../../git/snapshot.js';
import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { checkGiven, checkName } from '../../store/settings/given.js';
import { liveSettings, sessionContext } from '../context/adapter-context.js';
import { requireProgram } from '../context/agent-program.js';
import { asCaller, requireGrants, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { start } from '../launch/start.js';
import { tell } from '../ledger/outbox.js';
import { isValidId } from '../observe/identity.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { nameTaken } from '../operations/create.js';
import { exclusively } from '../reconcile/exclusive.js';
import { refresh } from '../reconcile/refresh.js';
import { settle } from '../reconcile/settle.js';
import type { WorktreeRequest } from '../worktrees/add.js';
import { withWorktree } from '../worktrees/add.js';
import { baseOf, notWorkIn, recordOf, requireCheckout, usersOf } from '../worktrees/find.js';

export interface ForkOptions extends WaitOptions {
  role?: string;
  /** A new branch, in whose worktree the fork works. It starts as the source's folder is, uncommitted changes included. */
  worktree?: string;
}

/** How to make a worktree that starts as the source's folder is. */
async function copyOfCheckout(
  context: Context,
  source: Session,
  branch: string,
): Promise<Pick<WorktreeRequest, 'origin' | 'fill'>> {
  const original = await requireCheckout(context, source);
  const { worktree } = liveSettings(source);
  const record = worktree === null ? undefined : recordOf(context, worktree);
  const base = record ? await baseOf(context, record) : ((await currentBranch(original)) ?? null);
  const commit = await idOf(original, 'HEAD');
  const options = { from: commit, ...(record && (await notWorkIn(context, record.branch))) };
  const { tree, strays } = await snapshot(original, options);
  const fill = async (copy: Git, isNew: boolean) => {
    // A worktree that exists is taken only if it holds no work of its own, as after a fork that was killed.
    const isBare = async () =>
      usersOf(context, branch, copy.path).length === 0 &&
      [tree, await treeOf(copy, 'HEAD')].includes((await snapshot(copy, options)).tree);
    if ((await idOf(copy, 'HEAD')) !== commit || !(isNew || (await isBare())))
      throw new MamError('refused', `The branch ${branch} already has other work.`, 'Name a new branch.');
    await copy.run('read-tree', '--reset', '-u', tree);
    await copy.run('reset', '--quiet');
    for (const { path } of strays)
      cpSync(join(original.path, path), join(copy.path, path), { recursive: true, verbatimSymlinks: true });
  };
  return { origin: { commit, base }, fill };
}

async function requireForkable(context: Context, name: string) {
  if (requireReach(context, name, 'fork').status === 'external')
    throw new MamError(
      'refused',
      `${name} is an outside chat, whose conversation mam does not know.`,
      'Adopt it first.',
    );
  const trouble = (await refresh(context, [context.registry.sessions.get(name)], { evenIfUnchanged: true })).get(name);
  if (trouble) throw trouble;
  const source = context.registry.sessions.get(name);
  const adapter = await context.adapters.get(source.agent);
  if (!adapter.facts.fork)
    throw new MamError(
      'refused',
      `The adapter for ${source.agent} cannot fork a conversation.`,
      `Create a session, and brief it with \`mam handover ${name} --to NEW\`.`,
    );
  const [where, id] = [sessionContext(context, source), source.conversation?.id];
  if (!id || !(await adapter.ask((agent) => agent.conversationExists(where, id))))
    throw new MamError(
      'conversation-not-found',
      `${name} has no stored conversation to fork.`,
      `See \`mam show ${name}\`.`,
    );
  await requireProgram(where, adapter);
  return { source, adapter, where, id };
}

/** A new session with the settings and the account of another, and a copy of its conversation. The source is only read. */
export async function fork(
  context: Context,
  from: string,
  name: string,
  { role, worktree: branch, timeout }: ForkOptions = {},
): Promise<SessionView> {
  checkName(name);
  const changes = checkGiven({ role, worktree: branch }, context.surroundings);
  const { source, adapter, where, id } = await requireForkable(context, from);
  const { agent, realHome, homeEnv } = source;
  const { cwd, worktree } = liveSettings(source);
  const settings = { ...source.settings, cwd, worktree, ...changes };
  await requireGrants(context, agent, settings);

  return exclusively(context, name, context.deadline(timeout), async () => {
    const { sessions, conversations } = context.registry;
    const existing = (await settle(context, name))?.session;
    if (existing) throw nameTaken(existing);
    const startIn = async (folder: string) => {
      const fields = {
        name,
        agent,
        realHome,
        homeEnv,
        settings: { ...settings, cwd: folder },
        uuid: crypto.randomUUID(),
      };
      const target = sessionContext(context, { ...fields, conversation: null, earlier: [] });
      const copy = await adapter.ask((it) => it.fork?.(target, where, id));
      if (!copy || copy.id === id || !isValidId(adapter, copy.id))
        throw new MamError(
          'adapter-failed',
          `The adapter for ${agent} gave the fork no valid new id.`,
          'Report this to its author.',
        );
      // The copy is on record before its first byte is written, so that whoever undoes this finds it.
      const row = asCaller(context, (caller) => {
        const added = sessions.add({ ...fields, status: 'stopped', intent: 'create', createdBy: caller?.name ?? null });
        conversations.makeCurrent(added, { id: copy.id, evidence: 'assigned', origin: 'born' });
        conversations.markStored(added, copy.id);
        return sessions.get(name);
      });
      await start(context, row, { timeout }, { fork: copy });
    };
    if (changes.worktree) {
      const copying = await copyOfCheckout(context, source, changes.worktree);
      await withWorktree(
        context,
        { ...copying, branch: changes.worktree, session: { name, settings }, timeout },
        startIn,
      );
    } else await startIn(cwd);
    const job = context.work.inHandOf(from);
    if (job)
      context.registry.transaction(() =>
        tell(context, name, `You began as a copy of ${from}. Job ${job.id} stays with ${from}: do not work on it.`),
      );
    return viewOf(context, name);
  });
}
