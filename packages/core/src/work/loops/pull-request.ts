import { applyChange, contains, findId } from '../../git/commits.js';
import { fetchRef, swapRef } from '../../git/remote.js';
import { Excerpt } from '../../platform/excerpt.js';
import { shortHash } from '../../platform/hashes.js';
import { tryLock, withLock } from '../../platform/lock.js';
import { someOf, titleOf } from '../../platform/quoting.js';
import type { PullRequest, Remark } from '../../store/forge-row.js';
import type { Loop, Setback } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { connectionOf, fetchBase } from '../forge/connect.js';
import type { Check, Comment, Forge, Pull, Review } from '../forge/forge.js';
import { pollMsAfter } from '../forge/pace.js';
import { commentOnce, descriptionOf, isOwnComment, markOfComment, replyTo } from '../forge/texts.js';
import { hasTurnedRed, rebaseAndSendBack, waitForMending } from './base.js';
import { checkCombined, finishLanding } from './landing.js';
import { withReviewers } from './message.js';
import { endLoop } from './outcomes.js';
import type { PullStep } from './push.js';
import { leaveConflict, pushRound, savePull, takeIn, workplaceOf } from './push.js';
import { queueStateOf } from './queue.js';
import {
  lastRound,
  requireRunning,
  save,
  sendBack,
  unansweredRemarks,
  wait,
  whileRunning,
  withRound,
} from './record.js';

// The last step of a loop with `pr`. Each pass reads the forge anew, so it can start again from the top after a kill.

/** After so long without a change, a person is told what the pull request waits for. */
const patienceMs = { firstCheck: 10 * 60_000, anything: 3 * 3600_000 };
const maxRemarks = 50;

async function finishMerged({ context, loop, connection }: PullStep, pull: Pull): Promise<Loop | undefined> {
  const place = await workplaceOf(context, loop);
  const tip = await fetchBase(context, loop);
  const commit = pull.mergeCommit ?? pull.head;
  if (!(await findId(place.git, `${commit}^{commit}`)) || !(await contains(place.git, tip, commit)))
    return waitFor(
      context,
      loop,
      `${pull.url} is merged, but ${place.base} of origin does not have ${commit.slice(0, 12)}`,
    );
  // The forge keeps the commits of a pull request, so a branch that stays does no harm.
  await swapRef(connection.git, `refs/heads/${place.branch}`, pull.head, undefined).catch(() => undefined);
  const merged = save(context, loop, { rounds: withRound(loop, { landing: { commit, onto: tip } }) });
  return finishLanding(context, merged, place, commit);
}

/** Asks less and less often while the reason and `shown` stay the same. */
function waitFor(
  context: WorkContext,
  loop: Loop,
  reason: string,
  { patience = patienceMs.anything, shown = '' } = {},
): undefined {
  const { registry, clock } = context;
  const [pullRequest, hash] = [loop.pullRequest as PullRequest, shortHash(reason + shown)];
  const seen = pullRequest.seen?.hash === hash ? pullRequest.seen : { hash, since: clock.now() };
  if (seen !== pullRequest.seen) registry.loops.update(loop.id, { pullRequest: { ...pullRequest, seen } });
  const quietMs = clock.now() - seen.since;
  return wait(context, loop, 'pull-request', reason, pollMsAfter(quietMs), quietMs >= patience);
}

async function open({ context, loop, connection: { forge } }: PullStep): Promise<Loop> {
  const { branch, base } = await workplaceOf(context, loop);
  const title = titleOf({ text: (loop.pullRequest as PullRequest).message });
  const body = descriptionOf(loop, context.registry.stepAttempts.ofLoop(loop.id));
  const { number, url } = (await forge.findPull(branch, base)) ?? (await forge.openPull({ branch, base, title, body }));
  const opened = savePull(context, loop, { number, url }, `its pull request is ${url}`);
  return opened.issue ? context.registry.loops.update(loop.id, { forgeAt: context.clock.now() }) : opened;
}

async function reply({ context, loop, connection: { forge } }: PullStep, pull: Pull, remarks: Remark[]): Promise<Loop> {
  const text = replyTo(
    remarks,
    loop,
    context.registry.stepAttempts.ofLoop(loop.id),
    (loop.pullRequest as PullRequest).head,
  );
  await commentOnce(forge, pull.number, text, markOfComment(loop.id, loop.rounds.length));
  return savePull(context, loop, { answered: loop.rounds.length });
}

async function remarkOn({ id, name, url, log }: Check): Promise<Remark> {
  const excerpt = new Excerpt();
  excerpt.add(`${(await log()).replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '')}\n`);
  return { id, isCheck: true, from: name, url, text: excerpt.toString() };
}

/** The comments of those who may write, but for mam's own and those that the builder has had. */
async function newComments(forge: Forge, all: Comment[], { handled }: PullRequest): Promise<Comment[]> {
  const found: Comment[] = [];
  for (const comment of all)
    if (
      comment.text.trim() &&
      !handled.includes(comment.id) &&
      !isOwnComment(comment.text) &&
      (await forge.mayWrite(comment.from))
    )
      found.push(comment);
  return found.slice(0, maxRemarks);
}

/** One transaction ends the round and notes what it was ended for, so each remark is handled once. */
function sendBackWith(context: WorkContext, loop: Loop, outcome: Setback, remarks: Remark[]): Loop {
  const handled = [...(loop.pullRequest as PullRequest).handled, ...remarks.map(({ id }) => id)];
  return whileRunning(context, loop, () =>
    sendBack(context, savePull(context, loop, { handled }), outcome, { remarks }),
  );
}

async function objectorsAmong(forge: Forge, verdicts: Review[]): Promise<string[]> {
  const objectors: string[] = [];
  for (const [author, asksForChanges] of new Map(verdicts.map((it) => [it.author, it.asksForChanges])))
    if (asksForChanges && (await forge.mayWrite(author))) objectors.push(author);
  return objectors;
}

/** The tree that the merge will give must have passed the check too. Loops take turns, or each would undo the others' proof. */
async function mergeProven(step: PullStep, pull: Pull): Promise<Loop | undefined> {
  const { context, connection } = step;
  let { loop } = step;
  const place = await workplaceOf(context, loop);
  const { from = '', tree = '' } = lastRound(loop);
  for (;;) {
    const tip = await fetchBase(context, loop);
    if (hasTurnedRed(loop, tip)) return waitForMending(context, loop, place, tip);
    const combined = await applyChange(place.git, { from, to: tree }, tip);
    if (combined.conflicts.length > 0) return rebaseAndSendBack(context, loop, place, { ...combined, tip }, 'conflict');
    if (lastRound(loop).proof?.tree !== combined.tree) {
      const checked = await checkCombined(context, loop, place, combined.tree, tip);
      if (checked?.step !== 'merge') return checked;
      loop = checked;
      continue;
    }
    const [title = '', ...body] = withReviewers(context, loop, (loop.pullRequest as PullRequest).message).split('\n');
    requireRunning(context, loop);
    const result = await connection.forge.merge(pull.number, {
      head: pull.head,
      title: `${title} (#${pull.number})`,
      body: body.join('\n').trim(),
    });
    if (result.is === 'behind' && tip !== from)
      return rebaseAndSendBack(context, loop, place, { ...combined, tip }, 'void');
    if (result.is === 'refused')
      return waitFor(context, loop, `${pull.url} may not be merged yet: ${result.why}`, { patience: 0 });
    const after = await connection.forge.pull(pull.number);
    return after.state === 'merged'
      ? finishMerged({ ...step, loop }, after)
      : waitFor(context, loop, `${pull.url} waits for the forge to merge it`);
  }
}

async function watch(step: PullStep, pull: Pull): Promise<Loop | undefined> {
  const {
    context,
    loop,
    connection: { forge },
  } = step;
  const own = loop.pullRequest as PullRequest;
  const [checks, reviews] = [await forge.checks(pull.head), await forge.reviews(pull.number)];
  const comments = await newComments(forge, [...reviews.comments, ...(await forge.comments(pull.number))], own);
  const inState = (state: Check['state']) => checks.filter((check) => check.state === state);
  const failed = inState('failed').filter(({ id }) => !own.handled.includes(id));
  if (failed.length + comments.length > 0) {
    // The other jobs of a matrix mostly fail in the same way, and their logs would crowd out the task.
    const logs = await Promise.all(failed.slice(0, 3).map(remarkOn));
    const others = failed.slice(3).map(({ id, name, url }) => ({ id, isCheck: true, from: name, url, text: '' }));
    return sendBackWith(context, loop, failed.length > 0 ? 'ci-failed' : 'commented', [
      ...logs,
      ...others,
      ...comments,
    ]);
  }
  const conflicted = pull.mayConflict && (await leaveConflict(step));
  if (conflicted) return conflicted;

  const shown = JSON.stringify([checks.map(({ id, state }) => [id, state]), reviews.verdicts]);
  const waitsFor = (what: string, patience?: number) =>
    waitFor(context, loop, `${pull.url} waits for ${what}`, { patience, shown });
  const namesIn = (state: Check['state']) => someOf(inState(state).map(({ name }) => name));
  if (inState('failed').length > 0)
    return waitsFor(`you: ${namesIn('failed')} has failed, and the builder has found nothing to change`, 0);
  if (inState('pending').length > 0) return waitsFor(`the checks ${namesIn('pending')}`);
  if (inState('cancelled').length > 0)
    return waitsFor(`someone to run ${namesIn('cancelled')} again, which was cancelled`, patienceMs.firstCheck);
  if (checks.length === 0)
    return waitsFor('its first check. If it has no CI, merge it yourself', patienceMs.firstCheck);
  const objectors = await objectorsAmong(forge, reviews.verdicts);
  if (objectors.length > 0) return waitsFor(`${someOf(objectors)} to review it again`, 0);
  if (!loop.setup.merge) return waitsFor('someone to merge it', 0);
  // One quick check can pass before a slower one has reported at all, so all must be green at two looks.
  if (own.green !== shortHash(shown))
    return waitFor(context, savePull(context, loop, { green: shortHash(shown) }), `${pull.url} is green`, { shown });
  const lock = tryLock(context.paths.lock('merge-pull-request'));
  return lock ? withLock(lock, () => mergeProven(step, pull)) : waitsFor('its turn to be merged');
}

export async function carryPullRequest(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  const connection = await connectionOf(context, loop);
  const step = { context, loop, connection };
  const own = loop.pullRequest;
  const pull = own?.number ? await connection.forge.pull(own.number) : undefined;
  if (pull?.state === 'merged') return finishMerged(step, pull);
  if (pull?.state === 'closed')
    return whileRunning(context, loop, () => endLoop(context, loop, { state: 'cancelled' }, `${pull.url} was closed`));
  const { maxOpenPrs } = queueStateOf(context);
  if (!own && context.registry.loops.countPullRequests().open >= maxOpenPrs)
    return wait(
      context,
      loop,
      'pull-request',
      `it waits until fewer than ${maxOpenPrs} pull requests are open`,
      10_000,
      true,
    );
  if (!own || !lastRound(loop).isPushed) return pushRound(step);
  if (!pull) return open(step);
  const unanswered = unansweredRemarks(loop);
  if (unanswered.length > 0) return reply(step, pull, unanswered);
  if (pull.head === own.head) return watch(step, pull);
  const remote = await fetchRef(connection.git, `refs/heads/${loop.setup.worktree?.branch}`);
  return remote && remote !== own.head
    ? takeIn(step, remote)
    : waitFor(context, loop, `${pull.url} does not show ${own.head.slice(0, 12)} yet`);
}
