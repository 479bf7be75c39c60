/** @module-tag slow */
import { appendFileSync, chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import {
  heard,
  inRegistry,
  killMonitor,
  matching,
  open,
  parrot,
  refusal,
  registryOf,
  signal,
  teach,
} from '../support/scratch.js';
import { expectSound } from './support.js';

async function withSession() {
  const scratch = await open([parrot]);
  return { scratch, session: await teach(scratch, 'a', 'parrot') };
}

async function expectIntact(scratch) {
  await scratch.mam('resume', 'a');
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
  await expectSound(scratch);
}

test('a host that hangs changes no row and starts no second agent', { tags: 'soak' }, async () => {
  const { scratch, session } = await withSession();
  const server = Number(await (await scratch.terminalOf('a')).tmux('display', '-p', '#{pid}'));
  signal(server, 'SIGSTOP');
  const [listed] = await Promise.all([
    scratch.mam('list'),
    ...[
      ['resume', 'a'],
      ['stop', 'a'],
      ['create', 'b', '--agent', 'parrot'],
    ].map((args) => refusal(scratch, args, 6, 'host-unreachable')),
  ]);
  expect(listed).toContainEqual(expect.objectContaining({ name: 'a', status: 'unknown' }));
  signal(server, 'SIGCONT');
  await expectIntact(scratch);
  expect(await scratch.mam('list')).toMatchObject([{ pid: session.pid, generation: 1 }]);
});

test('a host that loses its socket gets it back, with its panes', async () => {
  const { scratch, session } = await withSession();
  rmSync(join(session.host.socket, '..'), { recursive: true });
  await teach(scratch, 'b', 'parrot');
  await expectIntact(scratch);
  expect((await scratch.mam('show', 'a')).pid).toBe(session.pid);
});

test('a reused pid is not taken for the agent, and is not signalled', async () => {
  const { scratch } = await withSession();
  await scratch.powerCut();
  const stranger = scratch.run('sleep', ['975']);
  const sql = `UPDATE sessions SET launch = json_set(launch, '$.process.pid', $pid, '$.address.server.pid', $pid)`;
  inRegistry(scratch, (database) => database.prepare(sql).run({ pid: stranger.pid }));
  rmSync(join(scratch.dir, `mam-${process.getuid()}`), { recursive: true });
  await expectIntact(scratch);
  expect(await matching(scratch, /^sleep 975/)).toHaveLength(1);
});

test('a session started in another pid namespace is unknown until --force says otherwise', async () => {
  const { scratch } = await withSession();
  await scratch.powerCut();
  inRegistry(scratch, (database) =>
    database.exec(`UPDATE sessions SET launch = json_set(launch, '$.place.namespace', 'other')`),
  );
  rmSync(join(scratch.dir, `mam-${process.getuid()}`), { recursive: true });
  expect((await refusal(scratch, ['resume', 'a'], 6, 'host-unreachable')).hint).toContain('--force');
  await scratch.mam('stop', 'a', '--force');
  await expectIntact(scratch);
});

test('a disk that takes no more bytes, and a read-only registry, give clear errors and lose nothing', async () => {
  const { scratch } = await withSession();
  const through = async (wrapper, args) =>
    await scratch.run(wrapper[0], [...wrapper.slice(1), process.execPath, scratch.executable, '--json', ...args]);
  const attempts = [
    ['send', 'a', 'WORD-lost'],
    ['create', 'b', '--agent', 'parrot'],
    ['purge', 'a', '--yes'],
  ];
  const expectErrors = async (wrapper, hint) => {
    for (const args of attempts) {
      const { status, json } = await through(wrapper, args);
      expect([status, [json].flat()[0].error.hint]).toEqual([1, expect.stringMatching(hint)]);
    }
  };
  await expectErrors(['sh', '-c', 'ulimit -f 0; exec "$@"', '-'], /free space/);

  await scratch.powerCut();
  chmodSync(registryOf(scratch), 0o400);
  // Root ignores permissions, unless it gives up that right.
  await expectErrors(process.getuid() === 0 ? ['setpriv', '--bounding-set', '-dac_override'] : ['env'], /writable/);
  chmodSync(registryOf(scratch), 0o600);
  await expectIntact(scratch);
});

test.for([
  { damage: 'overwritten', spoil: (path) => writeFileSync(path, Buffer.alloc(8192, 'garbage')) },
  { damage: 'cut short', spoil: (path) => writeFileSync(path, readFileSync(path).subarray(0, 6000)) },
  { damage: 'deleted', spoil: (path) => rmSync(path) },
])('a registry that was $damage is refused, and doctor --fix restores it', async ({ spoil }) => {
  const { scratch } = await withSession();
  await (await scratch.terminalOf('a')).type('a draft');
  const job = await scratch.mam('job', 'add', 'Waiting', '--to', 'a');
  await scratch.powerCut();
  inRegistry(scratch, (database) => database.pragma('wal_checkpoint(TRUNCATE)'));
  spoil(registryOf(scratch));
  expect((await refusal(scratch, ['list'], 1, 'registry-unusable')).hint).toContain('doctor --fix');
  expect((await scratch.attempt(['doctor'])).status).toBe(1);
  expect((await scratch.attempt(['doctor', '--fix'])).json).toContainEqual(
    expect.objectContaining({ check: 'registry', status: 'fixed' }),
  );
  expect(await scratch.mam('job', 'show', job.id)).toMatchObject({
    state: 'interrupted',
    result: expect.stringContaining('backup'),
  });
  await expectIntact(scratch);
});

test('a half-written transcript line hides nothing before or after it', async () => {
  const { scratch, session } = await withSession();
  const file = join(session.isolation.root, 'conversations', `${session.conversation.id}.jsonl`);
  appendFileSync(file, '{"role":"assistant","cont');
  expect((await scratch.mam('read', 'a')).turns.at(-1).text).toBe('I know WORD-a');
  appendFileSync(file, '\n');
  await expectIntact(scratch);
});

/** Installs a parrot whose `method` runs `body` while the file that this gives exists. */
function addFaultyAdapter(scratch, method, body) {
  const trigger = join(scratch.dir, 'trigger');
  scratch.write('faulty/package.json', { name: 'mam-adapter-faulty', type: 'module', mam: { adapter: 'faulty' } });
  scratch.write(
    'faulty/index.js',
    `import { existsSync } from 'node:fs';
    import Parrot from '${pathToFileURL(join(parrot.adapterDir, 'index.js'))}';
    export default class extends Parrot {
      name = 'faulty';
      ${method}(...args) { if (existsSync('${trigger}')) { ${body} } return super.${method}(...args); }
    }`,
  );
  scratch.env.MAM_ADAPTER_PATH += `:${join(scratch.dir, 'faulty')}`;
  return trigger;
}

test.for([
  { fault: 'throws', body: 'throw new Error("boom")', cause: /boom/ },
  { fault: 'hangs', body: 'return new Promise(() => setInterval(() => {}, 1000))', cause: /no answer in 20 s/ },
])(
  'an adapter that $fault is named, harms no other session, and does not prevent a stop',
  { tags: 'soak' },
  async ({ body, cause }) => {
    const scratch = await open([parrot]);
    const trigger = addFaultyAdapter(scratch, 'activity', body);
    await Promise.all([teach(scratch, 'a', 'faulty'), teach(scratch, 'b', 'parrot')]);
    writeFileSync(trigger, '');
    const [shown, words] = await Promise.all([scratch.mam('show', 'a'), scratch.recall('b')]);
    await scratch.mam('stop', 'a');
    expect([shown.error, words]).toMatchObject([
      { code: 'adapter-failed', message: expect.stringMatching(cause) },
      ['WORD-b'],
    ]);
    rmSync(trigger);
    await expectIntact(scratch);
  },
);

test('the monitor gives way to a command that brings what it lacks', async () => {
  const { scratch } = await withSession();
  const monitors = async () => (await matching(scratch, /monitor\.js/)).map(({ pid }) => pid);
  const [old] = await monitors();
  addFaultyAdapter(scratch, 'activity', '');
  await scratch.mam('create', 'other', '--agent', 'faulty');
  await scratch.mam('purge', 'other', '--yes');
  await until('the old monitor to leave', async () => !(await monitors()).includes(old));
  await expectIntact(scratch);
  expect(await monitors()).toHaveLength(1);
});

test('a command without tmux queues its message once, and the monitor that it starts is replaced', async () => {
  const { scratch } = await withSession();
  await killMonitor(scratch);
  const blind = { env: { PATH: '/nonexistent' } };
  const { status, json, stderr } = await scratch.attempt(['send', 'a', 'WORD-once'], blind);
  expect([status, json.state, stderr]).toEqual([0, 'pending', expect.stringContaining('tmux')]);
  expect((await scratch.attempt(['list'], blind)).json).toMatchObject([{ status: 'unknown' }]);
  // `show` can see the agent idle just before the delivery, and the queue empty just after it.
  await scratch.waitForSession(
    'a',
    ({ activity, queued }) => heard(scratch, 'WORD-once') && activity === 'idle' && !queued,
  );
  expect(scratch.model.requests.filter(({ newest }) => newest.includes('WORD-once'))).toHaveLength(1);
});

test('a purge that cannot be planned loses nothing, and one cut short waits for a holder', async () => {
  const scratch = await open([parrot]);
  const trigger = addFaultyAdapter(scratch, 'purgeArtifacts', 'throw new Error("boom")');
  const { conversation } = await teach(scratch, 'a', 'faulty', '--shared-home');
  writeFileSync(trigger, '');
  await refusal(scratch, ['purge', 'a', '--yes'], 1, 'adapter-failed');
  rmSync(trigger);
  await expectIntact(scratch);

  await scratch.mam('stop', 'a');
  const outside = await scratch.openTerminal([parrot.program, '--id', conversation.id]);
  await outside.waitFor('I know WORD-a');
  inRegistry(scratch, (database) => database.exec(`UPDATE sessions SET intent = 'purge'`));
  // A list skips a session that the monitor is busy with, and the monitor may be trying the same purge.
  await expect
    .poll(() => scratch.mam('list'), { timeout: 30_000 })
    .toMatchObject([{ error: { code: 'conversation-held' } }]);
  expect(scratch.filesHolding('WORD-a', scratch.home)).not.toEqual([]);
});
