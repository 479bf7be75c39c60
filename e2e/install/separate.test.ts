import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkout, expectWorking, folder, nodes, sharePrebuild, shellFor, work } from './support.js';

const own = shellFor(process.execPath);
const tool = (name) => join(checkout, 'node_modules', '.bin', name);
const packages = readdirSync(join(checkout, 'packages'));
const tarball = (name) => join(work, 'packed', `${name}.tgz`);
const trio = (agent) => ['core', 'cli', `adapter-${agent}`].map(tarball);

beforeAll(() => own(checkout, ['node', 'scripts/pack.mjs', folder('packed')]));

test.for(packages)('%s passes publint and are-the-types-wrong', async (name) => {
  await own(work, [tool('publint'), '--strict', tarball(name)]);
  // The CLI exports no module.
  if (name !== 'cli')
    expect(await own(work, [tool('attw'), '--profile', 'esm-only', tarball(name)])).not.toContain(
      'does not contain types',
    );
});

test('a changeset for one adapter raises that adapter alone', async () => {
  const copy = folder('versions');
  for (const path of [
    'package.json',
    'pnpm-workspace.yaml',
    '.changeset/config.json',
    ...packages.map((name) => `packages/${name}/package.json`),
  ]) {
    cpSync(join(checkout, path), join(copy, path));
  }
  const versions = () =>
    packages.map((name) => JSON.parse(readFileSync(join(copy, 'packages', name, 'package.json'), 'utf8')).version);
  const before = versions();
  writeFileSync(join(copy, '.changeset', 'one.md'), "---\n'@multi-agent-mux/adapter-codex': minor\n---\n\nA change.\n");
  await own(copy, [tool('changeset'), 'version']);
  expect(packages.filter((_, index) => versions()[index] !== before[index])).toEqual(['adapter-codex']);
});

describe.for(nodes)('under %s', (node) => {
  const sh = shellFor(node);
  const placeFor = (name) => folder(`node-${nodes.indexOf(node)}`, name);
  const allowBuild = ['--allow-build=better-sqlite3', '--config.side-effects-cache=false'];
  beforeAll(() => sharePrebuild(node));

  test('npm, local, with each adapter in turn', async () => {
    const place = placeFor('npm-local');
    const bin = join(place, 'node_modules', '.bin', 'mam');
    writeFileSync(join(place, 'package.json'), '{}');
    await sh(place, ['npm', 'install', ...trio('claude')]);
    await expectWorking(node, { place, bin, adapters: ['claude'] });
    for (const name of packages.filter((it) => it.startsWith('adapter-') && it !== 'adapter-claude')) {
      writeFileSync(join(place, 'package.json'), '{}');
      await sh(place, ['npm', 'install', ...trio(name.slice('adapter-'.length))]);
      expect(JSON.parse(await sh(work, [bin, 'adapters', '--json']))).toMatchObject([
        { package: `@multi-agent-mux/${name}`, error: null },
      ]);
    }
  });

  test('npm, global', async () => {
    const place = placeFor('npm-global');
    await sh(work, ['npm', 'install', '--global', '--prefix', place, ...trio('codex')]);
    await expectWorking(node, { place, bin: join(place, 'bin', 'mam'), adapters: ['codex'] });
  });

  test('pnpm, local', async () => {
    const place = placeFor('pnpm-local');
    writeFileSync(join(place, 'package.json'), '{}');
    await sh(place, ['pnpm', 'add', ...allowBuild, ...trio('codex')]);
    await expectWorking(node, { place, bin: join(place, 'node_modules', '.bin', 'mam'), adapters: ['codex'] });
  });

  test('pnpm, global', async () => {
    const place = placeFor('pnpm-global');
    const store = await sh(work, ['pnpm', 'store', 'path']);
    await sh(
      work,
      [
        'sh',
        '-c',
        'PATH="$PNPM_HOME:$PATH" pnpm "$@"',
        '-',
        'add',
        '--global',
        '--store-dir',
        store,
        ...allowBuild,
        ...trio('claude'),
      ],
      { PNPM_HOME: place },
    );
    await expectWorking(node, { place, bin: join(place, 'mam'), adapters: ['claude'] });
  });
});
