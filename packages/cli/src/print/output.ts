import { stripVTControlCharacters, styleText } from 'node:util';
import { type ErrorView, MamError } from '@multi-agent-mux/core';

/** Text from an agent must not be able to retitle, recolour or clear the operator's terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printText(text: string): void {
  if (text) process.stdout.write(`${plain(text)}\n`);
}

function printLabelled(label: string, colour: 'red' | 'yellow', text: string): void {
  const isColoured = process.stderr.isTTY && process.stderr.hasColors();
  process.stderr.write(`${isColoured ? styleText(colour, label, { validateStream: false }) : label} ${plain(text)}\n`);
}

export const printWarning = (message: string) => printLabelled('warning:', 'yellow', message);

/** The first error decides the exit status. */
export function printError({ code, message, hint }: ErrorView, json: boolean): void {
  if (!json) printLabelled('error:', 'red', `${message}\n${hint}`);
  process.exitCode ??= MamError.exitCode(code);
}

export function printFailure(error: MamError, json: boolean): void {
  if (json) printJson({ error });
  printError(error, json);
}
