/** @module-tag slow */
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { codex, from, heard, human, matching, open, parrot, refusal, signal, teach } from '../support/scratch.js';

/** Starts a process outside mam that has the conversation open, and gives its pid. */
async function holdOutside(scratch, id) {
  const terminal = await scratch.openTerminal([parrot.program, '--id', id]);
  await terminal.waitFor('parrot>');
  return Number(await terminal.tmux('display', '-p', '#{pane_pid}'));
}

async function release(scratch, pid) {
  signal(pid, 'SIGKILL');
  await until('the holder to end', async () => (await scratch.processes()).every((other) => other.pid !== pid));
}

test('purge asks first, erases messages and jobs, and leaves link targets and a stray login alone', async () => {
  const scratch = await open([parrot]);
  const [a, b] = await Promise.all(['a', 'b'].map((name) => teach(scratch, name, 'parrot')));
  const overlapping = await scratch.mam('job', 'add', 'An overlapping job', '--to', 'b');
  await scratch.recall('b');
  await scratch.mam('job', 'add', 'Work on WORD-job', '--to', 'a');
  expect((await scratch.attempt(['job', 'accept', overlapping.id], from(b))).stdout).toContain('WORD-job');
  await refusal(scratch, ['purge', 'a'], 5, 'confirmation-required');
  await refusal(scratch, ['stop', 'a', '--purge-conversation'], 5, 'confirmation-required');
  const [planned] = await scratch.mam('purge', 'a', '--yes', '--dry-run');
  expect(planned.removed).toContain(a.isolation.root);
  expect((await scratch.mam('show', 'a')).status).toBe('running');

  expect(await scratch.mam('stop', 'a', '--purge-conversation', '--yes')).toMatchObject([
    { removed: planned.removed, residuals: [] },
  ]);
  expect([scratch.filesHolding('WORD-a'), scratch.filesHolding('WORD-job')]).toEqual([[], []]);
  expect((await teach(scratch, 'a', 'parrot')).generation).toBe(2);

  const stray = join(b.isolation.root, 'login.json');
  rmSync(stray);
  writeFileSync(stray, 'a refreshed login');
  expect(await scratch.mam('purge', 'b', '--yes')).toMatchObject([{ residuals: [{ path: stray }] }]);
  expect(readdirSync(b.isolation.root)).toEqual(['login.json']);
  expect(readFileSync(join(scratch.home, '.parrot', 'login.json'), 'utf8')).toContain(scratch.model.key);
});

test('a codex daemon that holds the rollout is named, with the way out, and is not signalled', {
  tags: 'soak',
}, async () => {
  const scratch = await open([codex]);
  const { conversation } = await teach(scratch, 'a', 'codex', '--shared-home');
  await scratch.mam('stop', 'a');
  const outside = await scratch.openTerminal([codex.program, 'resume', conversation.id]);
  await outside.waitFor('I know WORD-a');

  const { status, json } = await scratch.attempt(['purge', 'a', '--yes']);
  expect([status, json]).toMatchObject([
    4,
    [{ removed: [], holders: [{ command: expect.stringContaining('app-server') }] }],
  ]);
  expect(json[0].error.hint).toContain('codex app-server daemon stop');
  expect((await scratch.processes()).map(({ pid }) => pid)).toContain(json[0].holders[0].pid);
  expect(await scratch.mam('list')).toMatchObject([{ conversation }]);
});

test('reset checks first: confirmation, open jobs, a live hold and another reset', async () => {
  const scratch = await open([parrot]);
  const a = await teach(scratch, 'a', 'parrot', '--role', 'Reviews', '--trust', '--', '--ask');
  await refusal(scratch, ['reset'], 5, 'confirmation-required');
  expect(await scratch.mam('reset', '--dry-run', '--yes')).toMatchObject([
    {
      outcome: 'planned',
      before: a.conversation.id,
      settings: { agent: 'parrot', role: 'Reviews', trust: true, args: ['--ask'] },
    },
  ]);
  const job = await scratch.mam('job', 'add', 'work', '--to', 'a');
  await refusal(scratch, ['reset', '--yes'], 5, 'open-jobs');
  await scratch.mam('job', 'cancel', job.id);

  const hold = scratch.attempt(['hold', '--reason', 'review loop', '--', 'sh', '-c', 'exec sleep 976 >/dev/null 2>&1']);
  await until('the hold to name its command', async () =>
    (await human(scratch, ['reset', '--dry-run'])).stderr.includes('pid'),
  );
  // The hold lasts as long as its command, even if `mam hold` itself is killed.
  hold.kill('SIGKILL');
  await hold;
  expect((await refusal(scratch, ['reset', '--yes'], 5, 'refused')).message).toContain('review loop');
  await release(scratch, (await matching(scratch, /^sleep 976/))[0].pid);
  expect((await scratch.attempt(['hold', '--reason', 'x', '--', 'sh', '-c', 'exit 7'])).status).toBe(7);
  expect(await scratch.recall('a')).toEqual(['WORD-a']);

  // A launch that is slow to start keeps this reset running.
  const gate = join(scratch.dir, 'gate');
  const launcher = join(scratch.dir, 'bin', 'parrot');
  writeFileSync(launcher, readFileSync(launcher, 'utf8').replace('\n', `\nuntil [ -e ${gate} ]; do sleep 0.1; done\n`));
  const running = scratch.attempt(['reset', '--yes']);
  await scratch.waitForSession('a', ({ generation }) => generation === 2);
  for (const args of [
    ['reset', '--yes'],
    ['send', 'a', 'hi'],
    ['job', 'add', 'x', '--to', 'a'],
    ['hold', '--reason', 'x', '--', 'true'],
  ]) {
    await refusal(scratch, args, 5, 'reset-in-progress');
  }
  writeFileSync(gate, '');
  expect((await running).json).toMatchObject([
    { outcome: 'reset', before: a.conversation.id, after: expect.any(String) },
  ]);
  expect(await scratch.mam('show', 'a')).toMatchObject({
    role: 'Reviews',
    args: ['--ask'],
    resetting: false,
    earlierConversations: [],
  });
  expect([existsSync(a.isolation.root), await scratch.recall('a')]).toEqual([false, []]);
});

test('reset leaves out the caller and the stopped, skips a held target, and resets nobody twice', async () => {
  const scratch = await open([parrot]);
  const [lead, held, free] = await Promise.all([
    teach(scratch, 'lead', 'parrot', '--lead'),
    ...['held', 'free', 'off'].map((name) => teach(scratch, name, 'parrot', '--shared-home')),
  ]);
  await scratch.mam('stop', 'off');
  const pid = await holdOutside(scratch, held.conversation.id);
  const first = await scratch.attempt(['reset', '--yes'], from(lead));
  expect([first.status, first.json]).toMatchObject([
    4,
    [
      { name: 'free', outcome: 'reset' },
      { name: 'held', outcome: 'skipped', holders: [{ pid }] },
    ],
  ]);
  expect([await scratch.recall('held'), await scratch.recall('free', 'WORD-new')]).toEqual([
    ['WORD-held'],
    ['WORD-new'],
  ]);
  expect((await human(scratch, ['list'])).stdout).toMatch(/held .*reset unfinished/);

  await release(scratch, pid);
  expect(await scratch.mam('reset', '--yes')).toMatchObject([
    { before: free.conversation.id, after: first.json[0].after },
    { outcome: 'reset' },
  ]);
  expect([await scratch.recall('held'), await scratch.recall('free')]).toEqual([[], ['WORD-new']]);

  expect((await scratch.mam('reset', '--yes', '--include-stopped')).map(({ name }) => name)).toEqual([
    'free',
    'held',
    'lead',
    'off',
  ]);
  expect(await scratch.mam('show', 'off')).toMatchObject({ status: 'stopped', conversation: null });
  expect(scratch.filesHolding('WORD-')).toEqual([]);
});

test('a reset that failed is shown, and --abandon drops it with its settings', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot', '--role', 'Reviews');
  await scratch.mam('set', 'a', '--', '--no-such-flag');
  await refusal(scratch, ['reset', '--yes'], 1, 'agent-exited');
  expect(await scratch.mam('list')).toMatchObject([{ resetting: true, role: 'Reviews' }]);
  expect((await human(scratch, ['reset', '--abandon'])).stdout).toContain('--role Reviews');
  await scratch.mam('set', 'a', '--');
  expect(await scratch.mam('resume', 'a')).toMatchObject([{ resetting: false, status: 'running', args: [] }]);
});

test('a reset that skipped a named session is carried on only by that name, and an unknown name fails alone', async () => {
  const scratch = await open([parrot]);
  const [held] = await Promise.all([
    teach(scratch, 'held', 'parrot', '--shared-home', '--worktree', 'side'),
    teach(scratch, 'a', 'parrot'),
  ]);
  const skip = async () => {
    const pid = await holdOutside(scratch, held.conversation.id);
    await refusal(scratch, ['reset', 'held', '--yes'], 4, 'conversation-held');
    await release(scratch, pid);
  };
  await skip();
  expect(await scratch.mam('reset', '--yes')).toMatchObject([{ name: 'a', outcome: 'reset' }]);
  expect(await scratch.recall('held')).toEqual(['WORD-held']);

  await skip();
  await scratch.mam('purge', 'held', '--yes');
  await teach(scratch, 'held', 'parrot');
  const { status, json } = await scratch.attempt(['reset', 'typo', 'held', '--yes']);
  expect([status, json, await scratch.recall('held')]).toMatchObject([
    3,
    [{ outcome: 'failed' }, { outcome: 'reset' }],
    [],
  ]);
  expect((await scratch.attempt(['reset', 'typo', '--yes'])).json).toHaveLength(1);
});

test('a purge ends the waits on its session, and a reset keeps the results that were not read', async () => {
  const scratch = await open([parrot]);
  const [lead] = await Promise.all(['lead', 'a'].map((name) => teach(scratch, name, 'parrot')));
  const { json: job } = await scratch.attempt(['job', 'add', 'SLOW-600', '--to', 'a'], from(lead));
  const waits = [
    scratch.attempt(['job', 'add', 'Next', '--to', 'a', '--wait']),
    scratch.attempt(['send', 'a', 'hi', '--wait']),
  ];
  await scratch.waitForSession('a', ({ queued, activity }) => queued === 2 && activity === 'busy');
  await scratch.mam('send', 'lead', 'SLOW-600');

  await scratch.mam('purge', 'a', '--yes');
  expect((await Promise.all(waits)).map(({ status, json }) => [status, json.state])).toEqual([
    [1, 'interrupted'],
    [5, 'cancelled'],
  ]);

  await scratch.mam('reset', 'lead', '--yes');
  await until('the result', () => heard(scratch, `Job ${job.id} ended as interrupted`));
});
