import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { heard, human, open, parrot, refusal, teach } from './support/scratch.js';

const mamIn = (scratch, ...args) => [process.execPath, scratch.executable, ...args];
const small = { columns: 80, rows: 24 };

test('watch puts the blocked first, fits 80 columns, and sends, stops, resumes and attaches', async () => {
  const scratch = await open([parrot], { env: { NO_COLOR: '1' } });
  await Promise.all([
    teach(scratch, 'alpha', 'parrot', '--role', '검토 담당 '.repeat(9)),
    teach(scratch, 'zulu', 'parrot', '--', '--ask'),
  ]);
  await scratch.mam('job', 'add', 'ASK{{true}}', '--to', 'zulu');
  await scratch.mam('send', 'zulu', 'later');
  await refusal(scratch, ['watch'], 2, 'usage');
  const terminal = await scratch.openTerminal(mamIn(scratch, 'watch'), small);
  const screen = await terminal.waitFor(/> zulu +parrot +needs you \w+: dialog +- +ASK.*\s+alpha.*Run it\?/s);
  expect(screen).toMatch(/alpha +parrot +idle/);

  const colour = /\[(3[1-7]|9\d)m/;
  const coloured = await scratch.openTerminal(['env', '-u', 'NO_COLOR', ...mamIn(scratch, 'watch')], small);
  await coloured.waitFor('needs you');
  expect(await coloured.tmux('capture-pane', '-p', '-e')).toMatch(colour);

  await terminal.press('Down');
  await terminal.waitFor('I know WORD-alpha');
  await terminal.press('s');
  await terminal.waitFor('To alpha:');
  await terminal.enter('안녕 WORD-typed');
  const boxed = (await terminal.waitFor('I know WORD-alpha WORD-typed'))
    .split('\n')
    .filter((line) => /^[│╭╰]/.test(line));
  expect(new Set(boxed.map((line) => stringWidth(line)))).toEqual(new Set([80]));
  expect(await terminal.tmux('capture-pane', '-p', '-e')).not.toMatch(colour);

  await terminal.press('x');
  await terminal.waitFor('Stop alpha?');
  await terminal.press('y');
  await terminal.waitFor(/alpha +parrot +stopped/);
  await terminal.press('r');
  await terminal.waitFor('Resumed alpha');
  await terminal.press('a');
  await terminal.waitFor('d leave');
  await terminal.press('C-b', 'd');
  await terminal.waitFor(/> alpha +parrot/);
  await terminal.press('q');
  await until('watch to end', async () => (await terminal.tmux('display', '-p', '#{pane_dead}')) === '1');
});

test.for([
  { place: 'a plain terminal', wrapper: ['env', '-u', 'TMUX', '-u', 'TMUX_PANE'] },
  { place: "the user's own tmux", wrapper: [] },
])('attach works from $place, and says how to leave and move on', async ({ wrapper }) => {
  const scratch = await open([parrot]);
  await Promise.all(['a', 'b.2'].map((name) => teach(scratch, name, 'parrot')));
  expect((await human(scratch, ['attach', 'a'])).status).toBe(2);
  const terminal = await scratch.openTerminal([...wrapper, ...mamIn(scratch, 'attach', 'a')], small);
  await terminal.waitFor(/I know WORD-a.* a .*d leave/s);
  await terminal.enter('WORD-typed');
  await until('the typed word', () => heard(scratch, 'WORD-typed'));
  await terminal.press('C-b', ')');
  await terminal.waitFor('I know WORD-b');
  await terminal.press('C-b', 'd');
  await until('attach to end', async () => (await terminal.tmux('display', '-p', '#{pane_dead}')) === '1');
  expect(await scratch.recall('a')).toEqual(['WORD-a', 'WORD-typed']);

  // The pane has its own size back, and takes that of the next terminal.
  const pane = await scratch.terminalOf('a');
  const width = () => pane.tmux('display', '-p', '#{pane_width}');
  expect(await width()).toBe('150');
  await scratch.openTerminal(mamIn(scratch, 'attach', 'a'), small);
  await until('the smaller size', async () => (await width()) === '80');
});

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
  const scratch = await open([parrot]);
  skip(
    (await scratch.run('sh', ['-c', `command -v ${shell}`])).status !== 0 && !process.env.CI,
    `${shell} is not installed`,
  );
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
