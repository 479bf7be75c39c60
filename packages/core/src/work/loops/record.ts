import { resolve } from 'node:path';
import { MamError } from '../../platform/errors.js';
import { reviewAttention } from '../../sessions/ledger/attention.js';
import type { Loop, LoopCause, Round, Setback } from '../../store/loop-row.js';
import { notWaiting } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { endLoop } from './outcomes.js';
import { admit, logLoopStep } from './queue.js';
export const folderOfLoop = ({ paths }: WorkContext, { setup }: Loop) => resolve(paths.workspace, setup.folder);

export const lastRound = ({ rounds }: Loop) => rounds.at(-1) as Round;

export const withRound = (loop: Loop, changes: Partial<Round>): Round[] => [
  ...loop.rounds.slice(0, -1),
  { ...lastRound(loop), ...changes },
];

/** Throws if the loop has been cancelled since it was read. */
export function requireRunning({ registry }: WorkContext, { id }: Loop): void {
  if (registry.loops.stateOf(id) !== 'running')
    throw new MamError('cancelled', `The loop ${id} no longer runs.`, `See \`mam loop show ${id}\`.`);
}

/** Runs `work` in a transaction, if the loop still runs. */
export function whileRunning<T>(context: WorkContext, loop: Loop, work: () => T): T {
  return context.registry.transaction(() => {
    requireRunning(context, loop);
    return work();
  });
}

/** Stores how far the loop has come, and logs a line for people. */
export function save(
  context: WorkContext,
  loop: Loop,
  changes: Partial<
    Pick<Loop, 'step' | 'rounds' | 'hasBegun' | 'isPrepared' | 'known' | 'maxRounds' | 'passedAt' | 'pullRequest'>
  >,
  news?: string,
): Loop {
  return whileRunning(context, loop, () => {
    const saved = context.registry.loops.update(loop.id, {
      ...notWaiting,
      ...(changes.step && { retries: 0 }),
      ...changes,
    });
    if (news) logLoopStep(context, saved, news);
    if (loop.isPersonTold && loop.namedBuilder) reviewAttention(context, loop.namedBuilder);
    return saved;
  });
}

/** A rebase in the user's checkout is usually over in a few minutes. */
const patienceMs: Partial<Record<LoopCause, number>> = {
  base: 0,
  checkout: 10 * 60_000,
  stopped: 10 * 60_000,
  forge: 3600_000,
};

/** Notes why the loop waits, and tells a person if only they can end that, or once it has lasted. With `ms`, it is not looked at for so long. */
export function wait(
  context: WorkContext,
  loop: Loop,
  cause: LoopCause,
  reason: string,
  ms?: number,
  isForPerson = false,
): undefined {
  const { loops, events } = context.registry;
  const now = context.clock.now();
  const waitingSince = (loop.cause === cause && loop.waitingSince) || now;
  const wasTold = loop.cause === cause && loop.isPersonTold === 1;
  const isPersonTold = isForPerson || now - waitingSince >= (patienceMs[cause] ?? Number.POSITIVE_INFINITY);
  if (ms === undefined && reason === loop.reason && isPersonTold === wasTold) return;
  whileRunning(context, loop, () => {
    loops.update(loop.id, {
      cause,
      reason,
      waitingSince,
      wakeAt: ms === undefined ? null : now + ms,
      isPersonTold: isPersonTold ? 1 : 0,
    });
    if (reason !== loop.reason) logLoopStep(context, loop, reason);
    if (isPersonTold && !wasTold && cause !== 'claimed')
      events.add('loop-waiting', loop.namedBuilder, { loopId: loop.id, cause, detail: reason });
    if (loop.namedBuilder) reviewAttention(context, loop.namedBuilder);
    admit(context);
  });
}

/** How often a step is tried again after git has failed in passing. */
export const maxRetries = 8;

export const setbacks: Record<Setback, string> = {
  'no-change': 'the builder has changed nothing',
  refused: 'the tree holds what must not land',
  unchanged: 'the tree is one that has already failed',
  'check-failed': 'the check failed',
  'review-failed': 'the review failed',
  void: 'the tree has changed, so what was said of it is void',
  steered: 'the operator has sent it back with a note',
  'ci-failed': 'the checks of its pull request have failed',
  commented: 'its pull request has comments',
  conflict: 'it conflicts with its base',
  'merge-check-failed': 'the check failed once the base was merged in',
};

/** Ends a round that has not passed. */
export function sendBack(context: WorkContext, loop: Loop, outcome: Setback, changes: Partial<Round> = {}): Loop {
  return save(context, loop, { step: 'begin', rounds: withRound(loop, { ...changes, outcome }) }, setbacks[outcome]);
}

/** The latest round that was turned down for a reason of its own, and not as a repetition. */
export const lastSetback = ({ rounds }: Loop) => rounds.findLast(({ outcome }) => outcome && outcome !== 'unchanged');

export function callPerson(context: WorkContext, loop: Loop, cause: LoopCause, reason: string): Loop {
  return whileRunning(context, loop, () => endLoop(context, loop, { state: 'needs-person', cause }, reason));
}

/** What the forge has sent back since mam last replied there. */
export const unansweredRemarks = ({ rounds, pullRequest }: Loop) =>
  rounds.slice(Math.max(0, (pullRequest?.answered ?? 0) - 1)).flatMap(({ remarks = [] }) => remarks);
