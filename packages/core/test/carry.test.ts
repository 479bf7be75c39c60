import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collect } from '../src/platform/collect.js';
import { openTeam, outcomeOf } from './fake/team.js';

const limit = { kind: 'limit', message: '429' };
const lastHeard = (team, name) => team.agent(name).heard.at(-1);

test('a hand-over to a fresh conversation takes the job and the queue along, and deletes nothing', async () => {
  const team = await openTeam('a', 'boss');
  await team.mam.send('a', 'Remember WORD-old', { wait: true });
  const job = await team.as('boss').jobs.add('Work', { to: 'a' });
  const old = team.as('a');
  await old.jobs.note(job.id, 'Half is done');
  const finish = await team.keepBusy('a');
  await team.mam.send('a', 'Queued before');
  const { conversation } = await team.mam.show('a');
  expect(await outcomeOf(team.mam.handover('a', { timeout: 5 }))).toBe('timeout');
  finish();

  const result = await team.mam.handover('a');
  expect(result).toMatchObject({ movedJob: job.id, job: job.id, earlierConversations: [conversation.id] });
  await team.monitor();
  const [, brief, queued] = team.agent('a').heard;
  expect(brief).toMatch(
    /Work\n[\s\S]*summary\n> I know WORD-old[\s\S]*Half is done[\s\S]*operator said:\n> Remember WORD-old/,
  );
  expect([brief.match(/\[mam m-/g).length, brief.includes('write a summary'), queued]).toEqual([
    1,
    false,
    expect.stringContaining('Queued before'),
  ]);
  expect(await outcomeOf(old.jobs.report(job.id, 'Late'))).toBe('stale-generation');
  expect((await team.mam.jobs.show(job.id)).attempts).toMatchObject([
    { state: 'interrupted', generation: 1 },
    { generation: 2 },
  ]);
  expect(team.agent('boss').heard.filter((text) => text.includes('ended as'))).toEqual([]);
  expect(await collect(team.mam.search('remember\nword-OLD'))).toMatchObject([
    { conversation: conversation.id },
    { conversation: result.conversation.id },
  ]);
});

test('a dry run changes nothing, a brief is bounded, and only those in reach are handed over, forked or restarted', async () => {
  const team = await openTeam('a', 'b');
  for (let turn = 0; turn < 10; turn++) await team.mam.send('a', `Turn ${turn} ${'x'.repeat(50_000)}`, { wait: true });
  const heard = team.agent('a').heard.length;
  const { brief } = await team.mam.handover('a', { to: 'b', dryRun: true });
  expect([brief.length < 30_000, brief.includes('Turn 9'), brief.includes('Turn 0')]).toEqual([true, true, false]);
  expect([team.agent('a').heard.length, team.agent('b').heard.length]).toEqual([heard, 1]);
  const b = team.as('b');
  for (const attempt of [b.handover('a'), b.fork('a', 'c'), b.restart(['a'])])
    expect(await outcomeOf(attempt)).toBe('not-permitted');
});

test('a hand-over whose new agent does not start ends as a death, and the brief goes with a purge of its writer', async () => {
  const team = await openTeam('a', 'b');
  await team.mam.send('a', 'Remember WORD-old', { wait: true });
  await team.mam.handover('a', { to: 'b' });
  await team.monitor();
  const job = await team.mam.jobs.add('Work', { to: 'a' });
  const { conversation } = await team.mam.show('a');
  team.machine.adapter.launch = () => Promise.reject(new Error('broken'));
  expect(await outcomeOf(team.mam.handover('a'))).toBe('adapter-failed');
  expect(await team.mam.show('a')).toMatchObject({ status: 'stopped', conversation, attention: { reason: 'died' } });
  expect((await team.mam.jobs.show(job.id)).state).toBe('interrupted');
  await team.mam.purge(['a'], { yes: true });
  expect(team.filesHolding('Remember WORD-old')).toEqual([expect.stringContaining(team.agent('b').id)]);
});

test('at a limit a job moves to the first fallback that can work, and its first agent is told so and nothing else', async () => {
  const team = await openTeam('a', 'stopped', 'b', 'boss');
  await team.mam.create('elsewhere', { agent: 'fake', cwd: team.dir });
  await team.mam.stop(['stopped']);
  await team.mam.set('a', { fallback: ['nobody', 'stopped', 'elsewhere', 'b'] });
  await team.mam.send('a', 'Remember WORD-a', { wait: true });
  const a = Object.assign(team.agent('a'), { failure: limit, retryAfterLimit: 'Continuing later' });
  const job = await team.as('boss').jobs.add('Work', { to: 'a' });
  const waiting = await team.mam.jobs.add('More', { to: 'a' });
  await team.monitor(5);
  expect([lastHeard(team, 'b'), a.retryAfterLimit]).toEqual([expect.stringMatching(/Work[\s\S]*WORD-a/), undefined]);
  expect((await team.mam.jobs.show(waiting.id)).to).toBe('b');
  expect(await outcomeOf(team.as('a').jobs.report(job.id, 'Late'))).toBe('not-permitted');
  await team.as('b').jobs.report(job.id, 'Done');

  await team.monitor(30);
  a.failure = undefined;
  await team.monitor(60);
  expect(a.heard.slice(3)).toEqual(Array(2).fill(expect.stringContaining('it has moved to b')));
  const toIssuer = team
    .agent('boss')
    .heard.slice(1)
    .filter((text) => !text.includes('without a report'));
  expect(toIssuer).toEqual([
    expect.stringContaining('has moved from a to b'),
    expect.stringContaining('ended as done: Done'),
  ]);
});

test('a job does not circle between limited sessions, and goes to the first that lifts', async () => {
  const team = await openTeam('a', 'b');
  await team.mam.set('a', { fallback: ['b'] });
  for (const name of ['a', 'b']) team.agent(name).failure = limit;
  const { id } = await team.mam.jobs.add('Work', { to: 'a' });
  const holders = async () => (await team.mam.jobs.show(id)).attempts.map(({ session }) => session);
  await team.monitor(130);
  expect(await holders()).toEqual(['a', 'b']);
  team.agent('a').failure = undefined;
  await team.monitor(130);
  expect([await holders(), lastHeard(team, 'a')]).toEqual([
    ['a', 'b', 'a'],
    expect.stringContaining('Hand-over from b'),
  ]);
});

test('a full session is handed over between jobs, before the next one, and not again without work', async () => {
  const team = await openTeam();
  await team.mam.create('a', { agent: 'fake', handoverAt: 50 });
  const [first, second] = [
    await team.mam.jobs.add('First', { to: 'a' }),
    await team.mam.jobs.add('Second', { to: 'a' }),
  ];
  team.machine.adapter.tokensPerRecord = 2000;
  const earlier = async () => (await team.mam.show('a')).earlierConversations.length;
  await team.monitor(5);
  expect(await earlier()).toBe(0);
  await team.as('a').jobs.report(first.id, 'Done');
  await team.monitor(5);
  expect([await earlier(), team.agent('a').heard.slice(1)]).toEqual([
    1,
    [expect.stringContaining('Hand-over from a'), expect.stringContaining('Second')],
  ]);
  await team.as('a').jobs.report(second.id, 'Done');
  await team.monitor(30);
  expect(await earlier()).toBe(2);
});

test('up names each difference, --apply restarts in the same conversation, and another agent is refused', async () => {
  const team = await openTeam();
  const write = (a) =>
    writeFileSync(join(team.dir, 'repo/mam.yaml'), `sessions:\n  a: { ${a} }\n  b: { agent: fake }\n`);
  write('agent: fake, role: Old');
  const [{ conversation }, ...others] = await team.mam.up({ names: ['a'] });
  expect([others, await outcomeOf(team.mam.up({ names: ['c'] }))]).toEqual([[], 'session-not-found']);
  write('agent: fake, handover-at: 80%, fallback: b');
  expect((await team.mam.up())[0].note).toMatch(
    /role is "Old", not null; fallback .*; handover-at is null, not 80.*--apply/,
  );
  expect(await team.mam.up({ apply: true })).toMatchObject([
    { role: null, handoverAt: 80, fallback: ['b'], conversation, generation: 2, restartPending: false },
    { generation: 1 },
  ]);

  expect(await team.mam.set('a', { role: 'Next' })).toMatchObject({ restartPending: true, runsWith: { role: null } });
  expect((await team.mam.up())[0].note).toContain('mam restart a');
  expect(await team.mam.restart(['a'])).toMatchObject([{ restartPending: false, conversation, generation: 3 }]);
  team.machine.adapters.get = async (name) => ({ facts: { name } });
  write('agent: other');
  expect((await team.mam.up({ names: ['a'], apply: true }))[0]).toMatchObject({
    error: { code: 'refused' },
    role: 'Next',
    conversation,
  });
});

test('a fork is refused where the adapter has none, and one that fails leaves no copy in a shared home', async () => {
  const team = await openTeam();
  await team.mam.create('a', { agent: 'fake', sharedHome: true });
  await team.mam.send('a', 'Remember WORD-a', { wait: true });
  team.machine.onStart = () => team.machine.kill(team.machine.paneOf('b').pid);
  expect(await outcomeOf(team.mam.fork('a', 'b'))).toBe('agent-exited');
  expect(team.filesHolding('WORD-a').filter((path) => path.includes('.fake'))).toHaveLength(1);
  team.machine.adapter.fork = undefined;
  expect([await outcomeOf(team.mam.fork('a', 'b')), (await team.mam.list()).length]).toEqual(['refused', 1]);
});

test('a conversation outside mam is listed, and adopted or read by the start of its id', async () => {
  const team = await openTeam();
  const { conversation } = await team.mam.create('a', { agent: 'fake', sharedHome: true });
  const outside = () => collect(team.mam.search(undefined, { outside: true }));
  expect(await outside()).toEqual([]);
  await team.mam.stop(['a']);
  await team.mam.forget('a');
  expect(await outside()).toMatchObject([
    { session: null, conversation: conversation.id, excerpt: expect.stringMatching(/^You are "a"/) },
  ]);
  const prefix = conversation.id.slice(0, 6);
  expect((await team.mam.create('b', { agent: 'fake', conversation: prefix })).conversation.id).toBe(conversation.id);
  expect((await team.mam.conversation('b', { conversation: prefix })).id).toBe(conversation.id);
  expect(await outcomeOf(team.mam.conversation('b', { conversation: 'zzz' }))).toBe('conversation-not-found');
});

test('a session cannot be its own fallback', async () => {
  const { mam } = await openTeam('a');
  await expect(mam.set('a', { fallback: ['a'] })).rejects.toMatchObject({ code: 'usage' });
  await expect(mam.create('b', { agent: 'fake', fallback: ['b'] })).rejects.toMatchObject({ code: 'usage' });
});
