import * as z from 'zod';
import { messageOf } from '../../platform/errors.js';
import { checkCount, maxCount } from '../../platform/limits.js';
import type { Plan, Task } from './task.js';
import { checkBacklogSize, mistakeAt } from './task.js';

// mam's own JSON, and what the other formats in JSON share.

/** What `mam run -` reads, and `--dry-run` prints. */
export interface TaskView {
  /** The default is the title. */
  key?: string | number | null;
  title: string;
  text?: string | null;
  after?: (string | number)[] | null;
}

/** The place of a value in a JSON document, and what stands there once the task is done and while it is open. */
export interface Tick {
  path: (string | number)[];
  done: string | boolean;
  open: string | boolean;
}

export interface JsonPlan extends Plan {
  tasks: (Task & { ticks: Tick[] })[];
}

export const idSchema = z.union([z.string(), z.number()], 'must be text or a number').transform(String);
export const titleSchema = z.string('must be text').trim().min(1, 'is empty');
export const textSchema = z.string('must be text').nullish();

export function parseDocument(text: string, where: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    throw mistakeAt(where, `it is not JSON: ${messageOf(error)}.`, 'Correct it, then run the command again.');
  }
}

/** Checks each task of a list, and gives it the words that name its place. */
export function parseEach<T extends object>(schema: z.ZodType<T>, list: unknown, name: string, hint: string) {
  if (!Array.isArray(list)) throw mistakeAt(name, 'its tasks must be a list.', hint);
  checkCount(
    list.length,
    `tasks in ${name}, of which ${maxCount.openLoops} open`,
    maxCount.openBoxes,
    'Run a part of them first.',
  );
  return list.map((value, index) => {
    const where = `${name}, task ${index + 1}`;
    const { data, error } = schema.safeParse(value);
    const [issue] = error?.issues ?? [];
    if (!data) throw mistakeAt(where, `${issue?.path.join('.') || 'it'} ${issue?.message}.`, hint);
    return { ...data, where, index };
  });
}

const taskSchema = z.strictObject(
  {
    key: idSchema.nullish(),
    title: titleSchema,
    text: textSchema,
    after: z.array(idSchema, 'must be a list of keys').nullish(),
    done: z.boolean('must be true or false').nullish(),
  },
  'must be an object with no other fields than key, title, text, after and done',
);

const planSchema = z.strictObject({ goal: textSchema, criteria: z.array(titleSchema).nullish(), tasks: z.unknown() });

const form =
  'Give [{"key": "auth", "title": "…", "text": "…", "after": ["db"]}], or {"goal": "…", "criteria": ["…"], "tasks": […]}. Only titles are needed.';

export function readOwnJson(value: unknown, name: string): JsonPlan {
  const { data } = planSchema.safeParse(value);
  const top = data ? ['tasks'] : [];
  return {
    ...{ goal: data?.goal ?? '', criteria: data?.criteria ?? [] },
    tasks: parseEach(taskSchema, data ? data.tasks : value, name, form).map(
      ({ key, title, text, after, done, where, index }) => ({
        ...{ key: key ?? title, title, text: text?.trim() ?? '', after: after ?? [], isDone: done ?? false, where },
        ticks: [{ path: [...top, index, 'done'], done: true, open: false }],
      }),
    ),
  };
}

export function readJsonTasks(given: string | readonly TaskView[], name: string): Plan {
  checkBacklogSize(Buffer.byteLength(typeof given === 'string' ? given : JSON.stringify(given)), name);
  return readOwnJson(typeof given === 'string' ? parseDocument(given, name) : given, name);
}
