import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { agents } from '../agents/all.mjs';
import { installHermes } from '../agents/hermes.mjs';
import { installPi } from '../agents/pi.mjs';
import { gitIn, open, parrot, untrusting } from '../support/scratch.js';
import { directNight } from '../support/scripted-night.mjs';

/** A worker that waits for its model, and the programs that lead into its sandbox. */
async function openWorker() {
  const scratch = await open([parrot], { parent: '/var/tmp', repoName: "it's a repo" });
  const { id } = await scratch.mam('loop', 'start', 'Task SLOW-600', '--builder', 'parrot', '--no-review');
  await until('the job', () => scratch.model.requests.length > 0);
  const runs = join(scratch.repo, '.mam', 'run');
  const own = join(runs, readdirSync(runs)[0], 'sandbox');
  const shell = (command, options = {}) => scratch.run(join(own, 'bash'), ['-c', command], options);
  return { scratch, id, own, shell };
}

test("a worker's shell passes streams and statuses, outlasts its relay, and ends with the worker", async () => {
  const { scratch, id, shell } = await openWorker();
  const input = 'line\n'.repeat(4_000_000);
  const copied = await shell('cat /dev/stdin; echo done > /dev/stderr; exit 7', { input });
  expect([copied.stdout === input.trimEnd(), copied.stderr, copied.status]).toEqual([true, 'done', 7]);
  expect((await shell('echo "$KEY"; kill -9 $$', { env: { KEY: 'secret' } })).stdout).toBe('');
  scratch.write('home/notes', '');
  expect((await shell(`cat ${scratch.home}/notes`)).stderr).toContain(`read: [${scratch.home}/notes]`);

  const sleeping = async () => (await shell('pgrep -c sleep')).stdout;
  const waiting = shell('sleep 600');
  await until('the command', async () => (await sleeping()) === '1');
  waiting.kill('SIGKILL');
  await until('the command to end with its shell', async () => (await sleeping()) === '0');

  expect((await shell('kill -9 $PPID; sleep 5')).status).toBe(126);
  await until('another relay', async () => (await shell('(while sleep 0.1; do echo on; done) & echo up')).status === 0);
  const daemons = async () =>
    (await scratch.run('pgrep', ['-f', `${scratch.dir}/.*(relay|sandbox\\.js|\\.sock,fork)`])).stdout;
  expect(await daemons()).not.toBe('');
  await scratch.mam('loop', 'cancel', id);
  await until('the sandbox to end', async () => (await daemons()) === '');
});

test('the tool server reads, writes and edits in the folder, and says what is wrong', async () => {
  const { scratch, id, own } = await openWorker();
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: join(own, 'tools'), env: scratch.env }));
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  const path = '-new/a b.txt';
  const edit = (old_string, new_string) => call('edit', { path, old_string, new_string });
  await call('write', { path, content: 'one\ntwo\ntwo\né\n' });
  expect([
    await edit('two', 'x'),
    await edit('three', 'x'),
    ...(await Promise.all([edit('one', '$&'), edit('é', 'e')])),
    await call('read', { path, offset: 2, limit: 1 }),
    await call('read', { path: `${scratch.repo}/README.md` }),
    await call('bash', { command: 'echo begun; sleep 60', timeout: 1 }),
  ]).toEqual(
    [
      /2 times/,
      /is not in/,
      /Edited/,
      /Edited/,
      /^two\n\[4 lines.*offset 3/,
      /sandbox hides/,
      /begun\s+Ended after 1 s/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(readFileSync(join(`${scratch.repo}.worktrees`, 'mam', id, path), 'utf8')).toBe('$&\ntwo\ntwo\ne\n');
});

test('with only OpenCode and Gemini CLI, init writes workers', async () => {
  const scratch = await open([agents.opencode, agents.gemini]);
  const { hasWorkers, text } = await scratch.mam('init');
  expect([hasWorkers, text.match(/(?<=^ +(builder: |reviewers: \[))\w+/gm).sort()]).toEqual([
    true,
    ['gemini', 'opencode'],
  ]);
});

test('one night lands a task by each agent, which a power cut interrupts once', { tags: 'soak' }, async () => {
  const isInstalled = { hermes: installHermes(), pi: installPi() };
  const names = Object.keys(agents).filter((name) => agents[name].confinement && isInstalled[name] !== false);
  const scratch = await open(
    names.map((name) => (['claude', 'codex'].includes(name) ? untrusting(agents[name]) : agents[name])),
  );
  const [cut, resumed] = [new Set(), new Set()];
  directNight(scratch, { build: ({ title }) => `echo made > ${title}` });
  const { direct } = scratch.model;
  let held = '';
  scratch.model.direct = async (request) => {
    const name = /Job j-\w+:\nBuild: (\w+)/.exec(request.userTexts.join('\n'))?.[1];
    const order = await direct(request);
    if (cut.has(name) && request.body.includes(`echo made > ${name}`)) resumed.add(name);
    if (!name || cut.has(name) || !order?.includes('END-')) return order;
    held = name;
    return 'SLOW-600';
  };
  for (const name of names) {
    const { id } = await scratch.mam('loop', 'start', name, '--builder', name, '--no-review', '--merge');
    await until(`${name} to have run its command`, () => held === name, 200_000);
    await scratch.powerCut();
    cut.add(name);
    expect(await scratch.mam('loop', 'wait', id, '--timeout', '200')).toMatchObject({
      outcome: 'merged',
      usage: { inputTokens: expect.any(Number) },
    });
  }
  expect({
    landed: (await gitIn(scratch, scratch.repo, 'ls-files')).split('\n').sort(),
    resumed: [...resumed],
    dialogs: (await scratch.attempt(['events', '--last', '9999'])).stdout.match(/.*"dialog".*/g),
  }).toEqual({ landed: ['README.md', ...names].sort(), resumed: names, dialogs: null });
});
