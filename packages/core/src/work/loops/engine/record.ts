import { resolve } from 'node:path';
import { MamError } from '../../../platform/errors.js';
import { reviewAttention } from '../../../sessions/ledger/attention.js';
import type { Gate, GateDetails, Question } from '../../../store/evidence.js';
import type { Loop, LoopCause, Round, Setback } from '../../../store/loop-row.js';
import { authorSeatOf, lastRound, notWaiting } from '../../../store/loop-row.js';
import type { LoopChanges } from '../../../store/loops.js';
import type { WorkContext } from '../../context.js';
import { setbacks } from './decide.js';
import type { LoopRecord } from './evidence.js';
import { endLoop } from './outcomes.js';
import { admit, awaitedBy, logLoopStep } from './queue.js';
import { isAtAgentsStep } from './slots.js';

// Reading a loop's record, and writing what a step has found.

export const folderOfLoop = ({ paths }: WorkContext, { folder }: Loop) => resolve(paths.workspace, folder);

export const readRecord = (context: WorkContext, loop: Loop): LoopRecord => ({
  loop,
  attempts: context.registry.attempts.ofLoop(loop.id),
  evidence: context.registry.evidence.ofLoop(loop.id),
  awaited: awaitedBy(context, loop),
  isSuiteFlaky: context.registry.evidence.hasFlakeSince(Math.min(loop.run ?? loop.createdAt, loop.createdAt)),
});

export const withRound = (loop: Loop, changes: Partial<Round>): Round[] => [
  ...loop.rounds.slice(0, -1),
  { ...lastRound(loop), ...changes },
];

/** Runs `work` in a transaction, unless the loop has been stopped or its request revised since it was read. */
export function whileCurrent<T>({ registry }: WorkContext, { id, revisions }: Loop, work: () => T): T {
  return registry.transaction(() => {
    if (registry.loops.isRunningAt(id, revisions.length)) return work();
    throw new MamError('cancelled', `The loop ${id} has been stopped or changed.`, `See \`mam loop show ${id}\`.`);
  });
}

/** Stores how far the loop has come, and logs a line for people. */
export function save(context: WorkContext, loop: Loop, changes: LoopChanges, news?: string): Loop {
  return whileCurrent(context, loop, () => {
    const saved = context.registry.loops.update(loop.id, { ...notWaiting, ...changes });
    if (news) logLoopStep(context, saved, news);
    if (loop.isPersonTold && loop.namedBuilder) reviewAttention(context, loop.namedBuilder);
    return saved;
  });
}

/** A result is true of its question whatever has become of the loop meanwhile, so it is always kept. */
export function addEvidence<Name extends Gate>(
  { registry }: WorkContext,
  { id, rounds, revisions }: Loop,
  question: Question<Name>,
  passed: boolean,
  detail: GateDetails[Name],
): void {
  registry.evidence.add({ ...question, passed, detail, loop: id, round: rounds.length, revision: revisions.length });
}

const transientMs = 10 * 60_000;

/** How long a wait may last before a person is told. Most faults pass, and a rebase in the user's checkout ends, within minutes. */
const patienceMs: Partial<Record<LoopCause, number>> = {
  ...{ base: transientMs, checkout: transientMs, stopped: transientMs, forge: 3600_000 },
  ...{ launch: transientMs, setup: transientMs, git: transientMs, error: transientMs },
};

/** One fault holds up many loops, and is told once. */
const isToldAlready = ({ registry }: WorkContext, { id }: Loop, cause: LoopCause) =>
  cause === 'claimed' ||
  (cause !== 'pull-request' &&
    registry.loops.inState('running').some((it) => it.id !== id && it.isPersonTold && it.cause === cause));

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
  whileCurrent(context, loop, () => {
    const wakeAt = ms === undefined ? null : now + ms;
    loops.update(loop.id, {
      cause,
      reason,
      waitingSince,
      wakeAt,
      isPersonTold: isPersonTold ? 1 : 0,
      ...(!isAtAgentsStep(loop) && { slots: 0 }),
    });
    if (reason !== loop.reason) logLoopStep(context, loop, reason);
    if (isPersonTold && !wasTold && !isToldAlready(context, loop, cause))
      events.add('loop-waiting', loop.namedBuilder, { loopId: loop.id, cause, detail: reason });
    if (loop.namedBuilder) reviewAttention(context, loop.namedBuilder);
    admit(context);
  });
}

/** Rounds that are repeated for a base that has moved do not count, up to this many. */
const maxFreeRounds = 10;

/** Ends a round that has not passed. `isFree` asks that it does not count. */
export function sendBack(context: WorkContext, loop: Loop, outcome: Setback, changes: Partial<Round> = {}): Loop {
  const isOperators = outcome === 'steered' || outcome === 'edited';
  const isFree =
    isOperators ||
    outcome === 'unproven' ||
    (changes.isFree && loop.rounds.filter((it) => it.isFree).length < maxFreeRounds);
  const rounds = withRound(loop, { ...changes, outcome, isFree });
  const maxRounds = loop.maxRounds + (isFree ? 1 : 0);
  // It keeps its turn from a conflict until it has passed again.
  const keepsTurn = outcome === 'conflict' || (loop.passedAt === null && !isOperators);
  const turn = loop.turn && keepsTurn ? { at: loop.turn.at, files: loop.turn.files } : null;
  return save(context, loop, { step: authorSeatOf(loop), rounds, maxRounds, passedAt: null, turn }, setbacks[outcome]);
}

export function callPerson(context: WorkContext, loop: Loop, cause: LoopCause, reason: string): Loop {
  return whileCurrent(context, loop, () => endLoop(context, loop, { state: 'needs-person', cause }, reason));
}

/** What the forge has sent back since mam last replied there. */
export const unansweredRemarks = ({ rounds, pullRequest }: Loop) =>
  pullRequest ? rounds.slice(Math.max(0, pullRequest.answered - 1)).flatMap(({ remarks = [] }) => remarks) : [];
