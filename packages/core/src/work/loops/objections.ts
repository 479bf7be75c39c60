import type { ChangedText } from '../../git/blobs.js';
import { changedTexts } from '../../git/blobs.js';
import { isFile, isSubmodule } from '../../git/changes.js';
import type { Snapshot, Stray } from '../../git/snapshot.js';
import { describeStray } from '../../git/snapshot.js';
import { submodulesAhead, submodulesWithEdits } from '../../git/submodules.js';
import { maxBytes } from '../../platform/limits.js';
import { matcherOf } from '../../platform/patterns.js';
import type { Loop } from '../../store/loop-row.js';
import type { BuilderPlace } from './folder.js';

const conflictMarker = /^(<{7}|>{7})( .*)?\r?$/gm;
const isEnvironmentFile = matcherOf([
  '.env',
  '.env.*',
  '!.env/',
  ...['example', 'sample', 'template', 'dist'].map((it) => `!.env*.${it}`),
]);
const maxObjections = 20;

const remedies: Record<Stray['kind'], string> = {
  large: 'Delete it, or have git ignore it.',
  repository: 'Its files would not be merged. Delete its `.git`, or move it out of your folder.',
};

async function objectionsToText({ path, before, after }: ChangedText): Promise<string[]> {
  const found: string[] = [];
  const markersIn = (text: string) => text.match(conflictMarker)?.length ?? 0;
  if (markersIn(after) > markersIn(before)) found.push(`${path} has conflict markers. Resolve the conflict.`);
  const { findSecrets } = await import('../../platform/secrets.js');
  for (const { kind, line, text } of await findSecrets(path, after))
    if (!before.includes(text))
      found.push(`${path}:${line} seems to hold a secret (${kind}). Take it out of the file.`);
  return found;
}

/** Why a tree goes back to the builder without a check. No secret is quoted. */
export async function objectionsTo(
  { setup }: Loop,
  { git }: BuilderPlace,
  { changes, strays }: Snapshot,
): Promise<string[]> {
  const isAllowed = matcherOf(setup.allow);
  const watched = changes.filter(({ path }) => !isAllowed(path));
  const found = strays.map((stray) => `${describeStray(stray)}. ${remedies[stray.kind]}`);
  for (const { path, before, after } of watched)
    if (!before && isFile(after) && isEnvironmentFile(path))
      found.push(`${path} is a file for secrets. Delete it, or have git ignore it.`);
  for (const path of await submodulesWithEdits(git))
    found.push(`The submodule ${path} has uncommitted changes, which no review or merge would include.`);
  if (setup.merge && changes.some(({ after }) => isSubmodule(after)))
    for (const path of await submodulesAhead(git))
      found.push(`The submodule ${path} is at a commit that is on no remote, so nobody else could fetch it.`);
  for await (const text of changedTexts(git, watched, maxBytes.newFile)) {
    if (found.length >= maxObjections) break;
    found.push(...(await objectionsToText(text)));
  }
  return found.slice(0, maxObjections);
}
