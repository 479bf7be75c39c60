import { join } from 'node:path';
import { expect, test } from 'vitest';
import { paneShowing } from '../../testkit/src/screens/replay.js';
import Adapter from '../src/index.js';
import { fixture } from './fixture.js';

const adapter = new Adapter();
const paneWith = (screen: string) => ({ title: '', screen, styledScreen: screen });

/** A home as the builds after 0.19 write it, with a lease of the pane's process on `first`. */
function laterBuild() {
  const made = fixture();
  made.sql(`CREATE TABLE sessions (id, source DEFAULT 'cli', parent_session_id, model_config, started_at DEFAULT 1001,
      ended_at, end_reason, last_activity_at, pinned DEFAULT 0);
    CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, finish_reason,
      timestamp DEFAULT 1002, active DEFAULT 1);
    CREATE TABLE session_turn_leases (session_id);
    INSERT INTO sessions (id) VALUES ('first')`);
  const lease = { session_id: 'first', pid: 7, started_at: 1001, updated_at: 1001 };
  made.write('.hermes/runtime/active_sessions.json', { entries: [{ ...lease, session_id: 'theirs', pid: 8 }, lease] });
  return made;
}

test("a lease proves the id, unless it is an earlier process's or its conversation was left", async () => {
  const { context, sql } = laterBuild();
  expect(await adapter.captureActiveSessionId(context)).toMatchObject({ id: 'first', evidence: 'process' });
  const relaunched = { ...context, run: { ...context.run, startedAt: 2_000_000 } };
  expect((await adapter.captureActiveSessionId(relaunched)).id).toBeUndefined();
  sql(`UPDATE sessions SET end_reason = 'new_session', ended_at = 1005`);
  expect((await adapter.captureActiveSessionId(context)).id).toBeUndefined();
});

test("a breadcrumb counts for the live pane's terminal, and afterwards only in a root", async () => {
  const { context, write } = laterBuild();
  write('.hermes/terminal-sessions/tty-dev-pts-3', { session_id: 'second', ts: 1005 });
  const processes = { ...context.processes, openFiles: async () => ['/dev/pts/3', '/dev/pts/3', '/dev/null'] };
  const live = { ...context, processes, pane: paneWith('') };
  const inRoot = { ...context, root: context.home };
  expect((await adapter.captureActiveSessionId(context)).id).toBe('first');
  expect(await adapter.captureActiveSessionId(inRoot)).toMatchObject({ id: 'second', evidence: 'isolated' });

  write('.hermes/terminal-sessions/tty-dev-pts-4', { session_id: 'nested', ts: 1009 });
  expect(await adapter.captureActiveSessionId(live)).toMatchObject({ id: 'second', evidence: 'process' });
  expect((await adapter.captureActiveSessionId(inRoot)).id).toBe('first');
});

test('the id and the reply follow a compression, but not a sub-agent or a branch', async () => {
  const { context, sql } = laterBuild();
  sql(`UPDATE sessions SET end_reason = 'compression';
    INSERT INTO sessions (id, parent_session_id, model_config) VALUES ('next', 'first', NULL),
      ('sub', 'first', '{"_delegate_from": "first"}'), ('branch', 'first', '{"_branched_from": "first"}');
    INSERT INTO messages (session_id, role, content, active) VALUES ('first', 'user', 'm-1', 1),
      ('next', 'user', 'm-1', 1), ('next', 'assistant', 'undone', 0), ('next', 'assistant', 'done', 1)`);
  expect(await adapter.captureActiveSessionId(context)).toMatchObject({
    id: 'next',
    born: true,
    earlier: [{ id: 'first' }],
  });
  const reply = await adapter.replyTo(context, { conversationId: 'first', nonce: 'm-1', cursor: 0 });
  expect(reply).toMatchObject({ text: 'done', finished: true });
});

test('a lease names a holder only while its pid is a Hermes', async () => {
  const { context } = laterBuild();
  const holdersIf = async (command: string) => {
    const processes = { ...context.processes, all: async () => [{ pid: 8, parent: 1, command, start: '1' }] };
    return (await adapter.inUseHints({ ...context, processes }, 'theirs')).holders.map(({ pid }) => pid);
  };
  expect([await holdersIf('python /bin/hermes'), await holdersIf('vim')]).toEqual([[8], []]);
});

test("a purge finds a later build's tables and files, and reports the shared memory", () => {
  const { context, write } = laterBuild();
  write('.hermes/terminal-sessions/tty-dev-pts-3', { session_id: 'first' });
  write('.hermes/terminal-sessions/tty-dev-pts-4', { session_id: 'theirs' });
  for (const path of ['sessions/session_first.json', 'sessions/theirs.json', 'memories/USER.md'])
    write(`.hermes/${path}`, '');
  const artifacts = adapter.purgeArtifacts(context, ['first']);
  expect(artifacts).toContainEqual(expect.objectContaining({ table: 'session_turn_leases' }));
  expect(artifacts.filter(({ kind }) => kind === 'path' || kind === 'residual')).toMatchObject([
    { kind: 'path', path: join(context.home, 'sessions/session_first.json') },
    { kind: 'path', path: join(context.home, 'terminal-sessions/tty-dev-pts-3') },
    { kind: 'residual', path: join(context.home, 'memories/USER.md') },
  ]);
});

test('later builds prune by default, and 0.19 only on request', () => {
  const { context, sql, write } = laterBuild();
  sql('UPDATE sessions SET last_activity_at = 2000');
  expect(adapter.expiresAt(context, 'first')).toBe((2000 + 90 * 86400) * 1000);
  sql('ALTER TABLE sessions DROP COLUMN last_activity_at');
  expect(adapter.expiresAt(context, 'first')).toBeUndefined();
  write('.hermes/config.yaml', 'sessions: { auto_prune: yes, retention_days: 1 }');
  expect(adapter.expiresAt(context, 'first')).toBe((1001 + 86400) * 1000);
});

test("a root takes the active profile's settings and the installation's tools", () => {
  const { context, write } = fixture();
  write('.hermes/active_profile', 'work\n');
  write('.hermes/profiles/work/.env', '# OPENROUTER_API_KEY=x\nOPENAI_API_KEY=');
  const home = { ...context, realHome: adapter.realHome(context.env) };
  expect(adapter.seedingList(home)).toEqual(
    expect.arrayContaining([
      { kind: 'link', path: 'auth.json', target: join(context.home, 'profiles/work/auth.json') },
      { kind: 'link', path: 'installs', target: join(context.home, 'installs') },
    ]),
  );
  expect(adapter.checkLogin(home)?.hint).toContain('hermes setup');
  write('.hermes/profiles/work/.env', 'OPENROUTER_API_KEY=x');
  expect(adapter.checkLogin(home)).toBeUndefined();
});

test.for([
  ['❯', { state: 'idle', draft: '' }],
  ['work ❯ half', { state: 'idle', draft: 'half' }],
  ['Ψ', { state: 'idle', draft: '' }],
  ['◉ half', { state: 'idle', draft: 'half' }],
  ['◉ ❯ transcribing...', { state: 'unknown' }],
  ['● an earlier message', { state: 'unknown' }],
  ['⚕ ❯ msg=interrupt', { state: 'busy' }],
  ['⠋ ❯', { state: 'busy' }],
  ['⚠ ❯ type 1/2/3', { state: 'blocked', dialog: 'other' }],
  ['🔐 ❯', { state: 'blocked', dialog: 'other' }],
  ['? ❯', { state: 'blocked', dialog: 'other' }],
] as const)('the prompt %s', async ([prompt, expected]) => {
  const rule = '─'.repeat(80);
  expect(adapter.activity({ ...fixture().context, pane: await paneShowing([rule, prompt, rule].join('\n')) })).toEqual(
    expected,
  );
});
