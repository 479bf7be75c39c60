import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { quote, join as quoteAll } from 'shlex';
import { readText } from '../adapter/files.js';
import { shortHash } from '../base/hashes.js';
import type { Context } from '../context/context.js';
import { makePrivateDir, runtimeDir } from '../system/paths.js';
import { writeAtomically } from '../system/write-atomically.js';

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

/** A script carries the folder, variables and arguments, so that none passes through a host's formats or shows in `ps`. */
export function writeLaunchScript(path: string, cwd: string, env: Record<string, string>, command: string[]): void {
  const lines = [
    // Fails if a recovery has withdrawn the launch.
    '/bin/rm -- "$0" || exit 125',
    `cd -- ${quote(cwd)} || exit 126`,
    'unset OLDPWD',
    'export TERM="$1"',
    ...Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`),
    `exec ${quoteAll(command)}`,
  ];
  makePrivateDir(dirname(path));
  writeFileSync(path, `${lines.join('\n')}\n`, { mode: 0o600, flag: 'wx' });
}
