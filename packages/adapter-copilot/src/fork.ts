import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Fork, findPaths, linesWithId, type SessionContext, type SetupStep } from '@multi-agent-mux/core/adapter';
import { eventsPath, folderOf, workspaceField } from './conversations.js';

/** The rest of a conversation's folder is locks, a database that may be in use, and snapshots of the source's checkout. */
const copied = /^(plan\.md|checkpoints|files|research)$/;

function filesUnder(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isSymbolicLink() ? [] : filesUnder(join(path, entry.name)),
  );
}

/** Opens the file only when its turn comes. */
async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(path);
}

/** The records name saved pastes and checkpoints by their full paths. */
async function* withFolder(lines: AsyncIterable<string>, from: string, to: string): AsyncGenerator<string> {
  const inJson = (path: string) => JSON.stringify(path).slice(1, -1);
  for await (const line of lines) yield line.replaceAll(inJson(from), () => inJson(to));
}

export function fork(context: SessionContext, source: SessionContext, original: string): Fork {
  const id = crypto.randomUUID();
  const from = folderOf(source, original);
  const to = (name: string) => join('session-state', id, name);
  const now = new Date().toISOString();
  // The next checkpoint is numbered by this count.
  const summary_count = Number(workspaceField(source, original, 'summary_count') ?? 0);
  const workspace = { id, cwd: JSON.stringify(context.cwd), summary_count, created_at: now, updated_at: now };
  const yaml = Object.entries(workspace).map(([key, value]) => `${key}: ${value}\n`);
  const events = withFolder(linesWithId(eventsPath(source, original), original, id), from, folderOf(context, id));
  return {
    id,
    setup: [
      ...findPaths(from, copied)
        .flatMap(filesUnder)
        .map((path): SetupStep => ({ kind: 'stream', path: to(relative(from, path)), pieces: bytesOf(path) })),
      { kind: 'file', path: to('workspace.yaml'), content: yaml.join('') },
      { kind: 'stream', path: to('events.jsonl'), pieces: events },
    ],
  };
}
