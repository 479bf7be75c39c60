import { realpathSync } from 'node:fs';
import type { SessionContext } from '../../adapter/contract.js';
import { MamError } from '../../platform/errors.js';
import { checkSize, maxBytes } from '../../platform/limits.js';
import { defaultSettings } from '../../store/settings/table.js';
import { accountIn } from '../context/account.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import type { Context } from '../context/context.js';
import { isValidId } from '../observe/identity.js';
import { type Turn, turnsOf } from '../observe/turns.js';
import { refresh } from '../reconcile/refresh.js';

export interface SearchOptions {
  /** Looks at this folder's conversations in the agents' real homes that no session owns, instead of the sessions'. */
  outside?: boolean;
  /** Only this session's conversations. */
  session?: string;
  signal?: AbortSignal;
}

export interface SearchHit extends Pick<Turn, 'at' | 'role'> {
  /** `null` for a conversation outside mam. */
  session: string | null;
  agent: string;
  /** The agent's real home. */
  home: string;
  conversation: string;
  excerpt: string;
}

interface Place {
  session: string | null;
  adapter: LoadedAdapter;
  where: SessionContext;
  ids: readonly string[];
}

const excerptReach = { before: 60, after: 140 };

function excerptOf(text: string, from: number, length: number): string {
  const [start, end] = [Math.max(0, from - excerptReach.before), from + length + excerptReach.after];
  // A cut can fall in the middle of a character that takes two units.
  const words = text
    .slice(start, end)
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
  return `${start > 0 ? '…' : ''}${words}${end < text.length ? '…' : ''}`;
}

function placesOfSessions(context: Context, only: string | undefined): (() => Promise<Place>)[] {
  const { sessions } = context.registry;
  return (only === undefined ? sessions.all() : [sessions.get(only)])
    .filter(({ status }) => status !== 'external')
    .map((session) => async () => {
      const where = sessionContext(context, session);
      return { session: session.name, adapter: await context.adapters.get(session.agent), where, ids: where.knownIds };
    });
}

/** Each agent's home as this shell has it, and the other homes that sessions use. */
function placesOutside(context: Context): (() => Promise<Place>)[] {
  const { sessions, conversations } = context.registry;
  const seen = new Set<string>();
  const accounts = [
    ...context.adapters.packages.map(({ name }) => ({ agent: name, realHome: undefined })),
    ...sessions.all().filter(({ status }) => status !== 'external'),
  ];
  const folders = new Set([context.paths.workspace, realpathSync.native(context.surroundings.cwd)]);
  return accounts.flatMap(({ agent, realHome }) =>
    [...folders].map((cwd) => async () => {
      const adapter = await context.adapters.get(agent);
      const account = await accountIn(adapter, context.env, realHome);
      const settings = { ...defaultSettings, cwd, sharedHome: true };
      const where = sessionContext(context, {
        ...account,
        name: '',
        uuid: 'outside',
        settings,
        conversation: null,
        earlier: [],
      });
      const key = [agent, account.realHome, cwd].join('\0');
      const found = seen.has(key) ? [] : await adapter.ask((it) => it.conversationsIn(where));
      seen.add(key);
      return {
        session: null,
        adapter,
        where,
        ids: found.filter((id) => isValidId(adapter, id) && !conversations.find(agent, id)),
      };
    }),
  );
}

async function* searchPlace(
  context: Context,
  { session, adapter, where, ids }: Place,
  pattern: RegExp | undefined,
): AsyncGenerator<SearchHit> {
  for (const conversation of ids) {
    for await (const { role, text, at } of turnsOf(adapter, where, conversation)) {
      if (context.signal?.aborted) return;
      const match = pattern?.exec(text);
      if (pattern && !match) continue;
      const excerpt = excerptOf(text, match?.index ?? 0, match?.[0].length ?? 0);
      yield { session, agent: adapter.facts.name, home: where.realHome, conversation, at, role, excerpt };
      if (!pattern) break;
    }
  }
}

/**
 * Each turn that holds the text, whatever its case and line breaks. Without a text, the first words of each conversation.
 * It reads the agents' own records, so there is no index for a purge to miss.
 */
export async function* search(
  context: Context,
  text = '',
  { outside, session }: SearchOptions = {},
): AsyncGenerator<SearchHit> {
  checkSize(text, 'text to search for', maxBytes.word);
  if (text !== '' && text.trim() === '')
    throw new MamError(
      'usage',
      'The text to search for is blank.',
      'Give some words, or none to list every conversation.',
    );
  if (outside && session !== undefined)
    throw new MamError('usage', 'A conversation outside mam has no session.', 'Leave out --outside or --session.');
  const words = text
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const pattern = words ? new RegExp(words, 'i') : undefined;
  await refresh(context, context.registry.sessions.active());
  for (const open of outside ? placesOutside(context) : placesOfSessions(context, session)) {
    try {
      yield* searchPlace(context, await open(), pattern);
    } catch (error) {
      if (!MamError.is(error)) throw error;
      context.warn(`Some conversations were not searched: ${error.message}`);
    }
  }
}
