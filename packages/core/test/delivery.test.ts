import { expect, test } from 'vitest';
import { dayMs } from '../src/platform/clock.js';
import { openTeam, outcomeOf } from './fake/team.js';

/** A person's key lands after each of the next pastes. */
function strayKeys(agent, count) {
  let left = count;
  agent.afterPaste = () => {
    if (left-- > 0) agent.draft += 'x';
  };
}

async function withUnconfirmedResult(pastesToSpoil) {
  const team = await openTeam('boss', 'a');
  const boss = team.agent('boss');
  const { id } = await team.as('boss').jobs.add('Work', { to: 'a' });
  await team.monitor();
  boss.draft = 'typing';
  await team.as('a').jobs.report(id, 'RESULT');
  boss.draft = '';
  strayKeys(boss, pastesToSpoil);
  await team.monitor(1);
  return { team, boss, pointers: () => boss.heard.filter((text) => text.includes(`mam job show ${id}`)) };
}

test.for([
  ['busy', { state: 'busy' }, 'the agent is busy'],
  ['at a dialog', { state: 'blocked' }, 'the agent waits for a person at a dialog'],
  ['behind a draft', { draft: 'half a thought' }, 'there is a draft in the input box'],
])('messages wait while the agent is %s, and then arrive once and in order', async ([, state, reason]) => {
  const team = await openTeam('a');
  const agent = Object.assign(team.agent('a'), state);
  for (const word of ['WORD-1', 'WORD-2']) await team.mam.send('a', word);
  await team.monitor();
  expect(await team.mam.queue('a')).toMatchObject([{ reason }, { reason }]);
  Object.assign(agent, { state: 'idle', draft: '' });
  expect((await team.mam.send('a', 'WORD-3', { wait: true })).reply).toBe('I know WORD-1 WORD-2 WORD-3');
});

test('an issuer whose result was spoilt by a stray key is told where to read it', async () => {
  const { team, boss, pointers } = await withUnconfirmedResult(1);
  boss.draft = '';
  await team.monitor(70);
  expect([pointers().length, boss.heard.some((text) => text.includes('RESULT'))]).toEqual([1, false]);
});

test('it is told after a stop and a resume too', async () => {
  const { team, pointers } = await withUnconfirmedResult(1);
  await team.mam.stop(['boss']);
  await team.mam.resume(['boss']);
  await team.monitor();
  expect(pointers()).toHaveLength(1);
});

test('it is not told if a person submits the result after all', async () => {
  const { team, boss, pointers } = await withUnconfirmedResult(1);
  boss.press('Enter');
  await team.monitor(70);
  expect(pointers()).toEqual([]);
});

test('an agent that confirms nothing is not written to for ever', async () => {
  const { team, boss } = await withUnconfirmedResult(100);
  for (let round = 0; round < 6; round++) {
    boss.draft = '';
    await team.monitor(70);
  }
  expect((await team.mam.queue('boss')).map(({ state }) => state)).toEqual(Array(4).fill('unconfirmed'));
});

test('settled envelopes and events go after 30 days, with no monitor, and what waits stays', async () => {
  const team = await openTeam('a');
  await team.mam.send('a', 'Old', { wait: true });
  team.agent('a').draft = 'typing';
  await team.mam.send('a', 'Waiting');
  const texts = async () =>
    (await team.mam.queue('a', { all: true })).flatMap(({ kind, text }) => (kind === 'message' ? text : []));
  const after = async (days) => {
    team.clock.jump(days * dayMs);
    await team.mam.list();
    return [await texts(), (await team.mam.events()).some(({ event }) => event === 'turn-ended')];
  };
  expect(await after(29)).toEqual([['Old', 'Waiting'], true]);
  expect(await after(2)).toEqual([['Waiting'], false]);
  expect((await team.mam.show('a')).history).toMatchObject([{ kind: 'launched' }]);
});

test('looking at a long queue reads each envelope once, and a full one takes no more', async () => {
  const team = await openTeam('a');
  team.agent('a').draft = 'typing';
  const { registry } = team.context;
  const session = registry.sessions.get('a');
  registry.transaction(() => {
    for (let count = 0; count < 10_000; count++) registry.envelopes.add(session, { kind: 'message', text: 'x' });
  });
  let rowsRead = 0;
  const { all } = registry.store;
  registry.store.all = (...args) => {
    const rows = all.apply(registry.store, args);
    rowsRead += rows.length;
    if (rowsRead > 11_000) throw new Error('The queue is read again and again');
    return rows;
  };
  await team.monitor();
  expect(await team.mam.queue('a')).toHaveLength(10_000);
  expect(await outcomeOf(team.mam.send('a', 'One more'))).toBe('refused');
});

test('each kind of wait ends when its signal is aborted, and cancels nothing', async () => {
  const team = await openTeam('a');
  await team.keepBusy('a');
  const { id } = await team.mam.jobs.add('Work', { to: 'a' });
  team.machine.onStart = (agent) => Object.assign(agent, { state: 'starting' });
  const waits = {
    send: (options) => team.mam.send('a', 'Hello', { wait: true, ...options }),
    job: (options) => team.mam.jobs.wait(id, options),
    create: (options) => team.mam.create('b', { agent: 'fake', ...options }),
    interrupt: (options) => team.mam.interrupt('a', options),
  };
  team.agent('a').press = () => {};
  for (const [name, wait] of Object.entries(waits)) {
    const controller = new AbortController();
    const began = team.clock.now();
    const { sleep } = team.clock;
    team.clock.sleep = (...args) => {
      if (team.clock.now() - began > 3000) controller.abort();
      return sleep.apply(team.clock, args);
    };
    expect([name, await outcomeOf(wait({ signal: controller.signal }))]).toEqual([name, 'aborted']);
    expect(team.clock.now() - began).toBeLessThan(5000);
    team.clock.sleep = sleep;
  }
  expect(await team.mam.list()).toMatchObject([{ queued: 2, job: id }, { status: 'running' }]);
  expect(await outcomeOf(waits.send({ signal: AbortSignal.abort() }))).toBe('aborted');
  expect((await team.mam.show('a')).queued).toBe(2);
});

test('a message that the agent will not take is cleared and reported, and the next one arrives', async () => {
  const team = await openTeam('a', 'b');
  const agent = team.agent('a');
  const { press } = agent;
  agent.press = (key) => (key === 'Enter' && agent.draft.includes('WORD-1') ? undefined : press.call(agent, key));
  const { id, state, error } = await team.as('b').send('a', 'WORD-1', { wait: true });
  expect([state, error.message]).toEqual(['failed', expect.stringContaining('did not take it')]);
  expect((await team.mam.send('a', 'WORD-2', { wait: true })).reply).toBe('I know WORD-2');
  await team.monitor();
  expect(team.agent('b').heard.at(-1)).toContain(`${id} did not reach a`);
});

test.for(['x', '?'])('text to which a person has added %s is never cleared', async (key) => {
  const team = await openTeam('a');
  const agent = team.agent('a');
  const { press } = agent;
  agent.press = (pressed) => (pressed === 'Enter' ? agent.paste(key) : press.call(agent, pressed));
  expect((await team.mam.send('a', 'A message of some length', { wait: true })).state).toBe('unconfirmed');
  await team.monitor(70);
  expect(agent.draft).toContain(`A message of some length ${key}`);
});

test('a paste that shows up only after mam has given up on it is cleared', async () => {
  const team = await openTeam('a');
  const agent = team.agent('a');
  const late = [];
  agent.paste = (text) => late.push(text);
  expect((await team.mam.send('a', 'WORD-1', { wait: true })).state).toBe('unconfirmed');
  delete agent.paste;
  agent.paste(late[0]);
  expect((await team.mam.send('a', 'WORD-2', { wait: true })).reply).toBe('I know WORD-2');
});

test('a dialog that shows for a moment after the paste does not cost the message', async () => {
  const team = await openTeam('a');
  const agent = team.agent('a');
  agent.afterPaste = () => {
    agent.state = 'blocked';
    team.clock.sleep(200).then(() => Object.assign(agent, { state: 'idle' }));
  };
  expect(await team.mam.send('a', 'Remember WORD-a', { wait: true })).toMatchObject({ reply: 'I know WORD-a' });
});

test('an agent whose screen stays unreadable is asked to draw it again', async () => {
  const team = await openTeam('a');
  const agent = Object.assign(team.agent('a'), { state: 'unknown' });
  agent.onRedraw = () => Object.assign(agent, { state: 'idle' });
  const sent = await team.mam.send('a', 'Remember WORD-a', { wait: true, timeout: 30 });
  expect(sent).toMatchObject({ reply: 'I know WORD-a' });
});
