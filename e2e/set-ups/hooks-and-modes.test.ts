/** @module-tag soak */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claudeSettings } from '../agents/claude.mjs';
import { grok } from '../agents/grok.mjs';
import { claude, codex, heard, open, refusal } from '../support/scratch.js';

/** Refuses a message with FORBIDDEN in it, takes 20 s over one with TEDIOUS, and notes each that it sees. */
const hook = `input=$(cat); echo "$input" >> "$HOME/hooked"
case "$input" in *FORBIDDEN*) echo "No secrets, please" >&2; exit 2 ;; *TEDIOUS*) sleep 20 ;; esac`;

test.for([
  { name: 'claude', agent: claude, file: '.claude/settings.json', args: [] },
  { name: 'codex', agent: codex, file: '.codex/hooks.json', args: ['--dangerously-bypass-hook-trust'] },
  { name: 'grok', agent: grok, file: '.grok/hooks/own.json', args: [] },
])("$name's hook may refuse a message or be slow, and the queue moves on", async ({ name, agent, file, args }) => {
  const scratch = await open([agent]);
  scratch.write('home/hook.sh', hook);
  const hooks = {
    UserPromptSubmit: [{ hooks: [{ type: 'command', command: `sh ${scratch.home}/hook.sh`, timeout: 60 }] }],
  };
  scratch.write(`home/${file}`, { ...(name === 'claude' && claudeSettings(scratch.model)), hooks });
  await scratch.mam('create', 'a', '--agent', name, '--', ...args);

  const { status, json } = await scratch.attempt(['send', 'a', 'A FORBIDDEN word', '--wait']);
  expect([status, json.state, json.error.message]).toEqual([
    1,
    'failed',
    expect.stringContaining('No secrets, please'),
  ]);
  expect(await scratch.recall('a', 'A TEDIOUS WORD-slow')).toEqual(['WORD-slow']);
  const hooked = readFileSync(join(scratch.home, 'hooked'), 'utf8').split('\n');
  const timesOf = (word) => hooked.filter((line) => line.includes(word)).length;
  expect([timesOf('FORBIDDEN'), timesOf('TEDIOUS'), heard(scratch, 'FORBIDDEN')]).toEqual([1, 1, false]);
});

test('claude runs `mam list` unasked, is interrupted at a question, and carries a plan into a cleared context', async () => {
  const scratch = await open([claude]);
  scratch.write('home/.claude/settings.json', { ...claudeSettings(scratch.model), showClearContextOnPlanAccept: true });
  await scratch.mam('create', 'a', '--agent', 'claude', '--allow-mam', '--', ...claude.permission.args);
  await scratch.mam('send', 'a', 'RUN{{mam list}}', '--wait', '--timeout', '60');
  const bodies = () => scratch.model.requests.map(({ body }) => body).join();
  expect(/NAME +AGENT/.test(bodies())).toBe(true);

  await scratch.mam('send', 'a', claude.question.prompt);
  await scratch.waitForSession('a', ({ activity }) => activity === 'blocked');
  expect(await scratch.mam('interrupt', 'a')).toMatchObject({ activity: 'idle' });

  await scratch.mam('create', 'p', '--agent', 'claude', '--', '--permission-mode', 'plan');
  const { conversation } = await scratch
    .mam('send', 'p', 'CALL{{ToolSearch {"query": "select:ExitPlanMode"} }}', '--wait')
    .then(() => scratch.mam('show', 'p'));
  const [path] = /\/[^\s"]+\/plans\/[\w-]+\.md/.exec(bodies());
  await scratch.mam(
    'send',
    'p',
    `CALL{{Write ${JSON.stringify({ file_path: path, content: 'Do WORD-plan.' })} }}`,
    '--wait',
  );
  const sending = scratch.attempt(['send', 'p', 'CALL{{ExitPlanMode {} }}', '--wait']);
  const terminal = await scratch.terminalOf('p');
  await terminal.waitFor(/❯ 1\. Yes, clear context/);
  await until('the plan to be taken', async () => {
    if (/❯ 1\. Yes, clear context/.test(await terminal.screen())) await terminal.press('1');
    return (await scratch.mam('show', 'p')).conversation.id !== conversation.id;
  });
  expect((await sending).json).toMatchObject({ reply: expect.stringContaining('WORD-plan'), error: null });
});

test('a message that its label takes over the limit of codex is refused, and the next arrives', async () => {
  const scratch = await open([codex]);
  await scratch.mam('create', 'a', '--agent', 'codex');
  const error = await refusal(scratch, ['send', 'a', '--file', '-', '--wait'], 1, 'failed', {
    input: 'x'.repeat(2 ** 20),
  });
  expect(error.message).toContain('1048576 characters');
  expect(await scratch.recall('a', 'Remember WORD-next')).toEqual(['WORD-next']);
});
