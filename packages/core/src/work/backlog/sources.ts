import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { MamError } from '../../platform/errors.js';
import { portable } from '../../platform/paths.js';
import { realPaths } from '../../platform/sandbox/hidden-files.js';
import type { Loop, Source } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { findBacklogFolder, markInFolder, readBacklogFolder } from './backlog-md.js';
import { readChecklist, withTicks } from './checklist.js';
import { editUsersFile } from './edit-file.js';
import { readJsonTasks } from './json-tasks.js';
import type { Task } from './task.js';
import { readBacklogFile } from './task.js';

// Reading a backlog of whichever kind, and marking a task in it as done. The parsers are large, so this is loaded on demand.

export interface Backlog {
  /** `null` for tasks that are only added, so that a later run drops none of them. */
  source: Source | null;
  name: string;
  /** The file or folder, if it is one. */
  path?: string;
  tasks: Task[];
}

export function readPath(context: WorkContext, given: string): Backlog {
  const { workspace } = context.paths;
  const [path] = realPaths([given]).filter((it) => existsSync(it));
  const shown = (full: string) => portable(full, context.surroundings.cwd);
  const kinds = 'Name a Markdown checklist, a Backlog.md folder, or - for JSON on stdin.';
  if (path === undefined) throw new MamError('usage', `There is no ${shown(given)}.`, kinds);
  if (statSync(path).isFile()) {
    const tasks = readChecklist(readBacklogFile(path, shown(path)), shown(path), (message) => context.warn(message));
    return { source: { kind: 'checklist', path: portable(path, workspace) }, name: shown(path), path, tasks };
  }
  const folder = findBacklogFolder(path);
  if (!folder) throw new MamError('usage', `${shown(given)} is neither a file nor a folder with "tasks" in it.`, kinds);
  const source = { kind: 'backlog-md', path: portable(folder, workspace) } as const;
  return { source, name: shown(folder), path: folder, tasks: readBacklogFolder(folder, shown(folder)) };
}

export { readJsonTasks };

/** Ticks a loop's task in the user's working file, or clears its tick. */
export function markTask({ paths, registry }: WorkContext, { source, key, run }: Loop, isDone: boolean): void {
  if (!source || !('path' in source) || key === null) return;
  const path = resolve(paths.workspace, source.path);
  // An editor that has had the file open since before a tick takes that away when it saves.
  const keys = () => new Set([key, ...(run === null || !isDone ? [] : registry.loops.keysMergedFrom(source, run))]);
  if (source.kind === 'backlog-md') markInFolder(path, key, isDone);
  else editUsersFile(path, (text) => withTicks(text, source.path, keys(), isDone));
}
