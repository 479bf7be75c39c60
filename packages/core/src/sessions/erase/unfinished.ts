import { join } from 'node:path';
import { readJson } from '../../platform/files.js';
import { writeInto } from '../../platform/folders.js';
import type { Removable } from './artifacts.js';

// An adapter finds some artifacts through others, such as a sub-agent's files through its parent's rows, and deleted
// rows leave bytes that nothing points to. So an erasure first writes down what it has found, and one that is repeated
// after a kill takes that up again. The note is in the run folder, which goes last.

const fileName = 'erasing.json';

/** The other kinds hold a function. */
export const canBeSaved = ({ kind }: Removable) => kind !== 'lines' && kind !== 'edit';

export function saveUnfinished(runDir: string, artifacts: readonly Removable[]): void {
  const distinct = new Set(artifacts.filter(canBeSaved).map((artifact) => JSON.stringify(artifact)));
  if (distinct.size > 0) writeInto(runDir, fileName, `[${[...distinct]}]`);
}

export function readUnfinished(runDir: string): Removable[] {
  return (readJson(join(runDir, fileName)) ?? []) as Removable[];
}
