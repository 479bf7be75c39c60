import { Command, CommanderError, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { MamError } from '@multi-agent-mux/core';
import { commandGroups } from './commands/index.js';
import { printFailure } from './print/failures.js';

/** Usage errors go to the one catch below, like any other. */
function throwInsteadOfExiting(command: CommandUnknownOpts): void {
  command
    .exitOverride((error) => {
      throw error.exitCode === 0 ? error : usageError(error, command);
    })
    .configureOutput({ outputError() {} })
    .configureHelp({ showGlobalOptions: true });
  for (const child of command.commands) throwInsteadOfExiting(child);
}

function usageError({ code, message }: CommanderError, command: CommandUnknownOpts): MamError {
  const words = [command.name()];
  for (let above = command.parent; above; above = above.parent) words.unshift(above.name());
  const takesText = command.registeredArguments.some((argument) => /text|args|reason|command/.test(argument.name()));
  const advice: Record<string, string> = {
    'commander.unknownOption': " Put -- before text that starts with a dash, and before the agent's own flags.",
    'commander.excessArguments': ' Quote text of several words.',
  };
  return new MamError(
    'usage',
    code === 'commander.help' ? 'No command was given.' : message.replace(/^error: /, ''),
    `See \`${words.join(' ')} --help\`.${(takesText && advice[code]) || ''}`,
  );
}

export const fail = (error: unknown, json: boolean) => printFailure(MamError.from(error), json);

export async function main(args: string[], version: string): Promise<void> {
  const program = new Command('mam')
    .description('Runs a team of coding agents in one checkout, each in its own conversation.')
    .version(version, '--version', 'print the version')
    .option('--json', 'print exactly one JSON document on stdout')
    .option('--workspace <dir>', 'the control root (default: MAM_WORKSPACE, else found from the current folder)')
    .addHelpText('after', '\nExample:\n  mam create reviewer --agent claude --role "Review each change"');
  for (const [heading, commands] of Object.entries(commandGroups)) {
    program.commandsGroup(heading);
    for (const command of commands) program.addCommand(command);
  }
  throwInsteadOfExiting(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // Help or the version has been printed.
    if (error instanceof CommanderError) return;
    fail(error, Boolean(program.opts().json));
  }
}
