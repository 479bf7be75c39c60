import { closeSync, openSync, statSync, writeSync } from 'node:fs';
import { MamError } from '../../platform/errors.js';
import { writeAtomically } from '../../platform/write-atomically.js';
import { readBacklogFile } from './task.js';

const tries = 5;

function stampOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}

/** Writes only the bytes that differ, so what is added to the file at this moment stays. */
function patch(path: string, before: Buffer, after: Buffer): void {
  const file = openSync(path, 'r+');
  try {
    for (let at = 0; at < after.length; at++) if (after[at] !== before[at]) writeSync(file, after, at, 1, at);
  } finally {
    closeSync(file);
  }
}

/** Changes a file that its user may be saving at the same time. If they do, it starts again from their version. */
export function editUsersFile(path: string, edit: (text: string) => string): void {
  for (let left = tries; left > 0; left--) {
    const stamp = stampOf(path);
    const text = readBacklogFile(path, path);
    const edited = edit(text);
    if (edited === text) return;
    const [before, after] = [Buffer.from(text), Buffer.from(edited)];
    if (stampOf(path) !== stamp) continue;
    if (before.length === after.length) patch(path, before, after);
    else writeAtomically(path, edited);
    return;
  }
  throw new MamError('failed', `${path} keeps changing.`, 'Tick the task there yourself.');
}
