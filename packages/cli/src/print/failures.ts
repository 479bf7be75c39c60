import type { ErrorView } from '@multi-agent-mux/core';
import { MamError } from '@multi-agent-mux/core';
import { printJson, printLabelled } from './output.js';

/** The first error decides the exit status. */
export function printError({ code, message, hint }: ErrorView, json: boolean): void {
  if (!json) printLabelled('error:', 'red', `${message}\n${hint}`);
  process.exitCode ??= MamError.exitCode(code);
}

export function printFailure(error: MamError, json: boolean): void {
  if (json) printJson({ error });
  printError(error, json);
}
