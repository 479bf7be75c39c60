import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readText, type SessionContext, type SetupStep } from '@multi-agent-mux/core/adapter';
import { blake3 } from '@noble/hashes/blake3.js';
import { foldersOf } from './conversations.js';

const longestName = 255;

/** The name under which grok files the conversations of `cwd`. A hashed one has the path in a `.cwd` file. */
export function keyOf(cwd: string): { key: string; isHashed: boolean } {
  const key = encodeURIComponent(cwd).replace(
    /[!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  if (key.length <= longestName) return { key, isHashed: false };
  const words = basename(cwd)
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['workspace'];
  const hash = Buffer.from(blake3(Buffer.from(cwd))).toString('hex');
  return { key: `${words.join('-').slice(0, 40)}-${hash.slice(0, 16)}`, isHashed: true };
}

const cwdOf = (group: string) => readText(join(group, '.cwd'))?.trim() ?? decodeURIComponent(basename(group));

/**
 * Grok runs a resumed conversation's tools in the folder that it is filed under, wherever it was started.
 * In a shared home, an earlier conversation whose folder still exists is left to that folder.
 */
export function relocation(context: SessionContext): SetupStep[] {
  const { key, isHashed } = keyOf(context.cwd);
  const group = join(context.home, 'sessions', key);
  const moves = context.knownIds
    .filter((id) => !existsSync(join(group, id)))
    .flatMap((id) => foldersOf(context, id).slice(0, 1))
    .filter(
      (folder) => context.root || basename(folder) === context.conversationId || !existsSync(cwdOf(dirname(folder))),
    )
    .map((from): SetupStep => ({ kind: 'move', from, to: join(group, basename(from)) }));
  if (!isHashed || moves.length === 0) return moves;
  return [{ kind: 'file', path: join(group, '.cwd'), content: context.cwd }, ...moves];
}
