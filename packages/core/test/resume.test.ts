import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTeam, outcomeOf } from './fake/team.js';

async function withStoppedSession() {
  const team = await openTeam('a');
  await team.mam.send('a', 'WORD-a', { wait: true });
  const [{ conversation, isolation }] = await team.mam.stop(['a']);
  return { team, id: conversation.id, root: isolation.root };
}

async function expectStillResumable(team, id) {
  expect(await team.mam.show('a')).toMatchObject({
    status: 'stopped',
    conversation: { id },
    ended: expect.stringContaining(`opened the conversation other instead of ${id}`),
  });
  team.machine.onStart = undefined;
  await team.mam.resume(['a']);
  expect((await team.mam.send('a', 'Well?', { wait: true })).reply).toBe('I know WORD-a');
}

test('a lost conversation is an error that keeps its id, until --fresh', async () => {
  const { team, id, root } = await withStoppedSession();
  rmSync(root, { recursive: true });
  expect(await team.mam.resume(['a'])).toMatchObject([
    { conversation: { id }, error: { code: 'conversation-not-found' } },
  ]);
  expect(await team.mam.resume(['a'], { fresh: true })).toMatchObject([
    { status: 'running', earlierConversations: [id] },
  ]);
});

test('an agent that opens another conversation is stopped', async () => {
  const { team, id } = await withStoppedSession();
  team.machine.onStart = (agent) => Object.assign(agent, { id: 'other' });
  expect(await outcomeOf(team.mam.resume(['a']))).toBe('conversation-not-found');
  await expectStillResumable(team, id);
});

test.for([
  ['the monitor', (team) => team.monitor()],
  ['list', (team) => team.mam.list()],
  ['send', (team) => outcomeOf(team.mam.send('a', 'WORD-stray', { wait: true }))],
  ['stop', (team) => team.mam.stop(['a'])],
  ['a second resume', async (team) => expect(await outcomeOf(team.mam.resume(['a']))).toBe('conversation-not-found')],
  ['the look after its death', (team) => team.machine.kill(team.machine.paneOf('a').pid) ?? team.mam.list()],
])('after a resume has timed out, %s notices the wrong conversation', async ([, notice]) => {
  const { team, id } = await withStoppedSession();
  team.machine.onStart = (agent) => Object.assign(agent, { id: 'other', state: 'starting' });
  expect(await outcomeOf(team.mam.resume(['a'], { timeout: 1 }))).toBe('timeout');
  const agent = Object.assign(team.agent('a'), { state: 'idle' });
  await notice(team);
  expect(agent.heard).toEqual([]);
  expect(team.warnings.join()).toContain('instead of');
  expect(await team.mam.events({ last: 2 })).toMatchObject([
    { reason: expect.stringContaining('instead of') },
    { reason: 'died' },
  ]);
  await expectStillResumable(team, id);
});

test("a person's switch after an exact resume is followed", async () => {
  const { team, id } = await withStoppedSession();
  await team.mam.resume(['a']);
  team.agent('a').clear();
  expect(await team.mam.list()).toMatchObject([{ status: 'running', earlierConversations: [id] }]);
});
