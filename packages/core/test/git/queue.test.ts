import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openLoops, openQueue, outcomesOf } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

test('a loop has its own branch, worktree and conversations, and leaves only its record', async () => {
  const { team, mam, main, start, agentOf, finish, attemptsOf } = await openQueue();
  const id = await start('Add WORD-one', { setup: 'mkdir -p built; : > built/tool', check: 'test -f built/tool' });
  await team.monitor(1);
  const builder = agentOf(id);
  expect([builder.heard, builder.cwd, existsSync(`${builder.cwd}/built/tool`)]).toEqual([
    [expect.stringMatching(/Build: Add WORD-one.*RESULT j-\w+: done/s)],
    `${main.path}.worktrees/mam/${id}`,
    true,
  ]);
  await finish(id, 'done', { 'code.txt': 'first' }, 'It costs `$5`');
  const reviewer = agentOf(id);
  expect([team.machine.panes.length, existsSync(`${reviewer.cwd}/built/tool`)]).toEqual([1, false]);
  expect(reviewer.heard[0]).toContain('It is not set up yet');
  expect(await finish(id, 'fail', { 'code.txt': 'edited by the reviewer' }, 'Too short')).toContain('> It costs `$5`');
  expect(await finish(id, 'done', { 'code.txt': 'second' })).toContain('> Too short');
  expect([agentOf(id).id, agentOf(id).heard.length]).toEqual([reviewer.id, 2]);
  await finish(id, 'pass');

  const loop = await mam.loops.wait(id);
  expect(loop).toMatchObject({
    outcome: 'merged',
    branch: `mam/${id}`,
    base: 'main',
    usage: { inputTokens: 120, outputTokens: 12 },
  });
  expect(await attemptsOf(id)).toEqual([
    'build done',
    '- pass',
    'review1 fail',
    'build done',
    '- pass',
    'review1 pass',
    '- pass',
  ]);
  expect([
    main.read('code.txt'),
    main.git('branch'),
    readdirSync(`${main.path}.worktrees`),
    team.machine.panes,
  ]).toEqual(['second', '* main', ['.checks'], []]);
  expect((await mam.turns(`${id}-build`)).length).toBe(4);

  team.clock.jump(15 * 24 * 3600_000);
  await team.monitor(1);
  expect([await mam.list(), (await mam.loops.show(id)).rounds[0].verdicts[0].findings]).toEqual([[], 'Too short']);
  const locks = () =>
    readdirSync(`${main.path}/.mam/locks`).filter((name) => /^(session|loop|worktree|command)-/.test(name));
  await mam.jobs.prune({ olderThan: 0 });
  expect([locks(), team.filesHolding(id).filter((path) => path.includes('/.mam/')), team.warnings]).toEqual([
    [],
    [],
    [],
  ]);
});

test('places go by priority, a chain waits for its landing, and a key is queued once', async () => {
  const { team, mam, main, start, land, finish, agentOf, standing } = await openQueue();
  const first = await start('First', { parallel: 1, key: 'k' });
  const [next, usual, urgent] = [
    await start('Next', { after: [first], priority: 9 }),
    await start('Usual'),
    await start('Urgent', { priority: 1 }),
  ];
  expect([await start('Again', { key: 'k' }), await standing(first, next, usual, urgent)]).toEqual([
    first,
    ['running', 'queued: dependency', 'queued: queue', 'queued: queue'],
  ]);
  await finish(first, 'question', { draft: 'x' }, 'Red or blue?');
  expect(await mam.loops.show(first)).toMatchObject({
    reason: expect.stringContaining('Red or blue?'),
    next: expect.stringContaining('--note'),
  });
  expect([await standing(first, urgent), agentOf(first), main.git('show', `mam/${first}:draft`)]).toEqual([
    ['needs-person: question', 'running'],
    undefined,
    'x',
  ]);
  expect((await mam.loops.wait(next)).error).toMatchObject({
    code: 'blocked',
    message: expect.stringContaining(first),
  });

  await mam.loops.continue(first, { note: 'Blue' });
  await land(urgent);
  expect(await standing(first, usual)).toEqual(['running', 'queued: queue']);
  expect((await land(first)).map((job) => /From the operator\n.*\n\nBlue/.test(job))).toEqual([true, true]);
  expect(existsSync(`${agentOf(next).cwd}/draft`)).toBe(true);
  await mam.loops.cancel(next);
  const orphan = await start('Orphan', { after: [usual] });
  await mam.loops.cancel(usual);
  await team.monitor(1);
  expect(await standing(orphan)).toEqual(['needs-person: dependency']);
  await mam.loops.continue(orphan);
  await land(orphan);
  expect([await standing(orphan), main.git('rev-list', '--count', 'main'), main.git('branch')]).toEqual([
    ['merged'],
    '4',
    '* main',
  ]);
});

test('without a merge the work is kept on its branch, and a loop after it builds on that', async () => {
  const { mam, main, start, finish } = await openQueue();
  main.git('branch', 'release');
  const first = await start('First', { merge: false, reviewers: [], base: 'release' });
  const second = await start('Second', { merge: false, reviewers: [], base: 'release', after: [first] });
  await finish(first, 'done', { one: '1' });
  await finish(second, 'done', { two: '2' });
  await mam.purge('all', { yes: true, removeWorktree: true, includeStopped: true });
  expect([(await mam.loops.show(second)).outcome, main.git('log', '--format=%s', `release..mam/${second}`)]).toEqual([
    'kept',
    'Second\nFirst',
  ]);
  expect([(await mam.loops.diff(second)).files.length, existsSync(`${main.path}.worktrees`)]).toEqual([1, false]);
});

test('a cancel stops the agent and keeps its work, unless that is discarded', async () => {
  const { team, mam, main, start, agentOf } = await openQueue();
  const id = await start();
  await team.monitor(1);
  const { cwd } = agentOf(id);
  agentOf(id).write({ half: 'done', '.env': 'only here' });
  await mam.loops.cancel(id);
  expect([agentOf(id), main.git('show', `mam/${id}:half`), existsSync(`${cwd}/.env`)]).toEqual([
    undefined,
    'done',
    true,
  ]);
  await mam.loops.cancel(id, { discard: true });
  expect([existsSync(cwd), main.git('branch')]).toEqual([false, '* main']);
});

test('down pauses the queue, and up lets it go on in the same conversations', async () => {
  const { team, mam, start, agentOf, land, standing } = await openQueue();
  const id = await start();
  await team.monitor(1);
  const conversation = agentOf(id).id;
  await mam.down();
  const later = await start();
  await team.monitor(10);
  expect([await standing(id, later), team.machine.panes, await outcomeOf(mam.wait())]).toEqual([
    ['running: paused', 'queued: paused'],
    [],
    'blocked',
  ]);
  await mam.up();
  await team.monitor(1);
  expect(agentOf(id).id).toBe(conversation);
  await land(id);
  expect(await standing(id, later)).toEqual(['merged', 'running']);
});

const minutes = async (team, count) => {
  team.clock.jump(count * 60_000);
  await team.monitor(2);
};

test.for([
  [
    'silent',
    'no-report',
    async (agent, team) => [Object.assign(agent, { isSlow: false }).answer(), await team.monitor(14)],
  ],
  ['dialog', 'dialog', async (agent, team) => [agent.ask(), await team.monitor(1), await minutes(team, 3)]],
  ['stuck', 'timeout', async (_, team) => [await minutes(team, 16), await minutes(team, 16)]],
  ['timeout', 'timeout', (_, team) => minutes(team, 61)],
])(
  'a worker that ends as %s gets one more attempt in a fresh session, and then the loop needs a person',
  async ([outcome, cause, misbehave]) => {
    const { team, start, agentOf, standing, attemptsOf } = await openQueue();
    const id = await start();
    await team.monitor(2);
    agentOf(id).write({ half: 'done' });
    await misbehave(agentOf(id), team);
    expect([agentOf(id).name, agentOf(id).heard[0], existsSync(`${agentOf(id).cwd}/half`)]).toEqual([
      `${id}-build-2`,
      expect.stringContaining('Hand-over from'),
      true,
    ]);
    await misbehave(agentOf(id), team);
    expect([await standing(id), await attemptsOf(id), team.machine.panes]).toEqual([
      [`needs-person: ${cause}`],
      [`build ${outcome}`, `build-2 ${outcome}`],
      [],
    ]);
  },
);

test('a worker in a long command is not stuck, and one with background work is not reminded', async () => {
  const { team, start, agentOf, attemptsOf } = await openQueue();
  const id = await start();
  await team.monitor(1);
  const { processes } = team.machine;
  const [all, { pid }] = [processes.all, team.machine.panes[0]];
  processes.all = async () => [...(await all()), { pid: 9999, parent: pid, command: 'npm test', start: '1' }];
  for (const count of [16, 16]) await minutes(team, count);
  processes.all = all;
  const agent = agentOf(id);
  agent.say('The tests run in the background');
  await team.monitor(2);
  // The screen shows the command only after the turn has ended.
  agent.hasBackgroundWork = true;
  await team.monitor(1);
  await minutes(team, 10);
  expect([agent.heard.length, await attemptsOf(id)]).toEqual([1, ['build null']]);
  agent.write({ 'code.txt': 'new' });
  Object.assign(agent, { hasBackgroundWork: false }).finish('done');
  await team.monitor(1);
  expect((await attemptsOf(id))[0]).toBe('build done');
});

test('an overload, a death and a reboot are each tried again after growing pauses, in the same conversation', async () => {
  const { team, mam, start, agentOf, land, standing, attemptsOf } = await openQueue();
  const id = await start();
  await team.monitor(1);
  const agent = Object.assign(agentOf(id), { isSlow: false, failure: { kind: 'error', message: '529 Overloaded' } });
  agent.answer();
  await team.monitor(12);
  expect([await standing(id), agent.heard.length]).toEqual([['running: model'], 3]);
  Object.assign(agent, { isSlow: true, failure: undefined });
  await team.monitor(8);
  team.machine.kill(team.machine.panes[0].pid);
  await team.monitor(3);
  team.machine.reboot();
  team.killSupervisor();
  await team.monitor(3);
  expect(agentOf(id).id).toBe(agent.id);
  await land(id);
  expect((await attemptsOf(id)).slice(0, 6)).toEqual([
    ...Array(3).fill('build model'),
    'build died',
    'build died',
    'build done',
  ]);
  expect((await mam.events()).filter(({ event, reason }) => event === 'attention' && reason !== 'died')).toEqual([]);
});

test('a result that was written just before a death counts', async () => {
  const { team, start, agentOf, attemptsOf } = await openQueue();
  const id = await start();
  await team.monitor(1);
  agentOf(id).write({ 'code.txt': 'new' });
  agentOf(id).finish('done');
  team.machine.reboot();
  await team.monitor(2);
  expect(await attemptsOf(id)).toEqual(['build done', '- pass', 'review1 null']);
});

test('at a limit the step moves to a new session of the fallback, and then waits without its time running', async () => {
  const workers = { a: { agent: 'fake', args: ['a'], fallback: ['b'] }, b: { agent: 'fake', args: ['b'] } };
  const { team, mam, start, agentOf, land, standing } = await openQueue({
    workers,
    loop: { builder: 'a', reviewers: ['b'], merge: true },
  });
  const id = await start();
  const limit = async () => {
    await team.monitor(1);
    const agent = Object.assign(agentOf(id), {
      failure: { kind: 'limit', message: '429', until: team.clock.now() + 5 * 24 * 3600_000 },
    });
    agent.answer();
    await team.monitor(2);
    return agent;
  };
  const [first, second] = [await limit(), await limit()];
  expect([second.args, second.cwd, await standing(id), (await mam.show(second.name)).attention.reason]).toEqual([
    ['b'],
    first.cwd,
    ['running: limit'],
    'limit',
  ]);
  second.failure = undefined;
  await minutes(team, 5 * 24 * 60 + 1);
  await land(id);
  expect(await standing(id)).toEqual(['merged']);
});

test.for([
  ['login', { kind: 'login', message: 'Not logged in' }],
  ['billing', { kind: 'limit', message: 'insufficient_quota' }],
])('three loops in a row that stop at the %s halt the queue, and a person is told once', async ([cause, failure]) => {
  const { team, mam, start, standing } = await openQueue();
  team.machine.onStart = (agent) => Object.assign(agent, { failure });
  const ids = [];
  for (let count = 0; count < 5; count++) ids.push(await start('Task', { parallel: 1 }));
  await team.monitor(90);
  expect(await standing(...ids)).toEqual([
    ...Array(3).fill(`needs-person: ${cause}`),
    ...Array(2).fill('queued: halted'),
  ]);
  expect((await mam.events()).filter(({ event }) => event === 'queue-halted')).toHaveLength(1);
  await mam.up();
  expect(await standing(ids[3])).toEqual(['running']);
});

test('a worker that cannot be set up or started calls a person with the cause', async () => {
  const { team, mam, start } = await openQueue();
  team.machine.onStart = () => team.machine.kill(team.machine.panes.at(-1).pid);
  const ids = [await start('Task', { setup: 'echo no such package; false' }), await start()];
  await team.monitor(10);
  expect(await Promise.all(ids.map((id) => mam.loops.show(id)))).toMatchObject([
    { cause: 'setup', reason: expect.stringContaining('no such package') },
    { cause: 'launch', reason: expect.stringContaining('ended at start-up') },
  ]);
});

test('a full worker is handed over to a fresh conversation between rounds', async () => {
  const file = { workers: { w: { agent: 'fake', 'handover-at': 1 } }, loop: { builder: 'w', reviewers: ['fake'] } };
  const { team, mam, start, agentOf, finish } = await openQueue(file);
  const id = await start();
  await team.monitor(1);
  const { id: full } = agentOf(id);
  await finish(id, 'done', { 'code.txt': 'new' });
  const tokensOfFirstRound = async () => (await mam.loops.show(id)).attempts[0].inputTokens;
  const counted = await tokensOfFirstRound();
  const { adapter } = team.machine;
  const digest = adapter.digest.bind(adapter);
  adapter.digest = (context, conversation) =>
    conversation === full ? digest(context, conversation) : { cursor: 0, usage: { inputTokens: 1, outputTokens: 1 } };
  team.machine.onStart = (agent) =>
    Object.assign(agent, { act: (text) => /Job j-/.test(text) || agent.say('A summary') });
  await finish(id, 'fail');
  await team.monitor(5);
  expect([agentOf(id).id === full, agentOf(id).heard.join()]).toEqual([
    false,
    expect.stringMatching(/A summary.*Round 2/s),
  ]);
  expect(await tokensOfFirstRound(), 'the first round keeps its tokens').toBeGreaterThanOrEqual(counted);
});

test('a session cannot gain a grant by writing a worker into mam.yaml', async () => {
  const { team, mam, main } = await openQueue({
    sessions: { boss: { agent: 'fake' } },
    workers: { w: { agent: 'fake', 'allow-mam': true } },
  });
  const start = () => outcomeOf(team.as('boss').loops.start('Task', { builder: 'w', reviewers: [] }));
  expect(await start()).toBe('ok');
  main.write({ 'mam.yaml': 'workers: { w: { agent: fake, lead: true } }' });
  expect([await start(), await outcomeOf(mam.loops.start('Task', { builder: 'nobody', reviewers: [] }))]).toEqual([
    'refused',
    'session-not-found',
  ]);
});

test("a named builder's loops take turns, and one that needs a person holds up no other", async () => {
  const { team, mam, main, a, build, judge, start } = await openLoops();
  const [first, second] = [await start(), await start()];
  expect(await mam.loops.show(second)).toMatchObject({ state: 'queued', cause: 'builder' });
  a.write({ 'first.txt': '1', 'built/notes': 'ignored' });
  team.agent('a').finish('question');
  await team.monitor(2);
  await build({ 'second.txt': '2' });
  await judge('x', 'pass');
  expect([main.has('first.txt'), main.has('second.txt')]).toEqual([false, true]);
  await mam.loops.continue(first, { note: 'Go on' });
  await team.monitor(2);
  expect([a.read('first.txt'), a.read('built/notes')]).toEqual(['1', 'ignored']);
  await build({});
  await judge('x', 'pass');
  expect([await outcomesOf(mam, first), main.git('show', '--name-only', '--format=')]).toEqual([
    ['merged'],
    'first.txt',
  ]);
});

test.for(['as a reply', 'by the command'])(
  'a silent reviewer holds up no other loop, and its verdict counts when it comes late, %s',
  async (how) => {
    const { team, mam, inWorktree, build, judge, start } = await openLoops();
    await inWorktree('b');
    team.agent('b').isSlow = true;
    const [first, second] = [await start(), await start({ builder: 'b' })];
    await build({ one: '1' });
    await build({ two: '2' }, 'b');
    const [{ job }] = (await mam.loops.show(first)).verdicts;
    for (let turn = 0; turn < 2; turn++) {
      team.agent('x').say('Hm');
      await team.monitor(7);
    }
    await judge('x', 'pass');
    expect([
      (await mam.loops.show(first)).cause,
      await outcomesOf(mam, second),
      await outcomeOf(mam.reset(['a'], { yes: true })),
    ]).toEqual(['no-report', ['merged'], 'refused']);
    if (how === 'by the command') await team.as('x').jobs.report(job, 'Fine', { verdict: 'pass' });
    else {
      await mam.send('x', 'Well?');
      await team.monitor(5);
      team.agent('x').say(`RESULT ${job}: pass`);
    }
    await team.monitor(3);
    expect(await outcomesOf(mam, first)).toEqual(['merged']);
  },
);

test('an answer that the operator sends to the builder reaches the reviewers', async () => {
  const { team, mam, a, judge, start } = await openLoops();
  await start();
  team.agent('a').finish('question', 'Red or blue?');
  await team.monitor(1);
  await mam.send('a', 'Take blue');
  await team.monitor(1);
  a.write({ 'code.txt': 'blue' });
  team.agent('a').finish('done');
  await team.monitor(3);
  expect(await judge('x', 'pass')).toMatch(/From the operator\n.*\n\nTake blue/);
});

test('no session gives two verdicts in a round, and a cancel interrupts a named session', async () => {
  const { team, mam, build, start } = await openLoops();
  await mam.set('x', { fallback: ['y'] });
  const id = await start({ reviewers: ['x', 'y'] });
  Object.assign(team.agent('x'), { isSlow: false, failure: { kind: 'limit', message: '429' } });
  await build({ 'code.txt': 'new' });
  await team.monitor(3);
  expect([(await mam.loops.show(id)).cause, team.context.registry.jobs.openFor('y').length]).toEqual(['limit', 1]);
  await mam.loops.cancel(id);
  expect(team.agent('y').pressed).toContain('Escape');
});
