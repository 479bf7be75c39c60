import type { WaitOptions } from '../../platform/deadline.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { checkSize, checkText, maxBytes } from '../../platform/limits.js';
import { asCaller, requireOperator } from '../../sessions/context/authority.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Loop } from '../../store/loop-row.js';
import { isUnfinished, membersOfLoop } from '../../store/loop-row.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../context.js';
import { approvedSandbox } from '../team/approval.js';
import { limitOn } from './budget.js';
import { checkRounds } from './choices.js';
import { sandboxFrom } from './confinement.js';
import { driveLoop } from './drive.js';
import { unapprovedIn } from './landing.js';
import { endLoop } from './outcomes.js';
import { changeQueue, hasLiveLoops, lostAmong, requeue } from './queue.js';
import { withRound } from './record.js';
import { fingerprintOf } from './sensitive-files.js';
import type { LoopView } from './view.js';
import { loopView, loopViewer } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { refuseWaitOfMember, waitForLoop } from './wait.js';

export interface ContinueOptions extends LoopWaitOptions {
  /** How many more it may have. The default, if it has used them all, is as many as it had at first. */
  rounds?: number;
  /** Answers a question, or steers. The builder and the reviewers get it. */
  note?: string;
  wait?: boolean;
  /** False for a caller that is no person, which then cannot let a change to a protected file land, or a loop pass its budget. */
  mayApprove?: boolean;
}

export interface CancelOptions extends WaitOptions {
  /** Deletes a worker's worktree and branch, whatever they hold. For the operator only. */
  discard?: boolean;
}

export interface LoopListOptions {
  /** Of the loops that have ended, only so many. */
  last?: number;
  /** Of the queued loops, only so many: those that begin first. */
  next?: number;
}

function requireUnfinished(context: WorkContext, id: string, caller: Session | undefined): Loop {
  const loop = context.registry.loops.get(id);
  if (caller && caller.name !== loop.issuer && !caller.settings.lead)
    throw new MamError(
      'not-permitted',
      `${caller.name} did not start the loop ${id}.`,
      'Ask whoever did, or the operator.',
    );
  if (isUnfinished(loop)) return loop;
  throw new MamError('refused', `The loop ${id} has already ended as ${loop.state}.`, `See \`mam loop show ${id}\`.`);
}

export async function listLoops(context: WorkContext, options: LoopListOptions = {}): Promise<LoopView[]> {
  const { loops, sessions } = context.registry;
  if (hasLiveLoops(context)) await refresh(context, sessions.active());
  return loops.all(options).map(loopViewer(context));
}

export async function showLoop(context: WorkContext, id: string): Promise<LoopView> {
  const { loops, sessions } = context.registry;
  if (loops.get(id).state === 'running') await refresh(context, sessions.active());
  return loopView(context, loops.get(id));
}

/** Ends a loop, its jobs and what its agents have started. Its work stays, unless it is discarded. */
export async function cancelLoop(
  context: WorkContext,
  id: string,
  { discard, timeout = defaultTimeouts.session }: CancelOptions = {},
): Promise<LoopView> {
  const { loops } = context.registry;
  const { namedBuilder } = loops.get(id);
  if (discard) requireOperator(context, 'discard work');
  if (discard && namedBuilder)
    throw new MamError(
      'refused',
      `The work of ${id} lies in the folder of ${namedBuilder}, which is not the loop's own.`,
      'Cancel it without --discard. In a worktree, the next loop sets that work aside.',
    );
  asCaller(context, (caller) => {
    if (!discard || isUnfinished(loops.get(id)))
      endLoop(
        context,
        requireUnfinished(context, id, caller),
        { state: 'cancelled' },
        `cancelled by ${caller?.name ?? 'the operator'}`,
      );
    if (discard) loops.update(id, { isTidy: 0, known: { ...loops.get(id).known, isDiscarded: true } });
  });
  // A session's command may be in a sandbox, so it leaves this to the supervisor.
  if (!context.caller) await driveLoop(context, id, timeout);
  return loopView(context, loops.get(id));
}

/** To continue a loop that has stopped at a protected file is to approve that change. With a note, it goes back to the builder instead. */
async function approvalOf(
  context: WorkContext,
  loop: Loop,
  { mayApprove = true, note }: ContinueOptions,
): Promise<string | undefined> {
  if (loop.cause !== 'protected' || note !== undefined) return loop.known.approved;
  requireOperator(context, 'approve a change to a protected file');
  if (mayApprove) return fingerprintOf(await unapprovedIn(context, loop));
  throw new MamError(
    'not-permitted',
    'Only a person may approve a change to a protected file.',
    `Ask the operator to run \`mam loop continue ${loop.id}\`.`,
  );
}

/** Tells the agents that are at work, since their jobs were written without the note. */
function passNoteOn(context: WorkContext, { id }: Loop, note: string): void {
  const { jobs, sessions, envelopes } = context.registry;
  for (const job of jobs.ofLoop(id).filter(({ isOpen }) => isOpen))
    envelopes.add(sessions.get(job.target as string), {
      kind: 'notice',
      job: job.id,
      text: `A note on job ${job.id}:\n${note}`,
    });
}

function letGoOn(
  context: WorkContext,
  loop: Loop,
  { note, rounds: more }: ContinueOptions,
  approved: string | undefined,
  who: string,
): void {
  const { loops, stepAttempts } = context.registry;
  // At mam's own steps no agent would read a note.
  const isSteered = note !== undefined && (loop.step === 'check' || loop.step === 'merge');
  const rounds = isSteered ? withRound(loop, { outcome: 'steered' }) : loop.rounds;
  const step = isSteered ? 'begin' : loop.step;
  const isSpent = step === 'begin' && rounds.length >= loop.maxRounds;
  const stale = {
    staleRounds: rounds.filter(({ outcome }) => outcome).length,
    staleAttempts: stepAttempts.ofLoop(loop.id).at(-1)?.seq,
  };
  loops.stopAwaiting(
    loop.id,
    lostAmong(context, loop).map(({ id }) => id),
  );
  loops.update(loop.id, {
    step,
    rounds,
    maxRounds: loop.maxRounds + (more ?? (isSpent ? loop.setup.rounds : 0)),
    known: { ...loop.known, ...stale, approved, bases: {} },
    // The operator may have granted what it has stopped for.
    sandbox: loop.sandbox && sandboxFrom(approvedSandbox(context)),
  });
  changeQueue(context, { streak: null });
  requeue(context, loop, `${who} lets it go on`);
}

export async function continueLoop(context: WorkContext, id: string, options: ContinueOptions = {}): Promise<LoopView> {
  const { loops, sessions } = context.registry;
  const { note, rounds } = options;
  if (rounds !== undefined) checkRounds(rounds);
  if (note !== undefined) checkText(note, 'note');
  if (options.wait) refuseWaitOfMember(context, membersOfLoop(loops.get(id)));
  await refresh(context, sessions.active());
  const approved = await approvalOf(context, loops.get(id), options);
  asCaller(context, (caller) => {
    const loop = requireUnfinished(context, id, caller);
    const hasStopped = loop.state === 'needs-person' || loop.cause === 'base';
    const isOverBudget = Boolean(limitOn(context, loop)) && (hasStopped || loop.state === 'queued');
    const isLifted = isOverBudget && !caller && options.mayApprove !== false;
    if (!hasStopped && !isLifted && note === undefined)
      throw new MamError('refused', `The loop ${id} is ${loop.state}.`, `Follow it with \`mam loop wait ${id}\`.`);
    if (note !== undefined) {
      checkSize(
        [...loop.notes, note].join(''),
        "text of this loop's notes",
        maxBytes.task,
        'Put it in a file, and name that.',
      );
      const signed = caller ? `(From ${caller.name}) ${note}` : note;
      loops.update(id, { notes: [...loop.notes, signed] });
      passNoteOn(context, loop, signed);
    }
    const freed = isLifted ? loops.update(id, { known: { ...loop.known, isPastBudget: true } }) : loop;
    if (hasStopped) letGoOn(context, freed, options, approved, caller?.name ?? 'the operator');
    else if (isLifted) requeue(context, freed, 'the operator lets it go on past its budget');
  });
  return options.wait ? waitForLoop(context, id, options) : loopView(context, loops.get(id));
}
