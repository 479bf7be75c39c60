import { pipeline } from 'node:stream/promises';
import { toJson } from './output.js';

/** Prints each piece as it comes, and takes the next only when the reader has room for it. */
export async function printEach(pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // The listener on stdout reports a write that has failed.
    if (error.syscall !== 'write') throw error;
  });
}

export async function* asLines<T>(items: AsyncIterable<T>, render: (item: T) => string): AsyncGenerator<string> {
  for await (const item of items) yield `${render(item)}\n`;
}

/** The text that `printJson` would print for an array of these items. */
export async function* asJsonArray(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let before = '[';
  for await (const item of items) {
    yield before + toJson([item]).slice('['.length, -'\n]'.length);
    before = ',';
  }
  yield before === '[' ? '[]\n' : '\n]\n';
}
