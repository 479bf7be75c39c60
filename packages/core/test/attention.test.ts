import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openTeam, outcomeOf } from './fake/team.js';

const reasonOf = async (team, name = 'a') => (await team.mam.show(name)).attention?.reason ?? null;
const eventsNamed = async (team, name) => (await team.mam.events()).filter(({ event }) => event === name);

const stalls = {
  dialog: (team) => team.agent('a').ask(),
  async draft(team) {
    team.agent('a').draft = 'half a thought';
    expect(await reasonOf(team), 'nothing waits yet').toBe(null);
    await team.mam.send('a', 'Hello');
  },
  'no-report': (team) => team.mam.jobs.add('Work', { to: 'a' }),
  error(team) {
    team.agent('a').failure = { kind: 'error', message: 'Overloaded' };
    return team.mam.send('a', 'Hello');
  },
  login(team) {
    team.agent('a').failure = { kind: 'login', message: 'Please log in' };
    return team.mam.send('a', 'Hello');
  },
  async died(team) {
    await team.keepBusy('a');
    team.clock.sleep(2000).then(() => team.machine.kill(team.machine.paneOf('a').pid));
  },
  unreadable(team) {
    team.agent('a').state = 'unknown';
    return team.mam.send('a', 'Hello');
  },
};

test.for(Object.keys(stalls))(
  'wait ends at once when a session needs a person, which is logged once: %s',
  async (reason) => {
    const team = await openTeam('a', 'b');
    await team.keepBusy('b');
    await stalls[reason](team);
    await team.monitor(1);
    expect(await team.mam.wait([], { timeout: 60 })).toMatchObject([
      { name: 'a', attention: { reason }, error: { code: 'blocked' } },
      { name: 'b', attention: null, error: null },
    ]);
    await team.monitor(40);
    expect(await eventsNamed(team, 'attention')).toMatchObject([{ session: 'a', reason }]);
  },
);

test('wait lasts until nothing is queued, answered or open, and a timeout names what is left', async () => {
  const team = await openTeam('a', 'b');
  const finish = await team.keepBusy('a');
  await team.mam.send('a', 'Remember WORD-next');
  const [late] = await team.mam.wait([], { timeout: 5 });
  expect(late.error).toMatchObject({ code: 'timeout', message: expect.stringContaining('busy') });
  finish();
  expect(await outcomeOf(team.mam.wait(['a'], { timeout: 5 })), 'idle, but with a queue').toBe('timeout');
  await team.monitor();
  expect(await team.mam.wait()).toMatchObject([{ error: null }, { error: null }]);
  await team.mam.stop(['b']);
  expect(await outcomeOf(team.mam.wait(['b']))).toBe('not-running');
});

test('a lead that has ended its turn to wait for its own jobs needs nobody', async () => {
  const team = await openTeam('a', 'b');
  await team.keepBusy('b');
  await team.mam.jobs.add('Lead', { to: 'a' });
  await team.as('a').jobs.add('Help', { to: 'b' });
  await team.monitor(10);
  expect(await reasonOf(team)).toBe(null);
});

test('a reply that was read before the screen went idle stays read', async () => {
  const team = await openTeam('a');
  const agent = team.agent('a');
  const { answer } = agent;
  agent.answer = () => {
    answer.call(agent);
    agent.state = 'busy';
  };
  await team.mam.send('a', 'Hello', { wait: true });
  await team.mam.markRead('a');
  agent.state = 'idle';
  await team.monitor(3);
  expect(await team.mam.show('a')).toMatchObject({ activity: 'idle', unread: false });
});

test('a turn is unread until a person has looked, and onboarding is not news', async () => {
  const team = await openTeam('a', 'b');
  const isUnread = async () => (await team.mam.show('a')).unread;
  expect(await isUnread()).toBe(false);
  await team.mam.send('a', 'Hello', { wait: true });
  await team.monitor(1);
  await team.as('b').markRead('a');
  expect(await isUnread()).toBe(true);
  await team.mam.markRead('a');
  expect(await isUnread()).toBe(false);
});

test('only the operator answers, only the dialog that they saw, and never with "always"', async () => {
  const team = await openTeam('a');
  await team.mam.create('lead', { agent: 'fake', lead: true });
  const agent = Object.assign(team.agent('a'), { pressed: [] });
  expect(await outcomeOf(team.mam.answer('a', 'yes'))).toBe('refused');
  agent.ask({ instance: 1 });
  const first = (await team.mam.show('a')).dialog;
  expect(await outcomeOf(team.as('lead').answer('a', 'yes'))).toBe('not-permitted');
  agent.ask({ instance: 2 });
  expect(await outcomeOf(team.mam.answer('a', 'yes', { dialog: first.id }))).toBe('refused');
  expect(await outcomeOf(team.mam.answer('a', 4))).toBe('refused');

  // A person answers at the keyboard while mam is about to, and the agent asks the same again.
  team.clock.sleep(100).then(() => agent.ask({ instance: 3 }));
  expect(await outcomeOf(team.mam.answer('a', 'yes'))).toBe('refused');
  expect(agent.pressed).toEqual([]);
  expect(await team.mam.answer('a', 'yes')).toMatchObject({ dialog: null, attention: null });
  expect(agent.pressed).toEqual(['2']);
});

test('a dialog that is cut off or unreadable is not approved, and one that stays is not answered twice', async () => {
  const team = await openTeam('a');
  const agent = Object.assign(team.agent('a'), { pressed: [] });
  for (const doubtful of [{ isCut: true }, { choices: [] }]) {
    agent.ask(doubtful);
    expect((await team.mam.show('a')).dialog.doubt).not.toBe(null);
    for (const choice of ['yes', 1]) expect(await outcomeOf(team.mam.answer('a', choice))).toBe('refused');
  }
  agent.ask({ isCut: true, choices: [{ label: 'No', keys: ['n'], means: 'no' }] });
  expect(await outcomeOf(team.mam.answer('a', 'no'))).toBe('unconfirmed');
  expect(agent.pressed).toEqual(['n']);
});

test('each dialog is logged once, also if its choices leave the screen before the agent goes on', async () => {
  const team = await openTeam('a');
  const logged = [];
  for (const dialog of [{ instance: 1 }, { instance: 1, choices: [] }, { instance: 2 }]) {
    team.agent('a').ask(dialog);
    await team.monitor(10);
    logged.push((await eventsNamed(team, 'attention')).length);
  }
  expect(logged).toEqual([1, 1, 2]);
});

test("a dialog is logged once, though the agent's files name it only after its screen has shown it", async () => {
  const team = await openTeam('a');
  for (const instance of [1, 2]) {
    team.agent('a').ask({ instance });
    await team.monitor(3);
  }
  expect(await eventsNamed(team, 'attention')).toHaveLength(1);
});

test.for(['reset', 'purge'])("a %s leaves none of a dialog's text", async (command) => {
  const team = await openTeam('a');
  team.agent('a').ask();
  await team.monitor(1);
  await team.mam[command](['a'], { yes: true });
  expect(team.filesHolding('WORD-secret')).toEqual([]);
});

function configure(team, text) {
  mkdirSync(join(team.dir, 'home/.config/mam'), { recursive: true });
  writeFileSync(join(team.dir, 'home/.config/mam/config.yaml'), text);
}

test("past the rate, a session's messages are held until the operator releases them, and the operator's pass", async () => {
  const team = await openTeam('a', 'b');
  configure(team, '\ufeffrunaway: { messages: 3 }\r\nkeys:\r\n  # next: M-n\r\n');
  const b = team.as('b');
  for (let count = 0; count < 5; count++) await b.send('a', `Ping ${count}`);
  await team.mam.send('a', 'From a person');
  await team.monitor(700);
  const pings = () => team.agent('a').heard.filter((text) => text.includes('Ping'));
  expect([pings().length, team.agent('a').heard.at(-1), await reasonOf(team)]).toEqual([
    3,
    expect.stringContaining('From a person'),
    'runaway',
  ]);
  expect(await outcomeOf(b.release(['a']))).toBe('not-permitted');
  await team.mam.release(['a']);
  await team.monitor();
  expect([pings().length, await reasonOf(team)]).toEqual([5, null]);
});

test('messages below the rate are never held, and a broken configuration is a warning', async () => {
  const team = await openTeam('a', 'b');
  configure(team, 'runaway: { messages: 2, minutes: 1 }');
  const b = team.as('b');
  for (let count = 0; count < 5; count++) {
    await b.send('a', 'Ping', { wait: true, timeout: 5 });
    team.clock.jump(31_000);
  }
  configure(team, 'runway: false');
  expect(await b.send('a', 'Ping', { wait: true, timeout: 5 })).toMatchObject({ error: null });
  expect(team.warnings.join()).toContain('Did you mean "runaway"?');
});

test('a wait that would close a cycle is refused, and queues nothing', async () => {
  const team = await openTeam('a', 'b', 'c');
  for (const name of ['a', 'b', 'c']) await team.keepBusy(name);
  const job = await team.as('b').jobs.add('Work', { to: 'c' });
  const ended = new AbortController();
  const waits = [
    team.as('a').send('b', 'Well?', { wait: true, signal: ended.signal }),
    team.as('b').jobs.wait(job.id, { signal: ended.signal }),
  ];
  const c = team.as('c');
  await expect(c.send('a', 'Well?', { wait: true })).rejects.toMatchObject({
    code: 'refused',
    message: expect.stringContaining('c waits for a waits for b waits for c'),
  });
  expect([await outcomeOf(c.jobs.add('Work', { to: 'a', wait: true })), await outcomeOf(c.wait(['b']))]).toEqual([
    'refused',
    'refused',
  ]);
  expect(await team.mam.queue('a')).toEqual([]);
  ended.abort();
  await Promise.all(waits);
  expect(await outcomeOf(c.send('a', 'Now?', { wait: true, timeout: 1 }))).toBe('timeout');
});

test('a stop tells the sender of 50 queued messages once', async () => {
  const team = await openTeam('a', 'b');
  await team.keepBusy('a');
  const b = team.as('b');
  for (let count = 0; count < 50; count++) await b.send('a', 'Ping');
  await team.mam.stop(['a']);
  await team.monitor();
  expect(team.agent('b').heard.slice(1)).toEqual([expect.stringContaining('Your 50 messages to a')]);
});

test('a message goes to several sessions, past one that fails, and a command has no label and is for the operator', async () => {
  const team = await openTeam('a', 'b');
  expect(await team.mam.sendEach(['b', 'nobody', 'a'], 'WORD-x', { wait: true })).toMatchObject([
    { name: 'b', reply: 'I know WORD-x' },
    { name: 'nobody', error: { code: 'session-not-found' } },
    { name: 'a', reply: 'I know WORD-x' },
  ]);
  expect(await team.as('a').sendEach('all', 'Hello')).toMatchObject([{ name: 'b' }]);
  expect(await outcomeOf(team.as('b').sendCommand('a', '/compact'))).toBe('not-permitted');
  for (const text of ['!rm -r .', '/a\n/b']) expect(await outcomeOf(team.mam.sendCommand('a', text))).toBe('usage');
  await team.mam.sendCommand('a', '/compact');
  expect(team.agent('a').heard.at(-1)).toBe('/compact');
});
