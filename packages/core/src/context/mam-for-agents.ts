import { mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { join as quoteAll } from 'shlex';
import { readText } from '../adapter/files.js';
import { shortHash } from '../base/hashes.js';
import { runtimeDir } from '../system/paths.js';
import { writeAtomically } from '../system/write-atomically.js';
import type { Context } from './context.js';

/** Writes the `mam` that agents call, and gives a PATH that starts with it. */
export function pathWithMam({ paths, env, surroundings }: Context): string {
  if (!surroundings.executable) return env.PATH ?? '';
  // PATH cannot quote its separator.
  const folder = paths.bin.includes(delimiter) ? join(runtimeDir(env), `bin-${shortHash(paths.workspace)}`) : paths.bin;
  const script = `#!/bin/sh\nexec ${quoteAll([process.execPath, surroundings.executable])} "$@"\n`;
  if (readText(join(folder, 'mam')) !== script) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeAtomically(join(folder, 'mam'), script, { mode: 0o755 });
  }
  return [folder, env.PATH].join(delimiter);
}
