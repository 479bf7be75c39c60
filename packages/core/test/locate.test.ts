import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { locateWorkspace } from '../src/git/locate.js';
import { prepareStateDir } from '../src/git/state-dir.js';
import { pathsOf } from '../src/platform/paths.js';
import { openTeam } from './fake/team.js';
import { tempFolder } from './support.js';

function withOrigin() {
  const dir = tempFolder();
  const author = { GIT_AUTHOR_NAME: 'a', GIT_AUTHOR_EMAIL: 'a@b', GIT_COMMITTER_NAME: 'a', GIT_COMMITTER_EMAIL: 'a@b' };
  const env = { HOME: dir, PATH: process.env.PATH, ...author };
  const sh = (script) => execFileSync('sh', ['-ec', script], { cwd: dir, env, stdio: 'pipe' });
  sh('git init -b main origin; cd origin; git commit --allow-empty -m Start');
  return { dir, env, sh, locate: (folder) => locateWorkspace(undefined, join(dir, folder), env) };
}

const bare = 'git clone --bare origin bare.git; git -C bare.git worktree add ../main main';

test.for([
  ['an ordinary clone', 'git clone origin main', 'main'],
  ['a bare clone', bare, 'main'],
  ['a git folder that lies apart', 'git clone --separate-git-dir store origin main', 'main'],
  ['a submodule', 'git init top; git -C top -c protocol.file.allow=always submodule add ../origin main', 'top/main'],
])('every worktree of %s has the same workspace, also one that is added later', async ([, script, main]) => {
  const { dir, env, sh, locate } = withOrigin();
  sh(`${script}; git -C ${main} worktree add ${dir}/topic`);
  const workspace = await locate(main);
  await prepareStateDir(pathsOf(workspace), env);
  sh(`git -C ${main} worktree add ${dir}/fix; mkdir fix/src`);
  expect([workspace, await locate('topic'), await locate('fix/src')]).toEqual(Array(3).fill(join(dir, main)));
});

test('a team that an earlier release put in some other worktree is found from each', async () => {
  const { dir, sh, locate } = withOrigin();
  sh(`${bare}; git -C main worktree add ../topic; git -C main worktree add ../fix`);
  mkdirSync(join(dir, 'topic', '.mam'));
  expect(await Promise.all(['main', 'fix', 'bare.git'].map(locate))).toEqual(Array(3).fill(join(dir, 'topic')));
});

test('another spelling of the workspace is not a copy of it', async () => {
  const team = await openTeam('a');
  // A link gives the folder a second name, as a file system that ignores case does.
  symlinkSync(join(team.dir, 'repo'), join(team.dir, 'Repo'));
  team.context.registry.store.run(
    `UPDATE sessions SET launch = json_set(launch, '$.workspace', ?)`,
    join(team.dir, 'Repo'),
  );
  expect(await team.mam.list()).toMatchObject([{ status: 'running' }]);
});

test("a new workspace is the repository's own, though a folder above has one", async () => {
  const { dir, env, sh, locate } = withOrigin();
  sh('touch mam.yaml; mkdir origin/src');
  expect(await locate('origin/src')).toBe(dir);
  expect(await locateWorkspace(undefined, join(dir, 'origin/src'), env, true)).toBe(join(dir, 'origin'));
});
