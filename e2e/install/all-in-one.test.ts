import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { open, parrot, teach } from '../support/scratch.js';
import { checkout, expectWorking, folder, nodes, sharePrebuild, shellFor, work } from './support.js';

const adapters = ['agy', 'claude', 'cline', 'codex', 'copilot', 'gemini', 'grok', 'hermes', 'opencode', 'pi'];
const own = shellFor(process.execPath);
const clone = join(work, 'clone');

// In a clone of what is committed, as a new user would.
beforeAll(async () => {
  await own(work, ['git', 'clone', '--quiet', checkout, clone]);
  await sharePrebuild(process.execPath);

  await own(parrot.adapterDir, ['npm', 'pack', '--pack-destination', work]);
});

describe.for(nodes)('under %s', (node) => {
  const sh = shellFor(node);
  const placeFor = (name) => folder(`node-${nodes.indexOf(node)}`, name);
  beforeAll(() => sharePrebuild(node));

  test("the README's command, and then a third-party adapter beside it", async () => {
    const place = placeFor('tarball');
    const run = (cwd, line) => sh(cwd, ['sh', '-c', line], { npm_config_prefix: place });
    await run(clone, /^npm install --global .*/m.exec(readFileSync(join(clone, 'README.md'), 'utf8'))[0]);
    const executable = await expectWorking(node, { place, bin: join(place, 'bin', 'mam'), adapters });

    await run(work, 'npm install --global ./mam-adapter-parrot-*.tgz');
    expect(await sh(work, ['node', executable, 'adapters'])).toContain('mam-adapter-parrot');
    // A scratch runs mam under the tests' own Node.
    if (node !== process.execPath) return;
    const scratch = await open([{ ...parrot, adapterDir: undefined, program: join(place, 'bin', 'parrot') }], {
      executable,
    });
    await teach(scratch, 'a', 'parrot');
    await scratch.mam('stop', 'a');
    await scratch.mam('resume', 'a');
    expect(await scratch.recall('a')).toEqual(['WORD-a']);
  });

  test('from git', async () => {
    const place = placeFor('git');
    writeFileSync(join(place, 'package.json'), '{}');
    await sh(place, ['npm', 'install', `git+file://${clone}`]);
    await expectWorking(node, { place, bin: join(place, 'node_modules', '.bin', 'mam'), adapters });
  });
});
