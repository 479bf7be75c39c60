import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Artifact } from '../../adapter/contract.js';
import { queryDatabase } from '../../adapter/database.js';
import { Git } from '../../git/git.js';
import { deleteRefs, refsUnder } from '../../git/refs.js';
import { repositoryAt } from '../../git/repository.js';
import { MamError, unlessMissing } from '../../platform/errors.js';
import { removeTree } from '../../platform/folders.js';
import { isInside } from '../../platform/paths.js';
import { type Database, withDatabase } from '../../platform/sqlite.js';
import { writeAtomically } from '../../platform/write-atomically.js';
import type { Context } from '../context/context.js';

/** One artifact, bound to the ways of finding and removing it. */
export interface Removal {
  path: string;
  /** What is there now, one description each. */
  find(): Promise<string[]>;
  remove(): Promise<void>;
}

export type Removable = Exclude<Artifact, { kind: 'command' | 'residual' }>;

function rewriting(path: string, edit: (text: string) => string): Removal {
  const edited = () => {
    const text = unlessMissing(() => readFileSync(path, 'utf8'));
    const result = text === undefined ? text : edit(text);
    return result === text ? undefined : result;
  };
  return {
    path,
    find: async () => (edited() === undefined ? [] : [`its entries in ${path}`]),
    async remove() {
      // Read and replaced in one go: a running agent may append at any moment.
      const text = edited();
      if (text !== undefined) writeAtomically(path, text);
    },
  };
}

/** Deleted rows live on in free pages, in the log and in full-text indexes. */
function eraseBytes(database: Database): void {
  const indexes = database
    .prepare(`SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts%'`)
    .pluck()
    .all();
  for (const name of indexes) database.exec(`INSERT INTO "${name}" ("${name}") VALUES ('optimize')`);
  database.exec('VACUUM');
  if (database.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 1)
    throw new Error('another process is reading the database');
}

export function removalOfDeletedBytes(path: string): Removal {
  return {
    path,
    find: async () => [],
    async remove() {
      if (existsSync(path)) withDatabase(path, { fileMustExist: true }, eraseBytes);
    },
  };
}

/** A folder of the session's own. It stays, with nothing else in it, if it holds one of `logins`. */
export function removalOfFolder(path: string, logins: readonly string[]): Removal {
  const isKept = logins.some((login) => isInside(login, path));
  return {
    path,
    find: async () => (existsSync(path) && !isKept ? [path] : []),
    remove: async () => removeTree(path, logins),
  };
}

function deletingRows({ database: path, table, where, params }: Artifact & { kind: 'rows' }): Removal {
  const isThere = () => queryDatabase(path, `SELECT 1 FROM "${table}" WHERE ${where} LIMIT 1`, ...params).length > 0;
  return {
    path,
    find: async () => (isThere() ? [`its rows in ${table} of ${path}`] : []),
    async remove() {
      if (!isThere()) return;
      const sql = `DELETE FROM "${table}" WHERE ${where}`;
      withDatabase(path, { fileMustExist: true }, (database) => database.prepare(sql).run(...params));
    },
  };
}

function deletingRefs({ env }: Context, cwd: string, prefix: string): Removal {
  const find = async () => {
    const git = await repositoryAt(cwd, env);
    return git ? refsUnder(git, prefix) : [];
  };
  return {
    path: prefix,
    find,
    remove: async () => deleteRefs(new Git(cwd, env), await find()),
  };
}

function removalByKind(context: Context, artifact: Removable, cwd: string, protect: string[]): Removal {
  const refuse = (what: string) =>
    new MamError(
      'adapter-failed',
      `The adapter asked to delete ${what}.`,
      'Nothing was deleted. Report this to its author.',
    );
  switch (artifact.kind) {
    case 'lines':
      return rewriting(artifact.path, (text) =>
        text.replace(/[^\n]+\n?/g, (line) => (artifact.matches(line.trimEnd()) ? '' : line)),
      );
    case 'edit':
      return rewriting(artifact.path, (text) => artifact.edit(text));
    case 'rows':
      return deletingRows(artifact);
    case 'gitRefs':
      if (!/^refs\/(?!heads|tags|remotes)[^/]+\/./.test(artifact.prefix)) throw refuse(`the refs ${artifact.prefix}`);
      return deletingRefs(context, cwd, artifact.prefix);
    case 'path': {
      const { path } = artifact;
      if (!isAbsolute(path) || protect.some((folder) => isInside(folder, path))) throw refuse(path);
      return {
        path,
        find: async () => (unlessMissing(() => lstatSync(path)) ? [path] : []),
        remove: async () => removeTree(path),
      };
    }
  }
}

/** `protect` lists the folders that no slip in an adapter may take with it. */
export function removalOf(context: Context, artifact: Removable, cwd: string, protect: string[]) {
  return { ...removalByKind(context, artifact, cwd, protect), artifact };
}
