import { dirname } from 'node:path';
import type { Change } from '../../git/changes.js';
import { changesBetween, isFile, treeWithout } from '../../git/changes.js';
import { applyChange, commitAsMam } from '../../git/commits.js';
import { readable } from '../../git/git.js';
import { someOf } from '../../platform/quoting.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { forkPointOf, tipOfBase } from '../../sessions/worktrees/find.js';
import type { CheckResult, Loop, Round } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { fetchBase } from '../forge/connect.js';
import { compareWithBase, hasTurnedRed, isRed, rebaseAndSendBack, waitForMending } from './base.js';
import { runCheck } from './check.js';
import type { BuilderPlace } from './folder.js';
import { ignoredWorkIn, keepTree, placeOf, readFolder, rewriteFolder } from './folder.js';
import { draftMessage, proposalIn } from './message.js';
import { objectionsTo } from './objections.js';
import { callPerson, lastRound, save, sendBack, withRound } from './record.js';

/** A check may format the code, and must then pass on the result. One that changes the tree each time would never end. */
const maxRewrites = 2;
const shownPerFolder = 3;

/** The earlier round that has already turned this very tree down, if one has. */
function judgedBefore({ rounds, known }: Loop): Round | undefined {
  const { tree, from, proposal } = rounds.at(-1) as Round;
  return rounds
    .slice(known.staleRounds ?? 0, -1)
    .find(
      (round) =>
        round.tree === tree &&
        round.from === from &&
        (round.outcome === 'review-failed' ||
          (round.outcome === 'check-failed' && (round.check?.stage !== 'commit-msg' || round.proposal === proposal))),
    );
}

/** A few of each folder, so that a cache does not crowd out the file that matters. */
async function sampleOfIgnored(context: WorkContext, place: Workplace): Promise<string[]> {
  const counts = new Map<string, number>();
  const isShown = (path: string) => {
    const folder = /^(.*?(node_modules|__pycache__|target|\.\w+))\//.exec(path)?.[1] ?? dirname(path);
    return (counts.set(folder, (counts.get(folder) ?? 0) + 1).get(folder) as number) <= shownPerFolder;
  };
  return (await ignoredWorkIn(context, place)).map(readable).filter(isShown).slice(0, 50);
}

async function afterFailure(
  context: WorkContext,
  given: Loop,
  place: BuilderPlace,
  from: string,
  check: CheckResult,
): Promise<Loop | undefined> {
  const recorded = save(context, given, { rounds: withRound(given, { check }) });
  const loop = place.base === undefined ? recorded : await compareWithBase(context, recorded, place, from, check);
  if (check.isMissing && (place.base === undefined || loop.known.bases?.[from]?.isMissing))
    return callPerson(
      context,
      loop,
      'check',
      `the ${check.stage === 'setup' ? 'set-up' : 'check'} ${check.ending}, because a command was not found${place.base ? `, on ${place.base} too` : ''}: ${check.output.split('\n').at(-1)?.slice(0, 200)}`,
    );
  // No builder could mend that.
  if (check.refusal && loop.known.bases?.[from]?.refusal)
    return callPerson(
      context,
      loop,
      'check',
      `the ${check.stage === 'setup' ? 'set-up' : 'check'} fails on ${place.base} too. ${check.refusal}`,
    );
  if (place.base === undefined) return sendBack(context, loop, 'check-failed');
  // Someone may have mended the base since the builder began.
  const mayBeMended = isRed(loop, from) && (await tipOfBase(place)) !== from;
  if (mayBeMended || hasTurnedRed(loop, from)) return leaveRedBase(context, loop, place);
  return sendBack(context, loop, 'check-failed', {
    isBaseRed: isRed(loop, from),
    ignored: await sampleOfIgnored(context, place),
  });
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
    { rounds: withRound(loop, { rewrites: rewrites + 1 }) },
    `the check has rewritten ${pathsOf(changes)}`,
  );
}

/** The work lies on a commit of the base that is red. Once the base has moved, it is checked on the new one. */
async function leaveRedBase(context: WorkContext, loop: Loop, place: Workplace): Promise<Loop | undefined> {
  const { from = '', tree = '' } = lastRound(loop);
  if (loop.setup.pr) await fetchBase(context, loop);
  const tip = await tipOfBase(place);
  if (tip === from) return waitForMending(context, loop, place, from);
  const combined = await applyChange(place.git, { from, to: tree }, tip);
  return rebaseAndSendBack(
    context,
    loop,
    place,
    { ...combined, tip },
    combined.conflicts.length > 0 ? 'conflict' : 'void',
  );
}

/** Takes the builder's folder as the round's tree, and either sends that back or passes it on to the reviewers. */
export async function checkStep(context: WorkContext, given: Loop): Promise<Loop | undefined> {
  const place = await placeOf(context, given);
  if (place.base !== undefined && hasTurnedRed(given, lastRound(given).from ?? ''))
    return leaveRedBase(context, given, place);
  const from = place.base === undefined ? (given.known.from as string) : await forkPointOf(place, given.known.from);
  const found = await readFolder(context, given, place, from);
  const { tree, changes } = found;
  const known = { ...given.known, from };
  await keepTree({ ...given, known }, place, tree);
  const proposal = proposalIn(context, given);
  const loop = save(context, given, { known, rounds: withRound(given, { from, tree, proposal, check: undefined }) });

  const objections = await objectionsTo(loop, place, found);
  if (objections.length > 0) return sendBack(context, loop, 'refused', { objections });
  if (changes.length === 0) return sendBack(context, loop, 'no-change');
  if (judgedBefore(loop)) return sendBack(context, loop, 'unchanged');

  const message = draftMessage(loop);
  if (loop.setup.check !== null) save(context, loop, {}, `the check runs on the tree ${tree.slice(0, 12)}`);
  const checked = await runCheck(context, loop, place, {
    what: `the tree ${tree.slice(0, 12)}`,
    commit: await commitAsMam(place.git, tree, place.base === undefined ? [] : [from], message),
    landing: { onto: from, message },
    watched: changes.flatMap(({ raw, after }) => (isFile(after) ? raw : [])),
  });
  const latest = context.registry.loops.get(loop.id);
  if (checked && !checked.result.passed) return afterFailure(context, latest, place, from, checked.result);
  if (checked && checked.treeAfter !== tree) return afterRewrite(context, latest, place, checked.treeAfter);
  const rounds = withRound(latest, { check: checked?.result, proof: { tree, message: checked?.message ?? message } });
  return save(
    context,
    latest,
    { step: 'review', rounds },
    checked && `the check passed${checked.result.flaky ? ', but only at its second run' : ''}`,
  );
}
