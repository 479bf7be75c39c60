// Runs one command in the sandbox, and exits as that does. The runtime serves one profile in a process, so each command gets its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { SandboxManager } from '@anthropic-ai/sandbox-runtime';
import { quote } from 'shlex';
import { messageOf } from '../errors.js';
import type { Profile } from './profile.js';
import { failedToStart, refusedHost } from './refusals.js';
import { runtimePreludeFor, runtimeSettingsFor } from './runtime-settings.js';

/** The runtime leaves this folder writable, and every sandbox on the machine would share it. */
const sharedTemp = '/tmp/claude';

async function runConfined(profile: Profile, command: string): Promise<number> {
  // The runtime puts placeholders in its own folder, which a check would take for the project's files. It keeps its sockets
  // in its temporary folder, where the command must not be able to swap them.
  const own = join(dirname(profile.temp), 'own');
  process.chdir(own);
  process.env.TMPDIR = own;
  await SandboxManager.initialize(
    runtimeSettingsFor({ ...profile, readOnly: [...profile.readOnly, ...[sharedTemp].filter(existsSync)] }),
  );
  // Without its filter for Unix sockets it only warns, and the command could reach tmux.
  const [warning] = SandboxManager.checkDependencies().warnings;
  if (warning) throw new Error(warning);
  const script = `${runtimePreludeFor(profile)}\ncd ${quote(profile.folder)} && exec /bin/sh -c ${quote(command)}`;
  const { argv } = await SandboxManager.wrapWithSandboxArgv(script);
  const [code, signal] = await once(spawn(argv[0] as string, argv.slice(1), { stdio: 'inherit' }), 'exit');
  const violations = SandboxManager.getSandboxViolationStore().getViolations();
  const hosts = violations.flatMap(({ line }) => /network-outbound (\S+)/.exec(line)?.[1] ?? []);
  for (const host of new Set(hosts)) console.log(`\n${refusedHost} ${host}`);
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}

const [profile = '', command = ''] = process.argv.slice(2);
const status = await runConfined(JSON.parse(profile), command).catch((error) => {
  console.log(`${failedToStart} ${messageOf(error)}`);
  return 126;
});
await SandboxManager.reset();
process.exit(status);
