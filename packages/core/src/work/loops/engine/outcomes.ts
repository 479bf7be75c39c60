import { titleOf } from '../../../platform/quoting.js';
import { reviewAttention } from '../../../sessions/ledger/attention.js';
import { tell } from '../../../sessions/ledger/outbox.js';
import type { AttemptOutcome } from '../../../store/attempts.js';
import type { Loop, LoopCause } from '../../../store/loop-row.js';
import { isUnfinished, notWaiting } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { WorkContext } from '../../context.js';
import { endJob } from '../../jobs/outcomes.js';
import { remarksOf } from '../remarks.js';
import { noteStop } from './halting.js';
import { admit, reviewDependants } from './queue.js';

// Every caller of this file holds a transaction.

type Ending =
  | { state: 'passed'; outcome: NonNullable<Loop['outcome']> }
  | { state: 'needs-person'; cause: LoopCause }
  | { state: 'cancelled' };

/** Ends the attempt at one of mam's own steps, if one is open. */
export function endOwnAttempt(
  { registry: { attempts }, clock }: WorkContext,
  loop: Loop,
  outcome: AttemptOutcome,
): void {
  for (const open of attempts.ofLoop(loop.id).filter((it) => !it.job && !it.outcome))
    attempts.update(open, { outcome, tree: loop.rounds[open.round - 1]?.tree ?? null, endedAt: clock.now() });
}

/** How many characters of `LEARNED` lines a run keeps. The oldest give way. */
const maxLearned = 4000;

function keepLearned({ registry: { runs, attempts } }: WorkContext, loop: Loop): void {
  const [run, { learned: texts }] = [runs.latest(), remarksOf(loop, attempts.ofLoop(loop.id))];
  if (run?.since !== loop.run || texts.length === 0) return;
  const learned = [
    ...run.learned.filter(({ text }) => !texts.includes(text)),
    ...texts.map((text) => ({ loop: loop.id, text })),
  ];
  while (learned.reduce((sum, { text }) => sum + text.length, 0) > maxLearned) learned.shift();
  runs.save({ ...run, learned });
}

/** Has the supervisor look at a loop's plan. With `loss`, the base lacks its task, so the plan cannot be judged. */
export function notifyPlan({ registry: { plans } }: WorkContext, loop: Loop, loss?: string): void {
  if (loop.planId !== null)
    plans.update(loop.planId, { isDue: 1, ...(loss && { hold: `"${titleOf(loop)}" ${loss}` }) });
}

/** Takes a loop out of the running ones, and gives its place to the next. The supervisor then tidies up after it. */
export function endLoop(context: WorkContext, { id }: Loop, ending: Ending, reason: string): Loop {
  const { loops, jobs, events } = context.registry;
  const { state } = ending;
  const { hasBegun, issue, pullRequest } = loops.get(id);
  endOwnAttempt(context, loops.get(id), state === 'passed' ? 'pass' : state === 'cancelled' ? state : 'fail');
  const forgeAt = (issue ?? pullRequest) ? context.clock.now() : null;
  const isTidy = hasBegun || loops.stateOf(id) === 'running' ? 0 : 1;
  const loop = loops.update(id, {
    ...notWaiting,
    ...ending,
    reason,
    isTidy,
    forgeAt,
    slots: 0,
    turn: null,
    endedAt: context.clock.now(),
  });
  // A session that kept such a job could take no other.
  for (const job of jobs.ofLoop(id).filter(({ isOpen }) => isOpen))
    if (state === 'needs-person') endJob(context, job, 'paused', 'its loop has stopped');
    else endJob(context, job, 'cancelled', `its loop ${state === 'passed' ? 'has passed' : 'was cancelled'}`);
  events.add('loop-ended', loop.namedBuilder, { loopId: id, loopState: state, detail: reason });
  if (loop.issuer !== context.caller?.name)
    tell(context, loop.issuer, `Loop ${id} ended as ${state}: ${reason}. See \`mam loop show ${id}\`.`, id);
  if (loop.namedBuilder) reviewAttention(context, loop.namedBuilder);
  noteStop(context, loop);
  if (state === 'passed') keepLearned(context, loop);
  if (state !== 'needs-person')
    notifyPlan(
      context,
      loop,
      state === 'cancelled' ? 'was cancelled' : loop.outcome === 'kept' ? 'is not merged' : undefined,
    );
  if (state !== 'needs-person') reviewDependants(context, id);
  admit(context);
  return loop;
}

/** For a session that is purged or forgotten. A later one of that name is no member. */
export function cancelLoopsOf(context: WorkContext, { name, worker }: Session, why: string): void {
  const { loops } = context.registry;
  const own = loops.find(worker?.loop ?? '');
  for (const loop of own ? [own].filter(isUnfinished) : loops.withMember(name))
    endLoop(context, loop, { state: 'cancelled' }, why);
}
