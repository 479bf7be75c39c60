import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { Command, Option } from '@commander-js/extra-typings';
import { MamError, type Operation } from '@multi-agent-mux/core';
import { interruption } from '../interruption.js';
import { withFlags } from './flags.js';

/** Reading stops here. Core then refuses the text by its own, lower limit. */
const maxReadBytes = 11 * 1024 * 1024;

export function command(name: string, description: string, example: string) {
  return new Command(name).description(description).addHelpText('after', `\nExample:\n  ${example}`);
}

/** A command that runs one operation, and has its flags. */
export const commandFor = <Args extends unknown[]>(
  operation: Operation<Args>,
  name: string,
  description: string,
  example: string,
) => withFlags(command(name, description, example), operation);

export const everywhereOption = () =>
  new Option('--everywhere', 'every workspace of yours on this machine, and the remotes in ~/.config/mam/config.yaml');

export const fileOption = () =>
  new Option('--file <path>', 'read the text from a UTF-8 file, or from stdin if it is -');

/** Without the `--`, a stray word would reach the agent as a prompt. Gives `undefined` if there is no `--`. */
export function agentArgs(words: string[]): string[] | undefined {
  const separator = process.argv.indexOf('--');
  if (words.length > (separator < 0 ? 0 : process.argv.length - separator - 1)) {
    throw new MamError(
      'usage',
      `Unexpected argument "${words[0]}".`,
      "Quote a role of several words, and put the agent's own arguments after --.",
    );
  }
  return separator < 0 ? undefined : words;
}

export function namesOrAll(names: string[], all: boolean | undefined): string[] | 'all' {
  if (Boolean(all) === names.length > 0)
    throw new MamError('usage', 'Give either session names or --all.', 'See the names with `mam list`.');
  return all ? 'all' : names;
}

export async function textFrom(text: string | undefined, file: string | undefined): Promise<string> {
  if ((text === undefined) === (file === undefined))
    throw new MamError('usage', 'Give either the text or --file.', 'Quote text of several words.');
  if (file === undefined) return text as string;
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let read = '';
  try {
    for await (const chunk of addAbortSignal(interruption, file === '-' ? process.stdin : createReadStream(file))) {
      read += decoder.decode(chunk, { stream: true });
      if (read.length > maxReadBytes) return read;
    }
    return read + decoder.decode();
  } catch (error) {
    throw new MamError(
      'usage',
      `Could not read ${file === '-' ? 'stdin' : file}: ${(error as Error).message}.`,
      'Give a readable file of UTF-8 text.',
    );
  }
}
