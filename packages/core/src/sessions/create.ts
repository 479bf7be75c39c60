import { MamError } from '../base/errors.js';
import { requireProgram } from '../context/agent-program.js';
import { asCaller, requireGrants } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { start } from '../launch/start.js';
import { ensureWorktree } from '../launch/worktree.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { exclusively, settle } from '../reconcile/exclusive.js';
import type { Session } from '../registry/session-row.js';
import { checkName, refuseReservedArgs, settingsFrom } from '../settings/given.js';
import type { CreateOptions } from '../settings/table.js';
import { portable } from '../system/paths.js';
import { prepareStateDir } from '../system/state-dir.js';
import { recordAdoption, requireAdoptable } from './pin.js';

function nameTaken({ name, status }: Session): MamError {
  const hint =
    status === 'external'
      ? 'Add --conversation ID to adopt that outside chat, or choose another name.'
      : `Choose another name, or use \`mam resume ${name}\` or \`mam purge ${name} --yes\`.`;
  return new MamError('name-taken', `A session named ${name} already exists (${status}).`, hint);
}

export async function create(context: Context, name: string, options: CreateOptions): Promise<SessionView> {
  checkName(name);
  const { agent, conversation } = options;
  const settings = settingsFrom(options, context.surroundings);
  const adapter = await context.adapters.get(agent);
  refuseReservedArgs(adapter.facts, settings.args);
  await requireProgram(context, adapter);
  await requireGrants(context, agent, settings);
  await prepareStateDir(context.paths, context.env);

  return exclusively(context, name, context.deadline(options.timeout), async () => {
    const { sessions, conversations } = context.registry;
    const existing = (await settle(context, name))?.session;
    if (existing && (existing.status !== 'external' || conversation === undefined)) throw nameTaken(existing);
    if (settings.worktree !== null)
      settings.cwd = portable(await ensureWorktree(context, settings.worktree), context.paths.workspace);

    const realHome = await adapter.ask((it) => it.realHome(context.env));
    const fields = { name, agent, settings, realHome, uuid: existing?.uuid ?? crypto.randomUUID() };
    if (conversation !== undefined)
      await requireAdoptable(context, adapter, { ...fields, conversation: null, earlier: [] }, conversation);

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
  });
}
