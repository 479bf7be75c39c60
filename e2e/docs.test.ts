import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from 'shlex';
import { expect, test } from 'vitest';
import { claude, codex, gitIn, open } from './support/scratch.js';
import { directNight } from './support/scripted-night.mjs';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(checkout, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const textOf = (page) => readFileSync(join(checkout, page), 'utf8');
const examplesIn = (page) =>
  [...textOf(page).matchAll(/^```(sh|yaml|js)\n(.*?)^```/gms)].map(([, language, code]) => ({ language, code }));

const landed = async (scratch) => {
  await scratch.mam('wait', '--timeout', '300');
  return gitIn(scratch, scratch.repo, 'log', '-1', '--format=%B', 'main');
};

/** For a page that only shows a `mam.yaml`. */
async function landedWithThatFile(scratch) {
  await scratch.mam('up');
  await scratch.mam('loop', 'start', 'Add a logout button', '--merge');
  return landed(scratch);
}

const reviewed = /^Add a logout button\n.*Check: npm test.*Reviewed-by: /s;

/** What each page's examples must print, or what the function before that must find after them. */
const results = {
  'README.md': [landed, reviewed],
  'docs/task-to-merge.md': [landed, reviewed],
  'docs/sandbox.md': [landedWithThatFile, reviewed],
  'docs/landing.md': [landedWithThatFile, reviewed],
  'docs/first-night.md': [/Add a sessions table.*Add a logout button/s],
  'docs/first-team.md': [/I know.*Review the last commit.*What should we build first.*builder +claude +stopped/s],
  'docs/commands.md': [/Review each change.*I know.*tester +codex +stopped/s],
  'docs/attention.md': [/builder +claude +idle/],
  'docs/long-work.md': [/builder-2 +[\w-]+\n.*We store sessions in Redis/s],
  'docs/worktrees.md': [
    (scratch) => gitIn(scratch, `${scratch.repo}.worktrees/feature/login`, 'status', '--branch', '--short'),
    /feature\/login/,
  ],
  'docs/set-ups.md': [
    async (scratch) => (await scratch.run('ps', ['eww', `${(await scratch.mam('show', 'builder')).pid}`])).stdout,
    /^(?=.*LOG_LEVEL=debug)(?=.*NPM_TOKEN=secret)/s,
  ],
  'docs/jobs.md': [/Fix the login test.*Added two entries.*SKILL\.md/s],
  'docs/events.md': [/"event": "session-started"/],
  'docs/install.md': [
    (scratch) =>
      scratch.run('bash', ['-c', 'eval "$(mam completion bash)"; complete -p mam']).then(({ stdout }) => stdout),
    / mam$/,
  ],
  'docs/architecture.md': [/^first running$/m],
};

test.for(pages.filter((page) => examplesIn(page).length > 0))(
  'the examples in %s run to their result',
  async (page) => {
    const scratch = await open([claude, codex]);
    symlinkSync(scratch.executable, join(scratch.dir, 'bin', 'mam'));
    symlinkSync(join(process.execPath, '..', 'npm'), join(scratch.dir, 'bin', 'npm'));
    symlinkSync(join(checkout, 'e2e', 'node_modules'), join(scratch.dir, 'node_modules'));
    scratch.write('repo/TODO.md', '- [ ] Add a logout button\n');
    scratch.write('repo/package.json', { name: 'shop', scripts: { test: 'test -f README.md' } });
    await scratch.run('sh', ['-c', 'npm install --offline && git add -A && git commit -m Project']);
    directNight(scratch, { build: ({ id }) => `touch ${id}` });
    if (page === 'docs/architecture.md') await scratch.mam('create', 'first', '--agent', 'claude');
    let printed = '';
    for (const { language, code } of examplesIn(page)) {
      const script = {
        sh: code,
        yaml: `printf %s ${quote(code)} > mam.yaml`,
        js: `node --input-type=module -e ${quote(code)}`,
      }[language];
      const { status, stdout, stderr } = await scratch.run('bash', ['-exo', 'pipefail', '-c', script]);
      expect(status, `${stdout}\n${stderr}`).toBe(0);
      printed += `${stdout}\n`;
    }
    const [expected, look = () => printed] = results[page].toReversed();
    expect(await look(scratch)).toMatch(expected);
  },
);

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.for(pages)('the links in %s lead somewhere', (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(checkout, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
