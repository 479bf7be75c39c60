import { basename, dirname, join } from 'node:path';
import { readJson } from '../files.js';
import { realPaths } from './hidden-files.js';
import type { Profile } from './profile.js';
import { accessTo, rulesOf } from './profile.js';

// Tells from a failed command's output what the sandbox has refused it. Only the proxy keeps a record. The rest shows as system errors.

export const refusedHost = '[mam] The sandbox has refused a connection to';
export const failedToStart = '[mam] The sandbox did not start:';
/** How the program that makes the sandbox on Linux begins its errors. */
export const ofBubblewrap = 'bwrap: ';

export interface Refusal {
  /** What was refused, and the key that would allow it. */
  text: string;
  /** The same error cannot come from the project's own code. */
  isCertain: boolean;
}

const refusal = (what: string, key: string, isCertain: boolean): Refusal => ({
  text: `${what}. \`sandbox: { ${key} }\` under \`loop:\` in mam.yaml would allow it`,
  isCertain,
});

const pathsIn = (line: string) =>
  line.match(/(?<=")\/[^"]+(?=")|(?<=['‘])\/[^'’]+(?=['’])|(?<![\w/:.])\/[^\s'"`‘’:,)]+/g) ?? [];

/** On Linux what is hidden does not exist, and on macOS it is "not permitted". */
const ofFiles =
  /read-only file system|no such file|not permitted|permission denied|not found|nonexistent|cannot (find|open)|\bE(ROFS|NOENT|PERM|ACCES)\b/i;
const ofWriting = /read-only file system|\bEROFS\b|\b(touch|mkdir|create|write)\b/i;

/** `path` is as the command has named it, perhaps through a link in its private home. */
function refusalOfFile(line: string, path: string, profile: Profile): Refusal | undefined {
  const [folder] = realPaths([dirname(path)]);
  const [existing] = realPaths([path]);
  const isReadOnly = /read-only file system|\bEROFS\b/i.test(line);
  if ((!folder && !isReadOnly) || /^\/(dev\/(?!shm)|proc\/)/.test(path)) return undefined;
  const access = accessTo(existing ?? join(folder ?? dirname(path), basename(path)), rulesOf(profile));
  if (access === 'write' || (access === 'read' && !isReadOnly && !/not permitted|\bEPERM\b/i.test(line)))
    return undefined;
  if (!ofWriting.test(line) && access === 'none')
    return existing ? refusal(`The sandbox hides ${existing}`, `read: [${existing}]`, false) : undefined;
  return path.includes('/.git/')
    ? refusal(`The sandbox has refused a write to ${path}, in the repository`, 'check: false', true)
    : refusal(`The sandbox has refused a write to ${path}`, `write: [${folder ?? dirname(path)}]`, true);
}

function refusalIn(line: string, profile: Profile): Refusal | undefined {
  if (line.startsWith(failedToStart) || line.startsWith(ofBubblewrap))
    return {
      text: `The sandbox did not start: ${line.replace(failedToStart, '').trim()}. Run \`mam doctor\``,
      isCertain: true,
    };
  if (line.startsWith(refusedHost)) {
    const host = line.slice(refusedHost.length + 1).replace(/:(80|443)$/, '');
    return refusal(`The sandbox has refused a connection to ${host}`, `network: [${host}]`, true);
  }
  // The sandbox has no name service, so this comes from a program that goes past the proxy.
  const unresolved = /(?:EAI_AGAIN|Could not resolve host:|dial tcp: lookup) ([\w.-]+)/.exec(line)?.[1];
  if (unresolved)
    return refusal(
      `The sandbox has refused a connection to ${unresolved} from a program that ignores HTTPS_PROXY`,
      'check: false',
      false,
    );
  if (/docker\.sock|docker daemon/i.test(line))
    return refusal('The sandbox hides the socket of Docker', 'check: false', false);
  if (/ECONNREFUSED|connection refused|(failed to|could ?n.t) connect/i.test(line)) {
    const port = /(?:127\.0\.0\.1|localhost|::1\]?)\W+(?:port )?(\d{2,5})\b/.exec(line)?.[1];
    if (port && !profile.ports.includes(Number(port)))
      return refusal(`The sandbox refuses a connection to this machine's port ${port}`, `ports: [${port}]`, false);
  }
  if (/\b(E401|ENEEDAUTH|ERR_PNPM_FETCH_401|401 (Unauthorized|Client Error))\b/.test(line))
    return refusal('The sandbox leaves the logins out of your registry settings', 'read: [THEIR_FILE]', false);
  if (!ofFiles.test(line)) return undefined;
  // The first path may be that of the program which complains.
  return pathsIn(line)
    .flatMap((path) => refusalOfFile(line, path, profile) ?? [])
    .at(-1);
}

const maxRefusals = 5;
const maxLineLength = 2000;

/** Collects the refusals in a command's output as it comes. */
export class RefusalFinder {
  readonly #profile: Profile;
  readonly #found = new Map<string, Refusal>();
  #unfinished = '';

  constructor(profile: Profile) {
    this.#profile = profile;
  }

  add(text: string): void {
    const lines = (this.#unfinished + text).split('\n');
    this.#unfinished = (lines.pop() as string).slice(0, maxLineLength);
    for (const line of lines) {
      const found = this.#found.size < maxRefusals && refusalIn(line.slice(0, maxLineLength), this.#profile);
      if (found) this.#found.set(found.text, found);
    }
  }

  finish(): Refusal[] {
    this.add('\n');
    return [...this.#found.values()];
  }
}

/** What follows the output of a worker's failed command, so that it can name the key to the operator. */
export function explainToWorker(output: string, profilePath: string): string {
  const profile = readJson<Profile>(profilePath) as Profile | undefined;
  if (!profile) return '';
  const finder = new RefusalFinder(profile);
  finder.add(output);
  // Freeing the check does nothing for a worker.
  const grantable = finder.finish().filter(({ text }) => !text.includes('check: false'));
  return grantable.map(({ text }) => `[mam] ${text}.\n`).join('');
}

/** The refusals that have been added to a failed command's output. */
export const refusalsIn = (output: string) =>
  output.match(/(?<=^\[mam\] )The sandbox .*(would allow it|`mam doctor`)\.$/gm) ?? [];
