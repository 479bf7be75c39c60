import { readJsonLines } from '../platform/files.js';
import type { SetupStep } from './contract.js';
import { queryDatabase } from './database.js';

/** The whole records of a JSON Lines file, with one id replaced by another. The file may be growing meanwhile. */
export async function* linesWithId(path: string | undefined, from: string, to: string): AsyncGenerator<string> {
  for await (const record of readJsonLines(path)) yield `${withId(JSON.stringify(record), from, to)}\n`;
}

/** Replaces an id where it is a whole JSON string, and so leaves alone what anyone has said about it. */
export const withId = (json: string, from: string, to: string) => json.replaceAll(`"${from}"`, `"${to}"`);

export interface RowCopy {
  from: string;
  to: string;
  table: string;
  /** Selects the rows, with `id` as its one parameter. */
  where: string;
  id: string;
  /** The columns that differ in the copy. One that the table lacks is ignored. */
  changes: Record<string, string | number | null>;
}

/** Copies rows within a database or into another with the same tables, in their order. */
export function copyOfRows({ from, to, table, where, id, changes }: RowCopy): SetupStep {
  const columns = queryDatabase<{ name: string }>(from, 'SELECT name FROM pragma_table_info(?)', table).map(
    ({ name }) => name,
  );
  const values = columns.map((name) => (name in changes ? '?' : `"${name}"`));
  return {
    kind: 'sql',
    database: to,
    attach: from === to ? undefined : from,
    statement: `INSERT INTO main."${table}" (${columns.map((name) => `"${name}"`)})
      SELECT ${values} FROM ${from === to ? 'main' : 'source'}."${table}" WHERE ${where} ORDER BY rowid`,
    params: [...columns.filter((name) => name in changes).map((name) => changes[name]), id],
  };
}
