import { MamError, messageOf } from '../../platform/errors.js';
import { titleOf } from '../../platform/quoting.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { Backlog } from '../backlog/sources.js';
import type { Task } from '../backlog/task.js';
import { wholeText } from '../backlog/task.js';
import type { WorkContext } from '../context.js';
import { connect } from '../forge/connect.js';
import type { Forge, Issue } from '../forge/forge.js';
import { checkTask } from '../loops/start.js';

// The issues of one label, as a backlog.

const keyOf = (number: number) => `#${number}`;

/** Someone who may write has written the issue, or has put the label on this very text. */
async function isVouchedFor(forge: Forge, issue: Issue, label: string): Promise<boolean> {
  if (await forge.mayWrite(issue.author)) return true;
  for (const user of await forge.labellersSinceEdit(issue, label)) if (await forge.mayWrite(user)) return true;
  return false;
}

async function taskOf(context: WorkContext, forge: Forge, issue: Issue, label: string): Promise<Task | undefined> {
  const { number, url } = issue;
  const loop = context.registry.loops.withKey(keyOf(number));
  const task = {
    key: keyOf(number),
    title: issue.title.trim(),
    text: issue.body.replaceAll('\r\n', '\n').trim(),
    after: [],
    isDone: false,
    where: url,
  };
  if (loop && !isUnfinished(loop)) return { ...task, title: titleOf(loop), text: '' };
  if (loop?.text !== wholeText(task) && !(await isVouchedFor(forge, issue, label))) {
    context.warn(
      `${url} is ${loop ? 'kept as it was' : 'left out'}: its author may not write here, and it has changed since anyone who may has labelled it. Read it, and label it again.`,
    );
    if (!loop) return undefined;
    const [title = '', ...rest] = loop.text.split('\n\n');
    Object.assign(task, { title, text: rest.join('\n\n') });
  }
  try {
    checkTask(wholeText(task), []);
  } catch (error) {
    return void context.warn(`${url} is left out: ${messageOf(error)}`);
  }
  const blockers = issue.isFree || loop?.hasBegun ? [] : await forge.blockers(issue);
  return { ...task, after: blockers.map((it) => (typeof it === 'number' ? keyOf(it) : it)) };
}

/** An issue that is blocked by one which nobody here will do must wait for a later look, and so must those after it. */
function withoutBlocked(context: WorkContext, tasks: Task[]): Task[] {
  const keys = new Set(tasks.map(({ key }) => key));
  const lacking = (task: Task) =>
    task.after.find((key) => !keys.has(key) && !context.registry.loops.withKey(key)?.hasBegun);
  const blocked = tasks.filter(lacking);
  for (const task of blocked)
    context.warn(`${task.where} is left out, because the open issue ${lacking(task)} blocks it.`);
  return blocked.length === 0
    ? tasks
    : withoutBlocked(
        context,
        tasks.filter((task) => !lacking(task)),
      );
}

export async function readLabel(context: WorkContext, address: ForgeAddress, label: string): Promise<Backlog> {
  if (!label.trim() || label.includes(','))
    throw new MamError('usage', 'A label cannot be empty, or hold a comma.', 'Give the name of one label.');
  const { forge } = await connect(context, address);
  const tasks: Task[] = [];
  for (const issue of await forge.openIssues(label)) {
    const task = await taskOf(context, forge, issue, label);
    if (task) tasks.push(task);
  }
  return { source: { kind: 'label', label }, name: `the label ${label}`, tasks: withoutBlocked(context, tasks) };
}
