import { expect, test } from 'vitest';
import { openTeam, outcomeOf } from './fake/team.js';

/** An agent that asks whether to trust its folder, and misses the first so many keys. */
async function createWithTrust(missed) {
  const team = await openTeam();
  const { adapter } = team.machine;
  const pressed = [];
  adapter.typing = { trust: ['1'] };
  adapter.activity = () =>
    pressed.length > missed ? { state: 'idle', draft: '' } : { state: 'blocked', dialog: 'trust' };
  team.machine.onStart = (agent) => Object.assign(agent, { press: () => pressed.push(team.clock.now()) });
  return { outcome: await outcomeOf(team.mam.create('a', { agent: 'fake', trust: true })), pressed };
}

test('an agent that takes the answer on trust gets it once', async () => {
  expect((await createWithTrust(0)).pressed).toHaveLength(1);
});

test('an answer on trust that was missed is repeated, once the agent has had time to take the first', async () => {
  const { pressed } = await createWithTrust(1);
  expect(pressed).toHaveLength(2);
  expect(pressed[1] - pressed[0]).toBeGreaterThan(5000);
});

test('an agent that goes on asking is left to a person after two answers', async () => {
  const { outcome, pressed } = await createWithTrust(9);
  expect([outcome, pressed.length]).toEqual(['blocked', 2]);
});
