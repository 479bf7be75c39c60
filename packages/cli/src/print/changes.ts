import type { DiffResult } from '@multi-agent-mux/core';
import { plain, printJson, printText } from './output.js';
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

/** In a pipe a patch keeps every byte, so that `git apply` takes it. */
export function printChanges(changes: Changes, isJson: boolean | undefined): void {
  const { files, patch } = changes;
  if (isJson) printJson(changes);
  else if (files.length === 0) console.error('Nothing has changed.');
  else if (patch === null) printText(statText(changes));
  else process.stdout.write(process.stdout.isTTY ? plain(patch) : patch);
}
