// Runs one command in the sandbox, and exits as that does. The runtime serves one profile in a process, so each command gets its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { SandboxManager } from '@anthropic-ai/sandbox-runtime';
import { quote } from 'shlex';
import { messageOf } from '../errors.js';
import type { Profile } from './profile.js';
import { failedToStart, ofBubblewrap, refusedHost } from './refusals.js';
import { runtimePreludeFor, runtimeSettingsFor } from './runtime-settings.js';

/** The runtime leaves this folder writable, and every sandbox on the machine would share it. */
const sharedTemp = '/tmp/claude';

const maxStarts = 5;

/**
 * The sandbox does not start if a file vanishes just as it is being hidden, as an agent's lock file in the user's home may.
 * The script has not begun then, so it is safe to try again.
 */
async function runScript(script: string, starts = 1): Promise<number> {
  // Only the sandbox itself then writes to the second stream.
  const { argv } = await SandboxManager.wrapWithSandboxArgv(`exec 2>&1\n${script}`);
  const child = spawn(argv[0] as string, argv.slice(1), { stdio: ['inherit', 'inherit', 'pipe'] });
  const [complaint, [code, signal]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  if (complaint.startsWith(ofBubblewrap) && starts < maxStarts) return runScript(script, starts + 1);
  process.stderr.write(complaint);
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}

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
  const status = await runScript(
    `${runtimePreludeFor(profile)}\ncd ${quote(profile.folder)} && exec /bin/sh -c ${quote(command)}`,
  );
  const violations = SandboxManager.getSandboxViolationStore().getViolations();
  const hosts = violations.flatMap(({ line }) => /network-outbound (\S+)/.exec(line)?.[1] ?? []);
  for (const host of new Set(hosts)) console.log(`\n${refusedHost} ${host}`);
  return status;
}

const [profile = '', command = ''] = process.argv.slice(2);
const status = await runConfined(JSON.parse(profile), command).catch((error) => {
  console.log(`${failedToStart} ${messageOf(error)}`);
  return 126;
});
await SandboxManager.reset();
process.exit(status);
