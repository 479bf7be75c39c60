import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileSize } from '../platform/files.js';
import type { Digest } from './signals.js';

function endsWithLineFeed(path: string, size: number): boolean {
  const [file, last] = [openSync(path, 'r'), Buffer.alloc(1)];
  try {
    readSync(file, last, 0, 1, size - 1);
    return last.toString() === '\n';
  } finally {
    closeSync(file);
  }
}

/**
 * Carries a digest on over the lines that a file has gained since, in constant memory. `step` changes the digest.
 * A file that has shrunk is read anew, and one whose last line is half written is left for the next call.
 */
export async function digestLines(
  path: string | undefined,
  earlier: Digest | undefined,
  step: (digest: Digest, line: string) => void,
): Promise<Digest> {
  const size = fileSize(path);
  const digest: Digest = earlier && earlier.cursor <= size ? structuredClone(earlier) : { cursor: 0 };
  if (!path || size === digest.cursor || !endsWithLineFeed(path, size)) return digest;
  const input = createReadStream(path, { start: digest.cursor, end: size - 1 });
  for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) step(digest, line);
  return { ...digest, cursor: size };
}
