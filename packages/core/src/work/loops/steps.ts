import { commitAsMam, commitAsUser } from '../../git/commits.js';
import { GitError } from '../../git/git.js';
import { keepOnRef } from '../../git/refs.js';
import type { Loop, LoopCause, Round, Setback } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { keepClaim } from '../forge/claims.js';
import { checkStep } from './check-step.js';
import type { BuilderPlace } from './folder.js';
import { placeOf, readFolder, refsOfLoop } from './folder.js';
import { land } from './landing.js';
import { draftMessage, withReviewers } from './message.js';
import { endLoop } from './outcomes.js';
import { prepare } from './prepare.js';
import { carryPullRequest } from './pull-request.js';
import { occupantsOf, placesIn, requeue } from './queue.js';
import { callPerson, lastRound, lastSetback, save, sendBack, setbacks, whileRunning, withRound } from './record.js';
import { attemptsAt, verdictsIn } from './seats.js';
import { tendSeats } from './tend.js';
import { endCommandsOfBuilder } from './tidy.js';

/** Takes a loop one step on and gives it as it is then, or gives nothing if it must wait. */
type Step = (context: WorkContext, loop: Loop) => Loop | undefined | Promise<Loop | undefined>;

const plan: Step = async (context, loop) =>
  (await tendSeats(context, loop)) ? save(context, loop, { step: 'begin' }) : undefined;

const isReturnedByForge = ({ isPushed, outcome }: Round) => isPushed && outcome !== undefined && outcome !== 'void';

/** Why the loop cannot have another round, if it cannot. */
function reasonToStop(loop: Loop): [LoopCause, string] | undefined {
  const { rounds, maxRounds, known, setup } = loop;
  const last = lastSetback(loop);
  if (!last) return undefined;
  const returns = rounds.slice(known.staleRounds ?? 0).filter(isReturnedByForge).length;
  if (isReturnedByForge(last) && returns > (setup.prRounds ?? 0))
    return [
      'rounds',
      `its pull request has come back ${returns} times, the last because ${setbacks[last.outcome as Setback]}`,
    ];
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

const begin: Step = (context, given) => {
  const { rounds, lane, setup } = given;
  // What the forge sends back is a new piece of work, with rounds of its own.
  const maxRounds = Math.max(given.maxRounds, rounds.at(-1)?.isPushed ? rounds.length + setup.rounds : 0);
  const loop = { ...given, maxRounds };
  const stop = reasonToStop(loop);
  if (stop) return callPerson(context, loop, ...stop);
  // It has given up its place while it waited to land.
  if (occupantsOf(context, lane).length > placesIn(context, lane))
    return void whileRunning(context, loop, () => requeue(context, loop, 'it waits for a free place'));
  const verdicts = verdictsIn(loop, context.registry.stepAttempts.ofLoop(loop.id), rounds.length);
  const needsNoBuild = rounds.at(-1)?.outcome === 'void' && verdicts.every(({ outcome }) => outcome === 'pass');
  return save(context, loop, { step: needsNoBuild ? 'check' : 'build', rounds: [...rounds, {}], maxRounds });
};

const build: Step = async (context, loop) => {
  if (!(await tendSeats(context, loop))) return undefined;
  // A server that the builder has left would hold the port that the check needs.
  await endCommandsOfBuilder(context, loop);
  return save(context, loop, { step: 'check' });
};

/** Ends a loop that does not merge. Its commit is what a later loop builds on, and what a worker's branch gets. */
async function keep(context: WorkContext, loop: Loop, place: BuilderPlace): Promise<Loop> {
  const round = lastRound(loop);
  const { from = '', tree = '', proof } = round;
  const message = withReviewers(context, loop, proof?.message ?? draftMessage(loop));
  const commit = loop.namedBuilder ? commitAsMam : commitAsUser;
  const landing =
    place.base === undefined ? undefined : { commit: await commit(place.git, tree, [from], message), onto: from };
  if (landing)
    await keepOnRef(
      place.git,
      `${refsOfLoop(loop.id)}/${loop.rounds.length}`,
      tree,
      [landing.commit],
      'The tree that has passed',
    );
  const reason = `the tree ${tree.slice(0, 12)} has passed${loop.namedBuilder ? '' : `, and is kept on ${loop.setup.worktree?.branch}`}`;
  return whileRunning(context, loop, () =>
    endLoop(
      context,
      save(context, loop, { rounds: withRound(loop, { landing, outcome: 'passed' }) }),
      { state: 'passed', outcome: 'kept' },
      reason,
    ),
  );
}

const review: Step = async (context, loop) => {
  if (!(await tendSeats(context, loop))) return undefined;
  const { tree, from = '' } = lastRound(loop);
  const place = await placeOf(context, loop);
  if ((await readFolder(context, loop, place, from)).tree !== tree) return sendBack(context, loop, 'void');
  const verdicts = verdictsIn(loop, context.registry.stepAttempts.ofLoop(loop.id), loop.rounds.length);
  if (verdicts.some(({ outcome }) => outcome !== 'pass')) return sendBack(context, loop, 'review-failed');
  return loop.setup.merge || loop.setup.pr
    ? save(context, loop, { step: 'merge', passedAt: context.clock.now() })
    : keep(context, loop, place);
};

/** Gives one of mam's own steps its row, which stays open while the loop waits at that step. */
const recorded =
  (seat: 'check' | 'merge', step: Step): Step =>
  async (context, loop) => {
    const { stepAttempts, loops } = context.registry;
    const round = loop.rounds.length;
    const attempt =
      attemptsAt(stepAttempts.ofLoop(loop.id), { round, seat }).find(({ outcome }) => outcome === null) ??
      stepAttempts.add({ loop: loop.id, round, seat });
    const result = await Promise.resolve(step(context, loop)).catch((error) => {
      if (error instanceof GitError) stepAttempts.end(attempt, 'git', error.message);
      throw error;
    });
    const after = loops.get(loop.id);
    if (after.step === seat && after.state === 'running') return result;
    stepAttempts.update(attempt, { tree: after.rounds[round - 1]?.tree ?? null });
    stepAttempts.end(attempt, after.step === 'review' || after.outcome === 'merged' ? 'pass' : 'fail', after.reason);
    return result;
  };

const steps: Record<Loop['step'], Step> = {
  plan,
  begin,
  build,
  check: recorded('check', checkStep),
  review,
  merge: recorded('merge', async (context, loop) => {
    // A machine that has been asleep may have lost its issue to another.
    if (!(await keepClaim(context, loop, loop.issue?.claim?.state))) return undefined;
    return (loop.setup.pr ? carryPullRequest : land)(context, context.registry.loops.get(loop.id));
  }),
};

export const takeStep: Step = (context, loop) => (loop.isPrepared ? steps[loop.step] : prepare)(context, loop);
