/** @module-tag soak */
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claude, codex, matching, open, refusal, teach } from '../support/scratch.js';

test('a shared-home create waits for the id of the one before it, across workspaces, and a private one does not', async () => {
  const scratch = await open([codex], { env: { MAM_ID_WAIT_SECONDS: '1' } });
  const [folder, elsewhere] = ['untrusted', 'elsewhere'].map((name) => join(scratch.dir, name));
  for (const path of [folder, elsewhere]) await scratch.run('git', ['init', path]);
  const create = (name, ...more) => ['create', name, '--agent', 'codex', '--cwd', folder, ...more];
  // At the trust dialog codex has no id yet.
  await refusal(scratch, create('first', '--shared-home'), 6, 'blocked');

  const second = create('second', '--shared-home', '--trust', '--workspace', elsewhere);
  expect((await refusal(scratch, second, 6, 'timeout')).message).toContain('first');
  expect(await scratch.mam('list', '--workspace', elsewhere)).toEqual([]);
  await scratch.mam(...create('private', '--trust'));

  const waiting = scratch.attempt(second, { env: { MAM_ID_WAIT_SECONDS: '120' } });
  await (await scratch.terminalOf('first')).press('Enter');
  const { status, json } = await waiting;
  const first = await scratch.mam('show', 'first');
  expect([status, new Set([json.conversation.id, first.conversation.id]).size]).toEqual([0, 2]);
});

test('a session whose pane is gone before anything proves an id records none, and says why', async () => {
  const scratch = await open([codex]);
  await teach(scratch, 'a', 'codex', '--shared-home');
  const folder = join(scratch.dir, 'untrusted');
  mkdirSync(folder);
  await scratch.run('git', ['init', folder]);
  await refusal(scratch, ['create', 'b', '--agent', 'codex', '--shared-home', '--cwd', folder], 6, 'blocked');
  await scratch.powerCut();
  expect(await scratch.mam('stop', 'b')).toMatchObject([
    { conversation: null, noIdReason: expect.stringContaining('first turn') },
  ]);
  await scratch.mam('set', 'b', '--trust');
  expect(await scratch.mam('resume', 'b')).toMatchObject([{ note: expect.stringContaining('new conversation') }]);
  expect(await scratch.recall('b')).toEqual([]);
});

test.for([claude, codex])('$name is followed, held and stopped through ps and lsof alone', async (agent) => {
  const scratch = await open([agent], { repoName: '한글 repo', env: { MAM_PROCESSES: 'ps' } });
  const { conversation } = await teach(scratch, 'a', agent.name, '--shared-home');
  mkdirSync(join(scratch.dir, 'other'));
  await refusal(
    scratch,
    ['create', 'b', '--agent', agent.name, '--workspace', '../other', '--conversation', conversation.id],
    4,
    'conversation-held',
  );

  await scratch.waitForSession('a');
  await agent.startNew(await scratch.terminalOf('a'));
  expect(await scratch.recall('a', 'Remember WORD-new')).toEqual(['WORD-new']);
  expect(await scratch.mam('stop', 'a')).toMatchObject([{ earlierConversations: [conversation.id] }]);
  expect(await matching(scratch, /claude|codex/)).toEqual([]);
});

test('a purge in a codex home of thousands of rollouts fits in a small heap, and takes only its own', async () => {
  const scratch = await open([codex]);
  const { conversation } = await teach(scratch, 'a', 'codex', '--shared-home');
  // Born after the session, so each could be a fork of it and has to be read.
  for (let index = 0; index < 2000; index++) {
    const id = `${conversation.id.slice(0, 4)}ffff-ffff-7000-8000-${`${index}`.padStart(12, '0')}`;
    const meta = { type: 'session_meta', payload: { id, base_instructions: { text: 'x'.repeat(40_000) } } };
    scratch.write(`home/.codex/archived_sessions/rollout-2099-01-01T00-00-00-${id}.jsonl`, `${JSON.stringify(meta)}\n`);
  }
  const { status, stdout } = await scratch.attempt(['purge', 'a', '--yes'], {
    env: { NODE_OPTIONS: '--max-old-space-size=64' },
  });
  expect([status, scratch.filesHolding('WORD-a')], stdout).toEqual([0, []]);
  expect(readdirSync(join(scratch.home, '.codex', 'archived_sessions'))).toHaveLength(2000);
});
