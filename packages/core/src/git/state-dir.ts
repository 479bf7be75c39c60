import { appendFileSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unlessMissing } from '../platform/errors.js';
import { readText } from '../platform/files.js';
import type { Paths } from '../platform/paths.js';
import type { Environment } from '../platform/variables.js';
import { pointerFile } from './locate.js';
import { commonDirOf, repositoryAt } from './repository.js';

const exclusion = '.mam/';

/** Makes `.mam/` and keeps git, in the hands of an agent, from staging, stashing or cleaning it away. */
export async function protectStateDir({ workspace, state }: Paths, env: Environment): Promise<void> {
  mkdirSync(state, { recursive: true, mode: 0o700 });
  // File scanners that ignore `info/exclude` would drop the locks on databases in here.
  if (!existsSync(join(state, '.gitignore'))) writeFileSync(join(state, '.gitignore'), '*\n');

  const git = await repositoryAt(workspace, env);
  if (!git) return;
  const excludeFile = join(await commonDirOf(git), 'info', 'exclude');
  if (!readText(excludeFile)?.split(/\r?\n/).includes(exclusion)) {
    mkdirSync(dirname(excludeFile), { recursive: true });
    appendFileSync(excludeFile, `\n${exclusion}\n`);
  }
  if (unlessMissing(() => statSync(join(workspace, '.git')))?.isFile())
    writeFileSync(join(dirname(dirname(excludeFile)), pointerFile), workspace);
  // git leaves a nested repository alone. It comes second, because without the exclusion it breaks `git add`.
  const marker = join(state, '.git');
  if (existsSync(join(marker, 'HEAD'))) return;
  for (const folder of ['objects', 'refs']) mkdirSync(join(marker, folder), { recursive: true });
  writeFileSync(join(marker, 'HEAD'), 'ref: refs/heads/main\n');
}

/** The marker is written last, so with it in place there is nothing to do, and no need to ask git. */
export async function prepareStateDir(paths: Paths, env: Environment): Promise<void> {
  if (!existsSync(join(paths.state, '.git', 'HEAD'))) await protectStateDir(paths, env);
}

/** A folder may become a repository after `.mam/` was made, often by an agent's hand. */
export async function followGitInit({ paths, env }: { paths: Paths; env: Environment }): Promise<void> {
  if (existsSync(join(paths.workspace, '.git')) && existsSync(paths.registry)) await prepareStateDir(paths, env);
}
