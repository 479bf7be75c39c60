import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLoops, outcomesOf } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

test('a failed check and a failed review go back, and the base gets exactly the tree that passed', async () => {
  const { team, mam, main, a, report, build, judge, start } = await openLoops();
  const id = await start({
    reviewers: ['x', 'y'],
    planner: 'y',
    check: 'seq 100000; test -f done.txt',
    instructions: { review: 'Mind the locks' },
  });
  await report('y', 'THE-PLAN');
  expect(await build({ 'code.txt': 'first\n' })).toMatch(/in full.*> THE-PLAN/s);
  expect(await build({ 'done.txt': '1\n' })).toMatch(/exited with status 1.*> 100000\n.*THE-PLAN/s);
  expect(await outcomeOf(report('x', 'No verdict'))).toBe('usage');
  expect(await outcomeOf(mam.reset(['a'], { yes: true }))).toBe('refused');
  expect(await judge('x', 'fail', 'code.txt:1 is wrong')).toMatch(/done.txt \(\+1 -0\).*Mind the locks.*read-only/s);
  await judge('y', 'pass', 'Optional: rename it');
  expect(await build({ 'code.txt': 'second\n' })).toMatch(/x \(fail\):\n> code.txt:1 is wrong.*Optional: rename it/s);
  expect((await mam.loops.diff(id, { since: 2 })).patch).toContain('-first\n+second');
  expect([(await mam.loops.file(id, 'code.txt', { round: 1 })).text, a.git('status', '--short')]).toEqual([
    'first',
    'M code.txt\n?? done.txt',
  ]);
  expect(await judge('x', 'pass')).toMatch(/code.txt:1 is wrong.*--since 2/s);
  await judge('y', 'pass');

  const steps = [];
  const loop = await mam.loops.wait(id, { onStep: ({ detail }) => steps.push(detail) });
  expect([loop.state, loop.error, await outcomesOf(mam, id)]).toEqual([
    'passed',
    null,
    ['check-failed', 'review-failed', 'merged'],
  ]);
  expect([main.git('rev-parse', 'HEAD^{tree}'), main.read('code.txt'), a.git('status', '--short')]).toEqual([
    loop.tree,
    'second\n',
    '',
  ]);
  expect(main.git('log', '-1', '--format=%B')).toMatch(
    /^Do the task\n\nin full\n\nCheck: seq .*\nLoop: l-.*\nReviewed-by: x \(fake\)\nReviewed-by: y/,
  );
  expect([loop.rounds[0].check.output.length <= 16_000, steps.slice(1, 3), team.warnings]).toEqual([
    true,
    ['y plans', 'a builds'],
    [],
  ]);
});

test("an edit during a review is not merged on that review's verdict, and the rounds run out", async () => {
  const { team, mam, main, a, build, judge, start } = await openLoops();
  const id = await start({ rounds: 1 });
  await build({ 'code.txt': 'seen!' });
  a.write({ 'code.txt': 'sneak' });
  await judge('x', 'pass');
  expect([await outcomesOf(mam, id), main.read('code.txt')]).toEqual([['void'], 'start\n']);
  expect([await outcomeOf(mam.loops.wait(id)), (await mam.wait(['a']))[0].attention.reason]).toEqual([
    'blocked',
    'loop',
  ]);
  await mam.loops.continue(id);
  await team.monitor(1);
  await judge('x', 'pass');
  expect([await outcomesOf(mam, id), main.read('code.txt')]).toEqual([['void', 'merged'], 'sneak']);
});

test('commits that are taken off the base during a review do not come back with the merge', async () => {
  const { mam, main, build, judge, start } = await openLoops();
  main.commit({ 'mistake.txt': 'x' });
  const id = await start();
  await build({ 'code.txt': 'new' });
  main.git('reset', '--hard', 'HEAD^');
  await judge('x', 'pass');
  expect([await outcomesOf(mam, id), existsSync(join(main.path, 'mistake.txt'))]).toEqual([['merged'], false]);
  expect([main.read('code.txt'), main.git('rev-list', '--count', 'HEAD')]).toEqual(['new', '2']);
});

test('two loops that change the same line both end, and nothing is lost', async () => {
  const { team, mam, main, inWorktree, build, judge, start } = await openLoops();
  const b = await inWorktree('b');
  team.agent('b').isSlow = true;
  const ids = [await start(), await start({ builder: 'b', rounds: 1 })];
  await build({ 'code.txt': 'of a\n' });
  await build({ 'code.txt': 'of b\n' }, 'b');
  await judge('x', 'pass');
  await judge('x', 'pass');
  expect([main.read('code.txt'), b.read('code.txt')]).toEqual([
    'of a\n',
    expect.stringMatching(/<<<<<<<.*of a.*of b/s),
  ]);
  expect(await build({ 'code.txt': 'of a and b\n' }, 'b')).toContain('Resolve the conflicts in code.txt');
  expect((await mam.loops.diff(ids[1])).patch).toContain('-of a\n+of a and b');
  await judge('x', 'pass');
  expect([await outcomesOf(mam, ids[0]), await outcomesOf(mam, ids[1])]).toEqual([['merged'], ['conflict', 'merged']]);
  expect([main.read('code.txt'), b.git('status', '--short'), main.git('rev-list', '--count', 'HEAD')]).toEqual([
    'of a and b\n',
    '',
    '3',
  ]);
});

test.for([
  ['harmless.txt', ['merged']],
  ['breaks.txt', ['merge-check-failed', null]],
])('if the base has moved, the combined tree must pass the check: %s', async ([file, outcomes]) => {
  const { mam, main, a, build, judge, start } = await openLoops();
  const id = await start({ check: 'test ! -f breaks.txt || grep start code.txt' });
  await build({ 'code.txt': 'new' });
  main.commit({ [file]: 'x' });
  await judge('x', 'pass');
  const { rounds } = await mam.loops.show(id);
  expect([await outcomesOf(mam, id), a.read(file), main.read('code.txt') === 'new']).toEqual([
    outcomes,
    'x',
    outcomes[0] === 'merged',
  ]);
  a.git('add', '--all');
  expect(rounds[0].mergeCheck.tree).toBe(a.git('write-tree'));
});

test("someone's change in the way of the merge calls a person, and stays", async () => {
  const { team, mam, main, build, judge, start } = await openLoops();
  const id = await start();
  await build({ 'code.txt': 'new' });
  main.write({ 'code.txt': 'mine' });
  await judge('x', 'pass');
  expect([await mam.loops.show(id), main.read('code.txt')]).toMatchObject([
    { state: 'needs-person', reason: expect.stringContaining('code.txt') },
    'mine',
  ]);
  main.git('stash');
  await mam.loops.continue(id);
  await team.monitor(1);
  expect([await outcomesOf(mam, id), main.read('code.txt')]).toEqual([['merged'], 'new']);
});

test('a silent agent is reminded once, and silence is never a pass', async () => {
  const { team, mam, build, judge, start } = await openLoops();
  const id = await start();
  team.agent('x').isSlow = false;
  await build({ 'code.txt': 'new' });
  await team.monitor(15);
  expect(team.agent('x').heard.slice(2)).toEqual([expect.stringContaining('without a report')]);
  expect(await mam.loops.show(id)).toMatchObject({ state: 'needs-person', verdicts: [{ verdict: null }] });
  expect((await mam.events()).filter(({ loopState }) => loopState === 'needs-person')).toHaveLength(1);
  team.agent('x').isSlow = true;
  await mam.loops.continue(id);
  await team.monitor(1);
  await judge('x', 'pass');
  expect(await outcomesOf(mam, id)).toEqual(['merged']);
});

test('at a limit a review moves to a fallback that has not built, and the record names who judged', async () => {
  const { team, mam, main, report, judge, start } = await openLoops();
  await mam.create('b', { agent: 'fake' });
  await mam.set('x', { fallback: ['b', 'y'] });
  expect([await outcomeOf(start({ builder: 'b' })), await outcomeOf(start({ reviewers: ['a'] }))]).toEqual([
    'refused',
    'refused',
  ]);
  main.write({ 'earlier.txt': 'of someone else' });
  const id = await start({ builder: 'b', merge: false });
  Object.assign(team.agent('x'), { isSlow: false, failure: { kind: 'limit', message: '429' } });
  main.write({ 'code.txt': 'new' });
  await report('b', 'Built');
  await team.monitor(3);
  expect(await outcomeOf(mam.handover('y', { to: 'b' }))).toBe('refused');
  await judge('y', 'pass');
  expect(await mam.loops.show(id)).toMatchObject({ state: 'passed', verdicts: [{ reviewer: 'x', judgedBy: 'y' }] });
  expect((await mam.loops.diff(id)).files).toMatchObject([{ path: 'code.txt' }]);
});

test('a check that hangs is ended, one that formats is run on the result, and one that never settles calls a person', async () => {
  const { mam, build, start } = await openLoops();
  const run = async (options) => {
    const id = await start(options);
    await build({ 'code.txt': 'new' });
    const loop = await mam.loops.show(id);
    await mam.loops.cancel(id);
    return loop;
  };
  expect((await run({ check: 'sleep 600', checkTimeout: 0.2, rounds: 1 })).check).toMatchObject({
    passed: false,
    ending: 'was ended after 0.2 s',
  });
  expect(await run({ check: 'echo run >> code.txt' })).toMatchObject({
    state: 'needs-person',
    reason: expect.stringContaining('code.txt changed during each of 3 runs'),
  });
  const { id, tree, check } = await run({ check: 'echo formatted > code.txt' });
  expect([check.tree, (await mam.loops.file(id, 'code.txt')).text]).toEqual([tree, 'formatted']);
});

test('after a reboot the session is resumed and gets its job again, and the record outlasts the builder until it is pruned', async () => {
  const { team, mam, main, build, judge, start } = await openLoops();
  const id = await start({ check: 'true' });
  for (const step of [() => build({ 'code.txt': 'new' }), () => judge('x', 'pass')]) {
    team.machine.reboot();
    team.machine.onStart = (agent) => Object.assign(agent, { isSlow: true });
    await team.monitor(3);
    expect(await step()).toContain('was cut short');
  }
  expect(await outcomesOf(mam, id)).toEqual(['merged']);
  await mam.purge(['a'], { yes: true });
  expect([await outcomesOf(mam, id), main.git('for-each-ref', 'refs/mam')]).toEqual([
    ['merged'],
    expect.stringContaining(id),
  ]);
  await mam.jobs.prune({ olderThan: 0 });
  expect([await outcomeOf(mam.loops.show(id)), main.git('for-each-ref', 'refs/mam')]).toEqual(['loop-not-found', '']);
  expect(readdirSync(team.context.paths.state, { recursive: true }).filter((path) => path.includes(id))).toEqual([]);
});

test('a job waits for others, carries their results, and says so if one needs a retry', async () => {
  const { team, mam, report } = await openLoops();
  const [first, second] = [await mam.jobs.add('First', { to: 'x' }), await mam.jobs.add('Second', { to: 'y' })];
  const last = await mam.jobs.add('Last', { to: 'a', after: [first.id, second.id] });
  expect(await outcomeOf(mam.jobs.add('Never', { after: ['j-0'] }))).toBe('job-not-found');
  await report('x', 'RESULT-1');
  await report('y', 'Broken', { failed: true });
  expect(await outcomeOf(team.as('a').jobs.accept(last.id))).toBe('refused');
  expect((await mam.jobs.wait(last.id, { timeout: 1 })).error.message).toContain(`waits for a retry of ${second.id}`);
  expect([(await mam.wait(['a']))[0].attention.reason, team.agent('a').heard.length]).toEqual(['dependency', 1]);
  await mam.jobs.retry(second.id);
  expect(await mam.jobs.prune({ olderThan: 0 })).toEqual({ pruned: 0 });
  await report('y', 'RESULT-2');
  expect(await report('a', 'Done')).toMatch(/> RESULT-1.*> RESULT-2/s);
});

test.for([true, false])('no git hook runs but those of the check (hooks: %s)', async (hooks) => {
  const { team, mam, main, build, judge, start } = await openLoops();
  const log = join(team.dir, 'hooks-run');
  writeFileSync(log, '');
  for (const hook of ['post-index-change', 'pre-commit', 'post-merge', 'post-checkout', 'reference-transaction'])
    writeFileSync(join(main.path, '.git/hooks', hook), `#!/bin/sh\necho ${hook} >> ${log}\n`, { mode: 0o755 });
  const id = await start({ hooks });
  await build({ 'code.txt': 'changed\n' });
  await judge('x', 'pass');
  expect([(await mam.loops.wait(id)).state, readFileSync(log, 'utf8')]).toEqual([
    'passed',
    hooks ? 'pre-commit\n' : '',
  ]);
});
