import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { quote, join as quoteAll } from 'shlex';
import { makePrivateDir } from '../../platform/paths.js';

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
