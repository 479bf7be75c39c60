import { parseArgs } from 'node:util';
import { Command, CommanderError, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { MamError } from '@multi-agent-mux/core';
import { commandGroups } from './commands/index.js';
import { interrupted, interruption } from './interruption.js';
import { printFailure } from './print/failures.js';
import { entryWord } from './remote/protocol.js';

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

/** What other tools call mam's commands. */
const otherNames: Record<string, string> = {
  ...{ kill: 'stop', ls: 'list', ps: 'list', status: 'list', new: 'create', start: 'create', spawn: 'create' },
  ...{ logs: 'read', log: 'read', tell: 'send', jobs: 'job list' },
};

/** A near spelling is offered only if following it could delete nothing. */
function guessAt(word: string, message: string, command: CommandUnknownOpts): string {
  const near = /Did you mean (\w+)\?/.exec(message)?.[1];
  const isSafe = near && !['reset', 'purge', 'forget', 'prune'].includes(near) && near.charAt(0) === word.charAt(0);
  const guess = (!command.parent && otherNames[word]) || (isSafe && near);
  return guess ? `Did you mean "${guess}"? ` : '';
}

function usageError({ code, message }: CommanderError, command: CommandUnknownOpts): MamError {
  const words = [command.name()];
  for (let above = command.parent; above; above = above.parent) words.unshift(above.name());
  const takesText = command.registeredArguments.some((argument) => /text|args|reason|command/.test(argument.name()));
  const advice: Record<string, string> = {
    'commander.unknownOption': " Put -- before text that starts with a dash, and before the agent's own flags.",
    'commander.excessArguments': ' Quote text of several words.',
  };
  if (code === 'commander.unknownCommand') {
    const word = command.args[0] ?? '';
    return new MamError(
      'usage',
      `There is no command "${word}".`,
      `${guessAt(word, message, command)}See \`${words.join(' ')} --help\`.`,
    );
  }
  return new MamError(
    'usage',
    code === 'commander.help' ? 'No command was given.' : message.replace(/^error: /, ''),
    `See \`${words.join(' ')} --help\`.${(takesText && advice[code]) || ''}`,
  );
}

export function fail(error: unknown, json: boolean): void {
  const failure = MamError.from(error);
  // Ctrl-C also ends the programs that mam is running, whose errors would only mislead.
  printFailure(interruption.aborted && failure.code !== 'aborted' ? interrupted : failure, json);
}

/** Takes `--remote` out of the arguments, which are otherwise for the mam there to read. It may know commands that this one does not. */
function splitRemote(args: string[]): { address: string; rest: string[] } | undefined {
  const { tokens } = parseArgs({ args, options: { remote: { type: 'string' } }, strict: false, tokens: true });
  const found = tokens.find((token) => token.kind === 'option' && token.name === 'remote');
  if (found?.kind !== 'option' || found.value === undefined) return undefined;
  return { address: found.value, rest: args.toSpliced(found.index, found.inlineValue ? 1 : 2) };
}

export async function main(args: string[], version: string): Promise<void> {
  if (args[0] === entryWord) return (await import('./remote/serve.js')).serveRemoteCall(args[1]);
  const remote = splitRemote(args);
  if (!remote) return runHere(args, version);
  try {
    process.exitCode = await (await import('./remote/run-there.js')).runThere(remote.address, remote.rest);
  } catch (error) {
    fail(error, args.includes('--json'));
  }
}

async function runHere(args: string[], version: string): Promise<void> {
  const program = new Command('mam')
    .description(
      'Runs a team of coding agents, and takes a list of tasks through building, a check and review to a merge.',
    )
    .version(version, '--version', 'print the version')
    .option('--json', 'print exactly one JSON document on stdout')
    .option('--workspace <dir>', 'the control root (default: MAM_WORKSPACE, else found from the current folder)')
    .option(
      '--remote <[user@]host:path>',
      'run the command with the mam on another machine, in that folder, through ssh',
    )
    .addHelpText('after', '\nExample:\n  mam init; mam run TODO.md; mam report');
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
