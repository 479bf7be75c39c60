import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { withCheckSlot } from '../../src/work/loops/gates/check-slots.js';
import { mostChecksAtOnce, openRun } from '../fake/run.js';

/** A run whose check has passed on the base in `commandMs`. */
async function openSlowRun(count, { commandMs = 3000, load = 0, ...options } = {}) {
  const run = await openRun(count, { ...options, machine: { commandMs, load } });
  const { team, main, ids, finish } = run;
  const { policy } = team.context.registry.loops.get(ids[0]);
  const [commit, tree] = [main.git('rev-parse', 'main'), main.git('rev-parse', 'main^{tree}')];
  team.context.registry.evidence.add({
    ...{ gate: 'base', tree, inputs: { check: policy.check, setup: null, commit }, passed: true },
    ...{ detail: { result: { tree, passed: true, ms: commandMs, load } }, loop: null, round: 0, revision: 0 },
  });
  return {
    ...run,
    build: (task, files = {}) => finish(ids[task - 1], 'done', { [`task${task}`]: '', ...files }),
    review: (task, verdict = 'pass') => finish(ids[task - 1], verdict),
    checked: () => run.checked().filter(Boolean),
  };
}

test('changes that land in the order of their checks are each checked once, as the tree that lands', async () => {
  const { main, build, review, checked, landed, show } = await openSlowRun(3);
  for (const task of [1, 2, 3]) await build(task);
  for (const task of [1, 2, 3]) await review(task);
  expect(landed()).toEqual(['1', '2', '3']);
  expect(checked()).toEqual(['task1', 'task1 task2', 'task1 task2 task3']);
  expect((await show())[2].rounds).toMatchObject([
    { check: { passed: true, tree: main.git('rev-parse', 'main^{tree}') }, mergeCheck: null },
  ]);
});

test('a change whose base has moved during its build is checked once', async () => {
  const { land, ids, checked, landed } = await openSlowRun(2);
  for (const [index, id] of ids.entries()) await land(id, { [`task${index + 1}`]: '' });
  expect([landed(), checked()]).toEqual([
    ['1', '2'],
    ['task1', 'task1 task2'],
  ]);
});

test('a quick check runs on the own tree first', async () => {
  const { build, checked } = await openSlowRun(2, { commandMs: 100 });
  for (const task of [1, 2]) await build(task);
  expect(checked()).toEqual(['task1', 'task2']);
});

test('a change does not wait for the review of one ahead, and is then checked as it lands', async () => {
  const { build, review, checked, landed } = await openSlowRun(2);
  for (const task of [1, 2]) await build(task);
  await review(2);
  expect([landed(), checked()]).toEqual([['2'], ['task1', 'task1 task2', 'task2']]);
});

test('a change that passes only beside one that is then rejected does not land', async () => {
  const { build, review, landed, show } = await openSlowRun(2, { check: 'test -f task1 || test ! -f task2' });
  for (const task of [1, 2]) await build(task);
  await review(1, 'fail');
  await review(2);
  expect(landed()).toEqual([]);
  expect((await show())[1].rounds[0]).toMatchObject({ outcome: 'check-failed', check: { passed: false } });
});

test('a change that has failed, or was rejected, is in no forecast', async () => {
  const { build, review, checked } = await openSlowRun(4, { check: 'test ! -f bad' });
  await build(1, { bad: '' });
  for (const task of [2, 3]) await build(task);
  await review(2, 'fail');
  await build(4);
  expect(checked().at(-1)).toBe('task3 task4');
});

test('a clash with a change that never lands costs no round', async () => {
  const { mam, ids, build, playOut } = await openSlowRun(2, { check: '! { test -f task1 && test -f task2; }' });
  for (const task of [1, 2]) await build(task);
  await mam.loops.cancel(ids[0]);
  expect((await playOut())[1]).toMatchObject({ outcome: 'merged', round: 1 });
});

test('a clash with a change that lands goes back with that change in the folder', async () => {
  const { build, review, playOut } = await openSlowRun(2, { check: '! { test -f task1 && test -f clash; }' });
  await build(1);
  await build(2, { clash: '' });
  await review(1);
  const [, second] = await playOut((agent) => rmSync(join(agent.cwd, 'clash')));
  expect(second.rounds.map(({ outcome }) => outcome)).toEqual(['merge-check-failed', 'merged']);
});

test('a forecast that fails by chance is not forgotten', async () => {
  const check = 'test ! -f task1 || test ! -f task2 || ! mkdir $DIR/once';
  const { build, review, playOut } = await openSlowRun(2, { check });
  for (const task of [1, 2]) await build(task);
  await review(1);
  expect((await playOut())[1].rounds).toMatchObject([{ outcome: 'merged', mergeCheck: { flaky: true } }]);
});

test('a forecast that hangs is given up early, and is blamed on nobody', async () => {
  const check = 'test ! -f task1 || test ! -f task2 || ! mkdir $DIR/once || sleep 600';
  const { build, review, playOut } = await openSlowRun(2, { check, commandMs: 2000 });
  for (const task of [1, 2]) await build(task);
  await review(1);
  expect((await playOut())[1].rounds).toMatchObject([{ outcome: 'merged', mergeCheck: { flaky: false } }]);
});

test("what a formatter makes of a change lands, and none of another's change comes into its folder", async () => {
  const { main, at, ids, build, playOut } = await openSlowRun(2, { check: 'test ! -f task2 || echo neat > task2' });
  for (const task of [1, 2]) await build(task);
  expect(at(`mam/${ids[1]}`).has('task1')).toBe(false);
  await playOut();
  expect(main.read('task2')).toBe('neat\n');
});

test('a change that is kept on its branch is checked as its own tree', async () => {
  const { build, checked } = await openSlowRun(2, { merge: false });
  for (const task of [1, 2]) await build(task);
  expect(checked()).toEqual(['task1', 'task2']);
});

test.runIf(process.platform === 'linux').for([
  ['keeps every core busy', { load: 1 }, 1],
  ['keeps every core busy, where the user allows more', { load: 1, parallelChecks: 2 }, 2],
  ['mostly waits', { load: 0.3 }, 3],
])('a check that %s runs so many at a time', async ([, options, most]) => {
  expect(await mostChecksAtOnce((check) => openSlowRun(3, { check, ...options }))).toBe(most);
});

test.runIf(process.platform === 'linux')('among checks that take turns, one that hangs holds up no other', async () => {
  const { team, ids } = await openSlowRun(2, { load: 1 });
  const inSlot = (work) => withCheckSlot(team.context, team.context.registry.loops.get(ids[0]), 'check', work);
  const second = vi.fn(async () => undefined);
  await inSlot(async () => {
    const waiting = inSlot(second);
    expect(second, 'it waits at first').not.toHaveBeenCalled();
    team.clock.jump(10_000);
    await vi.waitFor(() => expect(second).toHaveBeenCalled(), 30_000);
    await waiting;
  });
});

test('a change that nobody has reviewed is not run in the check of a loop with another sandbox', async () => {
  const { team, ids, build, checked } = await openSlowRun(2);
  const { loops } = team.context.registry;
  await build(1);
  const { policy } = loops.get(ids[1]);
  loops.update(ids[1], { policy: { ...policy, sandbox: { ...policy.sandbox, check: false } } });
  await build(2);
  expect(checked()).toEqual(['task1', 'task2']);
});
