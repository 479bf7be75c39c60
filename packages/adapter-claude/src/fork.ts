import { basename, join } from 'node:path';
import { type Fork, findPaths, linesWithId, type SessionContext, uuidPattern } from '@multi-agent-mux/core/adapter';
import { projectKey } from './home.js';
import { transcriptPath } from './transcript.js';

export function fork({ cwd }: SessionContext, source: SessionContext, original: string): Fork {
  const id = crypto.randomUUID();
  const path = join('projects', projectKey(cwd), `${id}.jsonl`);
  return { id, setup: [{ kind: 'stream', path, pieces: linesWithId(transcriptPath(source, original), original, id) }] };
}

export function conversationsIn({ home, cwd }: SessionContext): string[] {
  return findPaths(home, 'projects', projectKey(cwd), /\.jsonl$/)
    .map((path) => basename(path, '.jsonl'))
    .filter((id) => uuidPattern.test(id));
}
