import { copyFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../src/platform/sqlite.js';
import { checkRegistry } from '../src/supervisor/doctor/registry.js';
import { openTeam } from './fake/team.js';

const statusesOf = async (team, options = {}) =>
  Object.fromEntries((await checkRegistry(team.context, options)).map(({ check, status }) => [check, status]));

async function destroyAndRestore(team) {
  team.closeRegistry();
  writeFileSync(team.context.paths.registry, Buffer.alloc(8192, 'garbage'));
  expect(await statusesOf(team, { fix: true })).toEqual({ registry: 'fixed' });
}

const titlesOf = async (team) => (await team.mam.jobs.list()).map(({ title }) => title);

test('a restored registry has every job and attempt, its own rules, and a backup that follows it', async () => {
  const team = await openTeam('a');
  const { id } = await team.mam.jobs.add('Before', { to: 'a' });
  await team.as('a').jobs.decline(id, 'No');
  await team.mam.jobs.retry(id);
  await team.monitor();
  const done = await team.as('a').jobs.report(id, 'Done');
  const [{ seq }] = await team.mam.events({ last: 1 });
  await destroyAndRestore(team);
  expect(await team.mam.jobs.show(id)).toEqual(done);
  expect(() => team.context.registry.store.run('DELETE FROM generations')).toThrow(/never forgotten/);
  await team.mam.jobs.add('After');
  expect((await team.mam.events({ last: 1 }))[0].seq).toBeGreaterThan(seq + 1000);
  await destroyAndRestore(team);
  expect(await titlesOf(team)).toEqual(['Before', 'After']);
});

test('a backup that could not be written is reported, and any later command catches it up', async () => {
  const team = await openTeam('a');
  const { backup } = team.context.paths;
  // Folders in the places of its journal and its replacement fail every write, as a full disk does.
  const obstacles = [`${backup}-journal`, `${backup}.new`];
  for (const path of obstacles) mkdirSync(path);
  await team.mam.jobs.add('While it failed');
  expect(team.warnings).toEqual([expect.stringContaining('Upkeep')]);
  expect(await statusesOf(team)).toEqual({ registry: 'ok', backup: 'problem' });
  for (const path of obstacles) rmSync(path, { recursive: true });
  team.closeRegistry();
  await team.mam.list();
  await destroyAndRestore(team);
  expect(await titlesOf(team)).toEqual(['While it failed']);
});

test.for([
  ['deleted', (backup) => rmSync(backup)],
  ['emptied', (backup) => writeFileSync(backup, '')],
  ['overwritten', (backup) => writeFileSync(backup, Buffer.alloc(8192, 'garbage'))],
  ['put back from an older copy', (backup) => copyFileSync(`${backup}.old`, backup)],
])('a backup that was %s is made anew', async ([, spoil]) => {
  const team = await openTeam('a');
  const { backup } = team.context.paths;
  copyFileSync(backup, `${backup}.old`);
  await team.mam.jobs.add('First');
  spoil(backup);
  await team.mam.jobs.add('Second');
  await destroyAndRestore(team);
  expect(await titlesOf(team)).toEqual(['First', 'Second']);
});

test('a reader that outstays a purge is named and waited for by nobody, and the text goes once it has left', async () => {
  const team = await openTeam('a', 'b');
  await team.mam.send('a', 'SECRET', { wait: true });
  const { registry } = team.context.paths;
  const reader = openDatabase(registry);
  onTestFinished(() => void reader.close());
  reader.exec('BEGIN; SELECT * FROM sessions');
  // Waiting for the reader would take each of these 30 s, which is the test's whole time.
  const [{ residuals }] = await team.mam.purge(['a'], { yes: true });
  expect(residuals).toMatchObject([{ path: `${registry}-wal` }]);
  expect((await team.mam.send('b', 'Hello', { wait: true })).error).toBeNull();
  expect(await statusesOf(team)).toEqual({ registry: 'warning' });
  reader.exec('COMMIT');
  await team.mam.list();
  expect(statSync(`${registry}-wal`).size).toBeLessThan(20_000);
  expect(team.filesHolding('SECRET')).toEqual([]);
});

test.skipIf(process.platform !== 'linux')(
  'a job reads and writes no more among 2,000 ended ones than alone',
  async () => {
    const moved = () =>
      [...readFileSync('/proc/self/io', 'utf8').matchAll(/^[rw]char: (\d+)/gm)].reduce(
        (sum, [, bytes]) => sum + Number(bytes),
        0,
      );
    const team = await openTeam('a');
    const bytesOfOneJob = async () => {
      await team.mam.list();
      team.closeRegistry();
      const before = moved();
      const { id } = await team.mam.jobs.add('Work', { to: 'a', key: 'key' });
      await team.as('a').jobs.accept(id);
      await team.as('a').jobs.report(id, 'Done');
      await team.mam.create(`s${before}`, { agent: 'fake' });
      await team.monitor();
      return moved() - before;
    };
    const alone = await bytesOfOneJob();
    const { jobs } = team.context.registry;
    team.context.registry.transaction(() => {
      for (let count = 0; count < 2000; count++)
        jobs.update(jobs.add({ text: 'x'.repeat(4000) }).id, { state: 'done', target: 'a' });
    });
    expect((await bytesOfOneJob()) / alone).toBeLessThan(1.5);
  },
);
