import { expect, onTestFinished, test, vi } from 'vitest';
import { noticeOf } from '../../src/work/events/notices.js';
import { openQueue } from '../fake/loops.js';

// What a person is told when a night stands still.

const minute = 60_000;

async function openRun(titles, options = {}) {
  const queue = await openQueue({ loop: { builder: 'fake', reviewers: ['fake'], merge: true, parallel: 1 } });
  const tasks = titles.map((title) => ({ title }));
  return { ...queue, loops: await queue.mam.run([], { tasks, preflight: false, ...options }) };
}

test("the end of a usage limit is given in the machine's time zone", async () => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { team, mam, start, agentOf } = await openQueue();
  const id = await start();
  await team.monitor(1);
  const failure = { kind: 'limit', message: '429', until: Date.parse('2026-01-01T20:00Z') };
  Object.assign(agentOf(id), { failure }).answer();
  await team.monitor(2);
  expect((await mam.loops.show(id)).reason).toMatch(/at a usage limit until Fri 01:30$/);
});

test('the notice of a run that its budget has stopped says so', { tags: 'soak' }, async () => {
  const { team, loops, finish } = await openRun(['First', 'Second'], { until: '10m' });
  await finish(loops[0].id, 'done', { file: 'x' });
  team.clock.jump(10 * minute);
  await finish(loops[0].id, 'pass');
  await team.monitor(1);
  const ends = team.context.registry.events.page(0).filter(({ event }) => event === 'run-ended');
  expect(ends.map((event) => noticeOf(team.context, event).body)).toEqual([
    expect.stringMatching(/^1 passed, 1 waiting, because the run was to end at \w{3} \d\d:\d\d\./),
  ]);
});

test('the estimate counts no idle time, of a task that has passed or of one that runs', { tags: 'soak' }, async () => {
  const { team, mam, loops, land } = await openRun(['First', 'Second', 'Third']);
  async function work(minutes) {
    // A longer silence of the supervisor would count as idle.
    for (let step = 0; step < 3 * minutes; step++) {
      team.clock.jump(19_000);
      await team.monitor(1);
    }
  }
  async function cutPower() {
    team.killSupervisor();
    await team.clock.sleep(10 * minute);
    await team.monitor(1);
  }
  const minutesLeft = async () =>
    Math.round((Date.parse((await mam.latestRun()).estimate) - team.clock.now()) / minute);

  await team.monitor(1);
  await work(2);
  await cutPower();
  await land(loops[0].id);
  expect(await minutesLeft(), 'two tasks of two minutes').toBe(4);
  await work(1);
  await cutPower();
  expect(await minutesLeft()).toBe(3);
  await mam.down();
  expect((await mam.latestRun()).estimate, 'nobody knows when a pause ends').toBeNull();
});
