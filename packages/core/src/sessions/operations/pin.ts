import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { type Describable, sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { idStartingWith } from '../delivery/read.js';
import { refuseIfHeld } from '../observe/holders.js';
import { isValidId, logConversation } from '../observe/identity.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { refresh } from '../reconcile/refresh.js';
import { withSession } from '../reconcile/settle.js';
import { refuseIfRunning } from './stop.js';

/** Checks a conversation that the operator has named by its id or the start of that, and gives the whole id. */
export async function requireAdoptable(
  context: Context,
  adapter: LoadedAdapter,
  session: Describable & Pick<Session, 'agent'>,
  given: string,
): Promise<string> {
  const { sessions, conversations } = context.registry;
  const described = sessionContext(context, session);
  const isWhole =
    isValidId(adapter, given) && (await adapter.ask((agent) => agent.conversationExists(described, given)));
  const known = isWhole
    ? []
    : [...described.knownIds, ...(await adapter.ask((agent) => agent.conversationsIn(described)))];
  const id = idStartingWith(given, [...new Set(known)]) ?? given;
  if (!isValidId(adapter, id)) {
    throw new MamError(
      'usage',
      `${JSON.stringify(id)} is not a conversation id of ${session.agent}.`,
      'Copy the id from the agent, or find it with `mam search --outside`.',
    );
  }
  // A pane may have moved to that conversation since the last look.
  await refresh(
    context,
    sessions.active().filter(({ agent, name }) => agent === session.agent && name !== session.name),
  );
  conversations.refuseIfTaken(session, id);
  if (!(await adapter.ask((agent) => agent.conversationExists(described, id)))) {
    throw new MamError(
      'conversation-not-found',
      `There is no conversation ${id} in ${described.home}.`,
      'Check the id.',
    );
  }
  await refuseIfHeld(context, adapter, { ...session, launch: null }, [id]);
  return id;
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

export function pin(
  context: Context,
  name: string,
  given: string,
  { timeout }: WaitOptions = {},
): Promise<SessionView> {
  requireReach(context, name, 'pin');
  return withSession(context, name, context.deadline(timeout), async ({ session }) => {
    if (session.status === 'external')
      throw new MamError('refused', `${name} is an outside chat.`, `Use \`mam create ${name} --conversation ID\`.`);
    context.registry.resets.refuseIfTarget(name);
    context.registry.conversations.refuseIfTaken(session, given);
    refuseIfRunning(session, 'pin');
    const id = await requireAdoptable(context, await context.adapters.get(session.agent), session, given);
    context.registry.transaction(() =>
      recordAdoption(context, context.registry.sessions.update(session, { noIdReason: null, briefing: null }), id),
    );
    return viewOf(context, name);
  });
}
