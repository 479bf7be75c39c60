import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Database } from '../../support/sqlite.mjs';

/** What nobody knows of the real agy. Each is off unless `AGY_QUIRKS` names it. */
export const hasQuirk = (name) => (process.env.AGY_QUIRKS ?? '').split(',').includes(name);

function made(path) {
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** The files under `<gemini_dir>/antigravity-cli`. */
export class Store {
  #locks = new Map();
  #databases = new Map();

  constructor(geminiDir, logFile) {
    this.path = (...steps) => join(geminiDir, 'antigravity-cli', ...steps);
    this.logFile = logFile ?? this.path('log', `cli-${Date.now()}.log`);
  }

  read(name) {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : undefined;
  }

  readJson(name) {
    return JSON.parse(this.read(name) ?? '{}');
  }

  /** In place, so that a write to a linked file reaches the user's own. */
  writeJson(name, value) {
    writeFileSync(made(this.path(name)), JSON.stringify(value));
  }

  log(source, message) {
    if (hasQuirk('mute-log')) return;
    const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
    const stamp = `${local.slice(5, 7)}${local.slice(8, 10)} ${local.slice(11, 23)}000`;
    appendFileSync(made(this.logFile), `I${stamp} ${String(process.pid).padStart(7)} ${source}.go:1] ${message}\n`);
  }

  has(id) {
    return existsSync(this.path('conversations', `${id}.db`));
  }

  lock(id) {
    if (!this.#locks.has(id)) this.#locks.set(id, openSync(made(this.path('presence', `${id}.lock`)), 'a'));
  }

  /** The lock file stays. */
  release(id) {
    if (this.#locks.has(id)) closeSync(this.#locks.get(id));
    this.#databases.get(id)?.close();
    this.#locks.delete(id);
    this.#databases.delete(id);
  }

  /** Only the process that made a database keeps it open. */
  create(steps = []) {
    const id = randomUUID();
    const database = new Database(made(this.path('conversations', `${id}.db`)));
    database.exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;
      CREATE TABLE trajectory_meta (cascade_id TEXT); CREATE TABLE steps (payload BLOB)`);
    database.prepare('INSERT INTO trajectory_meta VALUES (?)').run(id);
    this.#databases.set(id, database);
    this.log('server', `Created conversation ${id}`);
    writeFileSync(made(this.path('annotations', `${id}.pbtxt`)), 'last_user_view_time: {}\n');
    for (const step of steps) this.append(id, step);
    return id;
  }

  fork(parent) {
    const id = this.create(this.steps(parent));
    writeFileSync(this.path('conversations', `${id}.pb`), randomUUID());
    return id;
  }

  #using(id, work) {
    const database = this.#databases.get(id) ?? new Database(this.path('conversations', `${id}.db`));
    database.pragma('synchronous = OFF');
    const result = work(database);
    if (!this.#databases.has(id)) database.close();
    return result;
  }

  steps(id) {
    const payloads = this.#using(id, (database) => database.prepare('SELECT payload FROM steps').pluck().all());
    return payloads.map((payload) => JSON.parse(payload));
  }

  append(id, fields) {
    const step = { step_index: this.steps(id).length, status: 'DONE', created_at: new Date().toISOString(), ...fields };
    this.#using(id, (database) => database.prepare('INSERT INTO steps VALUES (?)').run(JSON.stringify(step)));
    const logs = this.path('brain', id, '.system_generated', 'logs');
    appendFileSync(made(join(logs, 'transcript_full.jsonl')), `${JSON.stringify(step)}\n`);
    const short = { ...step, content: step.content.slice(0, 200) };
    appendFileSync(join(logs, 'transcript.jsonl'), `${JSON.stringify(short)}\n`);
  }

  summarize(id, preview) {
    const database = new Database(this.path('conversation_summaries.db'));
    database.exec(`PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS conversation_summaries
      (conversation_id TEXT PRIMARY KEY, title TEXT, preview TEXT, step_count INTEGER)`);
    const row = [id, preview.slice(0, 30), preview.slice(0, 200), this.steps(id).length];
    database.prepare('REPLACE INTO conversation_summaries VALUES (?, ?, ?, ?)').run(row);
    database.close();
  }

  /** One id per folder, whoever wrote last. */
  markLast(id) {
    const name = 'cache/last_conversations.json';
    this.writeJson(`${name}.${process.pid}`, { ...this.readJson(name), [process.cwd()]: id });
    renameSync(this.path(`${name}.${process.pid}`), this.path(name));
  }

  remember(display, conversationId) {
    const entry = { display, timestamp: Date.now(), workspace: process.cwd(), conversationId };
    appendFileSync(made(this.path('history.jsonl')), `${JSON.stringify(entry)}\n`);
    this.log('input_loop', `HandleUserInput called with text: ${JSON.stringify(display)}`);
  }
}
