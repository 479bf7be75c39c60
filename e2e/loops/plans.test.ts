/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, codex, gitIn, human, open } from '../support/scratch.js';
import { directNight, planned } from '../support/scripted-night.mjs';

/** `sizes` are the numbers of tasks in its phases. The acceptance finds that a file is missing, unless a fix has made it. */
async function reachGoal(sizes, { reboots }) {
  const scratch = await open([claude, codex]);
  const phases = sizes.map((size, phase) => Array.from({ length: size }, (_, index) => `task-${phase}-${index}`));
  const sections = phases.map(
    (titles, phase) => `## Phase ${phase + 1}\n${titles.map((it) => `- [ ] ${it}\n`).join('')}`,
  );
  const plan = `# Files\n\nMake the files.\n\n## Done when\n- [ ] There is an index\n${sections.join('')}`;
  const git = (...args) => gitIn(scratch, scratch.repo, ...args);
  const landed = async () => (await git('log', '--reverse', '--format=%s', 'main')).split('\n').slice(1);
  directNight(scratch, {
    build: ({ title }) => `touch ${title.startsWith('Fix') ? 'index' : title}`,
    async end({ title, isPlan }) {
      if (isPlan) return planned(plan);
      if (!title.startsWith('Acceptance')) return undefined;
      return (await git('ls-tree', 'main', 'index')) ? 'END-pass' : 'END-fail SAY{{UNMET 1: ls finds none}}';
    },
  });
  const loop = { builder: 'claude', reviewers: ['codex'], check: 'test -f README.md', merge: true };
  scratch.write('repo/mam.yaml', { loop });

  const { path, tasks } = await scratch.mam('plan', 'Make the files');
  expect(readFileSync(path, 'utf8')).toBe(plan);
  expect(tasks.map(({ title }) => title)).toEqual(phases.flat());
  await scratch.mam('run', 'PLAN.md');
  if (reboots) {
    await until('half to land', async () => (await landed()).length >= tasks.length / 2, 900_000);
    await scratch.powerCut();
  }
  const { status, stdout } = await human(scratch, ['run', '--wait']);
  expect(stdout).toMatch(/At list prices.*## PLAN.md is met.*after 1 round of fixes/s);
  expect(status).toBe(0);

  const order = (await landed()).map((subject) => subject.replace(/-\d+$/, ''));
  expect(order, 'each phase lands before the next').toEqual([
    ...phases.flat().map((it) => it.replace(/-\d+$/, '')),
    'Fix: There is an index',
  ]);
  expect(readFileSync(join(scratch.repo, 'PLAN.md'), 'utf8')).toBe(plan.replaceAll('[ ] task', '[x] task'));
  return scratch;
}

test('a goal becomes a plan, a gap is fixed, and the tokens are those that the model has counted', async () => {
  const scratch = await reachGoal([1, 1], { reboots: false });
  const { usage } = await scratch.mam('report', '--since', '1h');
  const answers = scratch.model.requests.length;
  expect(usage).toMatchObject({ inputTokens: 10 * answers, cachedTokens: 2 * answers, outputTokens: 5 * answers });
});

test('a goal of thirty tasks in four phases is met through a reboot', { tags: 'soak' }, () =>
  reachGoal([6, 10, 10, 4], { reboots: true }),
);
