import { basename, join } from 'node:path';
import {
  type Fork,
  findPaths,
  linesWithId,
  readJson,
  readText,
  type SessionContext,
  type SetupStep,
  uuidPattern,
  withId,
} from '@multi-agent-mux/core/adapter';
import { foldersOf, summaryOf } from './conversations.js';
import { keyOf } from './relocation.js';

/** The rest of a conversation's folder is its tools' output, its checkpoints, and what grok writes anew at each start. */
const logs = ['chat_history.jsonl', 'updates.jsonl'];
const documents = ['system_prompt.txt', 'signals.json', 'usage.json'];

export function fork({ cwd, home }: SessionContext, source: SessionContext, original: string): Fork {
  const id = crypto.randomUUID();
  const [from = ''] = foldersOf(source, original);
  const { key, isHashed } = keyOf(cwd);
  const to = (name: string) => join('sessions', key, id, name);
  const summary = { ...readJson<object>(join(from, 'summary.json')), info: { id, cwd }, grok_home: home };
  const setup: SetupStep[] = [
    ...logs.map(
      (name): SetupStep => ({ kind: 'stream', path: to(name), pieces: linesWithId(join(from, name), original, id) }),
    ),
    ...documents.flatMap((name): SetupStep[] => {
      const text = readText(join(from, name));
      return text === undefined ? [] : [{ kind: 'file', path: to(name), content: withId(text, original, id) }];
    }),
    { kind: 'file', path: to('summary.json'), content: JSON.stringify(summary) },
  ];
  return {
    id,
    setup: isHashed ? [{ kind: 'file', path: join('sessions', key, '.cwd'), content: cwd }, ...setup] : setup,
  };
}

export function conversationsIn(context: SessionContext): string[] {
  const ids = findPaths(context.home, 'sessions', keyOf(context.cwd).key, uuidPattern).map((path) => basename(path));
  return ids.filter((id) => !summaryOf(context, id)?.session_kind?.startsWith('subagent'));
}
