/** @module-tag slow */
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { moveBranch } from '../../src/git/move-branch.js';
import { gitIn } from '../../src/sessions/worktrees/find.js';
import { openRepository } from '../fake/repository.js';

// Where a file and a folder change places, git itself drops uncommitted work without a word.

const landings = {
  'a folder becomes a file': 'rm -r docs; echo x > docs',
  'a folder becomes a link': 'rm -r docs; ln -s file docs',
  'a folder is deleted': 'rm -r docs',
  'a file becomes a folder': 'rm file; mkdir file; echo x > file/inner',
  'a file is deleted': 'rm file',
  'a file is new': 'echo x > new',
  'a folder is new': 'mkdir new; echo x > new/inner',
};

const edits = [
  'echo MINE > docs/deep/old',
  'echo MINE > docs/mine',
  'echo MINE > file',
  'echo MINE > new',
  'mkdir new; echo MINE > new/mine',
  'rm file; mkdir file; echo MINE > file/mine',
  'rm -r docs; echo MINE > docs',
];

const onDisk = 'grep -rl --exclude-dir=.git MINE .';
const inIndex = 'git grep --cached -l MINE';
const states = [
  '',
  'git add -A',
  `git add -A; rm $(${onDisk})`,
  `${onDisk} | cut -c2- > .git/info/exclude`,
  `git update-index --skip-worktree $(${onDisk})`,
  `git update-index --assume-unchanged $(${onDisk})`,
];

async function openLanding(landing) {
  const { team, main } = await openRepository();
  const env = { ...team.context.env, PATH: process.env.PATH };
  const sh = (script) =>
    `${execFileSync('/bin/sh', ['-c', `${script}; true`], { cwd: main.path, env, stdio: 'pipe' })}`;
  main.commit({ 'docs/deep/old': 'old', 'docs/other': 'old', file: 'old' });
  const from = main.git('rev-parse', 'main');
  sh(`${landing}; git add -A; git commit -m Landing`);
  const to = main.git('rev-parse', 'main');
  return {
    sh,
    reset: () => sh(`rm -rf .git/index .git/info/exclude *; git reset --hard ${from}`),
    move: () => moveBranch(gitIn(team.context), { branch: 'main', from, to }, 'Test'),
  };
}

test.for(Object.keys(landings))('no uncommitted work is lost when %s', async (name) => {
  const { sh, reset, move } = await openLanding(landings[name]);
  for (const work of edits.flatMap((edit) => states.map((state) => `${edit}; ${state || 'true'}`))) {
    reset();
    sh(work);
    const before = [sh(onDisk), sh(inIndex)];
    await move();
    expect.soft([sh(onDisk), sh(inIndex)], work).toEqual(before);
  }
});

test('staged work beside a folder that becomes a file is not in the way', async () => {
  const { sh, reset, move } = await openLanding(landings['a folder becomes a file']);
  reset();
  sh('echo MINE > docs.txt; git add -A');
  expect(await move()).toMatchObject({ is: 'moved' });
});
