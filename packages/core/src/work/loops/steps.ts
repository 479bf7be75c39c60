import { changesBetween, countChanges } from '../../git/changes.js';
import { GitError } from '../../git/git.js';
import { MamError } from '../../platform/errors.js';
import { tryLock, withLock } from '../../platform/lock.js';
import type { Loop, LoopCause, Setback } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { checkStep } from './check-step.js';
import { placeOf, readFolder } from './folder.js';
import { firstStopped, issue, tendJobs } from './jobs.js';
import { land } from './landing.js';
import { endLoop } from './outcomes.js';
import { prepare } from './prepare.js';
import { buildPrompt, planPrompt, reviewPrompt } from './prompts.js';
import { storeOf } from './read.js';
import {
  callPerson,
  lastRound,
  lastSetback,
  maxRetries,
  save,
  sendBack,
  setbacks,
  wait,
  whileRunning,
  withRound,
} from './record.js';
import { changesToCheck } from './sensitive-files.js';

/** Takes a loop one step on and gives it as it is then, or gives nothing if it must wait. */
type Step = (context: WorkContext, loop: Loop) => Loop | undefined | Promise<Loop | undefined>;

const plan: Step = (context, loop) => {
  if (loop.planJob) return tendJobs(context, loop) && save(context, loop, { step: 'begin' });
  const planner = loop.setup.planner as string;
  if (firstStopped(context, [planner])) return undefined;
  return whileRunning(context, loop, () =>
    save(
      context,
      loop,
      { planJob: issue(context, loop, 'plan', planner, planPrompt(context, loop)) },
      `${planner} plans`,
    ),
  );
};

/** Why the loop cannot have another round, if it cannot. */
function reasonToStop(loop: Loop): [LoopCause, string] | undefined {
  const { rounds, maxRounds, known, setup } = loop;
  const last = lastSetback(loop);
  if (!last) return undefined;
  const isSpent = rounds.length >= maxRounds;
  const idle = rounds.slice(known.staleRounds ?? 0).filter(({ outcome }) => outcome === 'no-change');
  if (last.outcome === 'no-change' && (isSpent || idle.length > 1)) return ['no-change', setbacks['no-change']];
  if (!isSpent) return undefined;
  const why = last.objections?.[0]?.split('. ')[0] ?? setbacks[last.outcome as Setback];
  const onBase = last.isBaseRed ? `, as it does on ${setup.worktree?.base} without this change` : '';
  return [
    'rounds',
    `it has had its ${maxRounds === 1 ? 'one round' : `${maxRounds} rounds`}, and in the last ${why}${onBase}`,
  ];
}

const begin: Step = (context, loop) => {
  const { rounds } = loop;
  const { builder } = loop.setup;
  const last = rounds.at(-1);
  const stop = reasonToStop(loop);
  if (stop) return callPerson(context, loop, ...stop);
  const needsNoBuild = last?.outcome === 'void' && !last.reviews.some(({ judged }) => judged?.verdict === 'fail');
  if (needsNoBuild) return save(context, loop, { step: 'check', rounds: [...rounds, { buildJob: null, reviews: [] }] });
  if (firstStopped(context, [builder])) return undefined;
  return whileRunning(context, loop, () => {
    const buildJob = issue(context, loop, 'build', builder, buildPrompt(context, loop));
    return save(context, loop, { step: 'build', rounds: [...rounds, { buildJob, reviews: [] }] }, `${builder} builds`);
  });
};

const build: Step = (context, loop) => tendJobs(context, loop) && save(context, loop, { step: 'check' });

async function askReviewers(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  const { reviewers } = loop.setup;
  if (firstStopped(context, reviewers)) return undefined;
  const { from = '', tree = '' } = lastRound(loop);
  const git = storeOf(context, loop);
  const [files, changes] = await Promise.all([countChanges(git, { from, to: tree }), changesBetween(git, from, tree)]);
  const text = reviewPrompt(context, loop, files, await changesToCheck(git, loop, from, changes));
  return whileRunning(context, loop, () => {
    const reviews = reviewers.map((reviewer) => ({ reviewer, job: issue(context, loop, 'review', reviewer, text) }));
    return save(
      context,
      loop,
      { rounds: withRound(loop, { reviews }) },
      `${reviewers.join(', ')} ${reviewers.length > 1 ? 'review' : 'reviews'}`,
    );
  });
}

/** Copies the next verdict that has come in to the record. A job that is done without one counts as failing. */
function noteVerdict(context: WorkContext, loop: Loop): Loop | undefined {
  const { jobs, sessions } = context.registry;
  const { reviews } = lastRound(loop);
  const job = reviews
    .flatMap((review) => (review.judged ? [] : (jobs.find(review.job) ?? [])))
    .find(({ state }) => state === 'done');
  if (!job) return undefined;
  const session = job.target as string;
  const judged = { session, agent: sessions.find(session)?.agent || null, verdict: job.verdict ?? 'fail' };
  const noted = reviews.map((review) => (review.job === job.id ? { ...review, judged } : review));
  return save(context, loop, { rounds: withRound(loop, { reviews: noted }) }, `${session}: ${judged.verdict}`);
}

const review: Step = async (context, loop) => {
  const { reviews, tree, from = '' } = lastRound(loop);
  if (reviews.length === 0) return askReviewers(context, loop);
  if (!reviews.every(({ judged }) => judged)) return noteVerdict(context, loop) ?? void tendJobs(context, loop);
  if ((await readFolder(context, loop, await placeOf(context, loop), from)).tree !== tree)
    return sendBack(context, loop, 'void');
  if (reviews.some(({ judged }) => judged?.verdict !== 'pass')) return sendBack(context, loop, 'review-failed');
  if (loop.setup.merge) return save(context, loop, { step: 'merge', passedAt: context.clock.now() });
  return whileRunning(context, loop, () =>
    endLoop(
      context,
      save(context, loop, { rounds: withRound(loop, { outcome: 'passed' }) }),
      'passed',
      `the tree ${tree?.slice(0, 12)} has passed`,
    ),
  );
};

const steps: Record<Loop['step'], Step> = { prepare, plan, begin, build, check: checkStep, review, merge: land };

async function takeSteps(context: WorkContext, id: string): Promise<void> {
  const { loops } = context.registry;
  for (let loop = loops.find(id); loop?.state === 'running' && !context.signal?.aborted; ) {
    try {
      loop = await steps[loop.step](context, loop);
    } catch (error) {
      const { code, message, hint } = MamError.from(error);
      // Whoever drives it next takes these up again: a monitor that is leaving, or a session that has just stopped.
      if (context.signal?.aborted || ['cancelled', 'aborted', 'not-running', 'reset-in-progress'].includes(code))
        return;
      const failed = loops.get(id);
      if (error instanceof GitError && error.isPassing && failed.retries < maxRetries) {
        loops.update(id, { retries: failed.retries + 1 });
        return wait(context, failed, 'git', `${message.split('\n')[0]}; it is tried again`, 1000 * 2 ** failed.retries);
      }
      loop = callPerson(
        context,
        failed,
        error instanceof GitError ? 'git' : 'error',
        `${message} ${hint}`.replace(/\.$/, ''),
      );
    }
  }
}

/** Takes a loop as far as it can go without waiting for an agent. Gives the sessions for which it has queued something. */
export async function driveLoop(context: WorkContext, id: string): Promise<string[]> {
  const { jobs, events } = context.registry;
  if ((context.registry.loops.find(id)?.wakeAt ?? 0) > context.clock.now()) return [];
  const lock = tryLock(context.paths.lock(`loop-${id}`));
  if (!lock) return [];
  const before = events.cursorBeforeLast(0);
  await withLock(lock, () => takeSteps(context, id));
  if (events.page(before, { names: ['loop-step'] }).length === 0) return [];
  return jobs.ofLoop(id).flatMap(({ isOpen, target }) => (isOpen && target) || []);
}
