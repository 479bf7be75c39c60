/** @module-tag soak */
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { opencode, opencodeConfig } from '../agents/opencode.mjs';
import { killedAt } from '../faults/support.js';
import { killMonitor, open, reportedJob, teach } from '../support/scratch.js';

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

  const job = await reportedJob(scratch, 'a');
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

test('a shared-home purge that is killed after its DELETE leaves no text once it is repeated', async () => {
  const scratch = await open([opencode]);
  await teach(scratch, 'a', 'opencode', '--shared-home');
  await scratch.mam('stop', 'a');
  await killMonitor(scratch);
  // Without its program, the rows are left to mam's own DELETE.
  rmSync(join(scratch.dir, 'bin', 'opencode'));
  expect(await killedAt(scratch, 1, ['purge', 'a', '--yes'], { KILL_AFTER: '^DELETE FROM "event_sequence"' })).toBe(
    true,
  );
  expect(scratch.filesHolding('WORD-a', scratch.home)).not.toEqual([]);
  await scratch.mam('purge', 'a', '--yes');
  expect(scratch.filesHolding('WORD-a')).toEqual([]);
});
