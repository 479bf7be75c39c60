import { Scratch, until } from '@multi-agent-mux/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { from, parrot, signal } from '../support/scratch.js';
import { expectSound, isSoak, seed } from './support.js';

/** What must be true, kept apart from mam: who exists, and which words each conversation holds. */
class World {
  sessions = new Map();
  words = new Map();
  generations = new Map();
  spoken = 0;

  constructor(scratch) {
    this.scratch = scratch;
  }

  async expectStatus(status, args, options?) {
    const result = await this.scratch.attempt(args, options);
    expect(result.status, `${args.join(' ')}\n${result.stdout}`).toBe(status);
    return result.json;
  }

  /** The status of a command that needs the session to run. */
  needing(name) {
    return this.sessions.has(name) ? (this.sessions.get(name).isRunning ? 0 : 5) : 3;
  }

  moveTo(session, id) {
    expect(this.words.has(id), 'a new conversation has a new id').toBe(false);
    this.words.set(id, []);
    session.owned.push(id);
    session.id = id;
  }

  async launched(name) {
    const { generation, conversation } = await this.scratch.mam('show', name);
    expect(generation).toBeGreaterThan(this.generations.get(name) ?? 0);
    this.generations.set(name, generation);
    this.sessions.get(name).isRunning = true;
    return conversation.id;
  }

  expectErased({ owned }) {
    for (const word of owned.flatMap((id) => this.words.get(id))) expect(this.scratch.filesHolding(word)).toEqual([]);
  }

  async create(name, other) {
    const isShared = other !== 'a';
    const exists = this.sessions.has(name);
    await this.expectStatus(exists ? 5 : 0, [
      'create',
      name,
      '--agent',
      'parrot',
      ...(isShared ? ['--shared-home'] : []),
    ]);
    if (exists) return;
    this.sessions.set(name, { owned: [] });
    this.moveTo(this.sessions.get(name), await this.launched(name));
  }

  async send(name) {
    if (this.needing(name) !== 0) return this.expectStatus(this.needing(name), ['send', name, 'hello']);
    const words = this.words.get(this.sessions.get(name).id);
    words.push(`WORD-${name}${++this.spoken}x`);
    expect(await this.scratch.recall(name, words.at(-1))).toEqual([...words].sort());
  }

  async clear(name) {
    if (this.needing(name) !== 0) return;
    await this.scratch.waitForSession(name);
    await parrot.startNew(await this.scratch.terminalOf(name));
    this.moveTo(this.sessions.get(name), (await this.scratch.mam('show', name)).conversation.id);
    await this.send(name);
  }

  async stop(name) {
    await this.expectStatus(this.sessions.has(name) ? 0 : 3, ['stop', name]);
    if (this.sessions.has(name)) this.sessions.get(name).isRunning = false;
  }

  async resume(name) {
    const session = this.sessions.get(name);
    await this.expectStatus(session ? 0 : 3, ['resume', name]);
    if (!session || session.isRunning) return;
    const id = await this.launched(name);
    if (session.id === undefined) this.moveTo(session, id);
    await this.send(name);
  }

  async pin(name, other) {
    const [session, id] = [this.sessions.get(name), this.sessions.get(other)?.owned[0]];
    if (!session || !id) return;
    const isAllowed = name === other && !session.isRunning;
    await this.expectStatus(isAllowed ? 0 : 5, ['pin', name, id]);
    if (isAllowed) session.id = id;
  }

  async purge(name) {
    const session = this.sessions.get(name);
    await this.expectStatus(session ? 0 : 3, ['purge', name, '--yes']);
    if (this.sessions.delete(name)) this.expectErased(session);
  }

  async reset(name) {
    const session = this.sessions.get(name);
    await this.expectStatus(session ? 0 : 3, ['reset', name, '--yes']);
    if (!session) return;
    this.expectErased(session);
    Object.assign(session, { owned: [], id: undefined });
    if (session.isRunning) this.moveTo(session, await this.launched(name));
  }

  async job(name) {
    const job = await this.expectStatus(this.needing(name), ['job', 'add', 'Work', '--to', name]);
    if (this.needing(name) !== 0) return;
    const generation = this.generations.get(name);
    await this.expectStatus(5, ['job', 'report', job.id, 'stale'], from({ name, generation: generation - 1 }));
    await this.expectStatus(0, ['job', 'report', job.id, 'fresh'], from({ name, generation }));
    expect((await this.scratch.mam('job', 'wait', job.id)).result).toBe('fresh');
  }

  async crash(name) {
    if (this.needing(name) !== 0) return;
    signal((await this.scratch.mam('show', name)).pid, 'SIGKILL');
    await until('the death to show', async () => (await this.scratch.mam('show', name)).status === 'stopped');
    this.sessions.get(name).isRunning = false;
  }

  async reboot() {
    await this.scratch.powerCut();
    for (const session of this.sessions.values()) session.isRunning = false;
  }

  async expectAgreement() {
    const actual = (await expectSound(this.scratch)).map(({ name, status, conversation, earlierConversations }) => {
      return [name, status === 'running', conversation?.id, [...earlierConversations].sort()];
    });
    const expected = [...this.sessions].map(([name, { isRunning, id, owned }]) => [
      name,
      isRunning,
      id,
      owned.filter((it) => it !== id).sort(),
    ]);
    expect(actual).toEqual(expected.sort());
    for (const { owned } of this.sessions.values()) {
      for (const word of owned.flatMap((id) => this.words.get(id)))
        expect(this.scratch.filesHolding(word), word).not.toEqual([]);
    }
  }
}

const names = ['a', 'b', 'c'];
const name = fc.constantFrom(...names);
const operation = fc.constantFrom(
  'create',
  'create',
  'send',
  'send',
  'clear',
  'stop',
  'resume',
  'resume',
  'resume',
  'pin',
  'purge',
  'reset',
  'job',
  'crash',
  'reboot',
);

// The unit tests run the same model on a fake machine. This one has real processes, and takes a minute a sequence.
test.runIf(isSoak)('the guarantees hold after every step of a random sequence', async () => {
  const sequences = fc.array(fc.tuple(operation, name, name), { minLength: 25, maxLength: 40 });
  const property = fc.asyncProperty(fc.noBias(sequences), async (steps) => {
    const world = new World(await Scratch.create([parrot]));
    try {
      for (const [verb, ...args] of [...names.map((first) => ['create', first, first]), ...steps]) {
        await world[verb](...args);
        await world.expectAgreement();
      }
    } finally {
      await world.scratch.dispose();
    }
  });
  await fc.assert(property, { seed, numRuns: 10 });
});
