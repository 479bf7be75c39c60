import { readlinkSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Deadline } from '../platform/deadline.js';
import { systemCode } from '../platform/errors.js';
import { readJson } from '../platform/files.js';
import { inspect } from '../platform/folders.js';
import { writeAtomically } from '../platform/write-atomically.js';
import type { Git } from './git.js';
import { GitError, rawOf } from './git.js';
import { copyIndex } from './snapshot.js';

// git's lock on a checkout is the file `index.lock`, and nothing says whose it is. mam's is a link to a note of what it is
// doing. So after a kill it knows its own lock, and never removes another's.

const noteName = 'mam-move.json';

/** The move of a branch from one commit to another. */
export interface Move {
  kind: 'move';
  branch: string;
  from: string;
  to: string;
  /** The checkout's folder, if its files are being moved too. */
  folder?: string;
}

/** The replacement of one tree by another in an agent's folder. */
export interface Replacement {
  kind: 'replacement';
  from: string;
  to: string;
  folder: string;
  /** The branch that it is then on, and that branch's commit. The rest of the tree is uncommitted work. */
  head?: { branch: string; commit: string };
}

type Note = Move | Replacement;

const lockIn = (gitDir: string) => join(gitDir, 'index.lock');
const isOurs = (gitDir: string) =>
  Boolean(inspect(lockIn(gitDir))?.isSymbolicLink()) && readlinkSync(lockIn(gitDir)) === noteName;

/** Takes the lock, unless git holds it for longer than a moment. The caller is the only mam at work in this checkout. */
export async function takeIndexLock(gitDir: string): Promise<boolean> {
  const take = () => {
    try {
      symlinkSync(noteName, lockIn(gitDir));
      return true;
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
      return isOurs(gitDir);
    }
  };
  return Boolean(await new Deadline(1).poll(take, 20));
}

export const lockedError = (git: Git, gitDir: string) =>
  new GitError('update-index', git.path, {
    status: 128,
    stderr: rawOf(`Unable to create '${lockIn(gitDir)}': File exists.`),
  });

/** The lock of someone else's that made git fail, if one did. */
export const lockMetBy = (error: unknown) =>
  error instanceof GitError ? /'([^']*\.lock)': File exists/.exec(error.said)?.[1] : undefined;

export function noteMove(gitDir: string, note: Note): void {
  writeAtomically(join(gitDir, noteName), JSON.stringify(note));
}

export function releaseIndexLock(gitDir: string): void {
  rmSync(join(gitDir, noteName), { force: true });
  for (const suffix of ['', '.lock']) rmSync(nextIndexIn(gitDir) + suffix, { force: true });
  if (isOurs(gitDir)) rmSync(lockIn(gitDir));
}

/** What a kill has left in a checkout: a note, or only the lock. */
export function leftBehindIn(gitDir: string): { note: Note | undefined } | undefined {
  const note = readJson<Note>(join(gitDir, noteName)) as Note | undefined;
  return note || isOurs(gitDir) ? { note } : undefined;
}

const nextIndexIn = (gitDir: string) => join(gitDir, 'mam-index');

export interface NextIndex {
  /** A git that works on the checkout's next index. */
  next: Git;
  /** Puts that in place. */
  install(): void;
}

/** The caller holds the lock. */
export function withNextIndex(git: Git, gitDir: string): NextIndex {
  const [index, next] = [join(gitDir, 'index'), nextIndexIn(gitDir)];
  copyIndex(index, next);
  return {
    next: git.with({ index: next, settings: { 'core.fsync': 'added,reference' } }),
    install: () => renameSync(next, index),
  };
}

/** Removes the locks on refs that a killed git has taken for this move. A living git holds one only for an instant. */
export async function dropRefLocks(gitDir: string, common: string, branch: string): Promise<void> {
  const since = inspect(join(gitDir, noteName))?.mtimeMs ?? Number.POSITIVE_INFINITY;
  const locks = [
    join(common, 'refs', 'heads', `${branch}.lock`),
    join(gitDir, 'HEAD.lock'),
    ...[common, gitDir].map((folder) => join(folder, 'reftable', 'tables.list.lock')),
  ];
  const left = () => locks.filter((lock) => (inspect(lock)?.mtimeMs ?? -1) >= since);
  await new Deadline(1).poll(() => left().length === 0);
  for (const lock of left()) rmSync(lock, { force: true });
}
