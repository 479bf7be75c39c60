import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { MamError } from '../../platform/errors.js';
import { portable } from '../../platform/paths.js';
import { findProgram } from '../../platform/run.js';
import { realPaths } from '../../platform/sandbox/hidden-files.js';
import type { Loop, Source } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { findBacklogFolder, markInFolder, readBacklogFolder } from './backlog-md.js';
import { markInBeads, readBeadsExport, readBeadsFolder } from './beads.js';
import { readChecklist, withTicks } from './checklist.js';
import { editUsersFile } from './edit-file.js';
import { longKeyOf, readJsonFile, withJsonTick } from './json-files.js';
import { readJsonTasks } from './json-tasks.js';
import type { Plan } from './task.js';
import { readBacklogFile } from './task.js';

// Reading a backlog of whichever kind, and marking a task in it as done. The parsers are large, so this is loaded on demand.

export interface Backlog extends Plan {
  /** `null` for tasks that are only added, so that a later run drops none of them. */
  source: Source | null;
  name: string;
  /** The file or folder, if it is one. */
  path?: string;
}

const kinds =
  'Name a plan in Markdown or JSON, a folder with tasks.md, that of Backlog.md, task-master or beads, or - for JSON on stdin.';

/** Gives a task its long key if a loop has that already, or if its id belongs to a task of an earlier plan. */
function withFreeKeys({ registry: { loops } }: WorkContext, plan: Plan, path: string): Plan {
  const keys = new Map<string, string>();
  for (const task of plan.tasks) {
    const loop = loops.withKey(task.key);
    const isOthers =
      loop && (Object(loop.source).path !== path || (!isUnfinished(loop) && loop.text.split('\n')[0] !== task.title));
    if ((isOthers && !task.isDone) || loops.withKey(longKeyOf(task))) keys.set(task.key, longKeyOf(task));
  }
  for (const task of plan.tasks)
    Object.assign(task, { key: keys.get(task.key) ?? task.key, after: task.after.map((key) => keys.get(key) ?? key) });
  return plan;
}

/** A tool's folder stands for its file. */
function locate(path: string): string | undefined {
  if (statSync(path).isFile() || basename(path) === '.beads') return path;
  const [ofTaskMaster, ...others] = ['tasks/tasks.json', 'tasks.md', 'prd.json'].map((name) =>
    [join(path, name)].find(existsSync),
  );
  return ofTaskMaster ?? findBacklogFolder(path) ?? others.find(Boolean);
}

export async function readPath(context: WorkContext, given: string): Promise<Backlog> {
  const shown = (full: string) => portable(full, context.surroundings.cwd);
  const [real] = realPaths([given]).filter((it) => existsSync(it));
  if (real === undefined) throw new MamError('usage', `There is no ${shown(given)}.`, kinds);
  const path = locate(real);
  if (path === undefined)
    throw new MamError('usage', `${shown(given)} is neither a file nor a folder with "tasks" in it.`, kinds);
  const [name, stored] = [shown(path), portable(path, context.paths.workspace)];
  const as = (kind: Extract<Source, { path: string }>['kind'], plan: Plan) => ({
    ...plan,
    source: { kind, path: stored },
    name,
    path,
  });

  if (basename(path) === '.beads') return as('beads', await readBeadsFolder(path, name, context.env));
  if (statSync(path).isDirectory()) return as('backlog-md', { tasks: readBacklogFolder(path, name) });
  const text = readBacklogFile(path, name);
  if (/\.jsonl$/i.test(path)) {
    if (!(await findProgram('bd', context.env)))
      context.warn(`bd is not on PATH, so the tasks of ${name} will not be closed there.`);
    return as('beads', readBeadsExport(text, name));
  }
  if (!/\.json$/i.test(path) && !/^\s*(\[\s*)?\{\s*"/.test(text))
    return as(
      'checklist',
      readChecklist(text, name, (message) => context.warn(message)),
    );
  const plan = readJsonFile(text, path, name);
  return as('json', plan.criteria ? plan : withFreeKeys(context, plan, stored));
}

export { readJsonTasks };

/** Ticks a loop's task in the user's working file, or clears its tick. */
export async function markTask(
  { paths, registry, env }: WorkContext,
  { source, key, run }: Loop,
  isDone: boolean,
): Promise<void> {
  if (!source || !('path' in source) || key === null) return;
  const path = resolve(paths.workspace, source.path);
  // An editor that has had the file open since before a tick takes that away when it saves.
  const keys = () => new Set([key, ...(run === null || !isDone ? [] : registry.loops.keysMergedFrom(source, run))]);
  if (source.kind === 'backlog-md') markInFolder(path, key, isDone);
  else if (source.kind === 'beads') await markInBeads(path, env, key, isDone);
  else if (source.kind === 'json') editUsersFile(path, (text) => withJsonTick(text, path, key, isDone));
  else editUsersFile(path, (text) => withTicks(text, source.path, keys(), isDone));
}
