import { expect, test } from 'vitest';
import { dayMs } from '../src/platform/clock.js';
import { openTeam, outcomeOf } from './fake/team.js';

const heardOf = (agent, text) => agent.heard.filter((said) => said.includes(text));

test('a session holds one job at a time, and messages pass the jobs that wait', async () => {
  const team = await openTeam('a');
  const [first, second] = [
    await team.mam.jobs.add('First', { to: 'a' }),
    await team.mam.jobs.add('Second', { to: 'a' }),
  ];
  await team.mam.send('a', 'A message');
  await team.monitor();
  expect([first.id, second.id, 'A message'].map((text) => heardOf(team.agent('a'), text).length)).toEqual([1, 0, 1]);
  expect(await outcomeOf(team.as('a').jobs.accept(second.id))).toBe('open-jobs');
  await team.as('a').jobs.report(first.id, 'Done');
  await team.monitor();
  expect((await team.mam.jobs.show(second.id)).state).toBe('delivered');
});

test('a retry keeps the earlier attempt, with its times', async () => {
  const team = await openTeam('a', 'b');
  const { id, createdAt } = await team.mam.jobs.add('Work', { to: 'a' });
  team.clock.jump(60_000);
  const failed = await team.as('a').jobs.report(id, 'No luck', { failed: true });
  expect(Date.parse(failed.endedAt) - Date.parse(createdAt)).toBeGreaterThanOrEqual(60_000);
  expect(await team.mam.jobs.retry(id, { to: 'b' })).toMatchObject({ endedAt: null, result: null, createdAt });
  expect((await team.as('b').jobs.report(id, 'Done')).attempts).toMatchObject([
    { session: 'a', generation: 1, state: 'failed', result: 'No luck', startedAt: createdAt, endedAt: failed.endedAt },
    { session: 'b', generation: 1, state: 'done', result: 'Done' },
  ]);
});

test.for(['accept', 'note', 'decline', 'report'])(
  'an old attempt cannot %s the retry that its agent has not seen',
  async (verb) => {
    const team = await openTeam('a');
    const agent = Object.assign(team.agent('a'), { isSlow: true });
    const { id } = await team.mam.jobs.add('Work', { to: 'a' });
    await team.mam.jobs.cancel(id);
    await team.mam.jobs.retry(id);
    const answer = () => outcomeOf(team.as('a').jobs[verb](id, ...(verb === 'accept' ? [] : ['text'])));
    expect([await answer(), (await team.mam.jobs.show(id)).state]).toEqual(['refused', 'queued']);
    Object.assign(agent, { isSlow: false }).answer();
    await team.monitor();
    expect(await answer()).toBe('ok');
  },
);

test('an outside chat must accept a retry before it reports', async () => {
  const { mam } = await openTeam();
  const { id } = await mam.jobs.add('Work');
  const identity = { as: 'chat', generation: (await mam.jobs.take(id, { as: 'chat' })).generation };
  await mam.jobs.cancel(id);
  await mam.jobs.retry(id);
  expect(await outcomeOf(mam.jobs.report(id, 'Old', identity))).toBe('refused');
  await mam.jobs.accept(id, identity);
  expect((await mam.jobs.report(id, 'New', identity)).result).toBe('New');
});

test('a result that a wait returns is not typed as well, even into an idle issuer', async () => {
  const team = await openTeam('boss', 'a');
  const { id } = await team.as('boss').jobs.add('Work', { to: 'a' });
  team.clock.jump(3600_000);
  // The wait sleeps here until the monitor has had its chance to type the result.
  const { sleep } = team.clock;
  team.clock.sleep = async () => {
    team.clock.sleep = sleep;
    await team.as('a').jobs.report(id, 'RESULT');
    await team.monitor();
  };
  expect((await team.as('boss').jobs.wait(id)).result).toBe('RESULT');
  await team.monitor();
  expect(heardOf(team.agent('boss'), 'RESULT')).toEqual([]);
});

test.for(['timed out', 'outlasted its turn'])('a result is typed after a wait that has %s', async (how) => {
  const team = await openTeam('boss', 'a');
  const endTurn = await team.keepBusy('boss');
  const { id } = await team.as('boss').jobs.add('Work', { to: 'a' });
  const waiting = team.as('boss').jobs.wait(id, { timeout: how === 'timed out' ? 0 : 600 });
  endTurn();
  await team.monitor();
  await team.as('a').jobs.report(id, 'RESULT');
  await waiting;
  await team.monitor();
  expect(heardOf(team.agent('boss'), 'RESULT')).toHaveLength(1);
});

test('a wait for several jobs gives each, in order, once all have ended or the time is up', async () => {
  const team = await openTeam('a', 'b');
  const ids = [(await team.mam.jobs.add('One', { to: 'a' })).id, (await team.mam.jobs.add('Two', { to: 'b' })).id];
  await team.as('b').jobs.report(ids[1], 'Second');
  expect(await team.mam.jobs.wait(ids, { timeout: 5 })).toMatchObject([
    { error: { code: 'timeout' } },
    { result: 'Second', error: null },
  ]);
  const waiting = team.mam.jobs.wait(ids);
  await team.as('a').jobs.decline(ids[0], 'No');
  expect(await waiting).toMatchObject([{ error: { code: 'job-not-done' } }, { error: null }]);
  expect(await outcomeOf(team.mam.jobs.wait([...ids, 'j-none']))).toBe('job-not-found');
});

async function withOldAndNewJobs() {
  const team = await openTeam('a', 'b');
  const add = async (text, to) => (await team.mam.jobs.add(text, { to })).id;
  await team.as('a').jobs.report(await add('old', 'a'), 'OLD-RESULT');
  await add('open');
  team.clock.jump(10 * dayMs);
  await team.as('b').jobs.decline(await add('new', 'b'), 'No');
  return { team, titles: async (filter?) => (await team.mam.jobs.list(filter)).map(({ title }) => title).join(' ') };
}

test.for([
  [{}, 'old open new'],
  [{ state: ['open', 'done'] }, 'old open'],
  [{ state: ['ended'], newerThan: 5 }, 'new'],
  [{ olderThan: 5 }, 'old open'],
  [{ session: 'a' }, 'old'],
  [{ last: 1 }, 'open new'],
  [{ last: 1, session: 'a' }, 'old'],
])('the filter %j lists: %s', async ([filter, expected]) => {
  expect(await (await withOldAndNewJobs()).titles(filter)).toBe(expected);
});

test('only a prune deletes jobs, and only ended ones that are old enough', async () => {
  const { team, titles } = await withOldAndNewJobs();
  expect(await outcomeOf(team.as('a').jobs.prune({ olderThan: 5 }))).toBe('not-permitted');
  expect(await outcomeOf(team.mam.jobs.prune({}))).toBe('usage');
  expect([await team.mam.jobs.prune({ olderThan: 5, dryRun: true }), await titles()]).toEqual([
    { pruned: 1 },
    'old open new',
  ]);
  expect([await team.mam.jobs.prune({ olderThan: 5 }), await titles()]).toEqual([{ pruned: 1 }, 'open new']);
  expect(team.filesHolding('OLD-RESULT')).toEqual([]);
  team.clock.jump(400 * dayMs);
  await team.mam.list();
  expect(await titles()).toBe('open new');
});

test("a purge erases a session's earlier attempt from a job that has moved on", async () => {
  const team = await openTeam('a', 'b');
  const { id } = await team.mam.jobs.add('Work', { to: 'a' });
  await team.as('a').jobs.note(id, 'SECRET note');
  await team.as('a').jobs.report(id, 'SECRET result', { failed: true });
  await team.mam.jobs.retry(id, { to: 'b' });
  await team.mam.purge(['a'], { yes: true });
  expect((await team.mam.jobs.show(id)).attempts).toMatchObject([{ session: 'a', result: null }, { session: 'b' }]);
  expect(team.filesHolding('SECRET')).toEqual([]);
});

test('every input has a limit', async () => {
  const team = await openTeam('a');
  const { mam } = team;
  const { id } = await mam.jobs.add('Work', { to: 'a' });
  const [long, mebibyte] = ['x'.repeat(4097), 'x'.repeat(2 ** 20)];
  for (let count = 0; count < 4; count++) await team.as('a').jobs.note(id, mebibyte);
  const refused = [
    team.as('a').jobs.note(id, 'One more'),
    mam.jobs.add('Work', { key: long }),
    mam.jobs.add('Work', { scope: [long] }),
    mam.jobs.add('Work', { scope: Array(1001).fill('.') }),
    mam.jobs.cancel(id, `${mebibyte}x`),
    mam.hold(long, async () => {}),
    mam.create('b', { agent: 'fake', worktree: long }),
    mam.set('a', { args: [mebibyte, 'x'] }),
  ];
  expect(await Promise.all(refused.map(outcomeOf))).toEqual(refused.map(() => 'usage'));
});

test('a disclosure names the job being worked on and only the start of a long backlog', async () => {
  const team = await openTeam('a', 'b');
  await team.keepBusy('a');
  for (let count = 0; count < 60; count++) await team.mam.jobs.add('Waiting', { to: 'a' });
  await team.as('a').jobs.accept((await team.mam.jobs.add('Working', { to: 'a' })).id);
  const { sharedCheckout } = await team.mam.jobs.add('Other', { to: 'b' });
  expect([sharedCheckout.length, sharedCheckout.at(-1).title]).toEqual([51, 'Working']);
});
