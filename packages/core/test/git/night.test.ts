import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../../../../e2e/forges/github.mjs';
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
    work: 40,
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
    proceed: 5,
    moveBase: 2,
    breakBase: 1,
    mendBase: 3,
    down: 1,
    up: 6,
  },
  ...{ note: 3, edit: 2, tighten: 2, withdraw: 1, pause: 1, fixByHand: 3, undo: 1 },
  ...{ passCi: 12, failCi: 1, comment: 1, closePull: 1, reopenPull: 2 },
  ...{ flake: 3, outage: 1, sleep: 1 },
  ...{ minute: 20, hour: 2, second: 80 },
};
const kinds = fc.oneof(...Object.entries(weights).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })));
const night = fc.array(fc.tuple(kinds, fc.nat(999)), { minLength: stepsPerNight, maxLength: stepsPerNight });

const workers = { first: { agent: 'fake', fallback: ['second'] }, second: { agent: 'fake' } };
const defaults = { builder: 'first', reviewers: ['second'], merge: true, parallel: 2 };

const instructionsIn = (text) => text.match(/ASK-\d+/g) ?? [];

class Night {
  /** By loop: what its builder wrote last, which is a word of its own and the instructions in its job. Its file has the loop's id as its name. */
  written = new Map();
  /** By loop: the notes and the edits of its text that mam has accepted, and the edit by hand. */
  asked = new Map();
  byHand = new Map();
  /** By loop: the instructions that had reached its builder when a person took over by hand. The builder may never have answered them. */
  takenOver = new Map();
  /** By what a reviewer has seen in its checkout and passed: the instructions in its job. */
  passed = new Map();
  landed = new Set();
  blamed = new Set();
  /** By key: the text of each task in the list. */
  tasks = new Map();
  pushes = new Map();
  count = 0;
  /** The check notes each tree that it passes, with this number. */
  strictness = 0;

  constructor(queue) {
    Object.assign(this, queue, { tip: queue.main.git('rev-parse', 'main') });
    /** The repository that has the base. */
    this.origin = queue.main;
    this.checkLog = join(queue.team.dir, 'checked');
    queue.main.write({ '.git/info/exclude': 'TODO.md\nmam.yaml\n.mam\n' });
  }

  /** From here on loops land through pull requests. */
  async useForge(forge) {
    const { team, main } = this;
    this.repo = forge.createRepository();
    this.origin = this.checkout(this.repo.path);
    for (const env of [team.context.env, team.context.surroundings.env]) env[forge.variable] = forge.tokens.owner;
    main.git('remote', 'add', 'origin', `${forge.url}/${this.repo.repository}.git`);
    main.git('push', this.repo.path, 'main');
  }

  tighten() {
    const check = `! rm ${this.checkLog}.flake 2>/dev/null && { test ! -f ${this.checkLog}.outage || ! echo 503 Service Unavailable; } && test ! -f bad && test ! -f red && echo ${++this.strictness} $(git rev-parse HEAD^{tree}) >> ${this.checkLog}`;
    this.main.write({ 'mam.yaml': JSON.stringify({ workers, loop: { ...defaults, check, pr: Boolean(this.repo) } }) });
    return this.mam.up({ yes: true });
  }

  runList() {
    const lines = [...this.tasks].map(([key, text]) => `- [ ] ${text} (id: ${key})\n`);
    this.main.write({ 'TODO.md': `- [x] Begin\n${lines.join('')}` });
    return this.mam.run(['TODO.md'], { preflight: false });
  }

  ask(id) {
    const word = `ASK-${++this.count}`;
    this.asked.set(id, [...(this.asked.get(id) ?? []), word]);
    return word;
  }

  commitOnBase(change) {
    const { main, repo } = this;
    if (repo) main.git('pull', '--ff-only', repo.path, 'main');
    change();
    if (repo) main.git('push', repo.path, 'main');
  }

  get loops() {
    return this.team.context.registry.loops;
  }

  get busyAgents() {
    return this.team.machine.panes.flatMap(({ agent, exit }) => (!exit && agent.state === 'busy' ? agent : []));
  }

  work(agent, { isBad = false, verdict = 'pass', touchesShared = false } = {}) {
    const id = agent.name.slice(0, 10);
    if (agent.failure) return agent.answer();
    if (!/Job j-\w+:/.test(agent.heard.join())) return agent.say('Ready');
    const instructions = instructionsIn(agent.heard.findLast((text) => /Job j-\w+:/.test(text)));
    if (agent.name.includes('review')) {
      if (verdict === 'pass' && existsSync(join(agent.cwd, id)))
        this.passed.set(readFileSync(join(agent.cwd, id), 'utf8'), instructions);
      return agent.finish(verdict);
    }
    const word = [`word-${++this.count}`, ...instructions].join(' ');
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
    const { team, mam, main, checkLog } = this;
    const pick = (items) => items[number % Math.max(1, items.length)];
    const agent = pick(this.busyAgents);
    const open = this.loops.unfinished();
    const [loop, listed] = [pick(open), pick(open.filter(({ key }) => this.tasks.has(key)))];
    const pull = (state) => pick(this.repo?.pulls().filter((it) => it.state === state) ?? []);
    const failWith = (failure) => agent && Object.assign(agent, { failure }).answer();
    const actions = {
      start: () =>
        number % 2
          ? this.start('Task', {
              after: number % 3 === 0 ? open.slice(-1).map(({ id }) => id) : [],
              priority: number % 3,
            })
          : this.tasks.set(`t${++this.count}`, 'Task') && this.runList(),
      note: () => loop && loop.cause !== 'withdrawn' && mam.loops.continue(loop.id, { note: this.ask(loop.id) }),
      edit: () =>
        listed && this.tasks.set(listed.key, `${this.tasks.get(listed.key)} ${this.ask(listed.id)}`) && this.runList(),
      tighten: () => this.tighten(),
      withdraw: () => listed && this.tasks.delete(listed.key) && this.runList(),
      pause: () => loop && mam.loops.pause(loop.id),
      fixByHand: () => {
        const { id } =
          pick(
            open.filter((it) => it.state === 'needs-person' && it.cause !== 'withdrawn' && this.written.has(it.id)),
          ) ?? {};
        if (id) this.at(`mam/${id}`).write({ [`${id}-by-hand`]: this.byHand.set(id, `${++this.count}`).get(id) });
        const builders = [...team.machine.adapter.agents.values()].filter(({ name }) => name.startsWith(`${id}-build`));
        this.takenOver.set(id, instructionsIn(builders.flatMap(({ heard }) => heard).join()));
        return id && mam.loops.continue(id);
      },
      undo: () => {
        const { id } = pick(this.loops.mergedSince(0).filter((it) => !it.undoes && !this.loops.undoOf(it.id))) ?? {};
        return id && mam.loops.undo(id);
      },
      passCi: () =>
        this.repo
          ?.pulls()
          .map(
            ({ head }) =>
              this.pushes.get(head) === 'passed' || [this.pushes.set(head, 'passed'), this.repo.report(head, 'passed')],
          ),
      failCi: () =>
        pull('open') && [this.pushes.set(pull('open').head, 'failed'), this.repo.report(pull('open').head, 'failed')],
      comment: () => pull('open') && this.repo.comment('colleague', pull('open').number, 'Change it'),
      closePull: () => pull('open') && this.repo.close(pull('open').number),
      reopenPull: () => pull('closed') && this.repo.reopen(pull('closed').number),
      work: () => agent && this.work(agent, { touchesShared: number % 3 === 0 }),
      workBadly: () => agent && this.work(agent, { isBad: true }),
      reject: () => agent && this.work(agent, { verdict: 'fail' }),
      ask: () => agent && /Job j-/.test(agent.heard.join()) && agent.finish('question'),
      fallSilent: () => agent?.say('I am done, I think'),
      dialog: () => agent?.ask(),
      limit: () => failWith({ kind: 'limit', message: '429', until: team.clock.now() + 60_000 * (number % 90) }),
      overload: () => failWith({ kind: 'error', message: '529' }),
      recover() {
        for (const pane of team.machine.panes) pane.agent.failure = undefined;
        rmSync(`${checkLog}.outage`, { force: true });
      },
      flake: () => writeFileSync(`${checkLog}.flake`, ''),
      outage: () => writeFileSync(`${checkLog}.outage`, ''),
      sleep: () => team.clock.suspend(7200_000),
      kill: () => team.machine.kill(pick(team.machine.panes)?.pid),
      reboot: () => [team.machine.reboot(), team.killSupervisor()],
      killSupervisor: () => team.killSupervisor(),
      cancel: () => loop && [this.tasks.delete(loop.key), mam.loops.cancel(loop.id)][1],
      proceed: () => {
        const { id, cause } = pick(this.loops.inState('needs-person')) ?? {};
        return id && (cause === 'withdrawn' ? mam.loops.cancel(id) : mam.loops.continue(id));
      },
      moveBase: () =>
        this.commitOnBase(() => main.commit({ [number % 2 ? 'code.txt' : 'other.txt']: `by hand ${++this.count}\n` })),
      breakBase: () => main.has('red') || this.commitOnBase(() => main.commit({ red: '' })),
      mendBase: () =>
        main.has('red') && this.commitOnBase(() => [main.git('rm', 'red'), main.git('commit', '-m', 'Mend')]),
      down: () => mam.down(),
      up: () => mam.up(),
      minute: () => team.clock.jump(60_000),
      hour: () => team.clock.jump(3600_000),
      second() {},
    };
    await actions[kind]();
  }

  /** The oracle for a commit that has just reached the base or a pull request. */
  expectProven(commit, id) {
    const { git } = this.origin;
    const { undoes, key } = this.loops.get(id);
    const names = git('ls-tree', '--name-only', commit).split('\n');
    expect(readFileSync(this.checkLog, 'utf8'), 'the latest check has passed its tree').toContain(
      `${this.strictness} ${git('rev-parse', `${commit}^{tree}`)}`,
    );
    expect(key === null || this.tasks.has(key), 'its task is not withdrawn').toBe(true);
    if (undoes) expect(names, 'it has undone its task').not.toContain(undoes);
    if (undoes && !names.includes(id) && !this.asked.has(id)) return;
    const [content, asked] = [git('show', `${commit}:${id}`), this.asked.get(id) ?? []];
    const had = [...instructionsIn(content), ...(this.takenOver.get(id) ?? [])];
    expect(had, 'its builder has had every instruction').toEqual(expect.arrayContaining(asked));
    expect(this.passed.get(content), 'a reviewer has passed it, knowing them').toEqual(expect.arrayContaining(asked));
    if (this.byHand.has(id))
      expect(git('show', `${commit}:${id}-by-hand`), 'it has the edit by hand').toBe(this.byHand.get(id));
  }

  expectOnlyProvenWork() {
    const { main, origin, repo } = this;
    const loopOf = (commit) => origin.git('log', '-1', '--format=%(trailers:key=Loop,valueonly)', commit);
    for (const { head } of repo?.pulls() ?? [])
      if (!this.pushes.has(head)) this.expectProven(head, loopOf(this.pushes.set(head, 'new') && head));
    if (origin.read(`${repo ? '' : '.git/'}refs/heads/main`).trim() === this.tip) return;
    for (const commit of origin.git('rev-list', '--reverse', `${this.tip}..main`).split('\n')) {
      const id = loopOf(commit);
      this.tip = commit;
      if (!id) continue;
      expect(this.landed, 'it lands once').not.toContain(id);
      this.landed.add(id);
      this.expectProven(commit, id);
    }
    expect(main.git('status', '--short', '--untracked-files=no')).toBe('');
  }

  expectNothingLost() {
    for (const [id, word] of this.written) {
      const file = `${this.main.path}.worktrees/mam/${id}/${id}`;
      if (existsSync(file)) expect(readFileSync(file, 'utf8')).toBe(word);
      else
        expect(this.main.git('show', `${this.landed.has(id) ? this.loops.get(id).result : `mam/${id}`}:${id}`)).toBe(
          word,
        );
      if (!existsSync(file)) this.written.delete(id);
    }
  }

  /** A round that the check has cost must have a tree that is bad by itself. */
  expectNoFalseBlame({ id, rounds }) {
    for (const { round, outcome, tree } of rounds) {
      if (!outcome?.endsWith('check-failed') || this.blamed.has(`${id} ${round}`)) continue;
      this.blamed.add(`${id} ${round}`);
      const { isBaseRed } = this.loops.get(id).rounds[round - 1];
      expect(
        isBaseRed || this.main.git('ls-tree', '--name-only', tree, 'bad', 'red') !== '',
        `round ${round} of ${id} is to blame`,
      ).toBe(true);
    }
  }

  /** Why nothing will move this loop on, if that is so. */
  neglectOf(loop, all) {
    const { id, state, cause, attempts, after, next, outcome } = loop;
    if (state === 'passed') return outcome !== 'kept' && this.landed.has(id) ? undefined : 'it is not on main';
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
    if (state === 'queued' && cause !== 'pull-request')
      return all.filter((other) => other.state === 'running').length >= defaults.parallel
        ? undefined
        : 'a place is free';
    const isAtWork = this.agentOf(id) && attempts.some(({ job, endedAt }) => job && !endedAt);
    return isAtWork || ['model', 'died', 'launch', 'base', 'turn', 'queue', 'pull-request'].includes(cause)
      ? undefined
      : 'nobody is at it';
  }

  async expectSound() {
    await this.team.monitor(1);
    this.expectOnlyProvenWork();
    this.expectNothingLost();
    const all = this.loops.all({ last: 1 }).map(loopViewer(this.team.context));
    for (const loop of all) this.expectNoFalseBlame(loop);
    for (const loop of all)
      if (this.neglectOf(loop, all)) expect.fail(`${this.neglectOf(loop, all)}: ${JSON.stringify(loop)}`);
  }

  /** Once all is well again and the agents do their best, every loop that was not cancelled lands. */
  async expectMorning() {
    for (let round = 0; round < 200 && Object.values(this.loops.counts()).some(Boolean); round++) {
      for (const kind of ['mendBase', 'recover', 'up', 'proceed', 'work', 'passCi', 'minute']) await this.act(kind, 1);
      await this.expectSound();
    }
    const left = this.loops.unfinished().map(({ id, step, cause, reason }) => `${id} ${step} ${cause}: ${reason}`);
    expect(left, 'every loop has ended').toEqual([]);
    expect(this.team.machine.panes, 'every agent has been stopped').toEqual([]);
  }
}

const outcomes = new Set();
const expectedNews =
  /^(The new check|The builder gets|Withdrawn|Left out|These (have landed|came after|open tasks have passed))/;

const seeds = Array.from({ length: nights }, (_, index) => seed + index);

async function playNight(ownSeed, { hasForge }) {
  const world = new Night(await openQueue());
  if (hasForge) {
    const forge = await startGitHub();
    onTestFinished(() => forge.stop());
    await world.useForge(forge);
  }
  world.start = (...args) => world.mam.loops.start(...args);
  // A check that takes a while runs on forecasts, and one that fills the cores takes turns.
  Object.assign(world.team.machine, { commandMs: ownSeed % 3 ? 3000 : 0, load: ownSeed % 2 });
  await world.tighten();
  for (const [kind, number] of fc.sample(fc.noBias(night), { seed: ownSeed, numRuns: 1 })[0]) {
    await world.act(kind, number);
    await world.expectSound();
  }
  await world.expectMorning();
  expect(world.landed.size, 'the night has landed some work').toBeGreaterThan(3);
  expect(world.team.warnings.filter((text) => !expectedNews.test(text))).toEqual([]);
  for (const { attempts, rounds } of await world.mam.loops.list())
    for (const { outcome } of [...attempts, ...rounds]) outcomes.add(outcome);
  const { loops, evidence } = world.team.context.registry;
  if (loops.mergedSince(0).some(({ id }) => evidence.ofLoop(id).some(({ detail }) => detail?.standsFor)))
    outcomes.add('forecast');
}

test.for(seeds)('the night with seed %i, onto a local branch', (it) => playNight(it, { hasForge: false }));

test.for(seeds)('the night with seed %i, onto pull requests', { tags: 'slow' }, (it) =>
  playNight(it, { hasForge: true }),
);

// One night is too short to meet them all.
test.runIf(process.env.SOAK)('the nights have met each kind of trouble', () => {
  expect([...outcomes]).toEqual(
    expect.arrayContaining([
      'merged',
      'limit',
      'model',
      'died',
      'cancelled',
      'conflict',
      'check-failed',
      'steered',
      'edited',
      'forecast',
    ]),
  );
});
