/** @module-tag slow */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { open, parrot, teach } from '../support/scratch.js';
import { expectSound, isSoak, killedAt, seed } from './support.js';

const stride = Number(process.env.STRIDE ?? (isSoak ? 1 : 17));

const rootsIn = (scratch) => readdirSync(join(scratch.repo, '.mam', 'agent_homes')).sort();
const has = async (scratch, name) => (await scratch.mam('list')).some((session) => session.name === name);

/** For each command: how to get ready for it, and what must hold once it has been killed and run again. */
const commands = {
  create: {
    args: ['create', 'a', '--agent', 'parrot'],
    prepare: async (scratch) => (await has(scratch, 'a')) && scratch.mam('purge', 'a', '--yes'),
    async verify(scratch) {
      expect([0, 5]).toContain((await scratch.attempt(this.args)).status);
      expect(await scratch.recall('a')).toEqual([]);
    },
  },
  stop: {
    args: ['stop', 'a'],
    async verify(scratch) {
      expect(await scratch.mam(...this.args)).toMatchObject([{ status: 'stopped' }]);
      await scratch.mam('resume', 'a');
      expect(await scratch.recall('a')).toEqual(['WORD-a']);
    },
  },
  resume: {
    args: ['resume', 'a'],
    prepare: (scratch) => scratch.mam('stop', 'a'),
    async verify(scratch) {
      await scratch.mam(...this.args);
      expect(await scratch.recall('a')).toEqual(['WORD-a']);
    },
  },
  purge: {
    args: ['purge', 'a', '--yes'],
    prepare: async (scratch) => (await has(scratch, 'a')) || teach(scratch, 'a', 'parrot'),
    async verify(scratch) {
      expect([0, 3]).toContain((await scratch.attempt(this.args)).status);
      await until(
        () => `no trace, in ${scratch.filesHolding('WORD-a')}`,
        () => scratch.filesHolding('WORD-a').length === 0,
        10_000,
      );
    },
  },
  fork: {
    args: ['fork', 'a', 'copy'],
    prepare: async (scratch) => (await has(scratch, 'copy')) && scratch.mam('purge', 'copy', '--yes'),
    async verify(scratch, _afterKill, before) {
      expect([0, 5]).toContain((await scratch.attempt(this.args)).status);
      expect(await scratch.recall('copy')).toEqual(['WORD-a']);
      expect(await scratch.mam('show', 'a')).toMatchObject({ pid: before.pid, conversation: before.conversation });
    },
  },
  handover: {
    args: ['handover', 'a'],
    async prepare(scratch) {
      await scratch.mam('job', 'add', 'Work', '--to', 'a');
      await scratch.waitForSession('a');
    },
    /** It was finished, or undone as a death would leave it. Either way the job is open or can be retried. */
    async verify(scratch, _afterKill, before) {
      const [{ conversation, earlierConversations }] = await scratch.mam('resume', 'a');
      expect([conversation.id, ...earlierConversations]).toContain(before.conversation.id);
      if ((await scratch.mam('job', 'show', before.job)).state === 'interrupted')
        await scratch.mam('job', 'retry', before.job);
      expect(await scratch.recall('a')).toEqual(['WORD-a']);
      await scratch.mam('job', 'cancel', before.job);
    },
  },
  reset: {
    args: ['reset', 'a', '--yes'],
    prepare: (scratch) => scratch.recall('a', 'Remember WORD-a'),
    async verify(scratch, afterKill, before) {
      const [result] = await scratch.mam(...this.args);
      const killed = afterKill.find(({ name }) => name === 'a');
      const session = await scratch.mam('show', 'a');
      if (killed.resetting && killed.isolation.uuid !== before.isolation.uuid)
        expect(session.isolation.uuid).toBe(killed.isolation.uuid);
      expect([result.outcome, session.role, existsSync(before.isolation.root)]).toEqual(['reset', 'Reviews', false]);
      expect(await scratch.recall('a')).toEqual([]);
    },
  },
};

test.for(Object.keys(commands))('%s survives SIGKILL at any step', async (name) => {
  const command = commands[name];
  const scratch = await open([parrot]);
  await Promise.all([teach(scratch, 'a', 'parrot', '--role', 'Reviews'), teach(scratch, 'sibling', 'parrot')]);
  for (let step = 1 + (seed % stride); ; step += stride) {
    await command.prepare?.(scratch);
    const before = (await scratch.attempt(['show', 'a'])).json;
    if (!(await killedAt(scratch, step, command.args))) {
      expect(step).toBeGreaterThan(5);
      break;
    }
    await command.verify(scratch, await expectSound(scratch), before).catch((error) => {
      throw new Error(`After a kill at step ${step}`, { cause: error });
    });
  }
  expect(rootsIn(scratch)).toEqual((await expectSound(scratch)).map(({ isolation }) => isolation.uuid).sort());
  expect(await scratch.recall('sibling')).toEqual(['WORD-sibling']);
});
