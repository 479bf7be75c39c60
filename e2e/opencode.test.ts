import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { opencode, opencodeConfig } from './agents/opencode.mjs';

test("in a moved checkout, OpenCode keeps the user's instructions and rules, and --allow-mam opens only mam", async () => {
  const scratch = await Scratch.create([opencode]);
  onTestFinished(() => scratch.dispose());
  scratch.write('home/style.md', 'STYLE-mark');
  scratch.write('home/.config/opencode/AGENTS.md', 'AGENTS-mark');
  scratch.write('home/.config/opencode/opencode.json', {
    ...opencodeConfig(scratch.model),
    instructions: [join(scratch.home, 'style.md')],
    permission: { bash: 'ask' },
  });
  await scratch.mam('create', 'a', '--agent', 'opencode', '--role', 'ROLE-mark', '--allow-mam', '--shared-home');
  await scratch.waitForSession('a');
  await scratch.mam('stop', 'a');
  const moved = join(scratch.dir, 'moved');
  renameSync(scratch.repo, moved);
  scratch.repo = moved;
  await scratch.mam('resume', 'a');

  const job = await scratch.mam(
    'job',
    'add',
    'RUN{{mam job report THE_JOB ok}}',
    '--to',
    'a',
    '--wait',
    '--timeout',
    '120',
  );
  expect(job).toMatchObject({ state: 'done', result: 'ok' });
  const request = scratch.model.requests.findLast(({ tools }) => tools.length > 0);
  const system = JSON.stringify(JSON.parse(request?.body ?? '').messages[0]);
  for (const mark of ['STYLE-mark', 'AGENTS-mark', 'ROLE-mark']) expect(system).toContain(mark);

  const marker = join(scratch.dir, 'ran');
  await scratch.mam('send', 'a', `RUN{{mam job list && touch ${marker}}}`);
  await scratch.waitForSession('a', (session) => session.activity === 'blocked');
  await scratch.mam('interrupt', 'a');
  expect(existsSync(marker)).toBe(false);

  // In shell mode, Enter would run a message.
  const terminal = await scratch.terminalOf('a');
  await terminal.press('!');
  await scratch.waitForSession('a', (session) => session.activity === 'unknown');
});
