import { MamError } from '../../platform/errors.js';
import { checkCount, checkSize, checkText, maxBytes, maxCount } from '../../platform/limits.js';
import { asCaller } from '../../sessions/context/authority.js';
import { nudger } from '../../sessions/delivery/send.js';
import { membersOfLoop } from '../../store/loop-row.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { warnIfMute } from '../jobs/issue.js';
import { teamIfAny } from '../team/read.js';
import { driveLoop } from './engine/drive.js';
import { admit } from './engine/queue.js';
import { changeQueue } from './engine/queue-state.js';
import { addLoop, makeRoom, planLoops, queueLimitsOf, tryPlan } from './plan.js';
import { refuseNul } from './policy.js';
import { joinRun } from './runs.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { refuseWaitOfMember, waitForLoop } from './wait.js';

export interface LoopOptions extends LoopChoices, LoopWaitOptions {
  /** The ids or keys of loops that must land before this one begins. */
  after?: string[];
  /** If a loop that is not cancelled has this key, that one is the result, and none is made. */
  key?: string;
  /** A higher one leaves the queue sooner. The default is 0. */
  priority?: number;
  wait?: boolean;
}

export function checkPriority(priority = 0): void {
  if (!Number.isSafeInteger(priority))
    throw new MamError('usage', `The priority ${priority} is not a whole number.`, 'Give one, such as 1 or -1.');
}

export function checkKey(key: string): void {
  if (key.trim() === '') throw new MamError('usage', 'The key is empty.', 'Give some text, or leave it out.');
  checkSize(key, 'key', maxBytes.word);
}

export function checkTask(text: string, after: readonly string[]): void {
  checkSize(text, 'task', maxBytes.task, 'Put it in a file, and name that in the task.');
  checkText(text, 'task');
  refuseNul(text, 'task');
  checkCount(
    after.length,
    'loops that one comes after',
    maxCount.awaitedByLoop,
    'Let it come after a loop that comes after the others.',
  );
}

/** The ids of the loops that these ids or keys name. */
export function awaitedIds({ registry: { loops } }: WorkContext, names: readonly string[] = []): string[] {
  return names.map((name) => {
    const { id, state } = loops.named(name);
    if (state !== 'cancelled') return id;
    throw new MamError('refused', `The loop ${id} was cancelled, and will never land.`, 'Leave it out of --after.');
  });
}

async function queueLoop(context: WorkContext, text: string, options: LoopOptions): Promise<string> {
  const { key = null, priority = 0 } = options;
  if (key !== null) checkKey(key);
  checkPriority(priority);
  const after = awaitedIds(context, options.after);
  const team = await teamIfAny(context);
  const [plan, limits] = [await planLoops(context, team, options), queueLimitsOf(context, options, team)];
  if (options.wait) refuseWaitOfMember(context, membersOfLoop(plan));
  await tryPlan(context, plan);
  return asCaller(context, () => {
    const twin = key !== null && context.registry.loops.withKey(key);
    if (twin) return twin.id;
    makeRoom(context, plan, 1);
    changeQueue(context, limits);
    const id = addLoop(context, plan, { key, text, priority, after, source: null, run: joinRun(context, team.budget) });
    admit(context);
    return id;
  });
}

/** Queues a loop. The supervisor does the rest. */
export async function startLoop(context: WorkContext, text: string, options: LoopOptions = {}): Promise<LoopView> {
  checkTask(text, options.after ?? []);
  const twin = options.key === undefined ? undefined : context.registry.loops.withKey(options.key);
  const id = twin?.id ?? (await queueLoop(context, text, options));
  const { loops, sessions } = context.registry;
  const loop = loops.get(id);
  // It is only advice. A named reviewer reads the change with mam.
  for (const name of twin ? [] : membersOfLoop(loop).filter((it) => loop.policy.reviewers.includes(it)))
    await warnIfMute(context, sessions.get(name)).catch(() => undefined);
  // This tells the operator at once of work that is set aside. Starting a session is left to the supervisor.
  const isQuick = loop.namedBuilder && sessions.find(loop.policy.planner ?? loop.namedBuilder)?.status === 'running';
  if (isQuick && !twin && !context.caller)
    for (const name of await driveLoop(context, id)) await nudger(context, name)();
  return options.wait ? waitForLoop(context, id, options) : loopView(context, loops.get(id));
}
