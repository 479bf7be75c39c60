import { type Fork, readJsonLines, type SessionContext } from '@multi-agent-mux/core/adapter';
import { fileOf, fileOfFork, type Header } from './store.js';

async function* linesWithHeader(path: string | undefined, changes: Partial<Header>): AsyncGenerator<string> {
  for await (const record of readJsonLines<Header>(path)) {
    const copy = record.type === 'session' ? { ...record, parentSession: undefined, ...changes } : record;
    yield `${JSON.stringify(copy)}\n`;
  }
}

export async function fork(context: SessionContext, source: SessionContext, sourceId: string): Promise<Fork> {
  const [id, timestamp] = [crypto.randomUUID(), new Date().toISOString()];
  const pieces = linesWithHeader(await fileOf(source, sourceId), { id, timestamp, cwd: context.cwd });
  return { id, setup: [{ kind: 'stream', path: fileOfFork(context, id), pieces }] };
}
