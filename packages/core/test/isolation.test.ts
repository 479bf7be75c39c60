import { existsSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linksTo } from '../src/adapter/seeds.js';
import { removeTree } from '../src/platform/folders.js';
import { credentialsIn, seedRoot } from '../src/sessions/context/private-root.js';
import { removalOf } from '../src/sessions/erase/artifacts.js';
import { tempFolder } from './support.js';

function homeAndRoot() {
  const [home, root] = ['home', 'root'].map((name) => join(tempFolder(), name));
  mkdirSync(join(home, 'settings'), { recursive: true });
  for (const file of ['login', 'config', 'settings/key']) writeFileSync(join(home, file), 'real');
  const seeds = linksTo(home, ['login', 'config', 'settings', 'absent']);
  return { home, root, seeds, seeding: seedRoot(root, seeds) };
}

test('seeding repairs a link, and keeps what has replaced one', () => {
  const { home, root, seeds, seeding } = homeAndRoot();
  expect(seeding.seeded).toEqual(['login', 'config', 'settings']);
  for (const name of ['login', 'config']) rmSync(join(root, name));
  writeFileSync(join(root, 'login'), 'refreshed');
  symlinkSync('/elsewhere', join(root, 'config'));
  expect(seedRoot(root, seeds).replaced).toEqual([join(root, 'login')]);
  expect(readlinkSync(join(root, 'config'))).toBe(join(home, 'config'));
  expect(credentialsIn(root, ['login', 'settings/key'])).toEqual([join(root, 'login')]);
});

test('neither a generated file nor a removal reaches through a link', () => {
  const { home, root } = homeAndRoot();
  seedRoot(root, [{ kind: 'file', path: 'config', content: 'generated' }]);
  expect(() => seedRoot(root, [{ kind: 'file', path: '../escape', content: '' }])).toThrow(/outside/);
  removeTree(root);
  expect([
    existsSync(root),
    ...['config', 'settings/key'].map((file) => readFileSync(join(home, file), 'utf8')),
  ]).toEqual([false, 'real', 'real']);
});

test.for([
  { kind: 'path', path: '/home' },
  { kind: 'path', path: '/home/me/.agent/sessions/..' },
  { kind: 'path', path: 'relative' },
  { kind: 'gitRefs', prefix: 'refs/heads/main' },
  { kind: 'gitRefs', prefix: 'refs/' },
])('an adapter cannot have %o deleted', (artifact) => {
  expect(() => removalOf({}, artifact, '/repo', ['/repo', '/home/me/.agent'])).toThrow(/asked to delete/);
});
