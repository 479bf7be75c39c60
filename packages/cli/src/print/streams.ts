import { pipeline } from 'node:stream/promises';

/** Prints each piece as it comes, and takes the next only when the reader has room for it. */
export async function printEach(pieces: AsyncIterable<string>): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

export async function* asLines<T>(items: AsyncIterable<T>, render: (item: T) => string): AsyncGenerator<string> {
  for await (const item of items) yield `${render(item)}\n`;
}

/** The text that `printJson` would print for an array of these items. */
export async function* asJsonArray(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let before = '[';
  for await (const item of items) {
    yield before + JSON.stringify([item], null, 2).slice('['.length, -'\n]'.length);
    before = ',';
  }
  yield before === '[' ? '[]\n' : '\n]\n';
}
