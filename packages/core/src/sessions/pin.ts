import type { WaitOptions } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import { type Describable, sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { refuseIfHeld } from '../observe/holders.js';
import { isValidId, logConversation } from '../observe/identity.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/exclusive.js';
import { refresh } from '../reconcile/refresh.js';
import type { Session } from '../registry/session-row.js';
import { refuseIfRunning } from './stop.js';

/** Checks a conversation that the operator has named, before anything starts. */
export async function requireAdoptable(
  context: Context,
  adapter: LoadedAdapter,
  session: Describable & Pick<Session, 'agent'>,
  id: string,
) {
  const { sessions, conversations } = context.registry;
  if (!isValidId(adapter, id)) {
    throw new MamError(
      'usage',
      `${JSON.stringify(id)} is not a conversation id of ${session.agent}.`,
      'Copy the whole id from the agent.',
    );
  }
  // A pane may have moved to that conversation since the last look.
  await refresh(
    context,
    sessions.active().filter(({ agent, name }) => agent === session.agent && name !== session.name),
  );
  conversations.refuseIfTaken(session, id);
  const described = sessionContext(context, session);
  if (!(await adapter.ask((agent) => agent.conversationExists(described, id)))) {
    throw new MamError(
      'conversation-not-found',
      `There is no conversation ${id} in ${described.home}.`,
      'Check the id.',
    );
  }
  await refuseIfHeld(context, adapter, { ...session, launch: null }, [id]);
}

export function recordAdoption(context: Context, session: Session, id: string): void {
  const { registry } = context;
  registry.conversations.makeCurrent(session, {
    id,
    evidence: 'manual',
    origin: session.settings.sharedHome ? 'borrowed' : 'born',
  });
  registry.conversations.markStored(session, id);
  logConversation(context, session, { id, evidence: 'manual' });
}

export function pin(context: Context, name: string, id: string, { timeout }: WaitOptions = {}): Promise<SessionView> {
  requireReach(context, name, 'pin');
  return withSession(context, name, context.deadline(timeout), async ({ session }) => {
    if (session.status === 'external')
      throw new MamError('refused', `${name} is an outside chat.`, `Use \`mam create ${name} --conversation ID\`.`);
    context.registry.resets.refuseIfTarget(name);
    context.registry.conversations.refuseIfTaken(session, id);
    refuseIfRunning(session, 'pin');
    await requireAdoptable(context, await context.adapters.get(session.agent), session, id);
    context.registry.transaction(() =>
      recordAdoption(context, context.registry.sessions.update(session, { noIdReason: null, briefing: null }), id),
    );
    return viewOf(context, name);
  });
}
