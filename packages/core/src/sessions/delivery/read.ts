import { MamError } from '../../platform/errors.js';
import type { Attachment } from '../../platform/hosts/host.js';
import { checkName } from '../../store/settings/given.js';
import { userConfigOf } from '../../store/settings/user-config.js';
import { sessionContext } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { notRunning } from '../ledger/outbox.js';
import { observe, type Sight } from '../observe/observe.js';
import type { Turn } from '../observe/turns.js';
import { turnsOf } from '../observe/turns.js';
import { refresh } from '../reconcile/refresh.js';

export async function requireSight(context: Context, name: string): Promise<Sight> {
  const sight = await observe(context, name);
  if (sight) return sight;
  throw notRunning(name);
}

export async function readScreen(context: Context, name: string): Promise<string> {
  return (await requireSight(context, name)).run.pane.screen.trimEnd();
}

export async function attachment(context: Context, name: string): Promise<Attachment> {
  const { host, pane } = await requireSight(context, name);
  return host.attachment(pane, (await userConfigOf(context)).keys);
}

/** Names sessions in the status bar that someone who is attached to `name` sees. */
export async function showNeedy(context: Context, name: string, names: readonly string[]): Promise<void> {
  for (const other of names) checkName(other);
  const { launch } = context.registry.sessions.get(name);
  if (launch) await (await context.machine.openHost(launch.address)).showNeedy(names);
}

export interface ConversationOptions {
  /** One of the session's current and earlier conversations, by its id or a unique start of that. */
  conversation?: string;
}

/** The one of `ids` that is or starts with `given`. */
export function idStartingWith(given: string, ids: readonly string[]): string | undefined {
  const matching = ids.includes(given) ? [given] : ids.filter((id) => given !== '' && id.startsWith(given));
  if (matching.length <= 1) return matching[0];
  throw new MamError(
    'usage',
    `Several conversations start with ${given}: ${matching.slice(0, 5).join(', ')}.`,
    'Give more of the id.',
  );
}

/** A whole conversation of a session, also of a stopped one. `id` is `null` if it has none yet. */
export async function readConversation(
  context: Context,
  name: string,
  { conversation }: ConversationOptions = {},
): Promise<{ id: string | null; turns: AsyncIterable<Turn> }> {
  const { sessions } = context.registry;
  await refresh(context, [sessions.get(name)]);
  const session = sessions.get(name);
  const where = sessionContext(context, session);
  const id = conversation === undefined ? session.conversation?.id : idStartingWith(conversation, where.knownIds);
  if (!id && conversation !== undefined)
    throw new MamError(
      'conversation-not-found',
      `${name} has no conversation ${conversation}.`,
      `See its ids with \`mam show ${name}\`.`,
    );
  async function* turns() {
    if (id) yield* turnsOf(await context.adapters.get(session.agent), where, id);
  }
  return { id: id ?? null, turns: turns() };
}

/** The last `count` things said in a conversation. */
export async function readTurns(
  context: Context,
  name: string,
  count = 10,
  options: ConversationOptions = {},
): Promise<Pick<Turn, 'role' | 'text'>[]> {
  const turns: Pick<Turn, 'role' | 'text'>[] = [];
  for await (const { role, text } of (await readConversation(context, name, options)).turns)
    if (turns.push({ role, text }) > count) turns.shift();
  return turns;
}

/** Notes that a person has looked at a session's latest turn. A call from a session changes nothing. */
export function markRead({ registry, caller }: Context, name: string): void {
  const session = registry.sessions.find(name);
  if (!caller && session?.isUnread)
    registry.transaction(() => registry.sessions.update(registry.sessions.get(name), { isUnread: 0 }));
}
