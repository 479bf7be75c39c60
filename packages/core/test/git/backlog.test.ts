import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inhibitor } from '../../src/platform/sleep-inhibitor.js';
import { openQueue } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

const list = '- [ ] One (id: a)\n- [ ] Two (id: b) (after: a)\n- [ ] Three (id: c)\n';

async function openBacklog(loop = {}) {
  const queue = await openQueue({
    backlog: 'TODO.md',
    loop: { builder: 'fake', reviewers: ['fake'], merge: true, parallel: 1, ...loop },
  });
  queue.main.commit({ 'TODO.md': list });
  const run = async (options = {}) => (await queue.mam.run([], { preflight: false, ...options })).map(({ id }) => id);
  const endings = () =>
    queue.team.context.registry.events.page(0, { names: ['run-ended'] }).map(({ fields }) => fields.detail);
  return { ...queue, run, endings };
}

/** The fake sandbox confines nothing, so its trial is replaced by one that stays inside. */
function passSandboxTrial({ machine: { sandbox } }) {
  const { wrap } = sandbox;
  sandbox.wrap = (command, profile, env) =>
    wrap(command.replace(/^touch inside.*/, `: > ${profile.folder}/inside`), profile, env);
}

test('each task lands once and is ticked, and a later run follows the file', async () => {
  const { mam, main, team, run, land, finish, standing, endings } = await openBacklog();
  const [a, b, c] = await run();
  expect(await standing(a, b, c)).toEqual(['running', 'queued: dependency', 'queued: queue']);
  await land(a);
  expect(main.read('TODO.md')).toBe(list.replace('[ ]', '[x]'));

  // The editor has not seen the tick.
  main.write({ 'TODO.md': '- [ ] Four (after: b)\n- [ ] One (id: a)\n- [ ] Two (id: b)\n' });
  const [four, ...same] = await run();
  expect([same, await standing(c), team.warnings.at(-1)]).toEqual([
    [a, b],
    ['cancelled'],
    expect.stringContaining('"a"'),
  ]);
  main.write({ 'TODO.md': main.read('TODO.md').replace('Four (after: b)', 'Four (after: b)\n  In full') });
  await run();
  await land(b);
  expect(endings()).toEqual([]);
  expect(await finish(four, 'question', {}, 'Which?')).toMatch(/comes from TODO.md.*In full/s);
  expect([main.read('TODO.md').match(/\[.\]/g), endings()]).toEqual([
    ['[ ]', '[x]', '[x]'],
    [expect.stringContaining('2 passed, 1 set aside')],
  ]);
  expect((await mam.run([], { preflight: false, wait: true })).map(({ error }) => error?.code)).toEqual(['blocked']);
});

test('a change to the backlog needs the operator', async () => {
  const { run, land, standing } = await openBacklog();
  const [a] = await run();
  await land(a, { 'TODO.md': '- [ ] Something else\n' });
  expect(await standing(a)).toEqual(['needs-person: protected']);
});

test('no step starts past the tokens of the run, also after a reboot, until a later run gives more', async () => {
  const { mam, team, run, finish, standing, agentOf, endings } = await openBacklog({ 'max-tokens': 20 });
  const ids = await run();
  await finish(ids[0], 'done', { made: '' });
  team.machine.reboot();
  team.killSupervisor();
  await run();
  await team.monitor(3);
  expect([await standing(...ids), agentOf(ids[0]), endings().length]).toEqual([
    ids.map(() => 'queued: budget'),
    undefined,
    2,
  ]);
  expect(await outcomeOf(mam.loops.wait(ids[1]))).toBe('blocked');
  expect(await mam.report()).toMatchObject({ run: { tokens: 33 }, usage: { inputTokens: 30, outputTokens: 3 } });
  await run({ maxTokens: '1k' });
  await finish(ids[0], 'pass');
  expect(await standing(...ids)).toEqual(['merged', 'running', 'queued: queue']);
});

test('a task past its own tokens holds up only those after it, and the operator can let it go on', async () => {
  const { team, mam, run, finish, standing } = await openBacklog();
  const ids = await run({ maxTaskTokens: 20 });
  await finish(ids[0], 'done', { made: '' });
  expect(await standing(...ids)).toEqual(['queued: budget', 'queued: dependency', 'running']);
  expect([await outcomeOf(mam.loops.wait(ids[1])), await outcomeOf(team.forAgent.loops.continue(ids[0]))]).toEqual([
    'blocked',
    'refused',
  ]);
  await mam.loops.cancel(ids[2]);
  await mam.loops.continue(ids[0]);
  await finish(ids[0], 'pass');
  expect(await standing(ids[0])).toEqual(['merged']);
});

test('at the end of its time a run still lands what has passed, and an agent cannot queue its way past that', async () => {
  const { mam, team, run, finish, standing } = await openBacklog();
  await mam.create('lead', { agent: 'fake', lead: true });
  const ids = await run({ until: '10m' });
  await finish(ids[0], 'done', { made: '' });
  team.clock.jump(11 * 60_000);
  await finish(ids[0], 'pass');
  const lead = team.as('lead');
  const [queued] = await lead.run([], { tasks: [{ title: 'More' }] });
  const started = await lead.loops.start('And more');
  expect(await standing(...ids, queued.id, started.id)).toEqual(['merged', ...Array(4).fill('queued: budget')]);
  for (const options of [{ until: 'none' }, { maxTokens: '1B' }, { check: 'true' }, { yes: true }])
    expect(await outcomeOf(lead.run([], options))).toBe('not-permitted');
});

test('the preflight gives a worker as many starts as a loop does', async () => {
  const { mam, team } = await openBacklog({ sandbox: false });
  let failingStarts = 3;
  team.machine.onStart = (agent) => {
    agent.failure = { kind: 'login', message: 'Expired' };
    if (failingStarts-- > 0) team.machine.kill(team.machine.panes.at(-1).pid);
  };
  await expect(mam.run()).rejects.toThrow(/fake does not start: it ended at start-up/);
  expect(failingStarts).toBe(0);
  failingStarts = 2;
  await expect(mam.run()).rejects.toThrow(/login of fake: Expired/);
});

test('the preflight refuses a lost login and a red base before anything is queued, and warns of the rest', async () => {
  const { mam, main, team } = await openBacklog({ check: 'cat code.txt needed' });
  passSandboxTrial(team);
  team.machine.onStart = (agent) => Object.assign(agent, { failure: { kind: 'login', message: 'Expired' } });
  await expect(mam.run()).rejects.toMatchObject({
    code: 'refused',
    message: expect.stringMatching(/login of fake: Expired/),
  });
  team.machine.onStart = undefined;
  main.write({ needed: '' });
  await expect(mam.run()).rejects.toMatchObject({
    code: 'refused',
    message: expect.stringMatching(/on main.*needed: No such file/s),
  });
  expect([await mam.loops.list(), team.machine.panes]).toEqual([[], []]);

  main.commit({ needed: '' });
  main.write({ 'code.txt': 'edited', 'TODO.md': `${list}\n` });
  Object.assign(team.machine.adapter, {
    digest: undefined,
    checkLogin: ({ env }) => (env.FAKE_KEY ? undefined : { message: 'none', hint: '' }),
  });
  team.context.env.FAKE_KEY = 'secret';
  team.warnings.length = 0;
  await mam.run([], { maxTokens: '5M' });
  expect(team.warnings).toEqual(
    [/records no tokens/, /changes to code.txt\.$/, /service install/, /depends on a variable/].map((it) =>
      expect.stringMatching(it),
    ),
  );
});

test('the preflight warns of a refusal to stay awake, and of a key of a cloud that the service would lack', async () => {
  const { mam, team } = await openBacklog();
  passSandboxTrial(team);
  team.machine.onStart = undefined;
  const refusing = '#!/bin/sh\necho Access denied >&2; exit 1\n';
  writeFileSync(join(team.dir, 'bin', inhibitor[0]), refusing, { mode: 0o755 });
  team.context.env.AWS_SECRET_ACCESS_KEY = 'DUMMY';
  await mam.run();
  expect(team.warnings).toContainEqual(expect.stringMatching(/cannot keep this machine awake.*Access denied/));
  expect(team.warnings).toContainEqual(expect.stringContaining('would lack AWS_SECRET_ACCESS_KEY'));
});

test('a chain of 10,000 tasks is queued, and dropped again', async () => {
  const { mam, main, run } = await openBacklog();
  const lines = Array.from(
    { length: 10_000 },
    (_, index) => `- [ ] Task (id: ${index})${index < 9999 ? ` (after: ${index + 1})` : ''}`,
  );
  main.write({ 'TODO.md': lines.join('\n') });
  await run();
  expect(await mam.loops.queue()).toMatchObject({ running: 1, queued: 9999 });
  main.write({ 'TODO.md': '- [x] Task' });
  await run();
  expect(await mam.loops.queue()).toMatchObject({ running: 0, queued: 0 });
});
