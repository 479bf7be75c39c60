import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { maxBytes, sizeText } from '../../../platform/limits.js';
import type { Loop } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';

export const logPathOf = ({ paths }: WorkContext, id: string, round: number) =>
  join(paths.ofLoop(id), `round-${round}.log`);

/** What is kept of the end of an output that is over the limit. */
const tailLength = 64 * 1024;

/** Adds one command's output to the log of a loop's latest round. */
export async function withLog<T extends { ending: string }>(
  context: WorkContext,
  { id, rounds }: Pick<Loop, 'id' | 'rounds'>,
  heading: string,
  run: (write: (text: string) => void) => Promise<T>,
): Promise<T> {
  mkdirSync(context.paths.ofLoop(id), { recursive: true });
  const file = openSync(logPathOf(context, id, rounds.length), 'a', 0o600);
  let [bytes, tail] = [0, ''];
  try {
    appendFileSync(file, `[mam] ${heading}\n`);
    const result = await run((text) => {
      bytes += Buffer.byteLength(text);
      if (bytes <= maxBytes.log) appendFileSync(file, text);
      else tail = text.length >= tailLength ? text : tail.slice(-tailLength) + text;
    });
    if (tail)
      appendFileSync(file, `\n[mam] The output is over the limit of ${sizeText(maxBytes.log)}. Its end:\n${tail}`);
    appendFileSync(file, `\n[mam] It ${result.ending}.\n\n`);
    return result;
  } finally {
    closeSync(file);
  }
}
