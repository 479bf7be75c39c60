import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installGitea, startGitea } from '../forges/gitea.mjs';
import { hasProgram } from '../support/optional.mjs';
import { claude, codex, gitIn, heard, human, open, parrot } from '../support/scratch.js';
import { directNight } from '../support/scripted-night.mjs';

describe.runIf(installGitea())('on a real Gitea', () => {
  let gitea: Awaited<ReturnType<typeof startGitea>>;
  beforeAll(async () => {
    gitea = await startGitea();
  });
  afterAll(() => gitea.stop());

  async function openClone(repo, agents, loop) {
    const scratch = await open(agents, { env: { GITEA_TOKEN: gitea.tokens.owner } });
    const url = `${gitea.url}/${repo.repository}.git`;
    await scratch.run('git', ['remote', 'add', 'origin', url]);
    // The first clone makes the base, and for a later one this fails.
    await scratch.run('git', ['push', url.replace('//', `//owner:${gitea.tokens.owner}@`), 'main']);
    await until('Gitea to take note of the push', () => repo.pulls().catch(() => undefined));
    scratch.write('repo/mam.yaml', { loop: { pr: true, merge: true, ...loop } });
    return scratch;
  }

  async function labelled(repo, title) {
    const number = await repo.openIssue('colleague', title);
    await repo.label(number);
    return number;
  }

  test('claude and codex take an issue through red CI, a comment and a reboot, and never see the token', {
    tags: 'soak',
  }, async () => {
    const repo = await gitea.createRepository();
    const scratch = await openClone(repo, [claude, codex], { builder: 'claude', reviewers: ['codex'], check: 'env' });
    await repo.protect({});
    await repo.block(await labelled(repo, 'Second'), await labelled(repo, 'First'));
    const environments = [];
    directNight(scratch, {
      build: ({ title, round }) => `env; ls; echo ${round} > ${title}`,
      async end() {
        for (const { pid, status } of await scratch.mam('list'))
          if (status === 'running') environments.push((await scratch.run('ps', ['eww', `${pid}`])).stdout);
      },
    });
    const [, { id }] = await scratch.mam('run', '--label', 'night');
    const pullInRound = (round) =>
      until(`round ${round} to be pushed`, async () => {
        const loop = await scratch.mam('loop', 'show', id);
        return loop.round === round && /first check/.test(loop.reason) && (await repo.pulls())[0];
      });
    await repo.report((await pullInRound(1)).head, 'failed', 'WORD-red');
    const { number } = await pullInRound(2);
    expect((await human(scratch, ['report'])).stdout).toContain(`/pulls/${number} waits for its first check`);
    await scratch.powerCut();
    await repo.commentOnLine('stranger', number, 'First', 1, 'WORD-stranger');
    await repo.commentOnLine('colleague', number, 'First', 1, 'WORD-colleague');
    const { head } = await pullInRound(3);
    await repo.report(head, 'passed');
    await until('the next task to build on it', () =>
      scratch.model.requests.some(({ body }) => /Build: Second.*First\\nREADME/.test(body)),
    );

    expect([
      (await repo.pulls())[0],
      (await repo.issue(2)).state,
      await gitIn(scratch, scratch.repo, 'show', 'origin/main:First'),
    ]).toMatchObject([{ state: 'merged', head }, 'closed', '3']);
    expect(['WORD-red', 'WORD-colleague', 'WORD-stranger'].map((word) => heard(scratch, word))).toEqual([
      true,
      true,
      false,
    ]);
    const token = gitea.tokens.owner;
    expect(environments.join()).toContain('MAM_SESSION=');
    expect([
      scratch.filesHolding(token, join(scratch.repo, '.mam')),
      JSON.stringify([scratch.model.requests, environments]).includes(token),
    ]).toEqual([[], false]);
  });

  test.runIf(hasProgram('git-lfs'))('a file that Git LFS stores reaches the forge with its pull request', async () => {
    const repo = await gitea.createRepository();
    const scratch = await openClone(repo, [parrot], { builder: 'parrot', reviewers: [], sandbox: false });
    await scratch.run('git', ['lfs', 'install']);
    directNight(scratch, { build: () => "git lfs track '*.bin'; echo CONTENT > large.bin" });
    await scratch.mam('up');
    const { id, branch } = await scratch.mam('loop', 'start', 'Task');
    await until('the pull request', async () => (await scratch.mam('loop', 'show', id)).pullRequest);
    await scratch.run('git', ['clone', '--branch', branch, `${gitea.url}/${repo.repository}.git`, '../fresh']);
    expect((await scratch.run('cat', ['../fresh/large.bin'])).stdout).toBe('CONTENT');
    expect(await gitIn(scratch, join(scratch.dir, 'fresh'), 'show', 'HEAD:large.bin')).toContain('oid sha256:');
  });

  test('two clones work through ten issues of one label, and build each once', { tags: 'soak' }, async () => {
    const repo = await gitea.createRepository();
    const [clones, built] = [[], []];
    for (const name of ['one', 'two']) {
      clones.push(await openClone(repo, [parrot], { builder: 'parrot', reviewers: [], sandbox: false, parallel: 2 }));
      directNight(clones.at(-1), { build: ({ title }) => built.push([title, name]) && `touch ${title}` });
    }
    const titles = Array.from({ length: 10 }, (_, index) => `Task${index}`);
    for (const title of titles) await labelled(repo, title);
    const runs = Promise.all(
      clones.map((scratch) => scratch.mam('run', '--label', 'night', '--no-preflight', '--wait', '--timeout', '400')),
    );
    const reported = new Set();
    const ci = until(
      'all to be merged',
      async () => {
        const pulls = await repo.pulls();
        for (const { head } of pulls) if (!reported.has(head)) await repo.report(reported.add(head) && head, 'passed');
        return pulls.filter(({ state }) => state === 'merged').length === 10;
      },
      400_000,
    );
    const outcomes = (await Promise.all([runs, ci]))[0].flat().map(({ outcome }) => outcome);
    expect([
      built.map(([title]) => title).sort(),
      new Set(built.map(([, name]) => name)).size,
      (await repo.pulls()).length,
    ]).toEqual([titles, 2, 10]);
    expect(outcomes.sort()).toEqual([...Array(10).fill('elsewhere'), ...Array(10).fill('merged')]);
  });
});
