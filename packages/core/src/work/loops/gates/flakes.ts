import { gitIn } from '../../../sessions/worktrees/find.js';
import type { Loop } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { runInCleanCheckout } from './check.js';

// Finds the commit at which a run's check became flaky, by bisecting what has landed.

/** A check that fails every other time passes so often in a row once in 32. */
const runsForGreen = 5;

const maxMs = 15 * 60_000;

async function isSteady(context: WorkContext, loop: Loop, commit: string): Promise<boolean> {
  const candidate = {
    what: `${commit.slice(0, 12)}, to find where the flakes began`,
    commit,
    urgency: 'trace',
  } as const;
  for (let count = 0; count < runsForGreen; count++)
    if ((await runInCleanCheckout(context, loop, { git: gitIn(context) }, candidate))?.result.passed === false)
      return false;
  return true;
}

async function trace(context: WorkContext, loop: Loop, since: number) {
  const git = gitIn(context);
  const first = context.registry.loops
    .ofRun(since)
    .filter(({ work }) => work.origin)
    .sort((a, b) => a.position - b.position)[0];
  const last = loop.result ?? loop.work.from;
  if (!last || !first || loop.policy.base === null) return null;
  // The first of them is where the run began.
  const history = await git.run('rev-list', '--first-parent', '--reverse', last, `^${first.work.origin}`);
  const commits = [first.work.origin as string, ...history.split('\n').filter(Boolean)];
  const end = context.clock.elapsed() + maxMs;
  // Unless the loop has landed, the flake may be in its own change.
  let [good, flaky] = [-1, commits.length - (loop.result ? 1 : 0)];
  while (flaky - good > 1 && context.clock.elapsed() < end) {
    const middle = Math.floor((good + flaky) / 2);
    if (await isSteady(context, loop, commits[middle] as string)) good = middle;
    else flaky = middle;
  }
  const commit = commits[flaky];
  return commit
    ? {
        commit,
        subject: await git.run('show', '--no-patch', '--no-show-signature', '--format=%s', commit),
        isCertain: flaky - good === 1,
      }
    : null;
}

export async function traceFlakes(context: WorkContext): Promise<void> {
  const { runs, loops } = context.registry;
  const { since = 0, flakes } = runs.latest() ?? {};
  const loop = loops.find(flakes?.loop ?? '');
  const found = await (loop ? trace(context, loop, since) : Promise.resolve(null)).catch((error) => {
    if (context.signal?.aborted) throw error;
    return null;
  });
  context.registry.transaction(() => {
    const run = runs.latest();
    if (run?.since === since && flakes) runs.save({ ...run, flakes: { ...flakes, trace: found } });
  });
}
