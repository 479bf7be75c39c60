import type { ErrorView } from '@multi-agent-mux/core';
import { printWarning } from './output.js';

/** The errors that a result, or each element of one, carries. Each names its session. */
export function errorsIn(result: unknown): ErrorView[] {
  return [result].flat().flatMap((element) => {
    const { name, error } = (element ?? {}) as { name?: string; error?: ErrorView | null };
    if (!error) return [];
    const isNamed = !name || error.message.split(/[\s",:]|\.(?:\s|$)/).includes(name);
    return isNamed ? error : { ...error, message: `${name}: ${error.message}` };
  });
}

/** For a command that has not failed by the errors that it has found. */
export function warnOfErrorsIn(result: unknown): void {
  for (const text of new Set(errorsIn(result).map(({ message, hint }) => `${message} ${hint}`))) printWarning(text);
}
