import { dirname, join } from 'node:path';
import { isMap, isScalar, parseDocument as parseWithRanges } from 'yaml';
import * as z from 'zod';
import { readJson } from '../../platform/files.js';
import { maxBytes } from '../../platform/limits.js';
import { cut } from '../../platform/quoting.js';
import type { JsonPlan } from './json-tasks.js';
import { idSchema, parseDocument, parseEach, readOwnJson, textSchema, titleSchema } from './json-tasks.js';
import type { Task } from './task.js';
import { priorityOf, textFrom } from './task.js';

// Plans in a JSON file: ralph's prd.json, task-master's tasks.json, and mam's own.

const hint = 'Correct it, then run the command again.';
const bullets = (lines: string[], sign = '-') => lines.map((line) => `${sign} ${line}`).join('\n');

const storySchema = z.object({
  ...{ id: idSchema, title: titleSchema, description: textSchema, notes: textSchema },
  acceptanceCriteria: z.array(z.string(), 'must be a list of texts').default([]),
  priority: z.coerce
    .number('must be a number')
    .nullish()
    .transform((it) => it ?? Number.MAX_SAFE_INTEGER),
  passes: z.boolean('must be true or false').default(false),
});

function readPrd({ description, userStories }: Record<string, unknown>, name: string): JsonPlan {
  const tasks = parseEach(storySchema, userStories, name, hint)
    .sort((a, b) => a.priority - b.priority)
    .map((story) => ({
      ...{ key: story.id, title: story.title, after: [], isDone: story.passes, where: story.where },
      text: textFrom({
        '': story.description,
        'Acceptance criteria': bullets(story.acceptanceCriteria),
        Notes: story.notes,
      }),
      ticks: [{ path: ['userStories', story.index, 'passes'], done: true, open: false }],
    }));
  return { goal: typeof description === 'string' ? description : '', tasks, order: { inTurn: tasks } };
}

const stepSchema = z.object({ title: titleSchema, description: textSchema, details: textSchema, status: textSchema });
const masterSchema = stepSchema.extend({
  ...{ id: idSchema, testStrategy: textSchema, priority: textSchema },
  dependencies: z.array(idSchema, 'must be a list of ids').nullish(),
  subtasks: z.array(stepSchema, 'must be a list').nullish(),
});

const isDoneStatus = (status?: string | null) => status === 'done' || status === 'completed';
const isOpenStatus = (status?: string | null) => !status || status === 'pending' || status === 'in-progress';

/** Each tag is a list of its own, whose ids start again. An older file has only one, without a name. */
function readTag(list: unknown, tag: string | undefined, current: string, name: string): JsonPlan['tasks'] {
  const keyOf = (id: string) => `${tag && tag !== 'master' ? `${tag}:` : ''}${id.split('.')[0]}`;
  return parseEach(masterSchema, list, tag ? `${name}, tag ${tag}` : name, hint).map((task) => {
    const steps = [...(task.subtasks ?? []).entries()].filter(([, { status }]) => isOpenStatus(status));
    const path = [...(tag ? [tag] : []), 'tasks', task.index];
    const stepTexts = steps.map(([, it]) =>
      [it.title, it.description, it.details].filter(Boolean).join('\n').replaceAll('\n', '\n  '),
    );
    const ofStatus = isOpenStatus(task.status) ? undefined : `its status is ${task.status}`;
    return {
      ...{ key: keyOf(task.id), title: task.title, where: task.where, priority: priorityOf(task.priority) },
      text: cut(
        textFrom({
          '': task.description,
          Details: task.details,
          'How to test it': task.testStrategy,
          Steps: bullets(stepTexts),
        }),
        maxBytes.task / 2,
      ),
      after: (task.dependencies ?? []).map(keyOf).filter((key) => key !== keyOf(task.id)),
      isDone: isDoneStatus(task.status),
      headings: tag ? [tag] : [],
      leftOut:
        ofStatus ?? (tag && tag !== current ? `its tag is ${tag}, and ${current} is the current one` : undefined),
      ticks: [path, ...steps.map(([index]) => [...path, 'subtasks', index])].map((at) => ({
        path: [...at, 'status'],
        done: 'done',
        open: 'pending',
      })),
    };
  });
}

export function readJsonFile(text: string, path: string, name: string): JsonPlan {
  const value = parseDocument(text, name);
  const top: Record<string, unknown> = Array.isArray(value) ? {} : Object(value);
  if ('userStories' in top) return readPrd(top, name);
  if (Array.isArray(top.tasks) && 'id' in Object(top.tasks[0]))
    return { tasks: readTag(top.tasks, undefined, '', name) };
  const tags = Object.keys(top).filter((tag) => Array.isArray(Object(top[tag]).tasks));
  if (tags.length === 0) return readOwnJson(value, name);
  const chosen = readJson<{ currentTag: string }>(join(dirname(path), '..', 'state.json'))?.currentTag;
  const current = [chosen, 'master', ...tags].find((tag) => tag && tags.includes(tag)) as string;
  return { tasks: tags.flatMap((tag) => readTag(Object(top[tag]).tasks, tag, current, name)) };
}

/** Those tools use an id again in the next plan. A task whose id is taken has this key. */
export const longKeyOf = ({ key, title }: Task) => `${key}: ${title}`;

/** The text with a task marked as done, or as open. YAML's parser reads JSON too, and says where each value stands. */
export function withJsonTick(text: string, path: string, key: string, isDone: boolean): string {
  const ticks = readJsonFile(text, path, path).tasks.find((task) => task.key === key || longKeyOf(task) === key)?.ticks;
  const document = parseWithRanges(text, { uniqueKeys: false });
  const edits = (ticks ?? []).flatMap((tick) => {
    const [old, owner] = [document.getIn(tick.path, true), document.getIn(tick.path.slice(0, -1), true)];
    const value = JSON.stringify(isDone ? tick.done : tick.open);
    if (isScalar(old) && old.range) return { start: old.range[0], end: old.range[1], value };
    const start = isMap(owner) && owner.range && owner.range[0] + 1;
    return start ? { start, end: start, value: `"${tick.path.at(-1)}": ${value},` } : [];
  });
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((edited, { start, end, value }) => edited.slice(0, start) + value + edited.slice(end), text);
}
