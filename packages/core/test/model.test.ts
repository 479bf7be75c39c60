import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withDatabase } from '../src/platform/sqlite.js';
import { publish } from '../src/sessions/context/publish.js';
import { FakeTeam, outcomeOf } from './fake/team.js';

/** What must be true, kept apart from mam: who exists, which words each conversation holds, and who has which job. */
class World {
  team = new FakeTeam();
  mam = this.team.mam;
  sessions = new Map();
  words = new Map();
  generations = new Map();
  spoken = 0;

  /** How a command ends that needs the session to run. */
  needing(name) {
    const session = this.sessions.get(name);
    return session ? (session.isRunning ? 'ok' : 'not-running') : 'session-not-found';
  }

  async expectOutcome(operation, expected) {
    expect(await outcomeOf(operation)).toBe(expected);
    return expected === 'ok';
  }

  existing(name, operation) {
    return this.expectOutcome(operation, this.sessions.has(name) ? 'ok' : 'session-not-found');
  }

  moveOn(name) {
    const { id } = this.team.agent(name);
    expect(this.words.has(id), 'a new conversation has a new id').toBe(false);
    this.words.set(id, []);
    const session = this.sessions.get(name);
    Object.assign(session, { id, owned: [...session.owned, id] });
  }

  launched(name) {
    const { generation } = this.team.context.registry.sessions.get(name);
    expect(generation).toBeGreaterThan(this.generations.get(name) ?? 0);
    this.generations.set(name, generation);
    const session = Object.assign(this.sessions.get(name), { isRunning: true });
    if (session.id === undefined) this.moveOn(name);
    expect(this.team.agent(name).id).toBe(session.id);
  }

  ended(name) {
    const session = this.sessions.get(name);
    if (session) Object.assign(session, { isRunning: false, lostJob: session.job ?? session.lostJob, job: undefined });
  }

  expectErased({ owned }) {
    // What a fork or a hand-over has passed on stays for as long as another session has it.
    const others = [...this.sessions.values()].flatMap((session) => (session.owned === owned ? [] : session.owned));
    const kept = others.flatMap((id) => this.words.get(id));
    for (const word of owned.flatMap((id) => this.words.get(id)))
      expect(this.team.filesHolding(word).length > 0, word).toBe(kept.includes(word));
  }

  async create(name, other) {
    const creation = this.mam.create(name, { agent: 'fake', sharedHome: other !== 'a' });
    if (!(await this.expectOutcome(creation, this.sessions.has(name) ? 'name-taken' : 'ok'))) return;
    this.sessions.set(name, { owned: [] });
    this.launched(name);
  }

  async send(name) {
    const word = `WORD-${name}${++this.spoken}x`;
    const sending = this.mam.send(name, word, { wait: true });
    if (!(await this.expectOutcome(sending, this.needing(name)))) return;
    const words = this.words.get(this.sessions.get(name).id);
    words.push(word);
    expect(new Set((await sending).reply.match(/WORD-\w+/g))).toEqual(new Set(words));
  }

  async clear(name) {
    if (this.needing(name) !== 'ok') return;
    await this.team.monitor(1);
    this.team.agent(name).clear();
    this.moveOn(name);
    await this.send(name);
  }

  async fork(name, other) {
    const source = this.sessions.get(name);
    const expected = !source
      ? 'session-not-found'
      : !source.id
        ? 'conversation-not-found'
        : this.sessions.has(other)
          ? 'name-taken'
          : 'ok';
    if (!(await this.expectOutcome(this.mam.fork(name, other), expected))) return;
    this.sessions.set(other, { owned: [] });
    this.launched(other);
    this.words.get(this.sessions.get(other).id).push(...this.words.get(source.id));
    await this.team.monitor(2);
  }

  /** To a fresh conversation if both names are the same. */
  async handover(name, other) {
    const [source, target] = [name, other].map((it) => this.sessions.get(it));
    if (name !== other && source?.job && target?.job) return;
    await this.team.monitor(2);
    const told = this.words.get(source?.id) ?? [];
    if (
      !(await this.expectOutcome(
        this.mam.handover(name, { to: other }),
        source ? this.needing(other) : 'session-not-found',
      ))
    )
      return;
    if (name === other) {
      source.id = undefined;
      this.launched(name);
    } else if (source.job) [target.job, source.job] = [source.job, undefined];
    this.words.get(target.id).push(...told);
    await this.team.monitor(3);
  }

  async stop(name) {
    await this.existing(name, this.mam.stop([name]));
    this.ended(name);
  }

  async resume(name) {
    if ((await this.existing(name, this.mam.resume([name]))) && this.needing(name) !== 'ok') this.launched(name);
  }

  async pin(name, other) {
    const [session, id] = [this.sessions.get(name), this.sessions.get(other)?.owned[0]];
    if (!session || !id) return;
    const expected = name !== other ? 'conversation-taken' : session.isRunning ? 'refused' : 'ok';
    if (await this.expectOutcome(this.mam.pin(name, id), expected)) session.id = id;
  }

  async purge(name) {
    if (await this.existing(name, this.mam.purge([name], { yes: true }))) this.expectErased(this.sessions.get(name));
    this.sessions.delete(name);
  }

  async reset(name) {
    const session = this.sessions.get(name);
    const resetting = this.mam.reset([name], { yes: true });
    if (session?.job) return this.expectOutcome(resetting, 'open-jobs');
    if (!(await this.existing(name, resetting))) return;
    this.expectErased(session);
    Object.assign(session, { owned: [], id: undefined });
    if (session.isRunning) this.launched(name);
  }

  /** Ends the session's job if it has one, and otherwise gives it one: the one that it lost, if it did. */
  async job(name) {
    const session = this.sessions.get(name);
    if (session?.job) return this.report(name, session);
    const offering = session?.lostJob ? this.mam.jobs.retry(session.lostJob) : this.mam.jobs.add('Work', { to: name });
    if (await this.expectOutcome(offering, this.needing(name)))
      Object.assign(session, { job: (await offering).id, lostJob: undefined });
  }

  async report(name, session) {
    await this.team.monitor(2);
    const generation = this.generations.get(name);
    await this.expectOutcome(this.team.as(name, generation - 1).jobs.report(session.job, 'stale'), 'stale-generation');
    await this.team.as(name, generation).jobs.report(session.job, 'fresh');
    expect((await this.mam.jobs.wait(session.job)).result).toBe('fresh');
    session.job = undefined;
  }

  crash(name) {
    if (this.needing(name) !== 'ok') return;
    this.team.machine.kill(this.team.machine.paneOf(name).pid);
    this.ended(name);
  }

  reboot() {
    this.team.machine.reboot();
    for (const name of this.sessions.keys()) this.ended(name);
  }

  async expectAgreement() {
    const listed = await this.mam.list();
    const actual = listed.map((it) => [
      it.name,
      it.status === 'running',
      it.conversation?.id,
      it.earlierConversations.toSorted(),
      it.job,
    ]);
    const expected = [...this.sessions].map(([name, { isRunning, id, owned, job }]) => [
      name,
      isRunning,
      id,
      owned.filter((it) => it !== id).sort(),
      job ?? null,
    ]);
    expect(actual).toEqual(expected.sort());
    expect(this.team.machine.panes.map(({ pid }) => pid).sort()).toEqual(listed.flatMap(({ pid }) => pid ?? []).sort());
  }

  async expectBackupWhole() {
    const { context } = this.team;
    await publish(context, { everyChange: true });
    const tables = ['generations', 'conversations', 'jobs', 'attempts', 'envelopes', 'events', 'resetTargets'];
    const queries = [
      ...tables.map((table) => `SELECT rowid, * FROM ${table}`),
      'SELECT name, uuid, status, launch FROM sessions',
    ];
    const rowsIn = (database) => queries.map((sql) => database.prepare(`${sql} ORDER BY rowid`).all());
    expect(withDatabase(context.paths.backup, {}, rowsIn)).toEqual(rowsIn(context.registry.store.database));
  }
}

const names = ['a', 'b', 'c'];
const name = fc.constantFrom(...names);
const verbs =
  'create create send send clear stop resume resume resume pin purge reset job job job crash reboot fork fork handover handover';
const step = fc.tuple(fc.constantFrom(...verbs.split(' ')), name, name);

test('the guarantees hold after every step of many random sequences', async () => {
  const property = fc.asyncProperty(fc.noBias(fc.array(step, { minLength: 5, maxLength: 14 })), async (steps) => {
    const world = new World();
    try {
      for (const [verb, ...args] of [['create', 'a', 'a'], ['create', 'b', 'b'], ...steps]) {
        await world[verb](...args);
        await world.expectAgreement();
      }
      await world.expectBackupWhole();
    } finally {
      world.team.dispose();
    }
  });
  const { SOAK: isSoak, SEED: seed = isSoak ? Date.now() : 1 } = process.env;
  await fc.assert(property, { seed: Number(seed), numRuns: isSoak ? 1000 : 50 });
});
