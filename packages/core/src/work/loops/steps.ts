import { changesBetween } from '../../git/git-tree.js';
import { MamError } from '../../platform/errors.js';
import { tryLock, withLock } from '../../platform/lock.js';
import { someOf } from '../../platform/quoting.js';
import { forkPointOf } from '../../sessions/worktrees/find.js';
import type { Loop } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { placeOf, runCheck, treeIn } from './check.js';
import { firstStopped, issue, tendJobs } from './jobs.js';
import { land } from './landing.js';
import { endLoop } from './outcomes.js';
import { buildPrompt, planPrompt, reviewPrompt } from './prompts.js';
import { callPerson, folderOfLoop, lastRound, save, sendBack, setbacks, whileRunning, withRound } from './record.js';

/** Takes a loop one step on and gives it as it is then, or gives nothing if it must wait. */
type Step = (context: WorkContext, loop: Loop) => Loop | undefined | Promise<Loop | undefined>;

/** A check may format the code, and must then pass on the result. One that changes the tree each time would never end. */
const maxCheckRuns = 3;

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

const begin: Step = (context, loop) => {
  const {
    rounds,
    maxRounds,
    setup: { builder },
  } = loop;
  const last = rounds.at(-1);
  if (last && rounds.length >= maxRounds)
    return callPerson(
      context,
      loop,
      `it has had its ${maxRounds === 1 ? 'one round' : `${maxRounds} rounds`}, and in the last ${setbacks[last.outcome as keyof typeof setbacks]}`,
    );
  const needsNoBuild = last?.outcome === 'void' && !last.reviews.some(({ judged }) => judged?.verdict === 'fail');
  if (needsNoBuild) return save(context, loop, { step: 'check', rounds: [...rounds, { buildJob: null, reviews: [] }] });
  if (firstStopped(context, [builder])) return undefined;
  return whileRunning(context, loop, () => {
    const buildJob = issue(context, loop, 'build', builder, buildPrompt(context, loop));
    return save(context, loop, { step: 'build', rounds: [...rounds, { buildJob, reviews: [] }] }, `${builder} builds`);
  });
};

const build: Step = (context, loop) => tendJobs(context, loop) && save(context, loop, { step: 'check' });

const check: Step = async (context, loop) => {
  const { checkout, workplace } = await placeOf(context, loop);
  const { check: command, startTree } = loop.setup;
  let [from, tree] = await Promise.all([workplace ? forkPointOf(workplace) : startTree, treeIn(checkout)]);
  if (command === null) return save(context, loop, { step: 'review', rounds: withRound(loop, { from, tree }) });
  save(context, loop, { rounds: withRound(loop, { from, tree }) }, `the check runs on the tree ${tree.slice(0, 12)}`);
  for (let run = 1; ; run++) {
    const result = await runCheck(context, loop, command, tree);
    if (!result.passed) return sendBack(context, loop, 'check-failed', { from, tree, check: result });
    const after = await treeIn(checkout);
    if (after === tree)
      return save(
        context,
        loop,
        { step: 'review', rounds: withRound(loop, { from, tree, check: result }) },
        'the check passed',
      );
    if (run === maxCheckRuns) {
      const { files } = await changesBetween(checkout.path, context.env, tree, after, { stat: true });
      return callPerson(
        context,
        loop,
        `${someOf(files.map(({ path }) => path))} changed during each of ${run} runs of the check; if the check writes that, add it to .gitignore`,
      );
    }
    tree = after;
  }
};

async function askReviewers(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  const { reviewers } = loop.setup;
  if (firstStopped(context, reviewers)) return undefined;
  const { from = '', tree = '' } = lastRound(loop);
  const text = reviewPrompt(
    context,
    loop,
    await changesBetween(folderOfLoop(context, loop), context.env, from, tree, { stat: true }),
  );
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
  const { reviews, tree } = lastRound(loop);
  if (reviews.length === 0) return askReviewers(context, loop);
  if (!reviews.every(({ judged }) => judged)) return noteVerdict(context, loop) ?? void tendJobs(context, loop);
  if ((await treeIn((await placeOf(context, loop)).checkout)) !== tree) return sendBack(context, loop, 'void');
  if (reviews.some(({ judged }) => judged?.verdict !== 'pass')) return sendBack(context, loop, 'review-failed');
  if (loop.setup.merge) return save(context, loop, { step: 'merge' });
  return whileRunning(context, loop, () =>
    endLoop(
      context,
      save(context, loop, { rounds: withRound(loop, { outcome: 'passed' }) }),
      'passed',
      `the tree ${tree?.slice(0, 12)} has passed`,
    ),
  );
};

const steps: Record<Loop['step'], Step> = { plan, begin, build, check, review, merge: land };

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
      loop = callPerson(context, loops.get(id), `${message} ${hint}`.replace(/\.$/, ''));
    }
  }
}

/** Takes a loop as far as it can go without waiting for an agent. Gives the sessions for which it has queued something. */
export async function driveLoop(context: WorkContext, id: string): Promise<string[]> {
  const { jobs, events } = context.registry;
  const lock = tryLock(context.paths.lock(`loop-${id}`));
  if (!lock) return [];
  const before = events.cursorBeforeLast(0);
  await withLock(lock, () => takeSteps(context, id));
  if (events.page(before, { names: ['loop-step'] }).length === 0) return [];
  return jobs.ofLoop(id).flatMap(({ isOpen, target }) => (isOpen && target) || []);
}
