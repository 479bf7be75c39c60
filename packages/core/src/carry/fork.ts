import type { WaitOptions } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import { folderOf, sessionContext } from '../context/adapter-context.js';
import { requireProgram } from '../context/agent-program.js';
import { asCaller, requireGrants, requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { start } from '../launch/start.js';
import { ensureWorktree, undoWorktree, type Worktree } from '../launch/worktree.js';
import { tell } from '../ledger/outbox.js';
import { isValidId } from '../observe/identity.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { exclusively, settle } from '../reconcile/exclusive.js';
import { refresh } from '../reconcile/refresh.js';
import type { Session } from '../registry/session-row.js';
import { nameTaken } from '../sessions/create.js';
import { checkGiven, checkName } from '../settings/given.js';
import { git } from '../system/git.js';
import { requireGit, snapshotTree } from '../system/git-tree.js';
import { portable } from '../system/paths.js';

export interface ForkOptions extends WaitOptions {
  role?: string;
  /** A new branch, in whose worktree the fork works. It starts as the source's folder is, uncommitted changes included. */
  worktree?: string;
}

/** A worktree that exists is taken only if it holds no work of its own, as after a fork that was killed. */
async function copyCheckout(context: Context, source: Session, branch: string): Promise<Worktree> {
  const { env, registry } = context;
  const folder = folderOf(context, source);
  const head = await requireGit(folder, env, ['rev-parse', '--verify', 'HEAD']);
  const tree = await snapshotTree(folder, env);
  const worktree = await ensureWorktree(context, branch, head);
  const there = (...args: string[]) => requireGit(worktree.path, env, args);
  const isUsed = registry.sessions.all().some(({ settings }) => settings.worktree === branch);
  const isBare = async () =>
    (await there('rev-parse', 'HEAD')) === head &&
    [tree, await there('rev-parse', 'HEAD^{tree}')].includes(await snapshotTree(worktree.path, env));
  if (worktree.made !== 'both' && (isUsed || !(await isBare()))) {
    await undoWorktree(context, worktree);
    throw new MamError('refused', `The branch ${branch} already has other work.`, 'Name a new branch.');
  }
  await there('read-tree', '--reset', '-u', tree);
  await there('reset', '--quiet');
  return worktree;
}

/** The changes in a worktree that a failed fork has made are only copies. */
async function discardCopy(context: Context, worktree: Worktree): Promise<void> {
  if (worktree.made === 'nothing') return;
  for (const args of [
    ['reset', '--hard'],
    ['clean', '-fd'],
  ])
    await git(worktree.path, context.env, args);
  await undoWorktree(context, worktree);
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
  const settings = { ...source.settings, ...changes };
  await requireGrants(context, agent, settings);

  return exclusively(context, name, context.deadline(timeout), async () => {
    const { sessions, conversations, jobs } = context.registry;
    const existing = (await settle(context, name))?.session;
    if (existing) throw nameTaken(existing);
    const worktree = changes.worktree ? await copyCheckout(context, source, changes.worktree) : undefined;
    if (worktree) settings.cwd = portable(worktree.path, context.paths.workspace);
    try {
      const fields = { name, agent, realHome, homeEnv, settings, uuid: crypto.randomUUID() };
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
    } catch (error) {
      if (worktree && !sessions.find(name)) await discardCopy(context, worktree);
      throw error;
    }
    const job = jobs.heldBy(from);
    if (job)
      context.registry.transaction(() =>
        tell(context, name, `You began as a copy of ${from}. Job ${job.id} stays with ${from}: do not work on it.`),
      );
    return viewOf(context, name);
  });
}
