import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mostChecksAtOnce, openRun } from '../fake/run.js';

const roundsOf = (loops) => loops.map(({ round }) => round);

test('changes are checked ahead as a stack, and land without another check', async () => {
  const { main, lineUp, playOut, checked, landed, show } = await openRun(3);
  await lineUp();
  const before = checked();
  expect(before).toEqual(expect.arrayContaining(['task1', 'task1 task2', 'task1 task2 task3']));
  expect((await show()).map(({ placeInLine }) => placeInLine)).toEqual([1, 2, 3]);
  main.git('bisect', 'reset');
  await playOut();
  expect([landed(), checked()]).toEqual([['1', '2', '3'], before]);
});

test('a red member leaves the stack, and only it goes back', async () => {
  const { main, lineUp, playOut, landed } = await openRun(3, { check: '! { test -f task1 && test -f clash; }' });
  await lineUp((task) => ({ [`task${task}`]: '', ...(task === 2 && { clash: '' }) }));
  main.git('bisect', 'reset');
  const loops = await playOut((agent) => rmSync(join(agent.cwd, 'clash')));
  expect([landed(), roundsOf(loops)]).toEqual([
    ['1', '3', '2'],
    [1, 2, 1],
  ]);
});

test.for([
  ['a member is cancelled', ({ mam, ids }) => mam.loops.cancel(ids[1]), ['1', '3'], 'task1 task3'],
  [
    'a member gets a note',
    ({ mam, ids }) => mam.loops.continue(ids[0], { note: 'Again' }),
    ['2', '3', '1'],
    'task2 task3',
  ],
  ['the user commits', ({ main }) => main.commit({ task0: '' }), ['1', '2', '3'], 'task0 task1 task2 task3'],
  ['the supervisor is killed', ({ team }) => team.killSupervisor(), ['1', '2', '3'], 'task1 task2 task3'],
])('the stack is made again when %s', async ([, happen, order, tree]) => {
  const world = await openRun(3);
  await world.lineUp();
  world.main.git('bisect', 'reset');
  await happen(world);
  world.team.clock.jump(3000);
  await world.playOut();
  expect(world.landed()).toEqual(order);
  expect(world.checked()).toContain(tree);
});

test('a failure that comes from a member ahead, which is then cancelled, is blamed on nobody', async () => {
  const { mam, main, ids, lineUp, playOut } = await openRun(2, { check: '! { test -f task1 && test -f task2; }' });
  await lineUp();
  await mam.loops.cancel(ids[0]);
  main.git('bisect', 'reset');
  expect((await playOut())[1]).toMatchObject({ outcome: 'merged', round: 1 });
});

const append = (agent, task) => {
  const path = join(agent.cwd, 'code.txt');
  const lines = readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => /^\w/.test(line));
  writeFileSync(path, `${[...new Set([...lines, `line${task}`])].join('\n')}\n`);
};

test.for([[10, 20], ...(process.env.SOAK ? [[30, 60]] : [])])(
  '%i tasks that append to one file, five at a time, take at most %i rounds',
  async ([count, most]) => {
    const { main, playOut } = await openRun(count, { parallel: 5 });
    const rounds = roundsOf(await playOut(append)).reduce((sum, round) => sum + round);

    expect(main.read('code.txt').match(/^line/gm)).toHaveLength(count);
    expect(rounds).toBeLessThanOrEqual(most);
  },
);

test('the builder is told what it met, and the reviewer what the resolution changed', async () => {
  const { main, ids, lineUp, land, team } = await openRun(2);
  await lineUp((task) => ({ 'code.txt': `of ${task}\n` }));
  main.git('bisect', 'reset');
  await team.monitor(3);
  expect(await land(ids[1], { 'code.txt': 'of both\n' })).toEqual([
    expect.stringMatching(/It has met these changes.*\n> \w+ 1\n/),
    expect.stringMatching(/## The conflict.*> -<<<<<<<.*> \+of both/s),
  ]);
});

test('an agent that is off the PATH for half an hour costs no round and no conversation', async () => {
  const { team, ids, finish, agentOf, playOut, standing } = await openRun(5, { parallel: 2 });
  const program = join(team.dir, 'bin', 'fake');
  await team.monitor(1);
  const { id: conversation } = agentOf(ids[0]);
  renameSync(program, `${program}.new`);
  await finish(ids[1], 'done', { task2: '' });
  team.machine.kill(team.machine.paneOf(`${ids[0]}-build`).pid);
  for (let minute = 0; minute < 30; minute++) await team.monitor(1).then(() => team.clock.jump(60_000));
  expect(await standing(...ids)).not.toContainEqual(expect.stringContaining('needs-person'));
  renameSync(`${program}.new`, program);
  team.clock.jump(300_000);
  await team.monitor(2);
  expect(agentOf(ids[0]).id).toBe(conversation);
  expect((await playOut()).map(({ outcome, round }) => [outcome, round])).toEqual(Array(5).fill(['merged', 1]));
});

test.for([
  ['a registry is down', { check: 'test ! -f $DIR/down || { echo 503 Service Unavailable; false; }' }],
  [
    'the disk is full for the setup',
    { setup: 'test ! -f "$HOME/../down" || { echo No space left on device; false; }', sandbox: false },
  ],
])('while %s for some minutes, no round is spent and nobody is called', async ([, options]) => {
  const { team, playOut, ids, finish, agentOf } = await openRun(2, options);
  writeFileSync(join(team.dir, 'down'), '');
  await team.monitor(1);
  for (const id of ids.filter((it) => agentOf(it))) await finish(id, 'done', { [`task${ids.indexOf(id) + 1}`]: '' });
  for (let minute = 0; minute < 5; minute++) await team.monitor(1).then(() => team.clock.jump(60_000));
  rmSync(join(team.dir, 'down'));
  expect((await playOut()).map(({ outcome, round }) => [outcome, round])).toEqual(Array(2).fill(['merged', 1]));
  expect(team.context.registry.events.page(0, { names: ['loop-waiting'] })).toEqual([]);
});

test('a check that fails four times in a row at a landing is run again until it passes', async () => {
  const check = 'test ! -f $DIR/fail || { echo >> $DIR/fail; test $(grep -c "" $DIR/fail) -gt 4; }';
  const { team, ids, finish, playOut } = await openRun(2, { check });
  for (const id of ids) await finish(id, 'done', { [id]: '' });
  await finish(ids[0], 'pass');
  writeFileSync(join(team.dir, 'fail'), '');
  expect((await playOut()).map(({ outcome, round }) => [outcome, round])).toEqual(Array(2).fill(['merged', 1]));
});

test('a suite that one task makes flaky costs the others no round, and the report names that commit', async () => {
  const check = 'test ! -f task2 || { echo >> $DIR/runs; test $(($(grep -c "" $DIR/runs) % 3)) = 1; }';
  const { team, mam, playOut } = await openRun(6, { check, parallel: 1 });
  const loops = await playOut();
  await team.monitor(2);
  expect(loops.map(({ outcome, round }) => [outcome, round])).toEqual(Array(6).fill(['merged', 1]));
  expect((await mam.report()).run.flakyFrom).toEqual({ commit: loops[1].commit, subject: '2', isCertain: true });
});

test('a check that hangs is waited out once', async () => {
  const { ids, finish, checked, mam } = await openRun(1, { check: 'test ! -f task1 || sleep 60', checkTimeout: 1 });
  await finish(ids[0], 'done', { task1: '' });
  expect([checked().filter(Boolean), (await mam.loops.show(ids[0])).round]).toEqual([['task1'], 2]);
});

test('a base that moves during every check is reported', async () => {
  const commit = 'git -C $DIR/repo commit -q --allow-empty -am Busy';
  const check = `test ! -f $DIR/busy || test $(grep -c "" $DIR/repo/code.txt) -gt 8 || { echo >> $DIR/repo/code.txt; HOME=$DIR/home ${commit}; }`;
  const { team, main, ids, finish, playOut } = await openRun(1, { check });
  await finish(ids[0], 'done', { task1: '' });
  main.commit({ other: '' });
  writeFileSync(join(team.dir, 'busy'), '');
  expect(await playOut()).toMatchObject([{ outcome: 'merged', round: 1 }]);
  const told = team.context.registry.events.page(0, { names: ['loop-waiting'] });
  expect(told.map(({ fields }) => fields.detail)).toEqual([expect.stringContaining('main has moved during each')]);
});

test('a halted queue restarts itself once the fault has passed', async () => {
  const { team, mam, playOut } = await openRun(5, { parallel: 1 });
  const { onStart } = team.machine;
  team.machine.onStart = (agent) => Object.assign(agent, { failure: { kind: 'login', message: 'Expired' } });
  for (let minute = 0; minute < 30; minute++) await team.monitor(2).then(() => team.clock.jump(60_000));
  expect(await mam.loops.queue()).toMatchObject({ standstill: 'halted' });
  team.machine.onStart = onStart;
  expect((await playOut()).map(({ outcome }) => outcome)).toEqual(Array(5).fill('merged'));
});

test('a machine that sleeps for longer than the step timeout costs no attempt', async () => {
  const { team, ids, attemptsOf } = await openRun(1, { stepTimeout: 600 });
  for (let nap = 0; nap < 2; nap++) await team.monitor(2).then(() => team.clock.suspend(3600_000));
  await team.monitor(2);
  expect(await attemptsOf(ids[0])).toEqual(['build null']);
});

test.for([
  ['share ports', { sandbox: false }, 1],
  ['share ports, and the user allows more', { sandbox: false, parallelChecks: 2 }, 2],
  ['each have a network', {}, process.platform === 'linux' ? 3 : 1],
])('checks that %s run so many at a time', async ([, options, most]) => {
  expect(await mostChecksAtOnce((check) => openRun(3, { check, ...options }))).toBe(most);
});

test('loops that wait to land hold no slot, and building does not run far ahead of them', async () => {
  const { team, main, ids, land, agentOf, standing } = await openRun(6, { parallel: 1 });
  main.git('bisect', 'start');
  await team.monitor(1);
  for (const id of ids) if (agentOf(id)) await land(id);
  expect(await standing(...ids)).toEqual([
    'running: checkout',
    'running: turn',
    'running: turn',
    ...Array(3).fill('queued: queue'),
  ]);
});

/** Two slots, and agents that take `startMs` to start. Two builds of ten seconds have ended, and the next have begun. */
async function afterFirstWave(startMs, options = {}) {
  const run = await openRun(8, { parallel: 2, reviewers: [], ...options });
  const { team, ids, finish } = run;
  team.machine.onStart = (agent) => {
    agent.isSlow = true;
    team.clock.jump(startMs);
  };
  await team.monitor(10);
  for (const id of ids.slice(0, 2)) await finish(id, 'done', { [id]: '' });
  const living = () => team.machine.panes.flatMap(({ agent, exit }) => (exit ? [] : agent));
  return { ...run, living, atWork: () => living().filter(({ heard }) => heard.length > 0) };
}

test('no agent starts ahead where a start is nothing beside a turn', async () => {
  const { living } = await afterFirstWave(100);
  expect(living()).toHaveLength(2);
});

test('where a start is slow, an agent gets ready ahead, and has its job only once a slot is free', async () => {
  const { team, mam, ids, finish, agentOf, living, atWork, standing } = await afterFirstWave(4000);
  expect(living(), 'agents that run').toHaveLength(3);
  expect(atWork(), 'agents that have a job').toHaveLength(2);
  expect(await standing(ids[4])).toEqual(['running: queue']);

  const ready = agentOf(ids[4]);
  // Longer than a worker may take to get its job.
  for (let step = 0; step < 20; step++) await team.monitor(1).then(() => team.clock.jump(20_000));
  await finish(ids[2], 'done', { third: '' });
  expect(ready.heard, 'its job').toEqual([expect.stringContaining('Build: 5')]);
  const { attempts } = await mam.loops.show(ids[4]);
  expect(attempts, 'the wait costs no attempt').toMatchObject([{ outcome: null }]);
  expect(attempts[0].idle, 'the wait counts as no work').toHaveLength(1);
});

test('a note for an agent that is ready ahead is in its first job, and costs no turn', async () => {
  const { team, mam, ids, finish } = await afterFirstWave(4000);
  await mam.loops.continue(ids[4], { note: 'Take blue' });
  await team.monitor(1);
  await finish(ids[2], 'done', { third: '' });
  expect(await finish(ids[4], 'done', { fifth: '' })).toContain('Take blue');
  expect(await mam.loops.show(ids[4])).toMatchObject({ outcome: 'merged', round: 1 });
});

test('an agent that is ready ahead gets no job once the budget is spent', async () => {
  const { team, ids, finish, agentOf, standing } = await afterFirstWave(4000, { maxTokens: 90 });
  const ready = agentOf(ids[4]);
  await finish(ids[2], 'done', { third: '' });
  expect(ready.heard).toEqual([]);
  await team.monitor(1);
  expect(await standing(ids[4])).toEqual(['queued: budget']);
});
