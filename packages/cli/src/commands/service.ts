import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { type ServiceStatus, service as userService } from '@multi-agent-mux/core';
import { ownPath } from '../own-path.js';
import { globalsOf } from '../perform.js';
import { printJson, printText, printWarning } from '../print/output.js';
import { facts } from '../print/table.js';
import { command } from './shared.js';

const yesOrNo = (value: boolean) => (value ? 'yes' : 'no');

function printStatus(self: CommandUnknownOpts, status: ServiceStatus): void {
  const { manager, path, isInstalled, isEnabled, isRunning, startsWithoutLogin, hint } = status;
  const text = facts({
    installed: isInstalled ? `${path} (${manager})` : 'no',
    enabled: isInstalled && yesOrNo(isEnabled),
    running: isInstalled && yesOrNo(isRunning),
    'starts without a login': isInstalled && yesOrNo(startsWithoutLogin),
  });
  if (globalsOf(self).json) printJson(status);
  else printText([text, hint].filter(Boolean).join('\n'));
}

const subcommand = (name: 'install' | 'remove' | 'status', description: string) =>
  command(name, description, `mam service ${name}`).action(async (_, self) =>
    printStatus(self, await userService[name]({ executable: ownPath(), onWarning: printWarning })),
  );

export const service = command(
  'service',
  'have systemd or launchd carry on open loops after a reboot',
  'mam service install',
)
  .addCommand(subcommand('install', "write the user service and start it, with this shell's PATH and no secret"))
  .addCommand(subcommand('remove', 'stop and delete it; loops and sessions go on'))
  .addCommand(subcommand('status', 'say whether it runs, and whether it starts without a login'))
  .addCommand(
    command(
      'run',
      'what the service runs: carry on the open loops of every workspace, until stopped',
      'mam service run',
    ).action(() => userService.run({ executable: ownPath(), onWarning: printWarning })),
  );
