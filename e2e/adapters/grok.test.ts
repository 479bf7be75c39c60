/** @module-tag soak */
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Scratch, until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { grok, grokConfig } from '../agents/grok.mjs';

async function open() {
  const scratch = await Scratch.create([grok]);
  onTestFinished(() => scratch.dispose());
  const create = (name: string, ...flags: string[]) => scratch.mam('create', name, '--agent', 'grok', ...flags);
  return { scratch, create, home: join(scratch.home, '.grok') };
}

test("a root uses the user's login and instructions, and copies neither", async () => {
  const { scratch, create, home } = await open();
  scratch.write('home/.grok/AGENTS.md', 'Mind WORD-home.\n');
  await create('a', '--role', 'Keeper of WORD-role', '--', '--rules', 'Mind WORD-flag.');
  await scratch.waitForSession('a');

  // A new conversation has had no onboarding message, so the role can only come from the system prompt.
  await grok.startNew(await scratch.terminalOf('a'));
  expect(await scratch.recall('a')).toEqual(['WORD-flag', 'WORD-home', 'WORD-role']);
  expect(scratch.filesHolding(scratch.model.key)).toEqual([join(home, 'auth.json')]);
});

test('an untrusted folder waits for a person, and --trust goes on without saving a grant', async () => {
  const { scratch, create, home } = await open();
  scratch.write('home/.grok/trusted_folders.toml', '');
  scratch.write('repo/AGENTS.md', 'Mind WORD-project.\n');
  const refused = await scratch.attempt(['create', 'a', '--agent', 'grok']);
  expect([refused.status, refused.json.error.message]).toEqual([6, expect.stringContaining('--trust')]);
  expect(scratch.model.requests).toEqual([]);

  await create('b', '--trust', '--shared-home');
  expect(await scratch.recall('b')).toEqual(['WORD-project']);
  expect(readFileSync(join(home, 'trusted_folders.toml'), 'utf8')).toBe('');
});

test('--allow-mam lets a job be reported with no dialog', async () => {
  const { scratch, create } = await open();
  await Promise.all([create('allowed', '--allow-mam'), create('plain')]);
  const order = 'RUN{{mam job report THE_JOB ok}}';
  const job = await scratch.mam('job', 'add', order, '--to', 'allowed', '--wait');
  expect(job).toMatchObject({ state: 'done', result: 'ok' });

  await scratch.mam('job', 'add', order, '--to', 'plain');
  await scratch.waitForSession('plain', ({ activity }) => activity === 'blocked');
});

test('going back to a conversation that is still loaded is followed from its next prompt', async () => {
  const { scratch, create } = await open();
  const { id } = (await create('a', '--shared-home')).conversation;
  await scratch.recall('a', 'Remember WORD-a');
  await scratch.waitForSession('a');
  const terminal = await scratch.terminalOf('a');
  await grok.startNew(terminal);
  await scratch.recall('a', 'Remember WORD-second');
  await scratch.waitForSession('a');
  await grok.switchTo(terminal, { id, word: 'WORD-a' });
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
  await scratch.powerCut();
  expect((await scratch.mam('show', 'a')).conversation.id).toBe(id);
});

test("after a move to a path too long for a folder's name, tools run in the new place", async () => {
  const { scratch, create } = await open();
  await create('a', '--', '--always-approve');
  await scratch.recall('a', 'Remember WORD-a');
  await scratch.mam('stop', 'a');
  const moved = join(scratch.dir, `My ${'저장소'.repeat(10)} (v2)`);
  renameSync(scratch.repo, moved);
  scratch.repo = moved;
  await scratch.mam('resume', 'a');
  expect(await scratch.recall('a', 'RUN{{pwd > here}}')).toEqual(['WORD-a']);
  expect(readFileSync(join(moved, 'here'), 'utf8')).toBe(`${moved}\n`);
});

/** Stands in front of the scripted model, and answers grok's requests for notes with the words of the turn. */
async function startNoteTaker(modelUrl: string): Promise<string> {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    response.setHeader('content-type', 'text/event-stream');
    if (!body.includes('durable_conversation_json')) {
      const headers = { authorization: request.headers.authorization ?? '' };
      const answer = fetch(`${modelUrl}${request.url}`, { method: 'POST', headers, body }).then((sent) => sent.text());
      response.end(await answer.catch(() => ''));
      return;
    }
    const observations = [...new Set(body.match(/WORD-\w+/g))].slice(-1).map((word) => {
      return { type: 'project', topic_hint: null, statement: `Noted ${word}`, keywords: [], aliases: [], body: null };
    });
    const content = JSON.stringify({ outcome: observations.length > 0 ? 'observations' : 'noop', observations });
    const choices = [{ index: 0, delta: { role: 'assistant', content }, finish_reason: 'stop' }];
    const chunk = { id: 'note', object: 'chat.completion.chunk', created: 0, model: 'scripted-model', choices };
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

// Grok keeps no memory for a workspace in the temp folder.
test.skipIf(!existsSync('/dev/shm'))("a purge takes a session's notes, and reports the shared memory", async () => {
  const cwd = realpathSync(mkdtempSync('/dev/shm/mam-test-'));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const { scratch, create, home } = await open();
  const url = await startNoteTaker(scratch.model.url);
  scratch.write('home/.grok/config.toml', `${grokConfig({ ...scratch.model, url })}\n[memory_v2]\nenabled = true\n`);
  const memory = join(home, 'memory-v2');
  const notesOf = (name: string) => scratch.filesHolding(`Noted WORD-${name}`, memory);

  // Both start before there is a note, which grok would show to the later one.
  await create('a', '--shared-home', '--cwd', cwd);
  const { id } = (await create('b', '--shared-home', '--cwd', cwd)).conversation;
  for (const name of ['a', 'b']) await scratch.waitForSession(name);
  for (const name of ['a', 'b']) {
    await scratch.mam('send', name, `Remember WORD-${name}`, '--wait');
    await until(`an indexed note of ${name}`, () => notesOf(name).some((path) => path.includes('index.sqlite')));
  }

  const [{ residuals }] = await scratch.mam('purge', 'b', '--yes');
  expect(notesOf('b')).toEqual([]);
  expect(scratch.filesHolding(id, home)).toEqual([]);
  expect(notesOf('a').filter((path) => path.includes('_inbox'))).not.toEqual([]);
  expect(residuals).toEqual([
    { path: expect.stringContaining(memory), reason: expect.stringContaining('grok memory clear --workspace') },
  ]);
});
