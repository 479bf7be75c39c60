import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { queryDatabase } from '../src/adapter/database.js';
import { openDatabase } from '../src/platform/sqlite.js';
import { openTeam, outcomeOf } from './fake/team.js';

test('a purge that is cut short after its DELETE still erases all that only the rows led to', async () => {
  const team = await openTeam();
  await team.mam.create('a', { agent: 'fake', sharedHome: true });
  const [database, history, output] = ['agent.db', 'history', 'output'].map((name) => join(team.dir, 'home', name));
  openDatabase(database).exec(`CREATE TABLE said (text); INSERT INTO said VALUES ('SECRET'), ('kept')`).close();
  writeFileSync(history, 'SECRET\nkept\n');
  writeFileSync(output, 'SECRET');
  team.machine.adapter.purgeArtifacts = () =>
    queryDatabase(database, `SELECT text FROM said WHERE text <> 'kept'`).flatMap(({ text }) => [
      { kind: 'rows', database, table: 'said', where: `text <> 'kept'`, params: [] },
      { kind: 'path', path: output },
      { kind: 'lines', path: history, matches: (line) => line === text },
    ]);

  // The look that follows the DELETE throws, which leaves what a kill at that moment would.
  const prototype = Object.getPrototypeOf(team.context.registry.store.database);
  const { prepare } = prototype;
  let hasDeleted = false;
  const spy = vi.spyOn(prototype, 'prepare').mockImplementation(function (sql) {
    if (hasDeleted && this.name === database) throw new Error('killed');
    hasDeleted ||= sql.startsWith('DELETE FROM "said"');
    return prepare.call(this, sql);
  });
  expect(await outcomeOf(team.mam.purge(['a'], { yes: true }))).toBe('failed');
  spy.mockRestore();
  expect(team.filesHolding('SECRET')).toContain(database);

  expect(await outcomeOf(team.mam.purge(['a'], { yes: true }))).toBe('ok');
  expect([team.filesHolding('SECRET'), readFileSync(history, 'utf8')]).toEqual([[], 'kept\n']);
});

test('without its adapter, a private session is purged but for a login, and a shared one is pointed to forget', async () => {
  const team = await openTeam('a');
  await team.mam.create('shared', { agent: 'fake', sharedHome: true });
  await team.mam.send('a', 'SECRET', { wait: true });
  const login = join((await team.mam.show('a')).isolation.root, 'login');
  writeFileSync(login, 'the only copy');
  team.machine.adapters = { packages: [], get: () => Promise.reject(new Error('not installed')) };

  expect(await team.mam.purge(['a', 'shared'], { yes: true })).toMatchObject([
    {
      error: null,
      residuals: [{ path: login }, { reason: expect.stringMatching(/not installed, so mam could not check/) }],
    },
    { error: { code: 'adapter-not-found', hint: expect.stringContaining('mam forget shared') } },
  ]);
  expect([team.filesHolding('SECRET'), existsSync(login), team.machine.paneOf('a')]).toEqual([[], true, undefined]);
  await team.mam.stop(['shared']);
  await team.mam.forget('shared');
  expect(await team.mam.list()).toEqual([]);
});
