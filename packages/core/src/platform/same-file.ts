import { statSync } from 'node:fs';
import { unlessMissing } from './errors.js';

/** Whether two paths lead to one file or folder. Their text cannot say: case may be ignored, and a folder mounted twice. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [first, second].map((path) => unlessMissing(() => statSync(path, { bigint: true })));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
