import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../files.js';
import { realPaths } from './hidden-files.js';
import type { Profile } from './profile.js';
import { accessTo, rulesOf } from './profile.js';
import { proxyPort } from './toolchains.js';

// The sandbox on Linux. The runtime's own mounts start from the whole file system, and can neither end read-only nor put one
// file in another's place. So only its proxy is used here.

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** A socket that can be seen can be reached, even on a read-only mount. These are the listening ones that lie in a folder which may only be read. */
function visibleSockets(profile: Profile): string[] {
  const rules = rulesOf(profile);
  const bound = realPaths([...new Set(readText('/proc/net/unix')?.match(/(?<=\d )\/.*/g))]);
  // One that is itself named has been granted.
  return bound.filter(
    (path) => accessTo(path, rules) === 'read' && !profile.readable.includes(path) && statOf(path)?.isSocket(),
  );
}

function mountsFor(profile: Profile): string[] {
  const rules = rulesOf({ ...profile, secrets: [...profile.secrets, ...visibleSockets(profile)] });
  const emptied: string[] = [];
  const mounts = rules.flatMap(({ path, access }) => {
    if (access !== 'none') return [access === 'write' ? '--bind' : '--ro-bind-try', path, path];
    const found = statOf(path);
    if (!found?.isDirectory()) return found ? ['--ro-bind', '/dev/null', path] : [];
    emptied.push(path);
    return ['--tmpfs', path];
  });
  const { privateGit, folder, links } = profile;
  return [
    ...['--tmpfs', '/tmp', ...mounts, '--dev', '/dev', '--proc', '/proc'],
    ...(privateGit ? [statOf(privateGit)?.isFile() ? '--ro-bind' : '--bind', privateGit, join(folder, '.git')] : []),
    ...Object.entries(links).flatMap(([path, target]) => ['--symlink', target, path]),
    // The kernel lets the machine's root change its settings, even with no capability.
    ...['/proc/sys', '/proc/sysrq-trigger'].flatMap((path) => ['--ro-bind-try', path, path]),
    // A write to a hidden place must fail, and not seem to work.
    ...[...emptied, '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}

/** A socket's path has at most 107 bytes, of which Chromium takes 45 for its own in the temporary folder. */
const maxTempBytes = 62;
const shortTemp = '/tmp/.mam-tmp';

const shortNameFor = ({ temp }: Profile) =>
  Buffer.byteLength(temp) > maxTempBytes ? ['--bind', temp, shortTemp, '--setenv', 'TMPDIR', shortTemp] : [];

/** The sandbox has a loopback of its own, so the proxy and each granted port get a listener there that leads out. */
function bridgesFor({ ports }: Profile): string[] {
  const bridge = (port: number, to: string) =>
    `(socat TCP-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr "${to}" </dev/null >/dev/null 2>&1 3>&- &)`;
  const throughProxy = (port: number) =>
    bridge(port, `PROXY:127.0.0.1:127.0.0.1:${port},proxyport=${proxyPort},proxyauth=srt:$MAM_PROXY_LOGIN`);
  const awaitListener = (port: number) =>
    `tries=0; until grep -qi ':${port.toString(16).padStart(4, '0')} 0*:0000 0A' /proc/net/tcp || [ $((tries += 1)) -gt 500 ]; do sleep 0.01; done`;
  return [
    bridge(proxyPort, 'UNIX-CONNECT:/dev/proxy.sock'),
    ...ports.map(throughProxy),
    ...[proxyPort, ...ports].map(awaitListener),
  ];
}

/** The program and arguments that run a shell script under a profile. The proxy listens on `proxySocket`. */
export function linuxCommand(profile: Profile, script: string, proxySocket: string): string[] {
  return [
    ...['bwrap', '--new-session', '--die-with-parent', '--cap-drop', 'ALL'],
    ...['--unshare-user', '--unshare-pid', '--unshare-net', '--unshare-ipc'],
    ...mountsFor(profile),
    ...shortNameFor(profile),
    ...['--ro-bind', proxySocket, '/dev/proxy.sock', '--chdir', profile.folder],
    ...['/bin/sh', '-c', [...bridgesFor(profile), script].join('\n')],
  ];
}
