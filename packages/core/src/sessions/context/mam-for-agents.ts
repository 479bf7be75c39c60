import { mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { quote } from 'shlex';
import { readText } from '../../platform/files.js';
import { shortHash } from '../../platform/hashes.js';
import { runtimeDir } from '../../platform/paths.js';
import { writeAtomically } from '../../platform/write-atomically.js';
import type { Context } from './context.js';

/** An upgrade of Node can delete the folder that this one runs from, and with it mam. The user's PATH then has the new ones. */
const scriptFor = (executable: string, folder: string) => `#!/bin/sh
node=${quote(process.execPath)} mam=${quote(executable)}
[ -x "$node" ] || node=node
[ -f "$mam" ] && exec "$node" "$mam" "$@"
IFS=:
for folder in $PATH; do
  [ "$folder" != ${quote(folder)} ] && [ -x "$folder/mam" ] && exec "$folder/mam" "$@"
done
echo "mam is no longer installed at $mam. Ask the operator to install it again." >&2
exit 127
`;

/** Writes the `mam` that agents call, and gives a PATH that starts with it. */
export function pathWithMam({ paths, env, surroundings }: Context, path = env.PATH): string {
  if (!surroundings.executable) return path ?? '';
  // PATH cannot quote its separator.
  const folder = paths.bin.includes(delimiter) ? join(runtimeDir(env), `bin-${shortHash(paths.workspace)}`) : paths.bin;
  const script = scriptFor(surroundings.executable, folder);
  if (readText(join(folder, 'mam')) !== script) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeAtomically(join(folder, 'mam'), script, { mode: 0o755 });
  }
  return [folder, path].join(delimiter);
}
