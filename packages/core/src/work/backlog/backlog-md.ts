import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { fileSize, findPaths, readText } from '../../platform/files.js';
import { groupPairs } from '../../platform/group-pairs.js';
import { editUsersFile } from './edit-file.js';
import type { Task } from './task.js';
import { checkBacklogSize, mistakeAt, priorityOf, readBacklogFile } from './task.js';

// The folders of Backlog.md, in which each task is a Markdown file with front matter.

const frontMatter = /^\ufeff?---[ \t]*\r?\n(.*?)^---[ \t]*$/ms;

const id = z.string().trim().toUpperCase();
const fieldsSchema = z.object({
  id: id.min(1),
  title: z.string().trim().min(1),
  status: z.string().default(''),
  dependencies: z.union([z.array(id), id.transform((one) => (one ? [one] : []))]).default([]),
  parent_task_id: id.optional(),
  priority: z.string().toLowerCase().default(''),
  ordinal: z.coerce.number().catch(Number.POSITIVE_INFINITY),
});

/** With this schema every value is text, so an id of `1.10` stays that. */
const parseYaml = (text: string): unknown => parseDocument(text, { schema: 'failsafe' }).toJS();

/** The folder that holds `tasks`, given that, its `tasks`, or the project. */
export function findBacklogFolder(path: string): string | undefined {
  const candidates = [
    join(path, 'backlog'),
    join(path, '.backlog'),
    path,
    ...(basename(path) === 'tasks' ? [dirname(path)] : []),
  ];
  return candidates.find((folder) => existsSync(join(folder, 'tasks')));
}

/** The status of a task that is done, or of one that has yet to begin. */
function statusOf(folder: string, isDone = true): string {
  const text = readText(join(folder, 'config.yml')) ?? readText(join(dirname(folder), 'backlog.config.yml')) ?? '';
  return (
    z
      .object({ statuses: z.array(z.string()) })
      .safeParse(parseYaml(text))
      .data?.statuses.at(isDone ? -1 : 0) ?? (isDone ? 'Done' : 'To Do')
  );
}

const filesIn = (folder: string, ...steps: string[]) => findPaths(folder, ...steps, /^(?!readme\.md$)[^.].*\.md$/i);

function readTaskFile(path: string, where: string) {
  const text = readBacklogFile(path, where);
  const [head = '', yaml = ''] = frontMatter.exec(text) ?? [];
  const { data, error } = fieldsSchema.safeParse(parseYaml(yaml) ?? {});
  if (error)
    throw mistakeAt(
      `${where}:1`,
      `its front matter has no valid ${String(error.issues[0]?.path[0] ?? 'id')}.`,
      'Correct it, or move the file away.',
    );
  const body = text
    .slice(head.length)
    .replaceAll('\r\n', '\n')
    .replace(/^<!-- [\w:]+:(BEGIN|END) -->\n?/gm, '')
    .trim();
  return { ...data, path, where, body };
}

function readFiles(folder: string, name: string, ...steps: string[]) {
  const paths = filesIn(folder, ...steps);
  checkBacklogSize(
    paths.reduce((sum, path) => sum + fileSize(path), 0),
    name,
  );
  return paths.map((path) => readTaskFile(path, join(name, relative(folder, path))));
}

/** A task that has been put away is known by its file's name, so that one which cannot be read stops nothing. */
const idsPutAway = (folder: string) =>
  [...filesIn(folder, 'completed'), ...filesIn(folder, 'archive', 'tasks')].map((path) =>
    (basename(path, '.md').split(' ')[0] as string).toUpperCase(),
  );

export function readBacklogFolder(folder: string, name: string): Task[] {
  const done = statusOf(folder).toLowerCase();
  const byId = new Intl.Collator('en', { numeric: true }).compare;
  const files = readFiles(folder, name, 'tasks').sort((a, b) => a.ordinal - b.ordinal || byId(a.id, b.id));
  // A parent is done when its parts are, unless a part builds on it.
  const parts = files.filter(({ parent_task_id: parent, dependencies }) => parent && !dependencies.includes(parent));
  const subtasks = groupPairs(parts.map(({ id, parent_task_id: parent }) => [parent, id]));
  return [
    ...files.map(({ id, title, body, dependencies, priority, status, where }) => ({
      ...{ key: id, title, text: body, where, priority: priorityOf(priority) },
      after: [...dependencies, ...(subtasks.get(id) ?? [])],
      isDone: status.trim().toLowerCase() === done,
    })),
    ...idsPutAway(folder).map((key) => ({ key, title: key, text: '', after: [], isDone: true, where: name })),
  ];
}

/** Gives a task the last status, or the first. */
export function markInFolder(folder: string, key: string, isDone: boolean): void {
  const status = statusOf(folder, isDone);
  const line = `status: ${/^\w[\w ]*$/.test(status) ? status : JSON.stringify(status)}`;
  const withStatus = (head: string) =>
    /^status:/m.test(head)
      ? head.replace(/^status:.*$/m, () => line)
      : head.replace(/\r?\n/, (end) => end + line + end);
  const isNamed = (path: string) => basename(path).toUpperCase().startsWith(`${key} `);
  const paths = filesIn(folder, 'tasks').sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
  const path = paths.find((it) => readTaskFile(it, it).id === key);
  if (path) editUsersFile(path, (text) => text.replace(frontMatter, withStatus));
}
