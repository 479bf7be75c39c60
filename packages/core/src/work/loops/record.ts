import { resolve } from 'node:path';
import { MamError } from '../../platform/errors.js';
import type { Loop, Round } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { endLoop, logLoopStep } from './outcomes.js';
export const folderOfLoop = ({ paths }: WorkContext, { setup }: Loop) => resolve(paths.workspace, setup.folder);

export const lastRound = ({ rounds }: Loop) => rounds.at(-1) as Round;

export const withRound = (loop: Loop, changes: Partial<Round>): Round[] => [
  ...loop.rounds.slice(0, -1),
  { ...lastRound(loop), ...changes },
];

/** Runs `work` in a transaction, unless the loop has been cancelled since it was read. */
export function whileRunning<T>({ registry }: WorkContext, { id }: Loop, work: () => T): T {
  return registry.transaction(() => {
    if (registry.loops.find(id)?.state === 'running') return work();
    throw new MamError('cancelled', `The loop ${id} no longer runs.`, `See \`mam loop show ${id}\`.`);
  });
}

/** Stores how far the loop has come, and logs a line for people. */
export function save(
  context: WorkContext,
  loop: Loop,
  changes: Partial<Pick<Loop, 'step' | 'rounds' | 'planJob'>>,
  news?: string,
): Loop {
  return whileRunning(context, loop, () => {
    const saved = context.registry.loops.update(loop.id, { step: loop.step, ...changes });
    if (news) logLoopStep(context, saved, news);
    return saved;
  });
}

export const setbacks = {
  'check-failed': 'the check failed',
  'review-failed': 'the review failed',
  void: 'the tree has changed, so what was said of it is void',
  conflict: 'it conflicts with its base',
  'merge-check-failed': 'the check failed once the base was merged in',
} satisfies Partial<Record<NonNullable<Round['outcome']>, string>>;

/** Ends a round that has not passed. */
export function sendBack(
  context: WorkContext,
  loop: Loop,
  outcome: keyof typeof setbacks,
  changes: Partial<Round> = {},
): Loop {
  return save(context, loop, { step: 'begin', rounds: withRound(loop, { ...changes, outcome }) }, setbacks[outcome]);
}

export function callPerson(context: WorkContext, loop: Loop, reason: string): Loop {
  return whileRunning(context, loop, () => endLoop(context, loop, 'needs-person', reason));
}
