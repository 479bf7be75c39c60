import type { DiffResult } from '@multi-agent-mux/core';
import { plain, printJson, printText } from './output.js';
import { printEach } from './streams.js';
import { table } from './table.js';

type Changes = Pick<DiffResult, 'files' | 'patch'>;

/** Such as `+12 -3`. */
export function sizeOf({ files }: Changes): string {
  const total = (field: 'added' | 'removed') => files.reduce((sum, file) => sum + (file[field] ?? 0), 0);
  return `+${total('added')} -${total('removed')}`;
}

export function statText(changes: Changes): string {
  const { files } = changes;
  const rows = files.map(({ path, added, removed }) => [path, added === null ? 'binary' : `+${added} -${removed}`]);
  return `${table(rows)}\n${files.length} ${files.length === 1 ? 'file' : 'files'}, ${sizeOf(changes)}`;
}

const nothingChanged = 'Nothing has changed.';

export function printChanges(changes: Changes, isJson: boolean | undefined): void {
  if (isJson) printJson(changes);
  else if (changes.files.length === 0) console.error(nothingChanged);
  else printText(statText(changes));
}

/** In a pipe a patch keeps every byte, so that `git apply` takes it. */
export async function printPatch(patch: AsyncIterable<Uint8Array>): Promise<void> {
  async function* pieces() {
    const decoder = new TextDecoder();
    let isEmpty = true;
    for await (const piece of patch) {
      isEmpty = false;
      yield process.stdout.isTTY ? plain(decoder.decode(piece, { stream: true })) : piece;
    }
    if (isEmpty) console.error(nothingChanged);
  }
  await printEach(pieces());
}
