import type { ChangedText } from '../../../git/blobs.js';
import { changedTexts } from '../../../git/blobs.js';
import { isFile, isSubmodule } from '../../../git/changes.js';
import type { Snapshot, Stray } from '../../../git/snapshot.js';
import { describeStray } from '../../../git/snapshot.js';
import { submodulesAhead, submodulesWithEdits } from '../../../git/submodules.js';
import { maxBytes } from '../../../platform/limits.js';
import { matcherOf } from '../../../platform/patterns.js';
import { someOf } from '../../../platform/quoting.js';
import { forkPointOf } from '../../../sessions/worktrees/find.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { isEnvironmentFile } from '../../secrets.js';
import { endCommandsOfBuilder } from '../agents/named.js';
import { resultAt } from '../agents/seats.js';
import type { LoopRecord } from '../engine/evidence.js';
import { questions } from '../engine/evidence.js';
import { addEvidence, save, whileCurrent, withRound } from '../engine/record.js';
import type { BuilderPlace } from '../folders/folder.js';
import { keepTree, placeOf, readFolder } from '../folders/folder.js';
import { proposalIn } from './message.js';
import { fingerprintOf, protectedAmong } from './sensitive-files.js';
import { surveyOf } from './survey.js';

const conflictMarker = /^(<{7}|>{7})( .*)?\r?$/gm;

const maxObjections = 20;

const remedies: Record<Stray['kind'], string> = {
  large: 'Delete it, or have git ignore it.',
  repository: 'Its files would not be merged. Delete its `.git`, or move it out of your folder.',
};

async function objectionsToText({ path, before, after }: ChangedText): Promise<string[]> {
  const found: string[] = [];
  const markersIn = (text: string) => text.match(conflictMarker)?.length ?? 0;
  if (markersIn(after) > markersIn(before)) found.push(`${path} has conflict markers. Resolve the conflict.`);
  const { findSecrets } = await import('../../../platform/secrets.js');
  for (const { kind, line, text } of await findSecrets(path, after))
    if (!before.includes(text))
      found.push(`${path}:${line} seems to hold a secret (${kind}). Take it out of the file.`);
  return found;
}

/** Why a tree goes back to the builder without a check. No secret is quoted. */
async function objectionsTo({ policy }: Loop, { git }: BuilderPlace, { changes, strays }: Snapshot): Promise<string[]> {
  const isAllowed = matcherOf(policy.allow);
  const watched = changes.filter(({ path }) => !isAllowed(path));
  const found = strays.map((stray) => `${describeStray(stray)}. ${remedies[stray.kind]}`);
  for (const { path, before, after } of watched)
    if (!before && isFile(after) && isEnvironmentFile(path))
      found.push(`${path} is a file for secrets. Delete it, or have git ignore it.`);
  for (const path of await submodulesWithEdits(git))
    found.push(`The submodule ${path} has uncommitted changes, which no review or merge would include.`);
  if (policy.merge && changes.some(({ after }) => isSubmodule(after)))
    for (const path of await submodulesAhead(git))
      found.push(`The submodule ${path} is at a commit that is on no remote, so nobody else could fetch it.`);
  for await (const text of changedTexts(git, watched, maxBytes.newFile)) {
    if (found.length >= maxObjections) break;
    found.push(...(await objectionsToText(text)));
  }
  return found.slice(0, maxObjections);
}

/** Takes the builder's folder as the round's tree, and records whether that is fit to be checked. */
export async function scan(context: WorkContext, { loop: given, attempts }: LoopRecord): Promise<Loop> {
  // A server that the builder has left would hold the port that the check needs.
  await endCommandsOfBuilder(context, given);
  const place = await placeOf(context, given);
  const from = place.base === undefined ? (given.work.from as string) : await forkPointOf(place, given.work.from);
  const found = await readFolder(context, given, place, from);
  const { tree, changes } = found;
  const work = { ...given.work, from, tree };
  const [objections, survey, guarded] = await Promise.all([
    objectionsTo(given, place, found),
    surveyOf(place.git, given.policy, from, tree, changes),
    protectedAmong(context, given, from, changes),
    keepTree({ ...given, work }, place, tree),
  ]);
  const built = resultAt(attempts, { round: given.rounds.length, seat: 'build' });
  const [proposal, isEmpty] = [proposalIn(given, built?.report ?? ''), changes.length === 0];
  if (built?.outcome === 'answer' && !isEmpty)
    objections.push(
      `You ended with \`answer\`, but have changed ${someOf(changes.map(({ path }) => path))}. Take that back, or end with \`done\`.`,
    );
  const answer = built?.outcome === 'answer' && objections.length === 0 ? built.seq : undefined;
  return whileCurrent(context, given, () => {
    const loop = save(context, given, {
      work,
      rounds: withRound(given, {
        from,
        tree,
        proposal,
        answer,
        combined: undefined,
        pushed: tree === lastRound(given).tree ? lastRound(given).pushed : undefined,
      }),
      passedAt: null,
    });

    addEvidence(context, loop, questions.scan(loop), objections.length === 0 && !isEmpty, {
      ...{ objections, isEmpty, survey },
      guarded:
        guarded.length > 0 ? { paths: guarded.map(({ path }) => path), fingerprint: fingerprintOf(guarded) } : null,
    });
    return loop;
  });
}
