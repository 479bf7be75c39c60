import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from 'shlex';
import { expect, test } from 'vitest';
import { claude, codex, open } from './support/scratch.js';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(checkout, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const textOf = (page) => readFileSync(join(checkout, page), 'utf8');
const examplesIn = (page) =>
  [...textOf(page).matchAll(/^```(sh|yaml|js)\n(.*?)^```/gms)].map(([, language, code]) => ({ language, code }));

test.for(pages.filter((page) => examplesIn(page).length > 0))('the examples in %s run, in order', async (page) => {
  const scratch = await open([claude, codex]);
  symlinkSync(scratch.executable, join(scratch.dir, 'bin', 'mam'));
  symlinkSync(join(checkout, 'e2e', 'node_modules'), join(scratch.dir, 'node_modules'));
  scratch.write('repo/TODO.md', '- [ ] Add a logout button\n');
  for (const { language, code } of examplesIn(page)) {
    const script = {
      sh: code,
      yaml: `printf %s ${quote(code)} > mam.yaml`,
      js: `node --input-type=module -e ${quote(code)}`,
    }[language];
    const { status, stdout, stderr } = await scratch.run('bash', ['-exo', 'pipefail', '-c', script]);
    expect(status, `${stdout}\n${stderr}`).toBe(0);
  }
});

test.for(pages)('the links in %s lead somewhere', (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(checkout, dirname(page), target)))).toEqual([]);
});
