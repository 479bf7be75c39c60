import { createRequire } from 'node:module';
import { join } from 'node:path';

const requireFromCore = createRequire(createRequire(import.meta.url).resolve('@multi-agent-mux/core/package.json'));

/** The SQLite driver that mam itself uses under this Node. */
export const Database = requireFromCore(
  Number.parseInt(process.versions.node, 10) >= 22 ? 'better-sqlite3-13' : 'better-sqlite3',
);

export const registryOf = (scratch) => join(scratch.repo, '.mam', 'agent-sessions.db');

/** Opens a registry so that its loops can be written, which it refuses to a program of an earlier release. */
export const openRegistry = (scratch) =>
  new Database(registryOf(scratch)).function('restart_this_program_after_the_upgrade_of_mam', () => null);

/** Adds jobs `j-1` and so on, which the session `a` has done. */
export function addJobs(database, count, { text, result, at = 0 }) {
  const numbers = `WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
  database
    .prepare(`${numbers} INSERT INTO jobs (id, text, target, state, generation, createdAt, endedAt)
      SELECT 'j-' || i, 'Job ' || i || char(10) || ?, 'a', 'done', 1, ${at} - ${count} + i, ${at} - ${count} + i FROM n`)
    .run(text);
  database
    .prepare(
      `${numbers} INSERT INTO attempts (job, session, startedAt, outcome, report) SELECT 'j-' || i, 'a', 0, 'done', ? FROM n`,
    )
    .run(result);
}
