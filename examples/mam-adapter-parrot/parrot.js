#!/usr/bin/env node
// A toy coding agent: `parrot [--id ID] [--ask] [--shell PATH] [--prompt-file PATH]`. It chats with an OpenAI-compatible model, has one shell tool,
// and knows `/clear` and `/resume ID`. With --ask, Enter approves each command and Escape denies it.
import { exec, execSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { emitKeypressEvents } from 'node:readline';
import { parseArgs } from 'node:util';

const { values: flags } = parseArgs({
  options: {
    ...{ id: { type: 'string' }, shell: { type: 'string' }, 'prompt-file': { type: 'string' } },
    ...{ ask: { type: 'boolean' }, version: { type: 'boolean' } },
  },
});
if (flags.version) process.exit(console.log('parrot 1.0.0'));

const { shell } = flags;
if (shell) execSync('true', { shell });
const system = flags['prompt-file'] ? [{ role: 'system', content: readFileSync(flags['prompt-file'], 'utf8') }] : [];

const home = process.env.PARROT_HOME ?? join(process.env.HOME, '.parrot');
const login = JSON.parse(readFileSync(join(home, 'login.json'), 'utf8'));
for (const folder of ['conversations', 'status']) mkdirSync(join(home, folder), { recursive: true });

const status = { id: flags.id ?? randomUUID(), begun: [], state: 'idle', draft: '', startedAt: Date.now() };
const file = () => join(home, 'conversations', `${status.id}.jsonl`);
const history = () =>
  existsSync(file())
    ? readFileSync(file(), 'utf8')
        .match(/^\{.*\}$/gm)
        .map(JSON.parse)
    : [];
let shown = history().slice(-4);
let turn;
let answerDialog;

function show(changes) {
  Object.assign(status, changes);
  const path = join(home, 'status', `${process.pid}.json`);
  writeFileSync(`${path}.new`, JSON.stringify(status));
  renameSync(`${path}.new`, path);
  const prompt = { idle: `parrot> ${status.draft.slice(-200)}`, busy: 'Thinking', asking: 'Run it? Enter approves' }[
    status.state
  ];
  process.stdout.write(`\x1b[H\x1b[2J${shown.map(({ content }) => `${content.slice(0, 300)}\n`).join('')}${prompt}`);
}

function record(role, content) {
  appendFileSync(file(), `${JSON.stringify({ role, content, at: Date.now() })}\n`);
  shown = [...shown.slice(-3), { content }];
}

async function runTool(command) {
  show({ state: flags.ask ? 'asking' : 'busy' });
  const isApproved = !flags.ask || (await new Promise((resolve) => (answerDialog = resolve)));
  show({ state: 'busy' });
  return isApproved
    ? new Promise((resolve) => exec(command, { shell }, (_, stdout, stderr) => resolve(stdout + stderr)))
    : 'denied';
}

async function chat(text) {
  turn = new AbortController();
  show({ state: 'busy', draft: '' });
  record('user', text);
  for (;;) {
    const body = JSON.stringify({ messages: [...system, ...history()], tools: [{ function: { name: 'bash' } }] });
    const headers = { authorization: `Bearer ${login.key}` };
    const response = await fetch(`${login.url}/chat/completions`, {
      method: 'POST',
      headers,
      body,
      signal: turn.signal,
    });
    const { content, tool_calls: [call] = [] } = (await response.json()).choices[0].message;
    if (!call) return record('assistant', content);
    record('tool', await runTool(JSON.parse(call.function.arguments).command));
  }
}

function submit(text) {
  if (text === '/clear') status.begun.push(randomUUID());
  const id = text === '/clear' ? status.begun.at(-1) : /^\/resume (\S+)$/.exec(text)?.[1];
  if (id) {
    status.id = id;
    shown = history().slice(-4);
    show({ draft: '' });
  } else if (text) {
    chat(text)
      .catch((error) => shown.push({ content: error.message }))
      .finally(() => show({ state: 'idle' }));
  }
}

let pasted;
emitKeypressEvents(process.stdin);
process.stdin.setRawMode(true).on('keypress', (_, { name, ctrl, sequence }) => {
  if (name === 'paste-start') pasted = '';
  else if (name === 'paste-end') {
    show({ draft: status.state === 'asking' ? status.draft : status.draft + pasted });
    pasted = undefined;
  } else if (pasted !== undefined) pasted += sequence;
  else if (status.state === 'asking') answerDialog(name === 'return');
  else if (name === 'escape') turn?.abort();
  else if (name === 'return') status.state === 'idle' && submit(status.draft.trim());
  else if (ctrl && name === 'c') process.exit();
  else if (name === 'backspace') show({ draft: status.draft.slice(0, -1) });
  else show({ draft: ctrl && name === 'u' ? '' : status.draft + sequence });
});
process.stdout.write('\x1b[?2004h');
show();
