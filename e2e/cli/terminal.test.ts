/** @module-tag slow */
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { hasProgram } from '../support/optional.mjs';
import { exitOf, heard, human, mamIn, open, parrot, teach } from '../support/scratch.js';

const small = { columns: 80, rows: 24 };

test.for([
  { place: 'a plain terminal', wrapper: ['env', '-u', 'TMUX', '-u', 'TMUX_PANE'], next: 'F8', back: 'F7' },
  { place: "the user's own tmux", wrapper: [], next: 'M-n', back: 'C-]', config: 'keys: { next: M-n, back: "C-]" }' },
])(
  'attach works from $place, and goes to who needs you and back with one key',
  async ({ wrapper, next, back, config }) => {
    const scratch = await open([parrot]);
    await Promise.all(['a', 'b.2', 'c'].map((name) => teach(scratch, name, 'parrot', '--', '--ask')));
    if (config) scratch.write('home/.config/mam/config.yaml', config);
    expect((await human(scratch, ['attach', 'a'])).status).toBe(2);
    const terminal = await scratch.openTerminal([...wrapper, ...mamIn(scratch, 'attach', 'a')], small);
    await terminal.waitFor(new RegExp(`I know WORD-a.* a .*${back} back`, 's'));
    await terminal.press(next);
    await terminal.waitFor('Nobody needs you');
    await terminal.enter('WORD-typed');
    await until('the typed word', () => heard(scratch, 'WORD-typed'));
    await scratch.mam('send', 'b.2,c', 'ASK{{true}}');
    await terminal.waitFor(`needs you: b.2, c  ${next} next`);
    for (const [key, shown] of [
      [next, /WORD-b.*needs you: c /s],
      [next, /WORD-c.*needs you: b.2 /s],
      [back, /WORD-typed.*needs you: b.2, c/s],
    ]) {
      await terminal.press(key);
      await terminal.waitFor(shown);
    }
    await terminal.press(back);
    expect(await exitOf(terminal)).toBe('0');
    expect(await scratch.recall('a')).toEqual(['WORD-a', 'WORD-typed']);

    // The pane has its own size back, and takes that of the next terminal.
    const pane = await scratch.terminalOf('a');
    const width = () => pane.tmux('display', '-p', '#{pane_width}');
    expect(await width()).toBe('150');
    await scratch.openTerminal(mamIn(scratch, 'attach', 'a'), small);
    await until('the smaller size', async () => (await width()) === '80');
  },
);

test('a wait shows progress on a terminal, and none in a pipe', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot');
  expect(await human(scratch, ['send', 'a', 'SLOW-1', '--wait'])).toMatchObject({
    stdout: 'I know WORD-a',
    stderr: '',
  });
  await (await scratch.openTerminal(mamIn(scratch, 'send', 'a', 'SLOW-600', '--wait'))).waitFor(
    'Waiting for a: the agent is busy',
  );
});

test.for([
  ['bash', '--norc'],
  ['zsh', '-f'],
])('%s completes commands, flags and session names', async ([shell, flag], { skip }) => {
  skip(!hasProgram(shell));
  const scratch = await open([parrot]);
  await teach(scratch, 'reviewer', 'parrot');
  scratch.env.PATH = `${join(scratch.repo, '.mam', 'bin')}:${scratch.env.PATH}`;
  const terminal = await scratch.openTerminal([shell, flag]);
  await terminal.enter(`eval "$(mam completion ${shell})"; echo LOADED$?`);
  await terminal.waitFor('LOADED0');
  for (const [typed, completed] of [
    ['mam resu', 'mam resume'],
    ['rev', 'resume reviewer'],
    ['--fre', 'reviewer --fresh'],
  ]) {
    await terminal.type(typed);
    await terminal.press('Tab');
    await terminal.waitFor(completed);
  }
});
