import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isLocked, tryLock } from '../src/platform/lock.js';
import { procTable } from '../src/platform/processes/proc.js';
import { fateOf, identify } from '../src/platform/processes/process-table.js';
import { psTable } from '../src/platform/processes/ps.js';
import { tempFolder } from './support.js';

const tables = { ps: () => psTable(process.env), ...(process.platform === 'linux' && { proc: procTable }) };

describe.for(Object.keys(tables))('through %s', (name) => {
  test('a process is found by its open file and its variable, and known by its start', async () => {
    const table = tables[name]();
    const file = join(tempFolder(), '한글 a\\b.lock');
    const mark = `${process.pid}-${name}`;
    const child = spawn(process.execPath, ['-e', 'console.log(); setTimeout(() => {}, 60000)'], {
      env: { MARK: mark },
      stdio: [openSync(file, 'w'), 'pipe'],
    });
    onTestFinished(() => void child.kill());
    await once(child.stdout, 'data');

    expect(await table.openFiles(child.pid)).toContain(file);
    expect((await table.holding([file, '/no/such/file'])).map(({ pid }) => pid)).toContain(child.pid);
    expect(await table.withVariable('MARK', mark)).toMatchObject([
      { pid: child.pid, parent: process.pid, command: expect.not.stringContaining('MARK') },
    ]);
    expect(await table.variablesOf(child.pid)).toEqual({ MARK: mark });
    expect(await table.treeUnder(child.pid)).toEqual([await table.get(child.pid)]);
    expect(await table.treeUnder(process.pid)).toContainEqual(await table.get(child.pid));
    const identity = await identify(table, child.pid);
    const fates = [identity, { ...identity, start: 'earlier' }, { ...identity, namespace: 'other' }].map((it) =>
      fateOf(table, it),
    );
    expect(await Promise.all(fates)).toEqual(['alive', 'gone', 'unknown']);
    child.kill();
    await once(child, 'exit');
    expect(await fateOf(table, identity)).toBe('gone');
  }, 30_000);
});

test('a lock has one holder', () => {
  const path = join(tempFolder(), 'locks', 'a.lock');
  const lock = tryLock(path);
  expect(isLocked(path)).toBe(true);
  lock.release();
  expect(isLocked(path)).toBe(false);
});
