import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from 'shlex';
import { expect, test } from 'vitest';
import { claude, codex, gitIn, human, open } from '../support/scratch.js';
import { directNight, planned } from '../support/scripted-night.mjs';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(checkout, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const textOf = (page) => readFileSync(join(checkout, page), 'utf8');

/** The examples of a page, grouped by the section of `results` that they stand in or after. */
function scenariosIn(page) {
  const found = [{ name: page, examples: [] }];
  for (const [, title, language, code] of textOf(page).matchAll(/^## ([^\n]*)|^```(\w*)\n(.*?)^```/gms))
    if (`${page}: ${title}` in results) found.push({ name: `${page}: ${title}`, examples: [] });
    else if (['sh', 'yaml', 'js'].includes(language)) found.at(-1).examples.push({ language, code });
  return found.filter(({ examples }) => examples.length > 0);
}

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

const plan = '# Export invoices\n\nAs CSV.\n\n## Done when\n\n- [ ] It exports\n\n## Tasks\n\n- [ ] Add the export\n';

const reviewed = /^Add a logout button\n.*Check: npm test.*Reviewed-by: /s;

/** Each starts on a new machine. This is what its examples must print, or what the function before that must find after them. */
const results = {
  'README.md': [
    (scratch) =>
      landed(scratch)
        .then(() => human(scratch, ['report']))
        .then(({ stdout }) => stdout),
    /PLAN\.md is met.*Add the export \(1 round, reviewed by codex/s,
  ],
  'docs/tasks.md': [landed, reviewed],
  'docs/sandbox.md': [landedWithThatFile, reviewed],
  'docs/landing.md': [landedWithThatFile, reviewed],
  'docs/plans.md': [/#1 +- +Add a table\n#2 +#1 +Add a button\n$/],
  'docs/running.md': [/Add a sessions table.*Add a logout button/s],
  'docs/sessions.md': [/I know.*Review the last commit.*What should we build first.*builder +claude +stopped/s],
  'docs/commands.md': [/Review each change.*I know/s],
  'docs/configuration.md': [/tester +codex +stopped/],
  'docs/monitoring.md': [/builder +claude +idle/],
  'docs/sessions.md: Long-running work': [/builder-2 +[\w-]+\n.*We store sessions in Redis/s],
  'docs/sessions.md: Worktrees': [
    (scratch) => gitIn(scratch, `${scratch.repo}.worktrees/feature/login`, 'status', '--branch', '--short'),
    /feature\/login/,
  ],
  'docs/configuration.md: Environment variables': [
    async (scratch) => (await scratch.run('ps', ['eww', `${(await scratch.mam('show', 'builder')).pid}`])).stdout,
    /^(?=.*LOG_LEVEL=debug)(?=.*NPM_TOKEN=secret)/s,
  ],
  'docs/sessions.md: Jobs': [/Fix the login test.*Added two entries.*SKILL\.md/s],
  'docs/monitoring.md: Events': [/"event": "session-started"/],
  'docs/install.md': [
    (scratch) =>
      scratch.run('bash', ['-c', 'eval "$(mam completion bash)"; complete -p mam']).then(({ stdout }) => stdout),
    / mam$/,
  ],
  'docs/architecture.md': [/^first running$/m],
};

for (const { name, examples } of pages.flatMap(scenariosIn))
  test(`the examples in ${name} run to their result`, { tags: name === 'README.md' ? [] : ['soak'] }, async () => {
    const scratch = await open([claude, codex]);
    symlinkSync(scratch.executable, join(scratch.dir, 'bin', 'mam'));
    symlinkSync(join(process.execPath, '..', 'npm'), join(scratch.dir, 'bin', 'npm'));
    symlinkSync(join(checkout, 'e2e', 'node_modules'), join(scratch.dir, 'node_modules'));
    scratch.write('repo/TODO.md', '- [ ] Add a logout button\n');
    scratch.write('repo/package.json', { name: 'shop', scripts: { test: 'test -f README.md' } });
    await scratch.run('sh', ['-c', 'npm install --offline && git add -A && git commit -m Project']);
    directNight(scratch, {
      build: ({ id }) => `touch ${id}`,
      end: ({ isPlan }) => (isPlan ? planned(plan) : undefined),
    });
    if (name === 'docs/architecture.md') await scratch.mam('create', 'first', '--agent', 'claude');
    let printed = '';
    for (const { language, code } of examples) {
      const script = {
        sh: code,
        yaml: `printf %s ${quote(code)} > mam.yaml`,
        js: `node --input-type=module -e ${quote(code)}`,
      }[language];
      const { status, stdout, stderr } = await scratch.run('bash', ['-exo', 'pipefail', '-c', script]);
      expect(status, `${stdout}\n${stderr}`).toBe(0);
      printed += `${stdout}\n`;
    }
    const [expected, look = () => printed] = results[name].toReversed();
    expect(await look(scratch)).toMatch(expected);
  });
