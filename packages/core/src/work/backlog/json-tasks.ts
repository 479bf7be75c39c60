import * as z from 'zod';
import { messageOf } from '../../platform/errors.js';
import type { Task } from './task.js';
import { checkBacklogSize, mistakeAt } from './task.js';

/** What `mam run -` reads, and `--dry-run` prints. */
export interface TaskView {
  /** The default is the title. */
  key?: string | number | null;
  title: string;
  text?: string | null;
  after?: (string | number)[] | null;
}

const key = z.union([z.string(), z.number()], 'must be text or a number').transform(String);
const schema = z.array(
  z.strictObject(
    {
      key: key.nullish(),
      title: z.string('must be text').trim().min(1, 'is empty'),
      text: z.string('must be text').nullish(),
      after: z.array(key, 'must be a list of keys').nullish(),
    },
    'must be an object with no other fields than key, title, text and after',
  ),
  'must be a list',
);

const form = 'Give [{"key": "auth", "title": "…", "text": "…", "after": ["db"]}]. Only the title is needed.';

export function readJsonTasks(given: string | readonly TaskView[], name: string): Task[] {
  checkBacklogSize(Buffer.byteLength(typeof given === 'string' ? given : JSON.stringify(given)), name);
  let value: unknown = given;
  try {
    if (typeof given === 'string') value = JSON.parse(given);
  } catch (error) {
    throw mistakeAt(name, `it is not JSON: ${messageOf(error)}.`, form);
  }
  const whereIs = (index: PropertyKey | undefined) =>
    index === undefined ? name : `${name}, task ${Number(index) + 1}`;
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!data) throw mistakeAt(whereIs(issue?.path[0]), `${String(issue?.path[1] ?? 'it')} ${issue?.message}.`, form);
  return data.map(({ key, title, text, after }, index) => ({
    ...{ key: key ?? title, title, text: text?.trim() ?? '', after: after ?? [] },
    ...{ isDone: false, where: whereIs(index) },
  }));
}
