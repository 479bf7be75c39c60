import { rmSync } from 'node:fs';
import { messageOf } from '../../platform/errors.js';
import { removeTree } from '../../platform/folders.js';
import { endFamily } from '../../platform/processes/end-processes.js';
import { noNeeds } from '../../store/session-needs.js';
import type { LaunchRecord, Session } from '../../store/session-row.js';
import { defaultSettings } from '../../store/settings/table.js';
import { runContext, sessionContext } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { isCopyOf } from '../context/copies.js';
import { erase } from '../erase/erase.js';
import { attentionToDeath } from '../ledger/attention.js';
import { cancelEnvelope, closeOutbox, settleInFlight } from '../ledger/outbox.js';
import { catchUp } from '../observe/digest.js';
import { findConversation, noteIfStored, recordIdentification, wrongConversation } from '../observe/identity.js';
import { lookAt } from '../observe/observe.js';
import type { Presence } from '../observe/presence.js';
import { collectReplies } from '../observe/replies.js';

const lastOutputLines = 15;

/** A broken adapter must not keep an agent from being stopped. */
async function despiteAdapter(context: Context, { name }: Session, look: () => Promise<unknown>): Promise<void> {
  try {
    await look();
  } catch (error) {
    context.warn(`Could not check the conversation of ${name}: ${messageOf(error)}`);
  }
}

/** Takes what the agent wrote down before it ended. */
async function lookAtRemains(context: Context, name: string, launch: LaunchRecord): Promise<void> {
  const { sessions } = context.registry;
  const session = sessions.get(name);
  const adapter = await context.adapters.get(session.agent);
  const pids = launch.pids ?? (launch.process ? [launch.process.pid] : []);
  const identified = await findConversation(
    context,
    adapter,
    session,
    runContext(context, session, { ...launch, pids }, undefined),
  );
  sessions.fenced(session, (now) => recordIdentification(context, now, identified, context.clock.now()));
  await collectReplies(context, adapter, await noteIfStored(context, adapter, sessions.get(name)));
  // A loop is charged for all that its agent has used, up to the end.
  if (session.worker || context.work.inHandOf(name)?.loop) await catchUp(context, adapter, name);
}

async function causeOfDeath(presence: Presence): Promise<string> {
  if (presence.is !== 'dead' || !presence.pane) return 'its pane is gone';
  const lines = ((await presence.host?.output(presence.pane)) ?? '').split('\n').filter((line) => line.trim());
  const output = lines.length > 0 ? `. Its last output:\n${lines.slice(-lastOutputLines).join('\n')}` : '';
  return `the agent exited with ${presence.pane.exit}${output}`;
}

/** An outside chat that could not be launched keeps its job and envelopes, under the generation of that launch. */
function undoAdoption(context: Context, session: Session, ended: string | null): Session {
  const { sessions, conversations, envelopes } = context.registry;
  const { name, generation, conversation, earlier } = session;
  for (const envelope of envelopes.unsettled(name))
    if (envelope.kind === 'onboarding') cancelEnvelope(context, envelope, 'session-stopped');
  conversations.release(session, [...earlier, ...(conversation ? [conversation.id] : [])]);
  context.warn(`${name} stays an outside chat, which from now on passes --generation ${generation}.`);
  const settings = { ...defaultSettings, cwd: session.settings.cwd, sharedHome: true };
  const cleared = { ...noNeeds, launch: null, activity: null, conflict: null, intent: null };
  return sessions.update(session, { ...cleared, status: 'external', agent: '', settings, ended });
}

/**
 * Takes a session from running to stopped, whether it was asked to stop or has died. It records the conversation,
 * ends the processes, and then changes the row. Each step can be repeated. The caller holds the session's lock.
 */
export async function tearDown(
  context: Context,
  session: Session,
  presence: Presence,
  cause?: string,
): Promise<Session> {
  const { sessions, events } = context.registry;
  const { name } = session;
  const wasAsked = session.intent === 'stop' || session.intent === 'purge' || session.intent === 'handover';
  const death = wasAsked ? null : (cause ?? (await causeOfDeath(presence)));

  if (presence.is === 'live') await despiteAdapter(context, session, () => lookAt(context, session, presence));
  const { launch, descendants } = sessions.get(name);
  if (launch && !isCopyOf(context, launch.workspace)) {
    rmSync(launch.script, { force: true });
    await endFamily(context, { launchId: launch.id, leader: launch.process, descendants });
    await despiteAdapter(context, session, () => lookAtRemains(context, name, launch));
    if (presence.is !== 'unknown' && presence.pane) await presence.host?.close(presence.pane);
  }

  return sessions.fenced(session, (now) => {
    const strayed = wrongConversation(now);
    const ended = strayed?.message ?? death;
    // A command that is launching the session gives this error itself.
    const isLaunching = now.intent !== null && !wasAsked;
    if (strayed && !isLaunching) context.warn(`${strayed.message} ${strayed.hint}`);
    if (now.intent === 'adopt') return undoAdoption(context, now, ended);
    if (now.intent === 'handover') settleInFlight(context, now);
    else {
      context.work.launchEnded(now, ended ? 'died' : 'stopped');
      closeOutbox(context, now, ended ? 'fenced-generation' : 'session-stopped');
    }
    const detail = ended?.split('. Its last')[0] ?? '';
    if (!ended) events.addToHistory('session-stopped', now);
    else if (isLaunching) events.addToHistory('launch-failed', now, detail);
    else events.add('session-died', name, { generation: now.generation, detail, reason: ended });
    if (ended && !isLaunching) events.add('attention', name, attentionToDeath(ended));
    const noIdReason = now.conversation ? null : (now.noIdReason ?? 'the agent ended before it was ready');
    // These go on after the stop, and the next command must know.
    const intent = now.intent === 'create' || now.intent === 'purge' || now.intent === 'handover' ? now.intent : null;
    return sessions.update(now, {
      ...noNeeds,
      status: 'stopped',
      activitySince: context.clock.now(),
      launch: null,
      activity: null,
      conflict: null,
      intent,
      ended,
      noIdReason,
    });
  });
}

/** A hand-over that stopped the agent and launched no other ends as a death would. The session keeps its conversation. */
export function undoHandover(context: Context, session: Session): Session {
  const ended = 'its hand-over to a fresh conversation was cut short';
  return context.registry.transaction(() => {
    context.work.launchEnded(session, 'died');
    closeOutbox(context, session, 'fenced-generation');
    context.registry.events.add('attention', session.name, attentionToDeath(ended));
    return context.registry.sessions.update(session, { intent: null, ended });
  });
}

/** Undoes a create whose agent has ended. A row that has come to hold a conversation is kept. */
export async function undoCreate(context: Context, session: Session): Promise<Session | undefined> {
  const { sessions, conversations } = context.registry;
  const { conversation } = session;
  const origin = conversation?.wasStored ? conversations.find(session.agent, conversation.id)?.origin : undefined;
  if (origin && origin !== 'borrowed' && session.briefing !== null) return sessions.update(session, { intent: null });
  // A fork has put its copy of a conversation in the shared home.
  if (conversation && origin === 'born' && session.settings.sharedHome)
    await erase(context, session, [conversation.id]);
  const { root, runDir } = sessionContext(context, session);
  for (const folder of [root, runDir]) if (folder) removeTree(folder);
  sessions.remove(session, 'never-started');
  return undefined;
}
