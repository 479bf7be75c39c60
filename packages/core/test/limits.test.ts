import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestLines } from '../src/adapter/new-lines.js';
import { openTeam } from './fake/team.js';
import { makeTempFolder } from './support.js';

const labelsOf = (agent) => agent.heard.slice(1).map((text) => /cut short|Job|First|Second/.exec(text)[0]);

test('at a limit nothing queued is typed, and once it lifts the job is continued once and each message arrives once', async () => {
  const team = await openTeam('a', 'b');
  const agent = team.agent('a');
  const until = team.clock.now() + 3600_000;
  Object.assign(agent, {
    failure: { kind: 'limit', message: 'Out of quota', until },
    retryAfterLimit: 'Continuing later',
  });
  await team.as('b').jobs.add('Work', { to: 'a' });
  for (const text of ['First', 'Second']) await team.mam.send('a', text);
  await team.monitor(10);
  expect(await team.mam.show('a')).toMatchObject({
    limit: { until: new Date(until).toISOString(), message: 'Out of quota' },
    attention: null,
    queued: 2,
  });
  expect([labelsOf(agent), agent.retryAfterLimit, team.agent('b').heard.slice(1)]).toEqual([['Job'], undefined, []]);

  agent.failure = undefined;
  team.clock.jump(3600_000);
  await team.monitor(10);
  expect(labelsOf(agent)).toEqual(['Job', 'cut short', 'First', 'Second']);
  expect((await team.mam.events()).map(({ event }) => event).filter((event) => event.startsWith('limit'))).toEqual([
    'limit-reached',
    'limit-lifted',
  ]);
});

test('where the end is unknown, mam tries again with growing pauses, and spends no message on that', async () => {
  const team = await openTeam('a');
  const agent = Object.assign(team.agent('a'), { failure: { kind: 'limit', message: '429' } });
  for (const text of ['First', 'Second']) await team.mam.send('a', text);
  await team.monitor(130);
  expect(labelsOf(agent), 'after 15, 45 and 105 seconds').toEqual(['First', 'cut short', 'cut short', 'cut short']);
  agent.failure = undefined;
  await team.monitor(130);
  expect(labelsOf(agent).slice(4)).toEqual(['cut short', 'Second']);
});

test("a limit in a person's own turn holds the queue too, and lifts without a word if nothing waits", async () => {
  const team = await openTeam('a');
  const failure = { kind: 'limit', message: '429', until: team.clock.now() + 20_000 };
  const agent = Object.assign(team.agent('a'), { failure, draft: 'First', retryAfterLimit: 'Continuing later' });
  agent.press('Enter');
  await team.monitor(1);
  expect((await team.mam.show('a')).limit).not.toBe(null);
  await team.monitor(30);
  expect([(await team.mam.show('a')).limit, labelsOf(agent), agent.retryAfterLimit]).toEqual([
    null,
    ['First'],
    'Continuing later',
  ]);
});

test('an adapter without a digest still has its limit seen, and a passing error holds nothing', async () => {
  const team = await openTeam();
  team.machine.adapter.digest = () => undefined;
  await team.mam.create('a', { agent: 'fake' });
  const agent = Object.assign(team.agent('a'), { failure: { message: 'Overloaded' } });
  await team.mam.send('a', 'First', { wait: true });
  agent.failure = { message: 'HTTP 429' };
  await team.mam.send('a', 'Second', { wait: true });
  expect(await team.mam.show('a')).toMatchObject({ limit: { until: null }, usage: null, attention: null });
});

test('a digest reads each line once, waits for a half-written one, and starts anew in a file that has shrunk', async () => {
  const path = join(makeTempFolder(), 'log');
  const seen = [];
  const read = (earlier?) => digestLines(path, earlier, (_, line) => seen.push(line));
  writeFileSync(path, 'one\n');
  const first = await read();
  appendFileSync(path, 'tw');
  const second = await read(first);
  appendFileSync(path, 'o\n');
  const third = await read(second);
  writeFileSync(path, 'new\n');
  await read(await read(third));
  expect(seen).toEqual(['one', 'two', 'new']);
});
