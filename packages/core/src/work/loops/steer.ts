import type { WaitOptions } from '../../platform/deadline.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { checkSize, checkText, maxBytes } from '../../platform/limits.js';
import { someOf } from '../../platform/quoting.js';
import { asCaller, requireOperator } from '../../sessions/context/authority.js';
import { distinct } from '../../sessions/operations/each.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Loop } from '../../store/loop-row.js';
import { etagOf, isUnfinished, membersOfLoop, needsDecision, notesOf } from '../../store/loop-row.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../context.js';
import { limitOn } from './budget.js';
import { driveLoop } from './engine/drive.js';
import { approvalOfAnswer, questions, unapprovedIn } from './engine/evidence.js';
import { isOperatorsStop } from './engine/halting.js';
import { endLoop } from './engine/outcomes.js';
import { awaitedBy, logLoopStep, requeue, withoutAdmitting } from './engine/queue.js';
import { addEvidence, readRecord } from './engine/record.js';
import { checkRounds, refuseNul } from './policy.js';
import { letGoOn, refuseIfLanding, revise, whenNotLanding } from './revise.js';
import type { LoopView } from './view.js';
import { loopViewer } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { refuseWaitOfMember, waitForLoop } from './wait.js';

// What a person, or an agent within its authority, can tell loops that exist.

export interface SteerOptions extends WaitOptions {
  /** The `etag` of each loop as the caller has seen it. The call is refused for one that has changed, and `all` leaves that out. */
  ifMatch?: readonly string[];
}

export interface ContinueOptions extends LoopWaitOptions, SteerOptions {
  /** How many more it may have. The default, if it has used them all, is as many as it had at first. */
  rounds?: number;
  /** Answers a question, or steers. Nothing lands until the builder has had it, and the reviewers get it too. */
  note?: string;
  /** The tree that the caller has seen. The call is refused if another one waits. */
  tree?: string;
  /** In place of one loop, each that has stopped and needs neither an answer nor an approval. */
  all?: boolean;
  wait?: boolean;
}

export interface CancelOptions extends SteerOptions {
  /** Deletes a worker's worktree and branch, whatever they hold. For the operator only. */
  discard?: boolean;
}

const maySteer = (caller: Session | undefined, { issuer }: Loop) =>
  !caller || caller.name === issuer || caller.settings.lead;

export function requireSteerable(caller: Session | undefined, loop: Loop): Loop {
  if (maySteer(caller, loop)) return loop;
  throw new MamError(
    'not-permitted',
    `${caller?.name} did not start the loop ${loop.id}.`,
    'Ask whoever did, or the operator.',
  );
}

function requireUnfinished(context: WorkContext, name: string, caller: Session | undefined): Loop {
  const loop = requireSteerable(caller, context.registry.loops.named(name));
  const { id, outcome, state } = loop;
  if (isUnfinished(loop)) return loop;
  throw outcome === 'merged'
    ? new MamError(
        'refused',
        `The loop ${id} has already landed.`,
        `Start another for what is still to do, or take it back with \`mam loop undo ${id}\`.`,
      )
    : new MamError('refused', `The loop ${id} has already ended as ${state}.`, `See \`mam loop show ${id}\`.`);
}

const isAsSeen = (loop: Loop, { ifMatch }: SteerOptions) => ifMatch?.includes(etagOf(loop)) ?? true;

function requireAsSeen(loop: Loop, options: SteerOptions): Loop {
  // What is said of one that has ended tells more.
  if (isAsSeen(loop, options) || !isUnfinished(loop)) return loop;
  throw new MamError(
    'refused',
    `The loop ${loop.id} has changed since you read it, so nothing was done.`,
    'Read it again, and then decide.',
  );
}

const nameOfActor = ({ caller, actor }: WorkContext) =>
  caller?.name ?? (actor === 'operator' ? 'the operator' : 'an agent');

/** Changes all of these loops or none, and waits until their agents have stopped. One name gives one loop, and a list a list. */
async function stopEach(
  context: WorkContext,
  names: string | readonly string[],
  options: SteerOptions,
  stop: (loop: Loop, caller: Session | undefined) => void,
) {
  const { loops } = context.registry;
  const ids = distinct([names].flat().map((name) => loops.named(name).id));
  await whenNotLanding(context, (caller) =>
    withoutAdmitting(context, () => ids.map((id) => stop(requireAsSeen(loops.get(id), options), caller))),
  );
  // A session's command may be in a sandbox, so it leaves this to the supervisor.
  if (!context.caller) for (const id of ids) await driveLoop(context, id, options.timeout ?? defaultTimeouts.session);
  const views = ids.map((id) => loops.get(id)).map(loopViewer(context));
  return typeof names === 'string' ? (views[0] as LoopView) : views;
}

/** Ends loops, their jobs and what their agents have started. Their work stays, unless it is discarded. */
export function cancelLoops(context: WorkContext, names: string | readonly string[], options: CancelOptions = {}) {
  if (options.discard) requireOperator(context, 'discard work');
  const began = context.clock.elapsed();
  return stopEach(context, names, options, (loop, caller) => {
    const { id, namedBuilder } = loop;
    if (options.discard && namedBuilder)
      throw new MamError(
        'refused',
        `The work of ${id} lies in the folder of ${namedBuilder}, which is not the loop's own.`,
        'Cancel it without --discard. In a worktree, the next loop sets that work aside.',
      );
    // A forge that never answers must not make a loop impossible to end.
    if (context.clock.elapsed() - began < 10_000 && isUnfinished(loop)) refuseIfLanding(loop);
    if (!options.discard || isUnfinished(loop))
      endLoop(
        context,
        requireUnfinished(context, id, caller),
        { state: 'cancelled' },
        `cancelled by ${nameOfActor(context)}`,
      );
    if (options.discard) context.registry.loops.update(id, { isTidy: 0, isDiscarded: 1 });
  });
}

export const pauseLoops = (context: WorkContext, names: string | readonly string[], options: SteerOptions = {}) =>
  stopEach(context, names, options, ({ id }, caller) => {
    const loop = requireUnfinished(context, id, caller);
    refuseIfLanding(loop);
    if (!isOperatorsStop(loop.cause))
      endLoop(context, loop, { state: 'needs-person', cause: 'paused' }, `${nameOfActor(context)} has paused it`);
  });

/** Gives a loop the highest priority, and with it those that it waits for. */
export function promoteLoop(context: WorkContext, name: string): LoopView {
  const { loops } = context.registry;
  const { id } = asCaller(context, (caller) => {
    const loop = requireUnfinished(context, name, caller);
    const unfinished = new Map(loops.unfinished().map((it) => [it.id, it]));
    const promoted = new Set([loop.id]);
    for (const each of promoted)
      for (const awaited of unfinished.get(each)?.after ?? []) if (unfinished.has(awaited)) promoted.add(awaited);
    const priority = Math.max(...[...unfinished.values()].map((it) => it.priority)) + 1;
    for (const each of promoted) loops.update(requireSteerable(caller, loops.get(each)).id, { priority });
    logLoopStep(context, loop, `${nameOfActor(context)} has moved it to the front of the queue`);
    if (promoted.size > 1) context.inform(`It comes after ${someOf([...promoted].slice(1))}, which moved up with it.`);
    return loop;
  });
  return loopViewer(context)(loops.get(id));
}

function requireTree(loop: Loop, seen: string): void {
  const tree = loop.rounds.at(-1)?.tree;
  if (tree && seen.length >= 7 && tree.startsWith(seen)) return;
  throw new MamError(
    'refused',
    `The loop ${loop.id} ${tree ? `has the tree ${tree}` : 'has no tree'} now, and not ${seen}. Nothing was changed.`,
    `Read it again with \`mam loop diff ${loop.id}\`.`,
  );
}

/** To continue a loop that has stopped at a protected file, or with an answer, is to approve that. */
function approve(context: WorkContext, loop: Loop): void {
  if (context.actor !== 'operator')
    throw new MamError(
      'not-permitted',
      `Only a person may approve ${loop.cause === 'answer' ? 'an answer that no reviewer has judged' : 'a change to a protected file'}.`,
      `Ask the operator to run \`mam loop continue ${loop.id}\`.`,
    );
  const guarded = unapprovedIn(readRecord(context, loop));
  if (loop.cause === 'answer') addEvidence(context, loop, approvalOfAnswer(loop), true, null);
  else if (guarded) addEvidence(context, loop, questions.approval(guarded.fingerprint), true, null);
}

function continueOne(context: WorkContext, given: Loop, { note, rounds, tree }: ContinueOptions): void {
  const { loops } = context.registry;
  const { id, state, cause } = given;
  if (tree !== undefined) requireTree(given, tree);
  const hasStopped = state === 'needs-person' || cause === 'base';
  const isLifted =
    Boolean(limitOn(context, given)) && (hasStopped || state === 'queued') && context.actor === 'operator';
  if (!hasStopped && !isLifted && note === undefined)
    throw new MamError('refused', `The loop ${id} is ${state}.`, `Follow it with \`mam loop wait ${id}\`.`);
  if (note === undefined && (cause === 'protected' || cause === 'answer')) approve(context, given);
  if (note !== undefined) {
    checkSize(
      [...notesOf(given), note].join(''),
      "text of this loop's notes",
      maxBytes.task,
      'Put it in a file, and name that.',
    );
    revise(context, given, 'note', context.actor === 'operator' ? note : `(From ${nameOfActor(context)}) ${note}`);
  }
  if (isLifted) loops.update(id, { isPastBudget: 1 });
  if (hasStopped)
    loops.stopAwaiting(
      id,
      awaitedBy(context, given).flatMap((it) => (it.lost && cause === 'dependency' ? it.id : [])),
    );
  if (hasStopped) letGoOn(context, loops.get(id), `${nameOfActor(context)} lets it go on`, rounds);
  else if (isLifted) requeue(context, loops.get(id), 'the operator lets it go on past its budget');
}

export async function continueLoops(
  context: WorkContext,
  name: string | undefined,
  options: ContinueOptions = {},
): Promise<LoopView | LoopView[]> {
  const { loops, sessions } = context.registry;
  const { note, rounds, tree, all, wait } = options;
  if ((name === undefined) !== Boolean(all) || (all && (note ?? tree ?? (wait || undefined)) !== undefined))
    throw new MamError(
      'usage',
      all ? '--all takes no loop, note, tree or wait.' : 'No loop was named.',
      'Give the id or the key of one loop, or --all.',
    );
  if (rounds !== undefined) checkRounds(rounds);
  if (note !== undefined) checkText(note, 'note');
  if (note !== undefined) refuseNul(note, 'note');
  if (wait) refuseWaitOfMember(context, membersOfLoop(loops.named(name as string)));
  await refresh(context, sessions.active());

  const ids = await whenNotLanding(context, (caller) => {
    const stopped = () =>
      loops
        .inState('needs-person')
        .filter((loop) => !needsDecision(loop) && maySteer(caller, loop) && isAsSeen(loop, options));
    const chosen = name === undefined ? stopped() : [requireAsSeen(requireUnfinished(context, name, caller), options)];
    // Only a word about one loop lifts its budget.
    for (const loop of chosen)
      if (all) letGoOn(context, loop, `${nameOfActor(context)} lets it go on`, rounds);
      else continueOne(context, loop, options);
    return chosen.map(({ id }) => id);
  });
  if (wait) return waitForLoop(context, ids[0] as string, options);
  const views = ids.map((id) => loops.get(id)).map(loopViewer(context));
  return all ? views : (views[0] as LoopView);
}
