import { basename, join } from 'node:path';
import { type Fork, linesWithId, type SessionContext, type SetupStep } from '@multi-agent-mux/core/adapter';
import { isResumable } from './records.js';
import { logOf, logsOf, projectFor } from './store.js';

/**
 * Gemini CLI resumes only what is filed under its folder. An empty log is set aside, because it refuses to begin a
 * conversation that has one, and its clean-up would delete the full log of the same id with it.
 */
export async function relocation(context: SessionContext, id: string): Promise<SetupStep[]> {
  const { project, claim } = projectFor(context);
  const moves: SetupStep[] = [];
  for (const from of await logsOf(context, id)) {
    const to = (await isResumable(from)) ? join(project, 'chats', basename(from)) : `${from}.${Date.now()}.empty`;
    if (to !== from) moves.push({ kind: 'move', from, to });
  }
  return moves.length > 0 ? [...claim, ...moves] : [];
}

export async function fork(context: SessionContext, source: SessionContext, original: string): Promise<Fork> {
  const id = crypto.randomUUID();
  const { project, claim } = projectFor(context);
  const minute = new Date().toISOString().slice(0, 16).replace(':', '-');
  const path = join(project, 'chats', `session-${minute}-${id.slice(0, 8)}.jsonl`);
  const pieces = linesWithId(await logOf(source, original), original, id);
  return { id, setup: [...claim, { kind: 'stream', path, pieces }] };
}
