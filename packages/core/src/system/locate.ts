import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Environment } from '../adapter/contract.js';
import { MamError, unlessMissing } from '../base/errors.js';
import { askGit, listWorktrees } from './git.js';

export function realFolder(path: string, what: string): string {
  if (unlessMissing(() => statSync(path))?.isDirectory()) return realpathSync(path);
  throw new MamError('usage', `The ${what} ${path} is not a folder.`, 'Name a folder that exists.');
}

export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...ancestorsOf(parent)];
}

export async function locateWorkspace(named: string | undefined, cwd: string, env: Environment): Promise<string> {
  const chosen = named ?? (env.MAM_WORKSPACE || undefined);
  if (chosen !== undefined) return realFolder(resolve(cwd, chosen), 'workspace');

  const here = realpathSync(cwd);
  const marked = ancestorsOf(here).find((folder) =>
    ['.mam', 'mam.yaml'].some((name) => existsSync(join(folder, name))),
  );
  if (marked && existsSync(join(marked, '.mam'))) return marked;
  // A linked worktree has its own copy of a committed mam.yaml, but shares the registry of the main checkout.
  if (marked && !unlessMissing(() => statSync(join(marked, '.git')))?.isFile()) return marked;

  const [main, ...linked] = await listWorktrees(here, env);
  const top = await askGit(here, env, 'rev-parse', '--show-toplevel');
  const checkout = main && linked.some(({ path }) => path === top) ? main.path : (marked ?? top);
  return realpathSync(checkout ?? here);
}
