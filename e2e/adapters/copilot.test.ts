/** @module-tag soak */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { copilot, copilotSettings } from '../agents/copilot.mjs';

async function open() {
  const scratch = await Scratch.create([copilot]);
  onTestFinished(() => scratch.dispose());
  return scratch;
}

test('--trust saves nothing, and --allow-mam approves a report but not a purge', async () => {
  const scratch = await open();
  scratch.write('home/.copilot/config.json', {});
  await scratch.mam('create', 'a', '--agent', 'copilot', '--shared-home', '--trust', '--allow-mam');
  const job = await scratch.mam('job', 'add', 'RUN{{mam job report THE_JOB "all done"}}', '--to', 'a', '--wait');
  expect(job).toMatchObject({ state: 'done', result: 'all done' });
  expect(readFileSync(join(scratch.home, '.copilot/config.json'), 'utf8')).not.toContain(scratch.repo);

  await scratch.mam('send', 'a', 'RUN{{mam purge nobody}}');
  await scratch.waitForSession('a', ({ dialog }) => dialog?.text.includes('mam purge nobody'));
});

test("a hook's refusal, a paste that is saved as a file and /restart are all followed", async () => {
  const scratch = await open();
  const bash = `if grep -q FORBIDDEN; then echo '{"decision":"block","reason":"not that"}'; fi`;
  const hooks = { userPromptSubmitted: [{ type: 'command', bash }] };
  scratch.write('home/.copilot/settings.json', { ...copilotSettings(scratch.model), hooks });
  const { conversation } = await scratch.mam('create', 'a', '--agent', 'copilot');
  const refused = await scratch.attempt(['send', 'a', 'FORBIDDEN', '--wait']);
  expect(refused.stdout + refused.stderr).toContain('not that');

  const long = await scratch.attempt(['send', 'a', '--file', '-', '--wait'], { input: 'a long line\n'.repeat(2500) });
  expect(long.json).toMatchObject({ state: 'delivered', reply: 'I know no word' });

  await scratch.waitForSession('a');
  const terminal = await scratch.terminalOf('a');
  await terminal.enter('/restart');
  await scratch.waitForSession('a', ({ activity }) => activity !== 'idle');
  await scratch.waitForSession('a');
  await copilot.startNew(terminal);
  await scratch.waitForSession('a', ({ earlierConversations }) => earlierConversations.includes(conversation.id));
});

test("a crash's lock does not hold up a resume when another process has been given its pid", async () => {
  const scratch = await open();
  const { conversation, isolation } = await scratch.mam('create', 'a', '--agent', 'copilot');
  await scratch.recall('a', 'Remember WORD-a');
  await scratch.powerCut();
  writeFileSync(
    join(isolation.root, 'session-state', conversation.id, `inuse.${process.pid}.lock`),
    `${process.pid}\n`,
  );
  await scratch.mam('resume', 'a');
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
});

test('a token in config.json stays out of a root', async () => {
  const scratch = await open();
  const token = 'made-up-token';
  scratch.write('home/.copilot/config.json', { trustedFolders: [scratch.repo], copilotTokens: { someone: token } });
  await scratch.mam('create', 'a', '--agent', 'copilot');
  expect(scratch.filesHolding(token, scratch.repo)).toEqual([]);

  scratch.write('home/.copilot/providers.json', {});
  const { stdout, stderr } = await scratch.attempt(['create', 'b', '--agent', 'copilot']);
  expect(stdout + stderr).toContain('login-unavailable');
});
