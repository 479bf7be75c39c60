import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../platform/files.js';
import { removeTree } from '../platform/folders.js';
import { findId } from './commits.js';
import type { Git } from './git.js';
import { gitDirsIn } from './repository.js';

/** What a person is in the middle of, by the file that shows it. */
const operations = {
  'rebase-merge': 'a rebase',
  'rebase-apply/applying': '`git am`',
  'rebase-apply': 'a rebase',
  MERGE_HEAD: 'a merge',
  BISECT_LOG: 'a bisect',
  sequencer: 'a cherry-pick or revert',
};

/** These are refs, which a repository need not keep in files. */
const operationsByRef = { CHERRY_PICK_HEAD: 'a cherry-pick', REVERT_HEAD: 'a revert' };

/** What is unfinished in a checkout, such as `a rebase`. */
export async function operationIn(git: Git, gitDir: string): Promise<string | undefined> {
  const found = Object.entries(operations).find(([name]) => existsSync(join(gitDir, name)));
  if (found) return found[1];
  for (const [ref, operation] of Object.entries(operationsByRef)) if (await findId(git, ref)) return operation;
  return undefined;
}

/** Forgets what is unfinished in an agent's checkout, whose files and branch are about to be replaced. */
export function dropOperation(gitDir: string): void {
  for (const name of [
    ...Object.keys(operations),
    ...Object.keys(operationsByRef),
    'BISECT_START',
    'MERGE_MSG',
    'MERGE_MODE',
  ])
    removeTree(join(gitDir, name));
}

/** A rebase and a bisect leave their branch for a while, and name it in one of these. */
const branchNotes = ['rebase-merge/head-name', 'rebase-merge/update-refs', 'rebase-apply/head-name', 'BISECT_START'];

/** The git folder of a checkout that is to come back to this branch. */
export function whoWillReturnTo(branch: string, common: string): string | undefined {
  const isNamed = (line: string) => line === branch || line === `refs/heads/${branch}`;
  return gitDirsIn(common).find((gitDir) =>
    branchNotes.some((name) => readText(join(gitDir, name))?.split('\n').some(isNamed)),
  );
}
