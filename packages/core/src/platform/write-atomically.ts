import type { Options } from 'write-file-atomic';

/** Replaces a file in one step. The library is loaded at first use, because a command that only reads does without it. */
export function writeAtomically(path: string, text: string, options?: Options): void {
  const library: typeof import('write-file-atomic') = require('write-file-atomic');
  library.sync(path, text, options);
}
