import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loopViewer } from '../../src/work/loops/view.js';
import { openQueue } from '../fake/loops.js';

// The real supervisor on the fake machine, with real git. After each random step it gets one second of the fake clock.
// What the agents wrote and what the reviewers passed is noted here, and compared with what git holds.

const seed = Number(process.env.SEED ?? 1);
const stepsPerNight = 500;
const nights = Number(process.env.STEPS ?? (process.env.SOAK ? 10_000 : 500)) / stepsPerNight;

const weights = {
  ...{
    start: 6,
    work: 24,
    workBadly: 2,
    reject: 2,
    ask: 1,
    fallSilent: 2,
    dialog: 1,
    limit: 2,
    overload: 4,
    recover: 8,
  },
  ...{
    kill: 3,
    reboot: 1,
    killSupervisor: 4,
    cancel: 1,
    proceed: 4,
    moveBase: 2,
    breakBase: 1,
    mendBase: 3,
    down: 1,
    up: 6,
  },
  ...{ minute: 20, hour: 2, second: 120 },
};
const kinds = fc.oneof(...Object.entries(weights).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })));
const night = fc.array(fc.tuple(kinds, fc.nat(999)), { minLength: stepsPerNight, maxLength: stepsPerNight });

const workers = { first: { agent: 'fake', fallback: ['second'] }, second: { agent: 'fake' } };
const defaults = {
  builder: 'first',
  reviewers: ['second'],
  check: 'test ! -f bad && test ! -f red',
  merge: true,
  parallel: 2,
};

class Night {
  /** By loop: the word that its builder wrote last. Its file has the loop's id as its name. */
  written = new Map();
  /** The words that a reviewer has seen in its checkout and passed. */
  passed = new Set();
  landed = new Set();
  ids = [];
  count = 0;

  constructor(queue) {
    Object.assign(this, queue, { tip: queue.main.git('rev-parse', 'main'), loops: queue.team.context.registry.loops });
  }

  get busyAgents() {
    return this.team.machine.panes.flatMap(({ agent, exit }) => (!exit && agent.state === 'busy' ? agent : []));
  }

  work(agent, { isBad = false, verdict = 'pass', touchesShared = false } = {}) {
    const id = agent.name.slice(0, 10);
    if (agent.failure) return agent.answer();
    if (!/Job j-\w+:/.test(agent.heard.join())) return agent.say('Ready');
    if (agent.name.includes('review')) {
      if (verdict === 'pass') this.passed.add(readFileSync(join(agent.cwd, id), 'utf8'));
      return agent.finish(verdict);
    }
    const word = `word-${++this.count}`;
    const isInConflict = this.checkout(agent.cwd).read('code.txt').includes('<<<<<<<');
    this.checkout(agent.cwd).remove('bad');
    agent.write({
      [id]: word,
      ...((touchesShared || isInConflict) && { 'code.txt': `${word}\n` }),
      ...(isBad && { bad: '' }),
    });
    this.written.set(id, word);
    agent.finish('done');
  }

  async act(kind, number) {
    const { team, mam, main } = this;
    const pick = (items) => items[number % Math.max(1, items.length)];
    const agent = pick(this.busyAgents);
    const open = () => this.ids.filter((id) => !['passed', 'cancelled'].includes(this.loops.stateOf(id)));
    const failWith = (failure) => agent && Object.assign(agent, { failure }).answer();
    const actions = {
      start: async () =>
        this.ids.push(
          await this.start('Task', { after: number % 4 === 0 ? open().slice(-1) : [], priority: number % 3 }),
        ),
      work: () => agent && this.work(agent, { touchesShared: number % 3 === 0 }),
      workBadly: () => agent && this.work(agent, { isBad: true }),
      reject: () => agent && this.work(agent, { verdict: 'fail' }),
      ask: () => agent && /Job j-/.test(agent.heard.join()) && agent.finish('question'),
      fallSilent: () => agent?.say('I am done, I think'),
      dialog: () => agent?.ask(),
      limit: () => failWith({ kind: 'limit', message: '429', until: team.clock.now() + 60_000 * (number % 90) }),
      overload: () => failWith({ kind: 'error', message: '529' }),
      recover: () => team.machine.panes.map((pane) => Object.assign(pane.agent, { failure: undefined })),
      kill: () => team.machine.kill(pick(team.machine.panes)?.pid),
      reboot: () => [team.machine.reboot(), team.killSupervisor()],
      killSupervisor: () => team.killSupervisor(),
      cancel: () => pick(open()) && mam.loops.cancel(pick(open())),
      proceed: () =>
        this.loops
          .inState('needs-person')
          .slice(0, 1)
          .map(({ id }) => mam.loops.continue(id))[0],
      moveBase: () => main.commit({ [number % 2 ? 'code.txt' : 'other.txt']: `by hand ${++this.count}\n` }),
      breakBase: () => main.has('red') || main.commit({ red: '' }),
      mendBase: () => main.has('red') && [main.git('rm', 'red'), main.git('commit', '-m', 'Mend')],
      down: () => mam.down(),
      up: () => mam.up(),
      minute: () => team.clock.jump(60_000),
      hour: () => team.clock.jump(3600_000),
      second() {},
    };
    await actions[kind]();
  }

  expectOnlyProvenWorkOnMain() {
    const { main } = this;
    if (main.read('.git/refs/heads/main').trim() === this.tip) return;
    for (const line of main
      .git('log', '--reverse', '--format=%H %(trailers:key=Loop,valueonly,separator=%x2C)', `${this.tip}..main`)
      .split('\n')) {
      const [commit, id] = line.trim().split(' ');
      this.tip = commit;
      if (!id) continue;
      expect(this.landed, 'it lands once').not.toContain(id);
      this.landed.add(id);
      expect(this.passed, 'a reviewer has passed it').toContain(main.git('show', `${commit}:${id}`));
      expect(
        main
          .git('ls-tree', '--name-only', commit)
          .split('\n')
          .filter((name) => name === 'bad' || name === 'red'),
        'its tree is green',
      ).toEqual([]);
    }
    expect(main.git('status', '--short', '--untracked-files=no')).toBe('');
  }

  expectNothingLost() {
    for (const [id, word] of this.written) {
      const file = `${this.main.path}.worktrees/mam/${id}/${id}`;
      if (existsSync(file)) expect(readFileSync(file, 'utf8')).toBe(word);
      else expect(this.main.git('show', `${this.landed.has(id) ? 'main' : `mam/${id}`}:${id}`)).toBe(word);
      if (!existsSync(file)) this.written.delete(id);
    }
  }

  /** Why nothing will move this loop on, if that is so. */
  neglectOf(loop, all) {
    const { id, state, cause, attempts, after, next, outcome } = loop;
    if (state === 'passed') return outcome === 'merged' && this.landed.has(id) ? undefined : 'it is not on main';
    if (state === 'cancelled') return this.landed.has(id) ? 'it is on main' : undefined;
    if (state === 'needs-person') {
      const { events } = this.team.context.registry;
      const isTold = events
        .page(events.cursorAt(Date.parse(loop.endedAt)), { names: ['loop-ended'] })
        .some(({ fields }) => fields.loopId === id);
      return isTold && next && !['error', 'git'].includes(cause) && !this.agentOf(id)
        ? undefined
        : 'it has not stopped in order';
    }
    if (cause === 'paused' || cause === 'halted') return undefined;
    if (cause === 'dependency')
      return after.some((other) => !this.landed.has(other)) ? undefined : 'it waits for nothing';
    if (state === 'queued')
      return all.filter((other) => other.state === 'running').length >= defaults.parallel
        ? undefined
        : 'a place is free';
    const isAtWork = this.agentOf(id) && attempts.some(({ job, endedAt }) => job && !endedAt);
    return isAtWork || ['model', 'died', 'launch', 'base', 'turn'].includes(cause) ? undefined : 'nobody is at it';
  }

  async expectSound() {
    await this.team.monitor(1);
    this.expectOnlyProvenWorkOnMain();
    this.expectNothingLost();
    const all = this.loops.all({ last: 1 }).map(loopViewer(this.team.context));
    for (const loop of all)
      if (this.neglectOf(loop, all)) expect.fail(`${this.neglectOf(loop, all)}: ${JSON.stringify(loop)}`);
  }

  /** Once all is well again and the agents do their best, every loop that was not cancelled lands. */
  async expectMorning() {
    for (let round = 0; round < 200 && Object.values(this.loops.counts()).some(Boolean); round++) {
      for (const kind of ['mendBase', 'recover', 'up', 'proceed', 'work', 'minute']) await this.act(kind, 1);
      await this.expectSound();
    }
    expect([this.loops.counts(), this.team.machine.panes]).toEqual([{ queued: 0, running: 0, 'needs-person': 0 }, []]);
  }
}

const outcomes = new Set();

test.for(Array.from({ length: nights }, (_, index) => seed + index))('the night with seed %i', async (ownSeed) => {
  const world = new Night(await openQueue({ workers, loop: defaults }));
  for (const [kind, number] of fc.sample(fc.noBias(night), { seed: ownSeed, numRuns: 1 })[0]) {
    await world.act(kind, number);
    await world.expectSound();
  }
  await world.expectMorning();
  expect(world.team.warnings.filter((text) => !text.includes('new command'))).toEqual([]);
  for (const { attempts, rounds } of await world.mam.loops.list())
    for (const { outcome } of [...attempts, ...rounds]) outcomes.add(outcome);
});

// One night is too short to meet them all.
test.runIf(process.env.SOAK)('the nights have met each kind of trouble', () => {
  expect([...outcomes]).toEqual(
    expect.arrayContaining(['merged', 'limit', 'model', 'died', 'cancelled', 'conflict', 'check-failed']),
  );
});
