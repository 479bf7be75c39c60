import type { Artifact } from './contract.js';
import { queryDatabase } from './database.js';

export function pathArtifacts(paths: readonly string[]): Artifact[] {
  return paths.map((path) => ({ kind: 'path', path }));
}

/**
 * The rows that hold one of `ids` in one of `columns`, each given as `column` or `table.column`.
 * Agents add tables with each release, so the tables are found by their columns.
 */
export function rowsNaming(database: string, columns: readonly string[], ids: readonly string[]): Artifact[] {
  const sql = `SELECT tables.name AS "table", columns.name AS "column"
    FROM pragma_table_list AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND tables.schema = 'main'`;
  return queryDatabase<{ table: string; column: string }>(database, sql)
    .filter(({ table, column }) => columns.includes(column) || columns.includes(`${table}.${column}`))
    .map(({ table, column }) => ({
      kind: 'rows',
      database,
      table,
      where: `"${column}" IN (SELECT value FROM json_each(?))`,
      params: [JSON.stringify(ids)],
    }));
}
