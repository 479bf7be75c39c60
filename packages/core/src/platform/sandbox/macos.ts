import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { quote, split } from 'shlex';
import type { Profile } from './profile.js';
import { rulesOf } from './profile.js';

// The sandbox on macOS: the runtime's Seatbelt profile, and after it the rules that the runtime has no setting for.

/** The ports in the output of `netstat -an -p tcp` on which a program listens. */
export const listeningPorts = (netstat: string) => [
  ...new Set(
    [...netstat.matchAll(/^tcp\S*\s+\d+\s+\d+\s+\S*\.(\d+)\s+\S+\s+LISTEN/gm)].map(([, port]) => Number(port)),
  ),
];

/** Of the rules that match, Seatbelt takes the last. */
function fileRules(profile: Profile): string[] {
  return rulesOf(profile).flatMap(({ path, access }) => {
    const where = `(subpath ${JSON.stringify(path)})`;
    return [
      `(${access === 'none' ? 'deny' : 'allow'} file-read* ${where})`,
      `(${access === 'write' ? 'allow' : 'deny'} file-write* file-write-create file-write-unlink ${where})`,
    ];
  });
}

/** The program and arguments that run a shell script under a profile. `busyPorts` are those of the user's own programs. */
export function macosCommand(profile: Profile, script: string, proxyPort: number, busyPorts: number[]): string[] {
  const argv = split(
    wrapCommandWithSandboxMacOS({
      command: `cd ${quote(profile.folder)} || exit 126\n${script}`,
      binShell: 'sh',
      needsNetworkRestriction: true,
      allowLocalBinding: true,
      allowUnixSockets: profile.writable,
      allowPty: true,
      // Go and pip have the system's trustd verify certificates.
      enableWeakerNetworkIsolation: true,
      readConfig: { denyOnly: ['/'], allowWithinDeny: ['/dev'] },
      writeConfig: { allowOnly: ['/dev/null', '/dev/tty', '/dev/fd', '/dev/dtracehelper'], denyWithinAllow: [] },
    }),
  );
  // There is one loopback for the whole machine, and a test may listen on any port. So the taken ones are closed by name.
  const closed = busyPorts.filter((port) => port !== proxyPort && !profile.ports.includes(port));
  const more = [
    ...fileRules(profile),
    '(allow file-read-metadata (vnode-type SYMLINK))',
    ...closed.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ];
  const [program = '', flag = '', rules, ...rest] = argv.slice(argv.indexOf('/usr/bin/sandbox-exec'));
  return [program, flag, [rules, ...more].join('\n'), ...rest];
}
