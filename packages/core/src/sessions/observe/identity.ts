import type { Capture, Evidence, RunContext, Sighting } from '../../adapter/contract.js';
import { MamError } from '../../platform/errors.js';
import type { Origin } from '../../store/conversations.js';
import type { Incarnation, LaunchRecord, Session } from '../../store/session-row.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import type { Context } from '../context/context.js';

export interface Proof extends Sighting {
  evidence: Evidence;
  earlier?: Sighting[];
}

/** What one look has shown: proof, or the reason that there is none. */
export type Identification = Proof | { id?: undefined; reason: string };

export function isValidId({ facts }: LoadedAdapter, id: string): boolean {
  return facts.idPattern.test(id) && !/[/\0]|^[-.]/.test(id);
}

/** Of several conversations that the pane may be in, the one that holds the message that mam typed last. */
async function byReceipt(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  run: RunContext,
  candidates: string[],
) {
  const typed = context.registry.envelopes.inFlight(session.name).at(-1);
  if (!typed || typed.state === 'delivered') return undefined;
  const holding: string[] = [];
  for (const conversationId of candidates.filter((id) => isValidId(adapter, id))) {
    const cursor = conversationId === typed.conversation ? typed.cursor : 0;
    if (await adapter.ask((agent) => agent.hasReceived(run, { conversationId, nonce: typed.id, cursor })))
      holding.push(conversationId);
  }
  return holding.length === 1 ? holding[0] : undefined;
}

/** Asks the adapter which conversation the pane is in. Its answer counts only if it comes with proof. */
export async function findConversation(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  run: RunContext,
): Promise<Identification> {
  const capture: Capture = await adapter.ask((agent) => agent.captureActiveSessionId(run));
  if (capture.id === undefined) {
    const id = await byReceipt(context, adapter, session, run, capture.candidates ?? []);
    return id ? { id, evidence: 'receipt' } : { reason: capture.reason };
  }
  if (!isValidId(adapter, capture.id))
    return { reason: `the adapter gave the malformed id ${JSON.stringify(capture.id)}` };
  if (capture.evidence !== 'process' && !(capture.evidence === 'isolated' && run.root)) {
    return { reason: `the evidence "${capture.evidence}" proves nothing here` };
  }
  const earlier = capture.earlier?.filter(({ id }) => isValidId(adapter, id));
  const current = session.conversation;
  // A live pane can show a switch that its agent had yet to write down.
  if (!run.pane && current && capture.at !== undefined && capture.at < current.recordedAt) {
    return { id: current.id, evidence: current.evidence, earlier: [...(earlier ?? []), capture] };
  }
  if (capture.id === current?.id || capture.born) return { ...capture, earlier };
  // One that is not stored yet cannot have been borrowed, and nor can the one that a fresh launch opens by itself.
  const isLaunching = session.intent === 'create' || session.intent === 'launch';
  const born = (!current && isLaunching) || !(await adapter.ask((agent) => agent.conversationExists(run, capture.id)));
  return { ...capture, earlier, born };
}

export function logConversation(
  { registry }: Context,
  { name, generation }: Incarnation,
  { id, evidence }: Proof,
): void {
  registry.events.add('conversation-changed', name, { generation, detail: `${id} (${evidence})`, conversation: id });
}

/** If an idle agent gives no proof for this long, any later proof may be of a switch that a person has made. */
const proofPatienceMs = 5000;

/**
 * Some agents answer an id that they cannot open by starting another conversation. So the first proof after a resume
 * must name the expected one, whichever process sees it. Gives true if the agent has opened another.
 */
function checkResume({ registry, clock }: Context, session: Session, identified: Identification): boolean {
  const { launch, intent, activity, activitySince } = session;
  if (!launch?.expected) return false;
  if (launch.openedInstead) return true;
  const save = (changes: Partial<LaunchRecord>) =>
    registry.sessions.update(session, { launch: { ...launch, ...changes } });
  if (identified.id === undefined) {
    if (activity?.state === 'idle' && clock.now() - activitySince > proofPatienceMs) save({ expected: null });
    return false;
  }
  // Once the launching command has gone, a person may have moved on from it before anyone looked.
  const isLaunching = intent !== null && intent !== 'stop';
  const visited = [identified, ...(isLaunching ? [] : (identified.earlier ?? []))];
  const isExact = visited.some(({ id }) => id === launch.expected);
  save(isExact ? { expected: null } : { openedInstead: identified.id });
  return !isExact;
}

/** The error of a session whose agent did not resume its conversation, if that is so. */
export function wrongConversation({ name, agent, launch }: Session): MamError | undefined {
  if (!launch?.openedInstead) return undefined;
  const message = `${agent} opened the conversation ${launch.openedInstead} instead of ${launch.expected}, so ${name} was stopped.`;
  return new MamError('conversation-not-found', message, `Start anew with \`mam resume ${name} --fresh\`.`);
}

/** Writes what a look has shown to the row. The caller holds a fenced transaction, and `session` is the row as it is in it. */
export function recordIdentification(context: Context, session: Session, identified: Identification, at: number): void {
  const { sessions, conversations, events } = context.registry;
  const { name, generation } = session;
  const hasStrayed = checkResume(context, session, identified);
  if (identified.id === undefined) {
    if (!session.conversation && session.noIdReason !== identified.reason)
      sessions.update(session, { noIdReason: identified.reason });
    return;
  }
  const ownerOf = (id: string) => conversations.find(session.agent, id)?.session ?? session.name;
  const originOf = ({ born }: Sighting): Origin => (born || !session.settings.sharedHome ? 'born' : 'unproven');
  for (const passed of [...(identified.earlier ?? []), identified]) {
    if (ownerOf(passed.id) !== session.name) continue;
    conversations.add(session, { id: passed.id, evidence: identified.evidence, origin: originOf(passed) }, at);
  }

  if (hasStrayed) return;
  const owner = ownerOf(identified.id);
  if (owner !== session.name) {
    if (session.conflict?.id === identified.id) return;
    sessions.update(session, { conflict: { id: identified.id, session: owner } });
    const detail = `the pane is in ${identified.id}, which belongs to ${owner}`;
    events.add('conversation-conflict', name, { generation, detail, conversation: identified.id });
    return;
  }
  if (session.conflict || session.noIdReason) sessions.update(session, { conflict: null, noIdReason: null });
  if (identified.id === session.conversation?.id) return;
  conversations.makeCurrent(
    session,
    { id: identified.id, evidence: identified.evidence, origin: originOf(identified) },
    at,
  );
  logConversation(context, session, identified);
}

/** Once a conversation has been seen stored, its absence is a loss and not a sign that nobody spoke. */
export async function noteIfStored(context: Context, adapter: LoadedAdapter, session: Session): Promise<Session> {
  const { conversation } = session;
  if (!conversation || conversation.wasStored) return session;
  if (!(await adapter.ask((agent) => agent.conversationExists(sessionContext(context, session), conversation.id))))
    return session;
  return context.registry.sessions.fenced(session, () => {
    context.registry.conversations.markStored(session, conversation.id);
    return context.registry.sessions.get(session.name);
  });
}
