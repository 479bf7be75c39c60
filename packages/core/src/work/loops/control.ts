import { MamError } from '../../platform/errors.js';
import { asCaller, requireOperator } from '../../sessions/context/authority.js';
import { reviewAttention } from '../../sessions/ledger/attention.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import { tidyCleanCheckouts } from '../../sessions/worktrees/clean-checkouts.js';
import { endLeftovers } from '../../sessions/worktrees/operator-command.js';
import type { Job } from '../../store/jobs.js';
import type { Loop } from '../../store/loops.js';
import { isUnfinished, membersOfLoop, notWaiting } from '../../store/loops.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../context.js';
import { endJob } from '../jobs/outcomes.js';
import { purposeOfCheck } from './check.js';
import { idsOfStep, offerAgain } from './jobs.js';
import { unapprovedIn } from './landing.js';
import { endLoop, logLoopStep } from './outcomes.js';
import { withRound } from './record.js';
import { fingerprintOf } from './sensitive-files.js';
import { checkRounds } from './start.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { refuseWaitOfMember, waitForLoop } from './wait.js';
export interface ContinueOptions extends LoopWaitOptions {
  /** How many more it may have. The default, if it has used them all, is as many as it had at first. */
  rounds?: number;
  wait?: boolean;
  /** False for a caller that is no person, which then cannot let a change to a protected file land. */
  mayApprove?: boolean;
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

export async function listLoops(context: WorkContext, { last }: { last?: number } = {}): Promise<LoopView[]> {
  const { loops, sessions } = context.registry;
  if (loops.runningIds().length > 0) await refresh(context, sessions.active());
  return loops.all(last).map((loop) => loopView(context, loop));
}

export async function showLoop(context: WorkContext, id: string): Promise<LoopView> {
  const { loops, sessions } = context.registry;
  if (loops.get(id).state === 'running') await refresh(context, sessions.active());
  return loopView(context, loops.get(id));
}

/** Ends a loop and its open jobs. The builder's files stay as they are. */
export async function cancelLoop(context: WorkContext, id: string): Promise<LoopView> {
  const loop = asCaller(context, (caller) =>
    endLoop(
      context,
      requireUnfinished(context, id, caller),
      'cancelled',
      `cancelled by ${caller?.name ?? 'the operator'}`,
    ),
  );
  if (!context.caller) await Promise.all([endLeftovers(context, purposeOfCheck(loop)), tidyCleanCheckouts(context)]);
  return loopView(context, loop);
}

/** Tries the step at which the loop stopped again. Jobs that it has lost are issued anew. */
function retryStep(context: WorkContext, loop: Loop): Partial<Loop> {
  const { jobs } = context.registry;
  const found = idsOfStep(loop).map((id) => jobs.find(id));
  if (found.includes(undefined)) {
    for (const job of found) if (job?.isOpen) endJob(context, job, 'cancelled', 'its step begins again');
    if (loop.step === 'review') return { rounds: withRound(loop, { reviews: [] }) };
    return loop.step === 'plan' ? { planJob: null } : { step: 'begin', rounds: loop.rounds.slice(0, -1) };
  }
  for (const job of found as Job[]) {
    if (job.isOpen) jobs.update(job.id, { wasReminded: 0 });
    else if (job.state !== 'done') offerAgain(context, job);
  }
  return {};
}

/** To continue a loop that has stopped at a protected file is to approve that change. */
async function approvalOf(
  context: WorkContext,
  loop: Loop,
  { mayApprove = true }: ContinueOptions,
): Promise<string | undefined> {
  if (loop.cause !== 'protected') return loop.known.approved;
  requireOperator(context, 'approve a change to a protected file');
  if (mayApprove) return fingerprintOf(await unapprovedIn(context, loop));
  throw new MamError(
    'not-permitted',
    'Only a person may approve a change to a protected file.',
    `Ask the operator to run \`mam loop continue ${loop.id}\`.`,
  );
}

export async function continueLoop(context: WorkContext, id: string, options: ContinueOptions = {}): Promise<LoopView> {
  const { loops, sessions } = context.registry;
  const more = options.rounds === undefined ? undefined : checkRounds(options.rounds);
  if (options.wait) refuseWaitOfMember(context, membersOfLoop(loops.get(id)));
  await refresh(context, sessions.active());
  const approved = await approvalOf(context, loops.get(id), options);
  asCaller(context, (caller) => {
    const loop = requireUnfinished(context, id, caller);
    if (loop.state === 'running' && loop.cause !== 'base')
      throw new MamError('refused', `The loop ${id} is running.`, `Follow it with \`mam loop wait ${id}\`.`);
    const isSpent = loop.step === 'begin' && loop.rounds.length >= loop.maxRounds;
    const maxRounds = loop.maxRounds + (more ?? (isSpent ? loop.setup.rounds : 0));
    const continued = loops.update(id, {
      ...retryStep(context, loop),
      ...notWaiting,
      known: { ...loop.known, approved, bases: {}, staleRounds: loop.rounds.filter(({ outcome }) => outcome).length },
      retries: 0,
      state: 'running',
      endedAt: null,
      maxRounds,
    });
    logLoopStep(context, continued, `${caller?.name ?? 'the operator'} lets it go on`);
    for (const name of membersOfLoop(loop)) reviewAttention(context, name);
  });
  return options.wait ? waitForLoop(context, id, options) : loopView(context, loops.get(id));
}
