import { constants, existsSync, promises, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pMap from 'p-map';
import { MamError, unlessMissing } from '../platform/errors.js';
import { inspect } from '../platform/folders.js';
import { ancestorsOf, isInside } from '../platform/paths.js';
import type { Git, RawPath } from './git.js';
import { asInput, readable } from './git.js';

export const includeFile = '.worktreeinclude';

/** The ignored files of the main checkout that `.worktreeinclude` matches. */
export async function includedFiles(main: Git): Promise<RawPath[]> {
  const patterns = unlessMissing(() => readFileSync(join(main.path, includeFile)));
  if (!patterns) return [];
  if (patterns.includes(0))
    throw new MamError('usage', `${join(main.path, includeFile)} is not UTF-8 text.`, 'Save it as UTF-8.');
  const matched = await main.records(['ls-files', '-z', '--others', '--ignored', `--exclude-from=${includeFile}`]);
  // Without the `./`, a name that starts with a colon would be taken for a pattern.
  const input = asInput(matched.map((path) => `./${path}`));
  const ignored = await main.records(['check-ignore', '-z', '--stdin'], { input, statuses: [0, 1] });
  return ignored.map((path) => path.slice(2) as RawPath).filter((path) => !/(^|\/)\.mam\//.test(path));
}

/** Copies them into another checkout. A link is copied as it is, so a relative one points into that checkout. */
export async function copyIncluded(main: Git, target: string): Promise<void> {
  const top = realpathSync.native(target);
  // The checkout may have a link where the main one has a folder, and nothing is written through that.
  const staysInside = (path: string) =>
    isInside(realpathSync.native(ancestorsOf(dirname(path)).find((folder) => existsSync(folder)) ?? '/'), top);
  const copy = async (raw: RawPath) => {
    const [from, to] = [join(main.path, readable(raw)), join(top, readable(raw))];
    if (inspect(to) || !inspect(from) || !staysInside(to)) return;
    await promises.cp(from, to, {
      recursive: true,
      verbatimSymlinks: true,
      preserveTimestamps: true,
      mode: constants.COPYFILE_FICLONE,
    });
  };
  await pMap(await includedFiles(main), copy, { concurrency: 16 });
}
