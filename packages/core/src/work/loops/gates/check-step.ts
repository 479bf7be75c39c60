import { dirname } from 'node:path';
import type { Change } from '../../../git/changes.js';
import { changesBetween, isFile, treeWithout } from '../../../git/changes.js';
import { commitAsMam, treeOf } from '../../../git/commits.js';
import { readable } from '../../../git/git.js';
import { someOf } from '../../../platform/quoting.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import type { GateDetails, Question } from '../../../store/evidence.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { pollMsAfter } from '../../forge/pace.js';
import type { RedBase } from '../engine/blame.js';
import { hasFlaked, runsOf } from '../engine/blame.js';
import type { LoopRecord } from '../engine/evidence.js';
import { questions } from '../engine/evidence.js';
import { addEvidence, callPerson, save, sendBack, wait, withRound } from '../engine/record.js';
import { combine, latestOfBase, moveOnto } from '../folders/base.js';
import type { BuilderPlace } from '../folders/folder.js';
import { ignoredWorkIn, placeOf, rewriteFolder } from '../folders/folder.js';
import type { Candidate } from './check.js';
import { runCheck } from './check.js';
import { draftMessage } from './message.js';

/** A check may format the code, and must then pass on the result. One that changes the tree each time would never end. */
const maxRewrites = 2;
const shownPerFolder = 3;

const redBasePollMs = 2000;
const briefOutageMs = 120_000;

/** What the first of the loops that share a red base has found holds for the others for this long. */
const sharedMs = 4000;

/** What the builder has written that git ignores. A few of each folder, so that a cache does not crowd out the file that matters. */
export async function sampleOfIgnored(context: WorkContext, loop: Loop): Promise<string[] | undefined> {
  const place = await placeOf(context, loop);
  if (place.base === undefined) return undefined;
  const counts = new Map<string, number>();
  const isShown = (path: string) => {
    const folder = /^(.*?(node_modules|__pycache__|target|\.\w+))\//.exec(path)?.[1] ?? dirname(path);
    return (counts.set(folder, (counts.get(folder) ?? 0) + 1).get(folder) as number) <= shownPerFolder;
  };
  return (await ignoredWorkIn(context, place)).map(readable).filter(isShown).slice(0, 50);
}

/** Takes over what the check has made of the builder's files. The step then begins again with those. */
async function afterRewrite(context: WorkContext, loop: Loop, place: BuilderPlace, treeAfter: string): Promise<Loop> {
  const { tree = '', from = '', rewrites = 0 } = lastRound(loop);
  const changes = await changesBetween(place.git, tree, treeAfter);
  const pathsOf = (some: Change[]) => someOf(some.map(({ path }) => path));
  const deleted = changes.filter(({ after }) => !after);
  if (deleted.length > 0)
    return callPerson(
      context,
      loop,
      'check',
      `the check deletes ${pathsOf(deleted)}, which the builder's folder still has`,
    );
  if (rewrites >= maxRewrites)
    return callPerson(
      context,
      loop,
      'check',
      `${pathsOf(changes)} changed during each of ${rewrites + 1} runs of the check`,
    );
  if (place.base !== undefined) {
    // A new file that differs after each run is the check's own, from when the builder ran that.
    const added = new Set(
      (await changesBetween(place.git, from, tree)).flatMap(({ raw, before }) => (before ? [] : raw)),
    );
    const junk = rewrites > 0 ? changes.filter(({ raw }) => added.has(raw)) : [];
    await rewriteFolder(context, loop, place, await treeWithout(place.git, treeAfter, junk));
  }
  return save(
    context,
    loop,
    { rounds: withRound(loop, { rewrites: rewrites + 1, tree: undefined }) },
    `the check has rewritten ${pathsOf(changes)}`,
  );
}

/** The first flake of a run is noted there, to be traced to a commit. */
function recordCheck<Name extends 'check' | 'base'>(
  context: WorkContext,
  loop: Loop,
  question: Question<Name>,
  detail: GateDetails[Name],
): void {
  const { runs } = context.registry;
  context.registry.transaction(() => {
    addEvidence(context, loop, question, detail.result?.passed ?? true, detail);
    const run = runs.latest();
    if (detail.result?.flaky && run?.since === loop.run && !run.flakes)
      runs.save({ ...run, flakes: { loop: loop.id } });
  });
}

/** Checks a change as the commit that it would be on `onto`. Gives the function that records the result. */
export async function checkTree(
  context: WorkContext,
  given: LoopRecord,
  place: BuilderPlace,
  { onto, tree, what, ...candidate }: { onto: string; tree: string } & Pick<Candidate, 'what' | 'urgency' | 'watched'>,
) {
  const { loop } = given;

  const [draft, runs] = [draftMessage(loop), runsOf(given, tree, onto)];
  const commit = await commitAsMam(place.git, tree, place.base === undefined ? [] : [onto], draft);
  const checked = await runCheck(context, loop, place, {
    ...candidate,
    what: runs.length > 0 ? `${what}, once more` : what,
    commit,
    landing: { onto, message: draft },
  });
  const { message: final, treeAfter = tree } = checked ?? {};
  const result = checked
    ? { ...checked.result, ...(checked.result.passed && hasFlaked(runs) && { flaky: true }) }
    : null;
  const detail = { result, ...(final !== undefined && { message: { draft, final } }) };
  const record = (standsFor?: string) =>
    recordCheck(context, loop, questions.check(loop, tree), { ...detail, standsFor });
  return { result, treeAfter, record };
}

export async function filesOfChange({ git }: BuilderPlace, loop: Loop) {
  const { from = '', tree = '' } = lastRound(loop);
  return (await changesBetween(git, from, tree)).flatMap(({ raw, after }) => (isFile(after) ? raw : []));
}

export async function checkOwnTree(
  context: WorkContext,
  given: LoopRecord,
  urgency: Candidate['urgency'],
): Promise<Loop> {
  const { loop } = given;
  const place = await placeOf(context, loop);
  const { from = '', tree = '' } = lastRound(loop);
  const what = `the tree ${tree.slice(0, 12)}`;
  if (loop.policy.check !== null) save(context, loop, {}, `the check runs on ${what}`);
  const watched = await filesOfChange(place, loop);
  const { result, treeAfter, record } = await checkTree(context, given, place, {
    onto: from,
    tree,
    what,
    watched,
    urgency,
  });
  // A check in the builder's own folder notes what it has made there.
  const latest = { ...loop, work: context.registry.loops.get(loop.id).work };
  if (result?.passed && treeAfter !== tree) return afterRewrite(context, latest, place, treeAfter);
  record();
  return save(
    context,
    latest,
    {},
    result?.passed ? `the check passed${result.flaky ? ', but only when it was run again' : ''}` : undefined,
  );
}

export async function checkBase(context: WorkContext, { loop }: LoopRecord, commit: string): Promise<Loop> {
  const { evidence } = context.registry;
  const [what, tree] = [`${loop.policy.base} at ${commit.slice(0, 12)}`, await treeOf(gitIn(context), commit)];
  const earlier = evidence.checksOf(tree, loop.policy);
  const latest = earlier.at(-1);
  const isShared =
    latest?.gate === 'base' &&
    !latest.passed &&
    latest.loop !== loop.id &&
    loop.cause === 'base' &&
    context.clock.now() - latest.at < sharedMs;
  // It goes on waiting meanwhile.
  if (loop.cause !== 'base') save(context, loop, {}, `the check runs on ${what}, to compare`);
  const candidate = { what, commit, urgency: loop.step === 'merge' ? 'landing' : 'check' } as const;
  const result = isShared
    ? latest.detail.result
    : (await runCheck(context, loop, await placeOf(context, loop), candidate))?.result;
  // It has failed just now, and not for long enough to be an outage.
  const own = earlier.filter((it) => it.loop === loop.id && it.gate === 'base').slice(-2);
  const flaky = result?.passed && own.at(-1)?.passed === false && (own.length === 1 || own[0]?.passed);
  recordCheck(
    context,
    loop,
    { ...questions.base(loop, commit), tree },
    {
      result: result ? { ...result, ...(flaky && { flaky }), output: result.output.slice(-2000) } : null,
      wasGreen: earlier.some(({ passed }) => passed),
    },
  );
  return loop;
}

export function waitForMending(context: WorkContext, loop: Loop, commit: string, why: RedBase): undefined {
  const where = `the check now fails on ${loop.policy.base} itself, at ${commit.slice(0, 12)}`;
  const reason =
    why === 'transient'
      ? `${where}, so the fault is not this change's; it is retried`
      : `${where}, and the loop waits until that is mended`;
  const pollMs = loop.policy.pr
    ? pollMsAfter(context.clock.now() - (loop.waitingSince ?? context.clock.now()))
    : redBasePollMs;
  return wait(context, loop, 'base', reason, pollMs, why === 'turned-red');
}

/** The work lies on a commit of the base that is red. Once the base has moved, it is checked on the new one. */
export async function leaveRedBase(context: WorkContext, loop: Loop, why: RedBase): Promise<Loop | undefined> {
  const tip = await latestOfBase(context, loop);
  // A fault that lasts may be the commit's after all.
  const hasLasted = loop.cause === 'base' && context.clock.now() - (loop.waitingSince ?? 0) >= briefOutageMs;
  if (tip !== lastRound(loop).from && (why !== 'transient' || hasLasted))
    return moveOnto(context, loop, await combine(context, loop, tip), 'void');
  // If the base was red from the start, mending it may be the task.
  return why !== 'from-the-start'
    ? waitForMending(context, loop, tip, why)
    : sendBack(context, loop, 'check-failed', { isBaseRed: true, ignored: await sampleOfIgnored(context, loop) });
}
