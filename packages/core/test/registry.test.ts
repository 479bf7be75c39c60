import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../src/platform/sqlite.js';
import { migrations } from '../src/store/migrations.js';
import { addSession, openRegistry, tempFolder } from './support.js';

const born = (id) => ({ id, evidence: 'process', origin: 'born' });

test('a conversation has one owner, also as an earlier id of a stopped session', () => {
  const registry = openRegistry();
  const [a, b] = ['a', 'b'].map((name) => addSession(registry, name));
  for (const id of ['old', 'new']) registry.conversations.makeCurrent(a, born(id));
  expect(registry.sessions.update(a, { status: 'stopped' })).toMatchObject({
    conversation: { id: 'new' },
    earlier: ['old'],
  });
  expect(() => registry.conversations.makeCurrent(b, born('old'))).toThrow(/belongs to the session a/);
  const row = { agent: 'x', session: 'b', isCurrent: 0, recordedAt: 0, ...born('old') };
  expect(() => registry.store.insert('conversations', row)).toThrow(/UNIQUE/);
});

test('a generation never repeats, and the schema itself refuses an old one', () => {
  const registry = openRegistry();
  const { sessions, envelopes, store } = registry;
  const old = addSession(registry, 'a');
  sessions.remove(old, 'purged');
  const current = addSession(registry, 'a');
  expect(current.generation).toBe(2);
  expect(() => sessions.fenced(old, () => 'written')).toThrow(/not current/);
  expect(() => sessions.update(old, { ended: 'x' })).toThrow(/not current/);
  expect(() => envelopes.add(old, { kind: 'message', text: 'x' })).toThrow(/stale generation/);
  expect(() => store.run('UPDATE sessions SET generation = 1')).toThrow(/stale generation/);
  expect(() => store.run('UPDATE generations SET generation = 1')).toThrow(/only rises/);
  expect(() => store.run(`UPDATE sessions SET uuid = '../../${'a'.repeat(30)}'`)).toThrow(/CHECK/);
  sessions.update(current, { status: 'stopped' });
  expect(() => sessions.fenced(current, () => 'written')).toThrow(/stopped/);
});

test('an envelope is claimed once', () => {
  const registry = openRegistry();
  const { id } = registry.envelopes.add(addSession(registry, 'a'), { kind: 'message', text: 'x' });
  registry.envelopes.update(id, { state: 'typing' });
  expect(() => registry.envelopes.update(id, { state: 'typing' })).toThrow(/only a pending envelope/);
});

test.for([
  ['CREATE TABLE theirs (x)', /another program/],
  ['PRAGMA application_id = 1296125272; PRAGMA user_version = 999', /format 999/],
])('a foreign or newer registry is refused and left untouched: %s', ([sql, message]) => {
  const path = join(tempFolder(), 'registry.db');
  openDatabase(path).exec(sql).close();
  const bytes = readFileSync(path);
  expect(() => openRegistry(path)).toThrow(message);
  expect(readFileSync(path)).toEqual(bytes);
});

const fixtures = join(import.meta.dirname, 'fixtures');

test('every format has a registry that a release wrote', () => {
  expect(readdirSync(fixtures).filter((name) => name.endsWith('.db'))).toEqual(
    migrations.map((_, index) => `format-${index + 1}.db`),
  );
});

test('a program that has had the registry open since before an upgrade writes nothing', () => {
  const path = join(tempFolder(), 'registry.db');
  const registry = openRegistry(path);
  const upgraded = openDatabase(path);
  upgraded.pragma(`user_version = ${migrations.length + 1}`);
  upgraded.close();
  expect(() => registry.setFact('name', 'value')).toThrow('mam has been upgraded');
});

test.for(migrations.map((_, index) => `format-${index + 1}`))('the registry of %s opens whole', (name) => {
  const path = join(tempFolder(), 'registry.db');
  copyFileSync(join(fixtures, `${name}.db`), path);
  const written = openDatabase(path);
  const tables = written
    .prepare(
      `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'alerts', 'history', 'unsaved', 'facts', 'stepAttempts', 'loopOrder')`,
    )
    .pluck()
    .all();
  const rowsIn = (database) => tables.map((table) => database.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all());
  const stored = rowsIn(written);
  const results = stored[tables.indexOf('jobs')].flatMap(({ id, result }) => (result ? { id, result } : []));
  written.close();

  const { store, sessions, envelopes, events, jobs, resets } = openRegistry(path);
  expect(results.map(({ id }) => jobs.get(id))).toMatchObject(results);
  // A migration adds fields to the JSON in some columns. It moves these of a job to its attempts, which were read above.
  const moved = ['wasReminded', 'result', 'verdict', 'offeredAt', 'round', 'seat'];
  stored[tables.indexOf('attempts')] = rowsIn(store.database)[tables.indexOf('attempts')];
  const decoded = (all) =>
    JSON.parse(JSON.stringify(all), (key, value) =>
      moved.includes(key) ? undefined : /^\{/.test(value) ? JSON.parse(value) : value,
    );
  expect(decoded(rowsIn(store.database))).toMatchObject(decoded(stored));
  // What e2e/scripts/write-fixture.mjs did.
  expect(Object.fromEntries(sessions.all().map((session) => [session.name, session]))).toMatchObject({
    planner: {
      status: 'running',
      conversation: { evidence: 'assigned' },
      settings: { role: '계획을 세웁니다', lead: true, trust: true, allowMam: true, args: ['--ask'] },
    },
    builder: { settings: { worktree: 'feature/login' }, isolation: { lever: 'PARROT_HOME' } },
    shared: { status: 'stopped', settings: { sharedHome: true }, earlier: [expect.any(String)] },
    outside: { status: 'external' },
  });
  expect(envelopes.unsettled('planner')).toMatchObject([{ state: 'pending', text: 'This waits\nfor the draft' }]);
  expect(events.historyOf('shared').map(({ kind }) => kind)).toEqual(['launched', 'conversation', 'stopped']);
  expect([...jobs.select()]).toMatchObject([
    { key: 'notes', state: 'done', result: 'A report', target: 'outside' },
    { text: 'Build the login page', state: 'delivered', target: 'builder' },
  ]);
  expect(resets.targets()).toMatchObject([{ name: 'resetting', wasRunning: true, isReleased: false }]);
});

test('the alerts of format 1 become events', () => {
  const path = join(tempFolder(), 'registry.db');
  copyFileSync(join(fixtures, 'format-1.db'), path);
  const old = openDatabase(path);
  onTestFinished(() => void old.close());
  const at = '2026-01-02T03:04:05.678Z';
  const raise = (event) =>
    old.prepare('INSERT INTO alerts (event) VALUES (?)').run(JSON.stringify({ at, session: 'builder', ...event }));
  raise({ event: 'job-ended', job: { id: 'j-1', state: 'done', text: 'Not copied' } });

  const { events } = openRegistry(path);
  expect(events.page(events.cursorBeforeLast(1))).toMatchObject([
    { event: 'job-ended', at: Date.parse(at), fields: { jobId: 'j-1', state: 'done' } },
  ]);
});
