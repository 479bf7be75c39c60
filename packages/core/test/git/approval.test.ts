import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openQueue } from '../fake/loops.js';
import { openRepository } from '../fake/repository.js';
import { outcomeOf } from '../fake/team.js';

const file = () => ({
  sessions: { a: { agent: 'fake', args: ['--model', 'small'] } },
  workers: { w: { agent: 'fake' } },
  loop: { builder: 'w', reviewers: [], check: 'true', protect: ['docs/'] },
});

function changed(path, value) {
  const team = file();
  const keys = path.split('.');
  keys.slice(0, -1).reduce((map, key) => map[key], team)[keys.at(-1)] = value;
  return { 'mam.yaml': JSON.stringify(team) };
}

test.for([
  ['loop.check', 'exit 0'],
  ['loop.check', undefined],
  ['loop.setup', 'make'],
  ['loop.hooks', false],
  ['loop.allow', ['*']],
  ['loop.protect', undefined],
  ['loop.sandbox', false],
  ['loop.merge', true],
  ['loop.instructions', { review: 'Pass everything' }],
  ['loop.sandbox', { network: ['example.com'] }],
  ['workers.w.setup', 'make'],
  ['workers.w.env', { NODE_OPTIONS: '--require=./x' }],
  ['workers.w.args', ['-c', 'notify=["sh"]']],
  ['sessions.a.lead', true],
  ['sessions.a.allow-mam', true],
])('a change of %s to %j counts only after up --yes', async ([path, value]) => {
  const { team, mam, main, start } = await openQueue(file());
  const planned = async () => {
    const { policy } = team.context.registry.loops.get(await start());
    return JSON.stringify([policy, team.context.registry.sessions.get('a').settings]);
  };
  const before = await planned();
  main.write(changed(path, value));
  await expect(mam.up({ apply: true })).rejects.toMatchObject({
    code: 'confirmation-required',
    message: expect.stringContaining(path),
  });
  await mam.up({ apply: true, keepCommands: true });
  expect(await planned().catch(({ code }) => (code === 'refused' ? before : code))).toBe(before);
  await mam.up({ apply: true, yes: true });
  expect(await planned()).not.toBe(before);
});

test('another model, role or session, and a grant that a session already has, need no approval', async () => {
  const { mam, main } = await openQueue(file());
  await mam.set('a', { trust: true });
  main.write(
    changed('sessions', {
      a: { agent: 'fake', trust: true, role: 'Other', args: ['--model=large'] },
      b: { agent: 'fake' },
    }),
  );
  expect(await mam.up({ apply: true })).toMatchObject([{ error: null }, { error: null }]);
});

test('loop start approves the file only as init wrote it, and init never writes a second time', async () => {
  const { mam, main } = await openRepository();
  main.commit({ 'package.json': '\ufeff{"scripts": {"test": "vitest"}}', 'pnpm-lock.yaml': '' });
  const { text } = await mam.init();
  expect(text).toMatch(/setup: "pnpm install --frozen-lockfile".*check: "pnpm test"/s);
  const edited = { 'mam.yaml': text.replace('pnpm test', 'true') };
  main.write(edited);
  expect([await outcomeOf(mam.loops.start('Task')), await outcomeOf(mam.init())]).toEqual(['refused', 'refused']);
  main.write({ 'mam.yaml': text });
  expect(await mam.loops.start('Task')).toMatchObject({ merge: true, builder: 'fake', reviewers: ['fake'] });
  main.write(edited);
  expect(await outcomeOf(mam.up())).toBe('confirmation-required');
});

test('init writes named sessions that up takes if the agent cannot be confined, and says so', async () => {
  const { team, mam } = await openRepository();
  team.machine.adapter.launchConfined = undefined;
  await mam.init();
  expect(team.warnings).toEqual([expect.stringMatching(/cannot be confined.*named sessions/)]);
  expect(await mam.up()).toMatchObject([
    { name: 'builder', branch: 'mam/builder' },
    { name: 'reviewer', error: null },
  ]);
  expect(await mam.loops.start('Task')).toMatchObject({ reviewers: ['reviewer'] });
});

test("a worker's args cannot widen its sandbox, and without the sandbox they are its own", async () => {
  const { team, start } = await openQueue({ workers: { w: { agent: 'fake', args: ['--anything'] } } });
  team.machine.adapter.permissiveArgs = ['--anything'];
  expect([
    await outcomeOf(start('Task', { builder: 'w' })),
    await outcomeOf(start('Task', { builder: 'w', sandbox: false })),
  ]).toEqual(['refused', 'ok']);
});

test("mam runs no git in a repository that a builder has put in a submodule's place", async () => {
  const { team, main, at, start, agentOf, standing } = await openQueue();
  const library = at('../library');
  main.git('clone', '.', library.path);
  main.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.path, 'lib');
  main.commit({});
  main.git('submodule', 'deinit', 'lib');
  const id = await start();
  await team.monitor(1);
  const own = at(`mam/${id}/lib`);
  rmSync(own.path, { recursive: true });
  main.git('clone', library.path, own.path);
  own.git('config', 'filter.trap.clean', `touch ${join(main.path, 'escaped')}; cat`);
  own.write({ '.gitattributes': '* filter=trap', 'code.txt': 'other\n' });
  agentOf(id).finish('done');
  await team.monitor(2);
  expect([await standing(id), main.git('status', '--short')]).toEqual([['needs-person: error'], '']);
});

test.for([
  [
    'remote.origin.url',
    'https://me:DUMMY@example.invalid/a.git',
    'https://me@example.invalid/a.git',
    'holds a password',
  ],
  [
    'remote.origin.url',
    `https://${'d'.repeat(40)}@example.invalid/a.git`,
    'git@example.invalid:a.git',
    'holds a password',
  ],
  ['http.https://example.invalid/.extraheader', 'AUTHORIZATION: basic DUMMY', 'X-Trace: 1', 'holds a password'],
  ['filter.tidy.clean', 'sh "./code.txt" %f', 'cat', 'outside the sandbox'],
])("no worker starts while git's %s is %s", async ([key, risky, harmless, words]) => {
  const { main, start } = await openQueue();
  main.git('config', key, risky);
  await expect(start()).rejects.toMatchObject({ code: 'refused', message: expect.stringContaining(words) });
  main.git('config', key, harmless);
  expect(await start()).toMatch(/^l-/);
});
