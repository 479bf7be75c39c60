import { copyFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { quote, join as quoteAll } from 'shlex';
import type { Profile } from '../profile.js';
import type { WorkerPlace } from './place.js';
import { filesIn } from './place.js';

// The bundler puts every chunk beside the entry points.
const entry = (name: string) => fileURLToPath(new URL(`./sandbox-${name}`, import.meta.url));

/** Writes the programs through which an agent reaches its sandbox. */
export function writePrograms(place: WorkerPlace, profile: Profile): void {
  const files = filesIn(place.own);
  // They run outside, where a variable such as NODE_OPTIONS must not make them load a file from the worker's folder.
  const node = (...args: string[]) => `exec /usr/bin/env -i ${quoteAll([process.execPath, ...args])}`;

  const scripts = {
    [files.shell]: [
      // An agent may wrap a command in its shell twice. No variable can say that it is inside, since agents copy them out.
      `[ ! -w ${quote(place.own)} ] && [ ! -r ${quote(place.socket)} ] && exec bash "$@"`,

      `${node(entry('shell.cjs'), place.socket, files.profile)} "$@"`,
    ],
    [files.toolServer]: [node(entry('tools.js'), JSON.stringify(place))],
  };

  for (const [path, lines] of Object.entries(scripts))
    writeFileSync(path, `#!/bin/sh\n${lines.join('\n')}\n`, { mode: 0o700 });
  writeFileSync(files.profile, JSON.stringify(profile));
  // mam's own installation stays hidden.
  copyFileSync(entry('inside.cjs'), files.relay);
}
