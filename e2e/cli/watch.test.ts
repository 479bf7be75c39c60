/** @module-tag slow */
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { openWorkspace } from '@multi-agent-mux/core';
import { until } from '@multi-agent-mux/testkit';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { claude, exitOf, heard, human, mamIn, open, parrot, refusal, teach } from '../support/scratch.js';

const small = { columns: 80, rows: 24 };
const colour = /\[(3[1-7]|9\d)m/;

/** Presses each key, and waits for what it must show. */
async function play(terminal, ...steps) {
  for (const [keys, shown] of steps) {
    await terminal.press(...keys.split(' '));
    await terminal.waitFor(shown);
  }
}

async function answerPrompt(terminal, label, text) {
  await terminal.waitFor(label);
  if (text) await terminal.type(text);
  await terminal.press('Enter');
}

test.for([small, { columns: 200, rows: 50 }])(
  'at $columns columns: claude blocks, the bell rings, the dialog is answered, the diff is read, and attach goes there and back',
  async (size) => {
    const scratch = await open([claude, parrot]);
    await Promise.all([
      teach(scratch, 'alpha', 'parrot'),
      teach(scratch, 'zulu', 'claude', '--worktree', 'work', '--trust', '--', ...claude.permission.args),
    ]);
    const terminal = await scratch.openTerminal(mamIn(scratch, 'watch'), size);
    await terminal.waitFor(/2 idle.*> +alpha/s);
    const lines = Array.from({ length: 22 }, (_, index) => `echo line${index + 1} >> made.txt`);
    await scratch.mam('job', 'add', `Make the 파일\nASK{{${lines.join('\n')}}}`, '--to', 'zulu');
    const screen = await terminal.waitFor(/1 needs you.*! zulu +claude +needs you \w+: dialog .*Make.*> +alpha/s);
    expect(Math.max(...screen.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(size.columns);
    expect(await terminal.tmux('capture-pane', '-p', '-e')).toMatch(colour);
    await until('the bell', async () => (await terminal.tmux('display', '-p', '#{window_bell_flag}')) === '1');

    await scratch.waitForSession('zulu', ({ dialog }) => dialog?.doubt === null);
    await play(
      terminal,
      ['Up', 'Enter read and answer'],
      ['Enter', /zulu asks.*line1 .*y yes, this once/s],
      ['End', /line22.*1\. Yes/s],
      ['y', /\+22 -0/],
    );
    await play(
      terminal,
      ['Right', /\[conversation\].*I know WORD-zulu/s],
      ['Right', /\[diff\].*made.txt +\+22.*\+line1\b/s],
      ['End', '+line22'],
    );
    await play(
      terminal,
      ['a', /I know WORD-zulu.*F7 back/s],
      ['F7', /> . zulu.*\[diff\]/s],
      ['Tab', /\[jobs\].*zulu +delivered, no report.*Make the 파일/s],
    );
    await play(terminal, ['x', 'Cancel j-'], ['y', /zulu +cancelled/]);
    await terminal.press('q');
    expect(await exitOf(terminal)).toBe('0');
  },
);

test('from an empty workspace, watch creates, sends edited text, interrupts, forks, hands over, restarts, filters and stops', async () => {
  const scratch = await open([parrot], { env: { NO_COLOR: '1' } });
  await refusal(scratch, ['watch'], 2, 'usage');
  const terminal = await scratch.openTerminal(mamIn(scratch, 'watch'), small);
  await terminal.waitFor('Press c to create');
  await play(terminal, ['?', 'Hand over'], ['Escape', 'Press c'], ['c', 'Name of the new session']);
  await answerPrompt(terminal, 'Name of', 'alpha');
  await terminal.waitFor('Its agent');
  const agents = (await scratch.mam('adapters')).map(({ name }) => name);
  await terminal.press(...Array(agents.indexOf('parrot')).fill('Down'), 'Enter');
  for (const label of ['Its role', 'A branch', 'May it report']) await answerPrompt(terminal, label);
  await terminal.waitFor('Created alpha');

  await play(terminal, ['s', 'To alpha']);
  await terminal.type('안녕 WORD-tped wrong');
  await terminal.press('C-w', 'BSpace', 'Left', 'Left', 'Left', 'y', 'End', 'M-Enter');
  await scratch.run('tmux', ['-S', join(scratch.dir, 'outside.sock'), 'set-buffer', '-b', 'pasted', 'pasted\nq x y']);
  await terminal.tmux('paste-buffer', '-p', '-b', 'pasted');
  await terminal.waitFor('q x y');
  await play(terminal, ['Escape', '? help'], ['s', 'q x y'], ['Enter', 'I know WORD-typed']);
  expect(heard(scratch, '안녕 WORD-typed\npasted\nq x y')).toBe(true);

  await scratch.mam('send', 'alpha', 'SLOW-600');
  await terminal.waitFor('i interrupt');
  await play(terminal, ['i', 'Interrupted alpha'], ['f', 'Name of the fork']);
  await answerPrompt(terminal, 'Name of the fork', 'beta');
  await answerPrompt(terminal, 'A new branch');
  await terminal.waitFor('Forked alpha as beta');
  await play(
    terminal,
    ['h', 'a fresh conversation'],
    ['Down Enter', 'Handed alpha over to beta'],
    ['r', 'Restart alpha?'],
    ['y', 'Restarted alpha'],
  );
  await until('the brief', () => heard(scratch, '# Hand-over from alpha'));
  await terminal.press('/');
  await answerPrompt(terminal, 'Filter', 'bet');
  await terminal.waitFor(/JOB\n> . beta.*\n─ beta/);
  await play(
    terminal,
    ['x', 'Stop beta?'],
    ['y', /beta +parrot +stopped.*r resume/s],
    ['r', 'Resumed beta'],
    ['Escape', /alpha +parrot/],
  );
  expect(await terminal.tmux('capture-pane', '-p', '-e')).not.toMatch(colour);
  expect(await scratch.mam('list')).toMatchObject([{ generation: 2 }, { generation: 2 }]);
});

test('--everywhere covers each workspace, and one that is moved or deleted drops out quietly', async () => {
  const scratch = await open([parrot]);
  const [second, third] = ['second', 'third'].map((name) => join(scratch.dir, name));
  for (const folder of [second, third]) mkdirSync(folder);
  await Promise.all(
    [scratch.repo, second, third].map((folder) =>
      scratch.mam('--workspace', folder, 'create', 'a', '--agent', 'parrot', '--', '--ask'),
    ),
  );
  const listed = async () => {
    const { json, stderr } = await scratch.attempt(['list', '--everywhere'], { cwd: scratch.home });
    return [stderr, ...json.map(({ name, workspace, remote }) => [name, workspace, remote])];
  };
  expect(await listed()).toEqual(['', ...[scratch.repo, second, third].map((folder) => ['a', folder, null])]);
  const terminal = await scratch.openTerminal(mamIn(scratch, 'watch', '--everywhere'), small);
  await terminal.waitFor(/repo a.*second a.*third a/s);
  // The selection begins in whichever workspace answers first.
  await play(terminal, ['Up', 'repo a'], ['Up', /> . repo a.*second a.*third a/s]);
  await scratch.mam('--workspace', second, 'send', 'a', 'ASK{{true}}');
  await terminal.waitFor(/! second a.*> . repo a/s);

  await scratch.mam('--workspace', third, 'stop', 'a');
  // The leaving monitor and `watch` still open files there, which can make a removal fail.
  await until('the folder to be gone', async () => (await scratch.run('rm', ['-r', third])).status === 0);
  renameSync(second, `${second}-moved`);
  await terminal.waitFor(/^(?![\s\S]*(third|second))/);
  expect(await listed()).toEqual(['', ['a', scratch.repo, null]]);
  await scratch.attempt(['--workspace', `${second}-moved`, 'list']);
  expect((await human(scratch, ['list', '--everywhere'])).stdout).toContain(`${second}-moved\nNAME`);
  expect([second, third].filter((folder) => existsSync(folder))).toEqual([]);
});

test('among 500 loops the lists stay short, and watch starts one, answers its question and cancels it', {
  tags: 'soak',
}, async () => {
  const scratch = await open([parrot]);
  scratch.write('repo/mam.yaml', { loop: { builder: 'parrot', reviewers: [], sandbox: false } });
  await scratch.mam('up');
  const terminal = await scratch.openTerminal(mamIn(scratch, 'watch'), small);
  await terminal.waitFor('No sessions yet');
  await play(terminal, ['Tab', 'Press n'], ['n', 'A task for']);
  await answerPrompt(terminal, 'A task for', 'Paint it END-question');
  await terminal.waitFor(/! l-\w+ .*needs you: question/);
  const [{ id }] = await scratch.mam('loop', 'list');
  const mam = await openWorkspace({ cwd: scratch.repo, env: scratch.env, executable: scratch.executable });
  for (let number = 0; number < 500; number++) await mam.loops.start(`Later ${number}`, { after: [id] });
  mam.close();
  const { stdout } = await human(scratch, ['loop', 'list']);
  expect([stdout.split('\n').length < 25, stdout]).toEqual([
    true,
    expect.stringMatching(/queued: dependency +0\/3 +parrot +\w+ +Later 0.*485 of those/s),
  ]);
  expect((await human(scratch, ['list'])).stdout).toContain('Loops: 1 needs you, 500 queued.');

  await terminal.waitFor(/queued: dependency/);
  await terminal.press('r');
  await answerPrompt(terminal, 'Your answer', 'WORD-blue');
  await until('the answer', () => heard(scratch, 'WORD-blue'));
  await until('the second question', async () => (await scratch.mam('loop', 'show', id)).state === 'needs-person');
  await play(terminal, ['x', `Cancel ${id}?`], ['y', `Cancelled ${id}`]);
  expect((await scratch.mam('loop', 'show', id)).state).toBe('cancelled');
});
