import { basename, dirname } from 'node:path';
import * as z from 'zod';
import { MamError } from '../../platform/errors.js';
import { groupPairs } from '../../platform/group-pairs.js';
import { run } from '../../platform/run.js';
import type { Environment } from '../../platform/variables.js';
import { parseDocument, parseEach, textSchema, titleSchema } from './json-tasks.js';
import type { Plan } from './task.js';
import { textFrom } from './task.js';

// beads keeps its issues in a database, of which issues.jsonl is only an export. So every change goes through `bd`.

const issueSchema = z.object({
  id: z.string('must be text').regex(/^\w/, 'must start with a letter or a digit'),
  ...{
    title: titleSchema,
    description: textSchema,
    design: textSchema,
    acceptance_criteria: textSchema,
    notes: textSchema,
  },
  ...{ status: z.string().default('open'), issue_type: z.string().default('task'), priority: z.int().default(2) },
  dependencies: z.array(z.object({ depends_on_id: z.string(), type: z.string() })).nullish(),
});

const notWork = ['message', 'gate', 'event', 'molecule', 'milestone', 'decision', 'agent', 'role'];

function planOf(records: unknown, name: string): Plan {
  const issues = parseEach(issueSchema, records, name, 'Export it again with `bd export`.');
  type Issue = (typeof issues)[number];
  const linked = ({ dependencies }: Issue, kind: string) =>
    dependencies?.flatMap((it) => (it.type === kind ? it.depends_on_id : [])) ?? [];
  const epics = new Map(issues.flatMap((it) => (it.issue_type === 'epic' ? [[it.id, it]] : [])));
  const children = groupPairs(
    issues.flatMap((it) => linked(it, 'parent-child').map((parent) => [parent, it.id] as const)),
  );
  // An epic with children is only their heading. Any other parent is a task that comes after them.
  const isHeading = (id: string) => epics.has(id) && children.has(id);
  function tasksOf(ids: string[]): string[] {
    const found = new Set(ids);
    for (const id of found) if (isHeading(id)) for (const child of children.get(id) ?? []) found.add(child);
    return [...found].filter((id) => !isHeading(id));
  }
  const tasks = issues.flatMap((issue) => {
    const { id, title, status, issue_type: type, where } = issue;
    const parents = linked(issue, 'parent-child').flatMap((parent) => epics.get(parent) ?? []);
    const blockers = [issue, ...parents].flatMap((it) => linked(it, 'blocks'));
    const ofType = notWork.includes(type) ? `its type is ${type}` : undefined;
    if (isHeading(id)) return [];
    return {
      ...{ key: id, title, where, priority: 2 - issue.priority, isDone: status === 'closed' || status === 'tombstone' },
      text: textFrom({
        '': issue.description,
        Design: issue.design,
        'Acceptance criteria': issue.acceptance_criteria,
        Notes: issue.notes,
      }),
      after: tasksOf([...blockers, ...(children.get(id) ?? [])]).filter((other) => other !== id),
      headings: parents.map((it) => textFrom({ '': `${it.title}\n${it.description ?? ''}` })),
      leftOut: status === 'open' || status === 'in_progress' ? ofType : `its status is ${status}`,
    };
  });
  return { tasks };
}

export function readBeadsExport(text: string, name: string): Plan {
  const records = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [parseDocument(line, `${name}:${index + 1}`)] : []));
  return planOf(
    records.filter((it) => (Object(it)._type ?? 'issue') === 'issue'),
    name,
  );
}

/** `path` is the folder `.beads`, or a file in the project. */
async function bd(path: string, env: Environment, ...args: string[]): Promise<string> {
  const cwd = basename(dirname(path)) === '.beads' ? dirname(dirname(path)) : dirname(path);
  const { status, stdout, stderr } = await run('bd', args, { cwd, env });
  if (status === 0) return stdout;
  throw new MamError(
    'failed',
    `\`bd ${args.join(' ')}\` failed in ${cwd}: ${stderr.trim()}`,
    'See that it works there.',
  );
}

export async function readBeadsFolder(path: string, name: string, env: Environment): Promise<Plan> {
  return planOf(parseDocument(await bd(path, env, 'list', '--json', '--all', '--limit', '0'), name), name);
}

export const markInBeads = (path: string, env: Environment, id: string, isDone: boolean) =>
  bd(path, env, isDone ? 'close' : 'reopen', id);
