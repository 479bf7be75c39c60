import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { addressFor } from '../../platform/hosts/index.js';
import type { Session } from '../../store/session-row.js';
import { toStoredForm } from '../../store/settings/stored-form.js';
import { nextAccount, variablesOf } from '../context/account.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { requireProgram } from '../context/agent-program.js';
import type { Context } from '../context/context.js';
import { publish } from '../context/publish.js';
import { refuseIfHeld } from '../observe/holders.js';
import { settle } from '../reconcile/settle.js';
import { followWorktree } from '../worktrees/find.js';
import type { Opening } from './launch.js';
import { launch } from './launch.js';
import { inOrder } from './order.js';
import { awaitReady } from './readiness.js';

export interface StartOptions extends WaitOptions {
  fresh?: boolean;
}

/** A host that starts can resume the agents that it had, and none of them is running yet when mam looks for holders. */
async function refuseIfRestored(context: Context, { settings }: Session, id: string): Promise<void> {
  const host = await context.machine.openHost(await addressFor(context, toStoredForm(settings).host));
  if (!(await host.restoredConversations()).includes(id)) return;
  const message = `${settings.host} has the conversation ${id} open in a pane of its own.`;
  throw new MamError('conversation-held', message, 'Quit that agent or close its pane, then run the command again.');
}

/** A recorded conversation is resumed. If it has been lost, that is an error, and never a silent fresh start. */
async function chooseOpening(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  fresh: boolean,
): Promise<Opening> {
  const { name, conversation } = session;
  const described = sessionContext(context, session);
  if (conversation && !fresh) {
    if (await adapter.ask((agent) => agent.conversationExists(described, conversation.id))) {
      await refuseIfHeld(context, adapter, session, [conversation.id]);
      if (session.settings.sharedHome) await refuseIfRestored(context, session, conversation.id);
      return { resume: true, id: conversation.id };
    }
    if (conversation.wasStored) {
      throw new MamError(
        'conversation-not-found',
        `The conversation ${conversation.id} of ${name} is no longer in ${described.home}.`,
        `Put its files back, or start a new one with \`mam resume ${name} --fresh\`.`,
      );
    }
  }
  const id = await adapter.ask((agent) =>
    agent.idStrategy === 'pre_assigned' ? agent.newConversationId() : undefined,
  );
  return { resume: false, id };
}

/** Finds what would keep a session's next launch from starting, for a command that is about to end its agent. */
export async function requireLaunchable(context: Context, session: Session): Promise<void> {
  const adapter = await context.adapters.get(session.agent);
  await requireProgram({ env: { ...context.env, ...variablesOf(context, session.settings) } }, adapter);
  await nextAccount(context, adapter, session);
}

/**
 * Takes a session that is not running to ready, and says whether it resumed a conversation.
 * The caller holds the session's lock.
 */
export async function start(
  context: Context,
  row: Session,
  { fresh = false, timeout }: StartOptions,
  { fork, brief }: Pick<Opening, 'fork' | 'brief'> = {},
): Promise<boolean> {
  try {
    const adapter = await context.adapters.get(row.agent);
    const session = {
      ...row,
      ...(await nextAccount(context, adapter, row)),
      settings: await followWorktree(context, row),
    };
    const opening: Opening = fork
      ? { resume: true, id: fork.id, fork }
      : { ...(await chooseOpening(context, adapter, session, fresh)), brief };
    const bringUp = async () => {
      const paneEnv = await launch(context, adapter, session, opening);
      // The agent takes a while to start, and meanwhile the backup learns of it. The upkeep reports a failure.
      await publish(context).catch(() => undefined);
      await awaitReady(context, session.name, paneEnv, context.deadline(timeout));
    };
    const mustTakeTurns = session.settings.sharedHome && adapter.facts.idStrategy === 'capture_later';
    await (mustTakeTurns ? inOrder(context, session, timeout, bringUp) : bringUp());
    const { sessions } = context.registry;
    sessions.update(sessions.get(row.name), { intent: null });
    return opening.resume;
  } catch (error) {
    // What a failure leaves is what a kill would leave. If this fails too, the next command does it.
    await settle(context, row.name).catch(() => undefined);
    throw error;
  }
}
