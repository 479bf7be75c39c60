import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { binderFor } from '../src/api/binding.js';
import { appointed, ensureMonitor } from '../src/sessions/context/ensure-monitor.js';
import { openTeam, outcomeOf } from './fake/team.js';

test("a session's life is in the log, each step once, and reading removes nothing", async () => {
  const team = await openTeam('a', 'other');
  const [{ seq }] = await team.mam.events({ last: 1 });
  await team.mam.send('a', 'Hello', { wait: true });
  for (const state of ['busy', 'blocked', 'busy', 'idle']) {
    team.agent('a').state = state;
    await team.monitor();
  }
  team.agent('a').clear();
  await team.mam.stop(['a', 'other']);
  await team.mam.resume(['a']);
  await team.monitor();
  team.machine.kill(team.machine.paneOf('a').pid);
  const events = await team.mam.events({ after: seq, session: 'a' });
  expect(events.map(({ event }) => event)).toEqual([
    ...['turn-ended', 'attention', 'turn-ended', 'conversation-changed', 'session-stopped'],
    ...['session-started', 'turn-ended', 'session-died', 'attention'],
  ]);
  expect(events.at(-2)).toMatchObject({
    session: 'a',
    workspace: team.mam.root,
    reason: expect.stringContaining('its last output'),
  });
  expect(await team.mam.events({ after: seq, session: 'a' })).toEqual(events);
  expect(await outcomeOf(team.mam.events({ session: 'nobody' }))).toBe('session-not-found');
});

test('the event of a job shows it as that attempt left it', async () => {
  const team = await openTeam('a', 'b');
  const { id } = await team.mam.jobs.add('Work', { to: 'a' });
  const failed = await team.as('a').jobs.report(id, 'No luck', { failed: true });
  await team.mam.jobs.retry(id, { to: 'b' });
  const { sharedCheckout, lastWords, ...lasting } = failed;
  expect((await team.mam.events()).filter(({ event }) => event === 'job-ended')).toMatchObject([
    { session: 'a', job: lasting },
  ]);
});

test("a purge leaves a session's events but none of its text, and a namesake starts with no history", async () => {
  const team = await openTeam('a');
  await team.mam.jobs.add('SECRET work', { to: 'a' });
  team.machine.kill(team.machine.paneOf('a').pid);
  await team.mam.purge(['a'], { yes: true });
  expect(await team.mam.events({ last: 4 })).toMatchObject([
    { event: 'job-ended', job: { state: 'interrupted', to: 'a', text: '' } },
    { event: 'session-died', reason: null },
    { event: 'attention', reason: 'died', detail: null },
    { event: 'session-removed', how: 'purged' },
  ]);
  expect(['SECRET', 'its last output'].flatMap((text) => team.filesHolding(text))).toEqual([]);
  await team.mam.create('a', { agent: 'fake' });
  expect((await team.mam.show('a')).history).toMatchObject([{ kind: 'launched', generation: 2 }]);
});

test('a follower gets new events until its signal is aborted, also from before the workspace had a registry', async () => {
  const team = await openTeam();
  const controller = new AbortController();
  const seen = [];
  const following = (async () => {
    for await (const { event } of team.mam.streamEvents({ follow: true, signal: controller.signal }))
      if (seen.push(event) === 2) controller.abort();
  })();
  await team.mam.jobs.cancel((await team.mam.jobs.add('Work')).id);
  await following;
  expect(seen).toEqual(['job-offered', 'job-ended']);
});

test('what happened while nobody listened is not announced later, and news is announced once', async () => {
  const team = await openTeam();
  const file = join(team.dir, 'notified');
  async function endJob(text) {
    const { id } = await team.mam.jobs.add(text);
    const { generation } = await team.mam.jobs.take(id, { as: text });
    await team.mam.jobs.report(id, 'Done', { as: text, generation });
  }
  await endJob('Old');
  // As if that had happened with no command or monitor to pass it on.
  team.context.registry.removeFact('noticed');
  team.clock.jump(1);
  mkdirSync(join(team.dir, 'home/.config/mam'), { recursive: true });
  writeFileSync(join(team.dir, 'home/.config/mam/config.yaml'), `notify: /bin/cat >> ${file}`);
  for (const text of ['New', 'Last']) await endJob(text);
  const titles = () =>
    existsSync(file)
      ? readFileSync(file, 'utf8')
          .match(/(?<="body":")\w+/g)
          ?.sort()
      : [];
  await expect.poll(titles, { timeout: 20_000 }).toEqual(['Last', 'New']);
});

test('an operation does not end while news that it has claimed is still to be sent', async () => {
  const team = await openTeam();
  const received = [];
  const server = createServer(async (request, response) => {
    received.push(await textOf(request));
    setTimeout(() => response.end(), 200);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  mkdirSync(join(team.dir, 'home/.config/mam'), { recursive: true });
  writeFileSync(join(team.dir, 'home/.config/mam/config.yaml'), `notify: http://127.0.0.1:${server.address().port}/a`);
  // Only a registry on disk counts as used, and this one is in memory.
  const context = Object.create(team.context, { usedRegistry: { value: team.context.registry } });
  await binderFor(context)(async ({ registry }) => {
    for (const detail of ['First', 'Second']) registry.events.add('queue-halted', null, { detail });
    await once(server, 'request');
  })();
  expect(received).toEqual(['First', 'Second']);
});

test('a monitor that replaces another is to announce what that one had not', async () => {
  const team = await openTeam('a');
  const { since } = appointed(team.context);
  team.clock.jump(60_000);
  team.machine.startMonitor = () => 4242;
  await ensureMonitor(team.context.forOperation());
  expect(appointed(team.context)).toMatchObject({ pid: 4242, since });
});
