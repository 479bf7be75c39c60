import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../platform/files.js';
import { writeInto } from '../platform/folders.js';
import type { Git } from './git.js';
import { copyIndex } from './snapshot.js';

export interface OwnGitFolder {
  /** The repository's own git folder. */
  common: string;
  commit: string;
  /** The branch that is on `commit`, if one is to be checked out. */
  branch?: string;
  index: string;
  /** More settings, by section. */
  settings: Record<string, Record<string, string>>;
  /** More patterns to ignore. */
  ignored?: string;
}

/** Makes a new git folder that has the repository's history and settings. Nothing that is done in it reaches the repository. */
export async function writeOwnGitFolder(git: Git, own: string, given: OwnGitFolder): Promise<void> {
  const { common, commit, branch } = given;
  const format = '--format=%(objectname) %(refname)';
  const refs = await git.run('for-each-ref', format, 'refs/heads', 'refs/tags', 'refs/remotes');
  const sections = {
    include: { path: join(common, 'config') },
    core: { repositoryformatversion: '1', bare: 'false', sparseCheckout: 'false', fsmonitor: 'false' },
    extensions: { objectFormat: commit.length === 64 ? 'sha256' : 'sha1' },
    ...given.settings,
  };
  const config = Object.entries(sections).flatMap(([section, values]) => [
    `[${section}]\n`,
    ...Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`),
  ]);
  const files = {
    config: config.join(''),
    HEAD: `${branch ? `ref: refs/heads/${branch}` : commit}\n`,
    'packed-refs': refs && `${refs}\n`,
    'objects/info/alternates': `${join(common, 'objects')}\n`,
    'info/exclude': [readText(join(common, 'info', 'exclude')), given.ignored].filter(Boolean).join('\n'),
    shallow: readText(join(common, 'shallow')),
  };
  mkdirSync(join(own, 'refs'), { recursive: true });
  for (const [name, text] of Object.entries(files)) if (text) writeInto(own, name, text);
  copyIndex(given.index, join(own, 'index'));
}
