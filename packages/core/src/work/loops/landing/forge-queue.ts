import type { PullRequest } from '../../../store/forge-row.js';
import type { Loop } from '../../../store/loop-row.js';
import { fetchBase } from '../../forge/connect.js';
import { pollMsAfter } from '../../forge/pace.js';
import { callPerson, save, wait } from '../engine/record.js';
import { combine } from '../folders/base.js';
import type { PullStep } from './push.js';
import { withPull } from './push.js';
import { newComments, remarksOnChecks, sendBackWith } from './remarks.js';
import { patienceMs, withoutIgnored } from './standing.js';

// A pull request in the forge's merge queue. Its merge stays noted as under way, so no instruction is accepted until it is out.

async function mustLeave({ forge, loop }: PullStep, number: number): Promise<boolean> {
  if (loop.pullRequest?.queue === 'leaving') return true;
  const { comments } = await forge.reviews(number);
  return (await newComments(forge, [...comments, ...(await forge.comments(number))], loop)).length > 0;
}

/** Settles a merge that was begun, of a pull request that is still open. */
export async function followQueue(step: PullStep, number: number): Promise<Loop | undefined> {
  const { context, forge } = step;
  const { registry, clock } = context;
  const { isQueued, removal } = await forge.queueEntry(number);
  const isWantedBack = isQueued && (await mustLeave(step, number));
  // An instruction may have called it back meanwhile.
  const current = () => registry.loops.get(step.loop.id);
  if (isQueued) {
    const isLeaving = registry.transaction(() => {
      const loop = current();
      const queue = isWantedBack ? 'leaving' : (loop.pullRequest?.queue ?? 'in');
      registry.loops.update(loop.id, withPull(loop, { queue }));
      if (queue === 'leaving') return true;
      const queuedMs = clock.now() - (loop.pullRequest?.green?.since ?? 0);
      const reason = `${loop.pullRequest?.url} is in the merge queue`;
      return wait(context, loop, 'pull-request', reason, pollMsAfter(queuedMs), queuedMs > patienceMs.anything);
    });
    return isLeaving ? forge.dequeue(number).then(current) : undefined;
  }

  // The queue also lets go of one that it has merged.
  if ((await forge.pull(number)).state !== 'open') return current();
  const { queue, handled, url } = current().pullRequest as PullRequest;
  const isNews = removal && !handled.includes(removal.id);
  const { all } = isNews && removal.commit ? await forge.checks(removal.commit) : { all: [] };
  const failed = withoutIgnored(all, step.loop.policy.ignoreChecks).filter(({ state }) => state === 'failed');
  const remarks = await remarksOnChecks(failed.filter(({ id }) => !handled.includes(id)));
  const left = { queue: undefined, green: undefined, handled: isNews ? [...handled, removal.id] : handled };
  const settle = () => save(context, current(), { publishing: null, ...withPull(current(), left) });
  if (!isNews || queue === 'leaving') return settle();
  if (remarks.length > 0) return registry.transaction(() => sendBackWith(context, settle(), remarks));
  const reason = `${url} was taken out of the merge queue: ${removal.why || 'no reason was given'}`;
  return (await conflictsWithBase(step))
    ? settle()
    : registry.transaction(() => callPerson(context, settle(), 'pull-request', reason));
}

const conflictsWithBase = async ({ context, loop }: PullStep) =>
  (await combine(context, loop, await fetchBase(context, loop))).conflicts.length > 0;
