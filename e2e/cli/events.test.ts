import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { readText } from '@multi-agent-mux/core/adapter';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, human, inRegistry, open, teach } from '../support/scratch.js';
import { addJobs } from '../support/sqlite.mjs';

test("a real claude's dialog reaches a follower and the notify command, once, while a send waits on it", async () => {
  const scratch = await open([claude]);
  const file = join(scratch.dir, 'notified');
  scratch.write('home/.config/mam/config.yaml', { notify: `cat >> ${file}` });
  await teach(scratch, 'a', 'claude', '--', ...claude.permission.args);
  const follower = spawn(process.execPath, [scratch.executable, 'events', '--follow', '--json'], {
    cwd: scratch.repo,
    env: scratch.env,
  });
  const followed = [];
  createInterface({ input: follower.stdout }).on('line', (line) => followed.push(JSON.parse(line)));

  let isWaiting = true;
  const sending = scratch.attempt(['send', 'a', 'ASK{{touch asked}}', '--wait']);
  sending.then(() => {
    isWaiting = false;
  });
  const blocked = await until('the event', () => followed.find(({ event }) => event === 'attention'));
  await until('the notification', () => readText(file));
  expect([isWaiting, blocked]).toMatchObject([true, { session: 'a', reason: 'dialog', workspace: scratch.repo }]);

  await (await scratch.terminalOf('a')).press('Escape');
  await sending;
  await scratch.mam('stop', 'a');
  await until('the last event', () => followed.at(-1).event === 'session-stopped');
  expect(JSON.parse(readText(file))).toMatchObject(blocked);
  expect(await scratch.mam('events')).toEqual(followed);
});

test('among thousands of jobs, the table is short and narrow, and --json lists all in a small heap', async () => {
  const scratch = await open([]);
  await scratch.mam('job', 'add', 'Open', '--key', 'k'.repeat(4000));
  inRegistry(scratch, (database) => addJobs(database, 3000, { text: '0'.repeat(20_000), result: 'Done', at: 3000 }));
  const lines = (await human(scratch, ['job', 'list'])).stdout.split('\n');
  expect([lines.length, Math.max(...lines.map(({ length }) => length)) < 120]).toEqual([23, true]);
  expect(lines.at(2) + lines.at(-1)).toMatch(/Job 2981.*--all/);
  const { json } = await scratch.attempt(['job', 'list'], { env: { NODE_OPTIONS: '--max-old-space-size=32' } });
  expect(json).toHaveLength(3001);
  expect(await scratch.mam('job', 'list', '--state', 'open', 'failed')).toMatchObject([{ title: 'Open' }]);
  expect(await scratch.mam('job', 'wait', 'j-2', 'j-1')).toMatchObject([{ id: 'j-2' }, { id: 'j-1' }]);
  expect(await scratch.mam('job', 'prune', '--older-than', '30')).toEqual({ pruned: 3000 });
});

test('a notify command gets the whole event, though mam has ended before it reads', async () => {
  const scratch = await open([]);
  const file = join(scratch.dir, 'notified');
  scratch.write('home/.config/mam/config.yaml', {
    notify: `until [ -e go ]; do sleep 0.1; done; cat > part; mv part ${file}`,
  });
  const result = 'More than a pipe holds. '.repeat(20_000).trim();
  const { id } = await scratch.mam('job', 'add', 'Work');
  await scratch.mam('job', 'take', id, '--as', 'me');
  await scratch.attempt(['job', 'report', id, '--file', '-', '--as', 'me', '--generation', '1'], { input: result });
  scratch.write('repo/go', '');
  await until('the notification', () => readText(file) !== undefined);
  expect(JSON.parse(readText(file)).job.result).toBe(result);
});
