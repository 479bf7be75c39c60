import { applyChange, contains, findId, treeOf } from '../../../git/commits.js';
import { fetchRef } from '../../../git/remote.js';
import { shortHash } from '../../../platform/hashes.js';
import { tryLock, withLock } from '../../../platform/lock.js';
import { titleOf } from '../../../platform/quoting.js';
import type { PullRequest } from '../../../store/forge-row.js';
import type { Loop, Setback } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { connectionOf, fetchBase } from '../../forge/connect.js';
import type { Check, Pull } from '../../forge/forge.js';
import { pollMsAfter } from '../../forge/pace.js';
import type { LoopRecord } from '../engine/evidence.js';
import { answerTo, briefOf, questions } from '../engine/evidence.js';
import { endLoop } from '../engine/outcomes.js';
import { queueStateOf } from '../engine/queue-state.js';
import { addEvidence, callPerson, save, unansweredRemarks, wait, whileCurrent, withRound } from '../engine/record.js';
import type { OnBase } from '../folders/base.js';
import { combine, moveOnto } from '../folders/base.js';
import { placeOf, readFolder } from '../folders/folder.js';
import { commentOnce, descriptionOf, markOfComment, replyTo } from '../issues/texts.js';
import { followQueue } from './forge-queue.js';
import { deleteMergedBranch, mergePull, messageFor } from './publish.js';
import type { PullStep } from './push.js';
import { leaveConflict, pushRound, settlePush, takeIn, withPull } from './push.js';
import { newComments, objectorsAmong, remarksOnChecks, sendBackWith } from './remarks.js';
import { failuresToMend, holdForMissing, holdOf, patienceMs, withoutIgnored } from './standing.js';
import type { Target } from './target.js';
import { finishLanding } from './target.js';

// A pull request as the target of a landing. Each pass reads the forge anew.

/** One quick check can pass before a slower one has reported at all, so all must stay green for this long. */
const settlingMs = 30_000;

/** Polls less and less often while the reason and `shown` stay the same. */
function waitFor(
  { context, loop }: PullStep,
  reason: string,
  { patience = patienceMs.anything, shown = '' } = {},
): undefined {
  const { registry, clock } = context;
  const [{ seen: before }, hash] = [loop.pullRequest as PullRequest, shortHash(reason + shown)];
  const seen = before?.hash === hash ? before : { hash, since: clock.now() };
  if (seen !== before) registry.loops.update(loop.id, withPull(loop, { seen }));
  const quietMs = clock.now() - seen.since;
  return wait(context, loop, 'pull-request', reason, pollMsAfter(quietMs), quietMs >= patience);
}

/** Someone may have merged it before the latest work or note got there. That rest goes on, to a pull request of its own. */
async function afterMerge(step: PullStep, pull: Pull): Promise<Loop | undefined> {
  const { context, record, loop, git } = step;
  const { branch, head, isMerged } = loop.pullRequest as PullRequest;
  const tip = await fetchBase(context, loop);
  const commit = pull.mergeCommit ?? pull.head;
  if (!(await findId(git, `${commit}^{commit}`)) || !(await contains(git, tip, commit)))
    return waitFor(
      step,
      `${pull.url} is merged, but ${loop.policy.base} on the forge does not have ${commit.slice(0, 12)}`,
    );
  await deleteMergedBranch(git, branch, pull.head);

  const merged = loop.rounds.findLastIndex(({ pushed }) => pushed) + 1;
  const { tree } = await readFolder(context, loop, await placeOf(context, loop), loop.work.from as string);
  const rest = await applyChange(git, { from: head, to: tree }, tip);
  const hasRest = rest.tree !== (await treeOf(git, tip));
  const heard = record.attempts.findLast(({ seat, round }) => seat === 'build' && round <= merged)?.revision ?? 0;
  const rounds = withRound(loop, { from: loop.work.from, tree });
  if (!hasRest && heard >= briefOf(loop)) return finishLanding(context, { ...loop, rounds }, commit);

  const news = `${pull.url} was merged with round ${merged}. What came after that has not landed, and needs a pull request of its own`;
  const setback = (lastRound(loop).outcome ?? 'void') as Setback;
  const moved = await moveOnto(context, { ...loop, rounds }, { ...rest, tip }, setback, {
    rounds,
    pullRequest: null,
    publishing: null,
  });
  // It had stopped, and has come back only to see to the merge.
  return isMerged ? callPerson(context, moved, 'pull-request', news) : save(context, moved, {}, news);
}

async function open({ context, record, loop, forge }: PullStep): Promise<Loop> {
  const [{ branch }, base] = [loop.pullRequest as PullRequest, loop.policy.base as string];
  const title = titleOf({ text: await messageFor(context, record, lastRound(loop).tree as string) });
  const { number, url } =
    (await forge.findPull(branch, base)) ??
    (await forge.openPull({ branch, base, title, body: descriptionOf(record) }));
  const tellsIssue = loop.issue && { forgeAt: context.clock.now() };
  return save(context, loop, { ...withPull(loop, { number, url }), ...tellsIssue }, `its pull request is ${url}`);
}

async function reply({ context, record, loop, forge }: PullStep, pull: Pull): Promise<Loop> {
  await commentOnce(forge, pull.number, replyTo(record), markOfComment(loop.id, loop.rounds.length));
  const { answered, head, handled } = loop.pullRequest as PullRequest;
  // If the builder has only replied, it is for the commenter to agree. Whoever merges by hand reads the threads.
  const hasMended = loop.rounds[answered - 1]?.pushed !== head;
  const onLines = unansweredRemarks(loop).filter(({ place }) => place);
  if (loop.policy.merge && hasMended && onLines.length > 0) await forge.resolveThreads(pull.number, handled);
  return save(context, loop, withPull(loop, { answered: loop.rounds.length }));
}

async function watch(step: PullStep, pull: Pull): Promise<'ready' | Loop | undefined> {
  const { context, record, loop, forge } = step;
  const own = loop.pullRequest as PullRequest;
  const { ignoreChecks, base } = loop.policy;
  const [{ all, isPartial }, reviews] = [await forge.checks(pull.head), await forge.reviews(pull.number)];
  const ci = { checks: withoutIgnored(all, ignoreChecks), required: await forge.requiredChecks(base as string) };
  const remarks = [
    ...(await remarksOnChecks(failuresToMend(ci).filter(({ id }) => !own.handled.includes(id)))),
    ...(await newComments(forge, [...reviews.comments, ...(await forge.comments(pull.number))], loop)),
  ];
  if (remarks.length > 0) return sendBackWith(context, loop, remarks);
  const conflicted = pull.mayConflict && (await leaveConflict(step));
  if (conflicted) return conflicted;

  const failedAmong = (checks: Check[]) => checks.flatMap(({ state, name }) => (state === 'failed' ? name : []));
  const hasFailures = failedAmong(ci.checks).length > 0;
  const redOnBase = hasFailures ? failedAmong((await forge.checks(lastRound(loop).from as string)).all) : [];
  const objectors = await objectorsAmong(forge, reviews.verdicts, loop.policy);
  const { requested } = reviews;
  const shown = JSON.stringify([ci.checks.map(({ id, state }) => [id, state]), reviews.verdicts]);
  const byHand = { what: 'someone to merge it', patienceMs: patienceMs.none };
  const hold =
    holdOf({ ...ci, redOnBase, isPartial, isUnstable: pull.isUnstable, objectors, requested }) ??
    (!loop.policy.merge && ((!isPartial && holdForMissing(ci.required, all)) || byHand));
  if (hold) return waitFor(step, `${pull.url} waits for ${hold.what}`, { patience: hold.patienceMs, shown });

  const [now, hash] = [context.clock.now(), shortHash(pull.head + shown)];
  if (own.green?.hash !== hash) return save(context, loop, withPull(loop, { green: { hash, since: now } }));
  if (now - own.green.since < settlingMs) return waitFor(step, `${pull.url} is green`, { shown });
  if (!answerTo(record, questions.ci(loop))) addEvidence(context, loop, questions.ci(loop), true, null);
  return 'ready';
}

async function prepare(step: PullStep): Promise<'ready' | Loop | undefined> {
  const { context, loop, forge, git } = step;
  const { loops } = context.registry;
  const { pullRequest: own, publishing } = loop;
  if (publishing?.kind === 'push') return settlePush(step, publishing.commit);
  const pull = own?.number ? await forge.pull(own.number) : undefined;
  if (pull?.state === 'merged') return afterMerge(step, pull);
  if (publishing)
    return pull?.state === 'open' ? followQueue(step, pull.number) : loops.update(loop.id, { publishing: null });
  if (pull?.state === 'closed')
    return whileCurrent(context, loop, () => endLoop(context, loop, { state: 'cancelled' }, `${pull.url} was closed`));

  const { maxOpenPrs } = queueStateOf(context);
  if (!own && loops.countPullRequests().open >= maxOpenPrs)
    return wait(
      context,
      loop,
      'pull-request',
      `it waits until fewer than ${maxOpenPrs} pull requests are open`,
      10_000,
      true,
    );
  if (!own || !lastRound(loop).pushed) return pushRound(step);
  if (!pull) return open(step);
  if (unansweredRemarks(loop).length > 0) return reply(step, pull);
  if (pull.head === own.head) return watch(step, pull);
  const remote = await fetchRef(git, `refs/heads/${own.branch}`);
  return remote && remote !== own.head
    ? takeIn(step, remote)
    : waitFor(step, `${pull.url} does not show ${own.head.slice(0, 12)} yet`);
}

async function merge(step: PullStep, change: OnBase): Promise<Loop | undefined> {
  const { context, record, loop, forge } = step;
  const { url, number, head } = loop.pullRequest as PullRequest;
  // Another merge since the check would make it another tree.
  if ((await fetchBase(context, loop)) !== change.tip) return loop;
  const result = await mergePull(context, record, forge, change.tree);
  const after = await forge.pull(number as number);
  if (after.state === 'merged') return afterMerge(step, after);
  if (result.is === 'queued') return context.registry.loops.get(loop.id);
  context.registry.loops.update(loop.id, { publishing: null });
  if (result.is === 'behind' && change.tip !== lastRound(loop).from) return moveOnto(context, loop, change, 'void');
  if (result.is !== 'refused') return waitFor(step, `${url} waits for the forge to merge it`);
  const hold = holdForMissing(await forge.requiredChecks(loop.policy.base as string), (await forge.checks(head)).all);
  return hold
    ? waitFor(step, `${url} waits for ${hold.what}`, { patience: hold.patienceMs })
    : waitFor(step, `${url} may not be merged yet: ${result.why}`, { patience: patienceMs.none });
}

export async function pullRequestOf(context: WorkContext, record: LoopRecord): Promise<Target> {
  const step = { context, record, loop: record.loop, ...(await connectionOf(context, record.loop)) };
  return {
    prepare: () => prepare(step),
    // The forge decides the order, so nothing is checked ahead.
    stack: async () => ({ ...(await combine(context, record.loop, await fetchBase(context, record.loop))), ahead: [] }),
    hasShifted: async () => false,
    async merge(change) {
      const lock = tryLock(context.paths.lock('merge-pull-request'));
      return lock
        ? withLock(lock, () => merge(step, change))
        : waitFor(step, `${step.loop.pullRequest?.url} waits for its turn to be merged`);
    },
  };
}
