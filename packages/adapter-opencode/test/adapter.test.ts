import { join } from 'node:path';
import { expect, test } from 'vitest';
import Adapter from '../src/index.js';
import { fixture } from './fixture.js';

const adapter = new Adapter();

function withMessages() {
  const made = fixture();
  made.sql(`CREATE TABLE session (id, parent_id, directory, share_url);
    CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, session_id, data);
    INSERT INTO session (id, parent_id) VALUES ('ses_a', NULL), ('ses_sub', 'ses_a'), ('ses_b', NULL)`);
  let count = 0;
  const add = (session: string, message: object, part: object) => {
    count += 1;
    made.sql(`INSERT INTO message VALUES (${count}, '${session}', ${count}, '${JSON.stringify(message)}');
      INSERT INTO part VALUES (${count}, ${count}, '${session}', '${JSON.stringify({ type: 'text', ...part })}')`);
  };
  return { ...made, add };
}

test("the id is the last one that the pane's own process opened, and born only if it created it", async () => {
  const { context, write } = fixture();
  const own = [{ opened: 'ses_old' }, { created: 'ses_new' }, { opened: 'ses_new' }];
  write('hooks.jsonl', ...own.map((event) => ({ pid: 7, event })), { pid: 8, event: { opened: 'ses_nested' } });
  expect(await adapter.captureActiveSessionId(context)).toEqual({
    ...{ id: 'ses_new', born: true, evidence: 'process' },
    earlier: [{ id: 'ses_old', born: false }],
  });
});

test('a turn goes on through tool calls and compaction, and ends with its error', async () => {
  const { context, add } = withMessages();
  const done = { role: 'assistant', time: { completed: 1 } };
  const sent = { conversationId: 'ses_a', nonce: 'm-1', cursor: 0 };
  add('ses_a', { role: 'user' }, { text: 'm-1' });
  add('ses_a', { ...done, finish: 'tool-calls' }, { text: 'looking' });
  add('ses_a', { ...done, finish: 'stop', summary: true }, { text: 'so far' });
  expect(await adapter.replyTo(context, sent)).toEqual({ text: 'looking', finished: false });
  add('ses_a', { ...done, error: { name: 'APIError', data: { message: 'no credit' } } }, {});
  expect(await adapter.replyTo(context, sent)).toEqual({ text: 'looking', finished: true, error: 'no credit' });
});

test('a purge takes the history, log lines and tool output that no other conversation has', () => {
  const { context, add, write } = withMessages();
  add('ses_a', { role: 'user' }, { text: 'see long text ' });
  for (const id of ['ses_a', 'ses_b']) add(id, { role: 'user' }, { text: 'go on' });
  for (const id of ['sub', 'b']) {
    add(`ses_${id}`, { role: 'assistant' }, { type: 'tool', state: { metadata: { outputPath: `/x/tool_${id}` } } });
    write(`.local/share/opencode/tool-output/tool_${id}`, 'output');
  }
  const log = ['run=1 id=ses_a', 'run=1 pattern=ls', 'run=2 id=ses_sub', 'run=2 id=ses_b', 'run=2 pattern=ls'];
  write('.local/share/opencode/log/opencode.log', ...log);
  const paste = { type: 'text', text: 'long text', source: { text: { value: '[Pasted ~1 lines]' } } };
  const history = [{ input: 'see [Pasted ~1 lines] ', parts: [paste] }, { input: 'go on' }].map((line) =>
    JSON.stringify(line),
  );

  const artifacts = adapter.purgeArtifacts(context, ['ses_a']);
  const [ofLog, ofHistory] = artifacts.filter((artifact) => artifact.kind === 'lines');
  expect(log.filter((line) => !ofLog?.matches(line))).toEqual(log.slice(3));
  expect(history.filter((line) => !ofHistory?.matches(line))).toEqual(history.slice(1));
  expect(artifacts.filter(({ kind }) => kind === 'path')).toEqual([
    { kind: 'path', path: join(context.realHome, 'tool-output', 'tool_sub') },
  ]);
});

test.for([
  ['{}', [], false],
  ['{"permission": "ask"}', [], true],
  ['{"permission": "ask"}', ['--auto'], false],
  ['{"permission": {"bash": "deny"}}', ['--auto'], true],
  ['{"$schema": "https://x", // why\n"permission": {"bash": {"*": "ask",},},}', [], true],
  ['{"permission": {"bash": {"*": "ask", "mam *": "allow"}}}', [], false],
  ['{"agent": {"careful": {"permission": {"bash": "ask"}}}}', ['--agent=careful'], true],
] as const)('needsAllowMam under %s with %j is %s', ([config, args, expected]) => {
  const { context, write } = fixture();
  write('repo/.git/HEAD', '');
  write('repo/opencode.jsonc', config);
  expect(adapter.needsAllowMam({ ...context, args })).toBe(expected);
});

test("a launch keeps what the user's variables give", () => {
  const { dir, context, write } = fixture();
  write('own/tui.json', { theme: 'nord', plugin: ['./mine.js'] });
  const env = { OPENCODE_TUI_CONFIG: join(dir, 'own/tui.json'), OPENCODE_CONFIG_CONTENT: '{"instructions":["x.md"]}' };
  const launch = adapter.launch({ ...context, env });
  expect(JSON.parse(launch.files?.['tui.json'] ?? '')).toEqual({
    theme: 'nord',
    plugin: [join(dir, 'own/mine.js'), expect.any(Array)],
  });
  expect(JSON.parse(launch.env?.OPENCODE_CONFIG_CONTENT ?? '').instructions).toEqual([
    'x.md',
    join(dir, 'run/role.md'),
  ]);
});

test('an empty auth.json is no login', () => {
  const { context, write } = fixture();
  write('.local/share/opencode/auth.json', {});
  expect(adapter.checkLogin(context)?.hint).toContain('auth login');
  write('.local/share/opencode/auth.json', { openai: { type: 'api' } });
  expect(adapter.checkLogin(context)).toBeUndefined();
});

test('a turn goes on after a tool call that the provider ended with `stop`', () => {
  const { context, add } = withMessages();
  const stopped = { role: 'assistant', finish: 'stop', time: { completed: 1 } };
  add('ses_a', stopped, { type: 'tool' });
  add('ses_a', stopped, { text: 'Done' });
  expect([...adapter.transcript(context, 'ses_a', 0)]).toEqual([{ kind: 'assistant', text: 'Done' }, { kind: 'end' }]);
});
