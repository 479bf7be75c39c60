import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Deadline } from './deadline.js';
import { systemCode } from './errors.js';
import { openDatabase } from './sqlite.js';

export interface Lock {
  release(): void;
}

/**
 * Takes a lock if it is free. Node has no `flock`, so this is SQLite's own lock on an empty file:
 * the kernel releases it when its holder dies, and it holds across pid namespaces.
 */
export function tryLock(path: string): Lock | undefined {
  // A checkout that has been moved away must not grow back.
  if (existsSync(dirname(dirname(path)))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const database = openDatabase(path, { timeout: 0 });
  try {
    // IMMEDIATE lets one of two racing takers win, where EXCLUSIVE could fail both.
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return { release: () => void database.close() };
  } catch (error) {
    database.close();
    if (systemCode(error)?.startsWith('SQLITE_BUSY')) return undefined;
    throw error;
  }
}

export function waitForLock(path: string, deadline: Deadline): Promise<Lock | undefined> {
  return deadline.poll(() => tryLock(path), 15);
}

export function isLocked(path: string): boolean {
  const lock = tryLock(path);
  lock?.release();
  return !lock;
}

export async function withLock<T>(lock: Lock, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    lock.release();
  }
}
