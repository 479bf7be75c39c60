// The process that owns a sandbox and its proxy. It runs one command and exits as that does, or it serves a worker until it is ended.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  buildJavaToolOptions,
  getJavaProxyAgentJarPathAsync,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/java-proxy-agent.js';
import { SandboxManager } from '@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-manager.js';
import { quote } from 'shlex';
import { messageOf } from '../errors.js';
import { linuxCommand } from './linux.js';
import { listeningPorts, macosCommand } from './macos.js';
import type { Profile } from './profile.js';
import { failedToStart, ofBubblewrap, refusedHost } from './refusals.js';
import type { Start } from './relay/serve.js';
import { serve } from './relay/serve.js';
import type { Order } from './sandbox.js';
import { proxyPort, proxyVariables } from './toolchains.js';

const maxStarts = 5;
const isLinux = process.platform === 'linux';

function variablesFor({ inherited, variables }: Profile, port: number, agentJarPath: string | undefined) {
  const login = SandboxManager.getProxyAuthToken();
  const proxy = `http://srt:${login}@127.0.0.1:${port}`;
  const usual = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  const direct = 'localhost,127.0.0.1,::1';
  // Seatbelt does not know an IPv4 address in the form of IPv6 as the loopback's.
  const flags = isLinux ? [] : ['-Djava.net.preferIPv4Stack=true'];
  return {
    ...Object.fromEntries(inherited.map((name) => [name, process.env[name]])),
    ...variables,
    ...Object.fromEntries([...usual, ...proxyVariables].map((name) => [name, proxy])),
    MAM_PROXY_LOGIN: login,
    MAM_PROXY_PORT: `${port}`,
    NO_PROXY: direct,
    no_proxy: direct,
    GIT_CONFIG_PARAMETERS: "'http.proxyAuthMethod=basic'",
    JAVA_TOOL_OPTIONS: buildJavaToolOptions({ agentJarPath, flags, inherited: variables.JAVA_TOOL_OPTIONS }),
  };
}

/** Starts the proxy, and gives the way to start a script behind it. */
async function openProxy(given: Profile): Promise<Start> {
  // The runtime keeps its sockets in its temporary folder, where a command must not be able to swap them.
  const own = join(dirname(given.temp), 'own');
  process.chdir(own);
  process.env.TMPDIR = own;
  const allowedDomains = [...given.hosts, ...given.ports.map((port) => `127.0.0.1:${port}`)];
  await SandboxManager.initialize({
    network: { allowedDomains, deniedDomains: [], strictAllowlist: true },
    filesystem: { allowWrite: [], denyWrite: [], denyRead: [] },
  });
  const jar = (await getJavaProxyAgentJarPathAsync()) ?? undefined;
  const profile = { ...given, readable: [...given.readable, ...(jar ? [jar] : [])] };
  const port = isLinux ? proxyPort : (SandboxManager.getProxyPort() as number);
  const busyPorts = () => listeningPorts(execFileSync('/usr/sbin/netstat', ['-an', '-p', 'tcp'], { encoding: 'utf8' }));
  return (script, stdio) => {
    const [program = '', ...args] = isLinux
      ? linuxCommand(profile, script, SandboxManager.getLinuxHttpSocketPath() as string)
      : macosCommand(profile, script, port, busyPorts());
    return spawn(program, args, { stdio, env: variablesFor(profile, port, jar) });
  };
}

/**
 * The sandbox does not start if a file vanishes just as it is being hidden, as a lock file may.
 * The command has not begun then, so it is safe to try again.
 */
async function runCommand(start: Start, command: string, starts = 1): Promise<number> {
  // Only the sandbox itself then writes to the second stream.
  const child = start(`exec /bin/sh -c ${quote(command)} 2>&1`, ['inherit', 'inherit', 'pipe']);
  const [complaint, [code, signal]] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'exit')]);
  if (complaint.startsWith(ofBubblewrap) && starts < maxStarts) return runCommand(start, command, starts + 1);
  process.stderr.write(complaint);
  const violations = SandboxManager.getSandboxViolationStore().getViolations();
  const hosts = violations.flatMap(({ line }) => /network-outbound (\S+)/.exec(line)?.[1] ?? []);
  for (const host of new Set(hosts)) console.log(`\n${refusedHost} ${host}`);
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}

async function carryOut(order: Order): Promise<number> {
  const start = await openProxy(order.profile);
  return 'command' in order ? runCommand(start, order.command) : serve(start, order.place);
}

const status = await carryOut(JSON.parse(process.argv[2] ?? '')).catch((error) => {
  console.log(`${failedToStart} ${messageOf(error)}`);
  return 126;
});
await SandboxManager.reset();
process.exit(status);
