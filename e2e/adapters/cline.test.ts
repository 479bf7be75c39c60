/** @module-tag soak */
import { join } from 'node:path';
import { Scratch, until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { claude } from '../agents/claude.mjs';
import { cline } from '../agents/cline.mjs';

async function open(agents = [cline]) {
  const scratch = await Scratch.create(agents);
  onTestFinished(() => scratch.dispose());
  const create = (name: string, ...flags: string[]) => scratch.mam('create', name, '--agent', 'cline', ...flags);
  return { scratch, create };
}

test("a root uses the user's login and rules, and reports a job with no dialog", async () => {
  const { scratch, create } = await open();
  scratch.write('home/.cline/rules/mine.md', 'Mind WORD-home.\n');
  await create('a', '--allow-mam');
  expect(await scratch.recall('a')).toEqual(['WORD-home']);
  expect(scratch.filesHolding(scratch.model.key)).toEqual([join(scratch.home, '.cline/data/settings/providers.json')]);

  const job = await scratch.mam('job', 'add', 'RUN{{mam job report THE_JOB ok}}', '--to', 'a', '--wait');
  expect(job).toMatchObject({ state: 'done', result: 'ok' });
});

test('an open menu holds a message back', async () => {
  const { scratch, create } = await open();
  await create('a');
  await scratch.waitForSession('a');
  const terminal = await scratch.terminalOf('a');
  await terminal.enter('/history');
  await terminal.waitFor('Session History');
  expect(await scratch.mam('send', 'a', 'Remember WORD-later')).toMatchObject({ state: 'pending' });
  // Not Escape: after that, Cline's input box drops what is pasted.
  await terminal.press('Enter');
  await until('the message', () => scratch.model.requests.some(({ words }) => words.includes('WORD-later')));
});

test("a purge removes a session's checkpoints from the repository, and no other's", async () => {
  const { scratch, create } = await open();
  // Only a work tree with changes gets a checkpoint of its own.
  scratch.write('repo/README.md', '# Changed\n');
  const sessions = await Promise.all([create('private'), create('shared', '--shared-home')]);
  const ids = sessions.map(({ conversation }) => conversation.id);
  const haveRefs = async () => {
    const { stdout } = await scratch.run('git', ['for-each-ref', 'refs/cline']);
    return ids.map((id) => stdout.includes(id));
  };
  await until('a checkpoint of each', async () => (await haveRefs()).every(Boolean));

  // Cline folds a paste of this many lines, also in its input history.
  await scratch.recall('shared', `WORD-folded${'\nline'.repeat(6)}`);
  await scratch.mam('purge', 'private', '--yes');
  expect(await haveRefs()).toEqual([false, true]);
  await scratch.mam('purge', 'shared', '--yes');
  expect(await haveRefs()).toEqual([false, false]);
  expect([scratch.filesHolding(ids[1], scratch.home), scratch.filesHolding('WORD-folded')]).toEqual([[], []]);
});

test('two claude and two cline sessions work at once, with four ids and no lost turn', async () => {
  const { scratch } = await open([cline, claude]);
  const team = { a: 'claude', b: 'claude', c: 'cline', d: 'cline' };
  const ids = await Promise.all(
    Object.entries(team).map(async ([name, agent]) => {
      const { conversation } = await scratch.mam('create', name, '--agent', agent);
      const words = [1, 2, 3].map((turn) => `WORD-${name}${turn}`);
      for (const word of words.slice(0, -1)) await scratch.mam('send', name, `Remember ${word}`);
      expect(await scratch.recall(name, `Remember ${words.at(-1)}`)).toEqual(words);
      return conversation.id;
    }),
  );
  expect(new Set(ids).size).toBe(4);
  const listed: { conversation: { id: string } }[] = await scratch.mam('list');
  expect(listed.map(({ conversation }) => conversation.id).sort()).toEqual(ids.sort());
});
