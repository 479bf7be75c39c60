import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { codex, human, open, parrot, refusal, teach } from '../support/scratch.js';

const deletes = /purge|reset|prune/;

test('no guess or hint leads to the wrong command, or to deleting anything', async () => {
  const scratch = await open([parrot]);
  const guessFor = async (word) =>
    /Did you mean "(.*?)"/.exec((await refusal(scratch, [word, 'x'], 2, 'usage')).hint)?.[1];
  expect(await Promise.all(['kill', 'lsit', 'rest', 'purg', 'forge'].map(guessFor))).toEqual([
    'stop',
    'list',
    undefined,
    undefined,
    undefined,
  ]);
  scratch.write('repo/mam.yaml', 'sessions: { a: { agent: parrot, model: big } }');
  expect((await refusal(scratch, ['up'], 2, 'usage')).hint).toMatch(/^Give a model as an argument/);

  const { conversation } = await teach(scratch, 'a', 'parrot');
  scratch.write('repo/mam.yaml', 'sessions: { a: { agent: parrto } }');
  expect((await refusal(scratch, ['up'], 3, 'adapter-not-found')).hint).toBe('Did you mean "parrot"?');
  await scratch.mam('stop', 'a');
  const errors = [
    await refusal(
      scratch,
      ['create', 'b', '--agent', 'parrot', '--conversation', conversation.id],
      5,
      'conversation-taken',
    ),
    await refusal(scratch, ['forget', 'a'], 5, 'refused'),
    await refusal(scratch, ['create', 'a', '--agent', 'parrot'], 5, 'name-taken'),
  ];
  expect(errors.filter(({ hint }) => deletes.test(hint))).toEqual([]);
});

test('Ctrl-C in a wait says what goes on', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot');
  const adding = human(scratch, ['job', 'add', 'SLOW-600', '--to', 'a', '--wait']);
  const { job } = await scratch.waitForSession('a', ({ activity }) => activity === 'busy');
  adding.kill('SIGINT');
  expect(await adding).toMatchObject({ status: 130, stderr: expect.stringContaining(`mam job wait ${job}`) });

  scratch.write('bin/parrot', '#!/bin/sh\nexec sleep 600');
  const creating = human(scratch, ['create', 'b', '--agent', 'parrot']);
  await until('the pane', async () => (await scratch.mam('list'))[1]?.pid);
  creating.kill('SIGINT');
  expect(await creating).toMatchObject({ status: 130, stderr: expect.stringContaining('It is still running') });
});

test('a create that fails takes back its worktree and branch', async () => {
  const scratch = await open([parrot]);
  await refusal(
    scratch,
    ['create', 'a', '--agent', 'parrot', '--worktree', 'oops', '--', '--bad-flag'],
    1,
    'agent-exited',
  );
  expect(existsSync(`${scratch.repo}.worktrees/oops`)).toBe(false);
  expect((await scratch.run('git', ['branch', '--list', 'oops'])).stdout).toBe('');
});

test('output names the workspace and the recipient, and has no raw JSON, false state or stack trace', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot', '--trust', '--', '--ask');
  const elsewhere = { cwd: scratch.home };
  expect((await human(scratch, ['send', 'a', 'Hello'], elsewhere)).stderr).toContain(`"a" in ${scratch.home}`);
  expect((await human(scratch, ['job', 'list'], elsewhere)).stdout).toBe(`No jobs in ${scratch.home}.`);
  expect((await human(scratch, ['send', 'a', 'Hello'])).stdout).toMatch(/(delivered to|queued for) a/);
  await scratch.waitForSession('a');
  expect((await human(scratch, ['resume', 'a', '--fresh'])).stdout).toMatch(/^a +parrot .*idle/m);
  expect((await human(scratch, ['reset', '--dry-run'])).stdout).toContain('settings --agent parrot --trust -- --ask');
  if (!existsSync('/dev/full')) return;
  for (const words of ['list', 'job list --json', 'events']) {
    const { status, stderr } = await scratch.run('sh', ['-c', `node ${scratch.executable} ${words} >/dev/full`]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Could not write the output: .*\n.*goes\.$/)]);
  }
});

test('onboarding ends the role, tells a worktree from the checkout, and gives codex a title without a label', {
  tags: 'soak',
}, async () => {
  const scratch = await open([codex]);
  await scratch.mam('create', 'a', '--agent', 'codex', '--role', 'Review tests', '--worktree', 'topic', '--trust');
  const said = await until('the onboarding', () =>
    scratch.model.requests.flatMap(({ userTexts }) => userTexts).find((text) => text.startsWith('You are "a"')),
  );
  expect(said).toContain('Your role: Review tests. You work in a git worktree of your own, on the branch topic.');
  expect(said).not.toContain('shares this checkout');
});

test('signs that reorder text or control a terminal reach no view and no mirror', async () => {
  const scratch = await open([parrot]);
  const role = 'left \u202eright\u009b31m end';
  const session = await scratch.mam('create', 'a', '--agent', 'parrot', '--role', role);
  const { id } = await scratch.mam('job', 'add', role, '--to', 'a');
  await scratch.mam('job', 'report', id, role, '--as', 'a', '--generation', `${session.generation}`);
  const views = [['list'], ['show', 'a'], ['job', 'list'], ['job', 'wait', id], ['read', 'a'], ['list', '--json']];
  const mirror = readFileSync(join(scratch.repo, '.mam', 'agent-sessions.yaml'), 'utf8');
  const printed = await Promise.all(views.map(async (args) => (await human(scratch, args)).stdout));
  expect([mirror, ...printed].filter((text) => /[\u202e\u009b]/.test(text))).toEqual([]);
  expect([parse(mirror).sessions.a.role, JSON.parse(printed.at(-1))[0].role]).toEqual([role, role]);
});
