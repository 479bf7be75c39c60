import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { failingLinesOf } from '../../src/platform/excerpt.js';
import { openQueue } from '../fake/loops.js';
import { openTeam, outcomeOf } from '../fake/team.js';

describe('an instruction that names what was read', () => {
  test('an answer does not reach a later question, and both questions stay in the record', async () => {
    const { mam, start, finish } = await openQueue();
    const id = await start();
    await finish(id, 'question', {}, 'Red or blue?');
    const ifMatch = [(await mam.loops.show(id)).etag];
    await mam.loops.continue(id, { note: 'Blue', ifMatch });
    expect(await outcomeOf(mam.loops.continue(id, { note: 'Blue', ifMatch }))).toBe('refused');
    await finish(id, 'question', {}, 'Delete the database?');

    for (const steer of [mam.loops.cancel, mam.loops.pause, (it) => mam.loops.continue(it, { note: 'Yes', ifMatch })])
      expect(await outcomeOf(steer(id, { ifMatch }))).toBe('refused');
    const { notes, cause, attempts } = await mam.loops.show(id);
    expect([notes, cause]).toEqual([['Blue'], 'question']);
    expect(attempts.map(({ question }) => question)).toEqual(['Red or blue?', 'Delete the database?']);
  });

  test('"continue" for a paused tree does not approve that same tree once it waits for approval', async () => {
    const { mam, main, start, finish, team } = await openQueue();
    const id = await start('Task', { protect: ['guarded'] });
    await finish(id, 'done', { guarded: 'x' });
    const paused = await mam.loops.pause(id);
    await mam.loops.continue(undefined, { all: true, ifMatch: [] });
    expect((await mam.loops.show(id)).cause).toBe('paused');
    await mam.loops.continue(undefined, { all: true, ifMatch: [paused.etag] });
    await finish(id, 'pass');
    expect(await mam.loops.show(id)).toMatchObject({ cause: 'protected', tree: paused.tree });

    expect(await outcomeOf(mam.loops.continue(id, { ifMatch: [paused.etag] }))).toBe('refused');
    await team.monitor(1);
    expect(main.has('guarded')).toBe(false);
  });

  test('a note is taken from a reader who has missed only steps', async () => {
    const { mam, start, finish } = await openQueue();
    const id = await start();
    const { etag } = await mam.loops.show(id);
    await finish(id, 'done', { file: 'x' });
    expect((await mam.loops.continue(id, { note: 'More', ifMatch: [etag] })).notes).toEqual(['More']);
  });
});

test('a promoted loop begins next, after the one that it waits for', async () => {
  const { mam, start, land, standing } = await openQueue();
  const running = await start('Running', { parallel: 1 });
  const [other, awaited] = [await start('Other'), await start('Awaited')];
  const urgent = await start('Urgent', { after: [awaited] });
  await mam.loops.promote(urgent);
  for (const id of [running, awaited]) await land(id);
  const begun = (await mam.loops.list()).filter(({ attempts }) => attempts.length > 0);
  expect(await standing(awaited, urgent)).toEqual(['merged', 'running']);
  expect(begun.map(({ id }) => id)).not.toContain(other);
});

test('a cancelled loop names a branch only if it has one, and its diff is what that holds', async () => {
  const { mam, main, start, finish, agentOf } = await openQueue();
  const [second, empty, queued] = [await start('Second', { parallel: 2 }), await start('Empty'), await start('Queued')];
  await mam.loops.cancel(queued);
  await finish(second, 'done', { file: 'first\n' });
  await finish(second, 'fail');
  agentOf(second).write({ file: 'second\n' });
  await mam.loops.cancel([second, empty]);

  const branches = (await mam.loops.list()).map(({ branch }) => branch);
  expect(branches).toEqual([main.git('branch', '--list', '--format=%(refname:short)', '*l-*'), null, null]);
  expect((await mam.loops.diff(second)).patch).toContain('+second');
});

test('a power cut and a pause count as idle time', async () => {
  const { mam, start, finish, team } = await openQueue();
  const id = await start();
  await team.monitor(1);
  const idleMinutes = async () =>
    (await mam.loops.show(id)).attempts
      .flatMap(({ idle }) => idle)
      .map(({ from, to }) => Math.round((Date.parse(to) - Date.parse(from)) / 60_000))
      .filter(Boolean);
  team.killSupervisor();
  await team.clock.sleep(10 * 60_000);
  await team.monitor(1);
  expect(await idleMinutes()).toEqual([10]);

  // An attempt of mam's own stays open through a pause, and the fake machine's checks take no time.
  await finish(id, 'done', { file: 'x' });
  team.context.registry.attempts.add({ loop: id, round: 1, seat: 'check' });
  await mam.down();
  await team.clock.sleep(5 * 60_000);
  expect(await idleMinutes()).toEqual([10, 5]);
  await mam.up();
  await team.monitor(1);
  expect(await idleMinutes()).toEqual([10, 5]);
});

test('the queue is paused even while mam.yaml has a mistake', async () => {
  const { mam, main, start, team } = await openQueue();
  await start();
  main.write({ 'mam.yaml': 'loop: [' });
  await mam.down();
  expect((await mam.loops.queue()).standstill).toBe('paused');
  expect(team.warnings).toEqual([expect.stringContaining('mam.yaml')]);
});

test('a message with a key is sent once', async () => {
  const team = await openTeam('a');
  for (const key of ['first', 'first', 'second']) await team.mam.send('a', `WORD-${key}`, { key, wait: true });
  expect(team.agent('a').heard.flatMap((text) => text.match(/WORD-\w+/) ?? [])).toEqual(['WORD-first', 'WORD-second']);
});

test('the failing lines of a check are found before many passing ones', () => {
  const passing = Array.from({ length: 40 }, (_, index) => `ok ${index}`);
  const lines = failingLinesOf(['ok', 'not ok 2 - adds', '  expected 4', ...passing, '# 1 of 42'].join('\n')).split(
    '\n',
  );
  expect(lines.slice(0, 4)).toEqual(['…', 'not ok 2 - adds', '  expected 4', '…']);
  expect(lines.slice(4)).toEqual([...passing.slice(-11), '# 1 of 42']);
});

test("the failing lines of Node's test runner show the values that differ", () => {
  const source = "require('node:test')('sums', () => require('node:assert').deepStrictEqual([[1, 41]], [[1, 42]]))";
  const { stdout } = spawnSync(process.execPath, ['--test-reporter=tap', '-e', source], { encoding: 'utf8', env: {} });
  expect(failingLinesOf(stdout)).toMatch(/not ok 1 - sums.*\+ +41\n.*- +42/s);
});
