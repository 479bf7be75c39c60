import type Sqlite from 'better-sqlite3';
import type { Clock } from '../platform/clock.js';
import { MamError } from '../platform/errors.js';
import type { Database } from '../platform/sqlite.js';

type Value = string | number | boolean | object | null | undefined;

const toColumn = (value: Value) =>
  typeof value === 'boolean'
    ? Number(value)
    : typeof value === 'object' && value
      ? JSON.stringify(value)
      : (value ?? null);

/** A row as SQLite gives it: the columns `Json` still hold their text. */
export type Encoded<Row, Json extends keyof Row> = Omit<Row, Json> & Record<Json, string | null>;

/** The value of a JSON column, or `null`. */
export const decode = <T>(column: string | null): T | null => JSON.parse(column ?? 'null');

/** Matches one of the values in an array parameter. */
export const inList = 'IN (SELECT value FROM json_each(?))';

/** SQL on the registry. Columns have the names of their fields; objects are stored as JSON. */
export class Store {
  readonly database: Database;
  readonly clock: Clock;
  /** For errors: what is not found is often in another workspace. */
  readonly workspace: string;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #format: number;

  constructor(database: Database, { clock, workspace }: { clock: Clock; workspace: string }) {
    this.workspace = workspace;
    this.clock = clock;
    this.database = database;
    this.#format = this.#formatNow();
  }

  /** Changes with each write, whichever process has made it. */
  version(): string {
    return JSON.stringify([this.get('PRAGMA data_version'), this.get('SELECT total_changes()')]);
  }

  all<Row>(sql: string, ...params: Value[]): Row[] {
    return this.#prepare(sql).all(...params.map(toColumn)) as Row[];
  }

  get<Row>(sql: string, ...params: Value[]): Row | undefined {
    return this.#prepare(sql).get(...params.map(toColumn)) as Row | undefined;
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...params: Value[]): number {
    // A program that stays open through an upgrade would write rows that the later format reads otherwise.
    if (this.#formatNow() !== this.#format)
      throw new MamError('registry-unusable', 'mam has been upgraded since this program began.', 'Start it again.');
    return this.#prepare(sql).run(...params.map(toColumn)).changes;
  }

  insert(table: string, row: Record<string, Value>): void {
    const columns = Object.keys(row);
    this.run(`INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`, ...Object.values(row));
  }

  update(table: string, changes: Record<string, Value>, where: string, ...params: Value[]): number {
    const assignments = Object.keys(changes).map((column) => `${column} = ?`);
    return this.run(`UPDATE ${table} SET ${assignments} WHERE ${where}`, ...Object.values(changes), ...params);
  }

  /** `work` is synchronous, so no transaction stays open while mam waits on an agent. */
  transaction<T>(work: () => T): T {
    return this.database.transaction(work).immediate();
  }

  #formatNow(): number {
    return this.#prepare('PRAGMA user_version').pluck().get() as number;
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
