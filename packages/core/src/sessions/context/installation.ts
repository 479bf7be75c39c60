import { statSync } from 'node:fs';
import { monitorEntry } from './spawn-monitor.js';

/** Gives a function that says whether the CLI at `executable`, core or Node has been replaced since. */
export function watchForUpgrade(executable: string): () => boolean {
  const stamp = () =>
    [executable, monitorEntry, process.execPath]
      .map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs)
      .join();
  const first = stamp();
  return () => stamp() !== first;
}
