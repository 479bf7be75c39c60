import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { userConfigDir } from '../paths.js';
import type { Environment, UserEnvironment } from '../variables.js';

// What systemd and launchd each need in order to keep one command of a user's running.

type Command = [program: string, ...args: string[]];

export interface Manager {
  name: 'systemd' | 'launchd';
  path: string;
  textFor(command: string[], variables: Environment): Promise<string>;
  /** Run in order, once the file is written. */
  start: Command[];
  /** Run before the file is replaced or deleted. It fails if the service does not run. */
  stop: Command;
  /** Each exits 0 for yes. */
  isEnabled: Command;
  isRunning: Command;
  /** What `isRunning` must also print. */
  runningSign: RegExp;
  /** Where to read why it has ended. */
  log: string;
  /** Whether it starts at boot, before the user has logged in. */
  startsWithoutLogin(): boolean;
  /** How to make it do so. */
  adviceOnLogin: string;
}

/** systemd reads C escapes in quotes, and `%` as the start of a specifier. */
const unitWord = (text: string) => JSON.stringify(text).replaceAll('%', '%%');

const unit = 'mam.service';
const systemctl = (...args: string[]): Command => ['systemctl', '--user', ...args];

const systemd = (env: UserEnvironment): Manager => ({
  name: 'systemd',
  path: join(dirname(userConfigDir(env)), 'systemd', 'user', unit),
  textFor: async (command, variables) =>
    [
      '[Unit]',
      'Description=Carries on the open loops of multi-agent-mux',
      '',
      '[Service]',
      `ExecStart=${command.map((word) => unitWord(word).replaceAll('$', '$$$$')).join(' ')}`,
      ...Object.entries(variables).map(([name, value]) => `Environment=${unitWord(`${name}=${value}`)}`),
      'Restart=always',
      'RestartSec=5',
      '# Agents that it has started go on when it is restarted.',
      'KillMode=process',
      '',
      '[Install]',
      'WantedBy=default.target',
      '',
    ].join('\n'),
  start: [systemctl('daemon-reload'), systemctl('enable', '--now', unit)],
  stop: systemctl('disable', '--now', unit),
  isEnabled: systemctl('is-enabled', unit),
  isRunning: systemctl('is-active', unit),
  runningSign: /^active$/m,
  log: `\`journalctl --user -u ${unit}\``,
  startsWithoutLogin: () => existsSync(join('/var/lib/systemd/linger', userInfo().username)),
  adviceOnLogin: 'Run `loginctl enable-linger`, and it starts at boot.',
});

const label = 'multi-agent-mux.service';

function launchd(env: UserEnvironment): Manager {
  const [path, domain] = [join(env.HOME, 'Library', 'LaunchAgents', `${label}.plist`), `gui/${userInfo().uid}`];
  const log = join(env.HOME, 'Library', 'Logs', `${label}.log`);
  return {
    name: 'launchd',
    log,
    path,
    textFor: async (command, variables) =>
      `${(await import('plist')).default.build({
        Label: label,
        ProgramArguments: command,
        EnvironmentVariables: variables as Record<string, string>,
        RunAtLoad: true,
        KeepAlive: true,
        AbandonProcessGroup: true,
        // Otherwise launchd throttles the CPU and the disk of all that it starts.
        ProcessType: 'Interactive',
        StandardErrorPath: log,
      })}\n`,
    start: [['launchctl', 'bootstrap', domain, path]],
    stop: ['launchctl', 'bootout', `${domain}/${label}`],
    isEnabled: ['launchctl', 'print', `${domain}/${label}`],
    isRunning: ['launchctl', 'print', `${domain}/${label}`],
    // `print` succeeds for a job that is loaded, even if that has died.
    runningSign: /^\s*state = running$/m,
    startsWithoutLogin: () => false,
    adviceOnLogin: 'On macOS it starts once you have logged in, so it needs automatic login.',
  };
}

export const managerFor = (env: UserEnvironment) => (process.platform === 'darwin' ? launchd : systemd)(env);
