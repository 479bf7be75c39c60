// Installs the newest release of each agent named on the command line, or of all, into a scratch folder, runs the conformance
// suite on it, and prints a table.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const packages = {
  claude: '@anthropic-ai/claude-code',
  codex: '@openai/codex',
  copilot: '@github/copilot',
  cline: 'cline',
  gemini: '@google/gemini-cli',
  grok: '@xai-official/grok',
  opencode: 'opencode-ai',
  pi: '@earendil-works/pi-coding-agent',
};
const known = [...Object.keys(packages), 'hermes'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const stranger = chosen.find((name) => !known.includes(name));
if (stranger) {
  console.error(`There is no agent "${stranger}" to install. Name some of: ${known.join(', ')}.`);
  process.exit(2);
}

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'mam-latest-'));
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** An installer gets a scratch home, and of the environment only what it needs to reach its registry. */
const forNetwork = Object.entries(process.env).filter(([name]) =>
  /^PATH$|proxy|cert|^npm_config_registry$|^PIP_INDEX_URL$/i.test(name),
);
const installer = execa({
  cwd: folder,
  env: { ...Object.fromEntries(forNetwork), HOME: join(folder, 'home') },
  extendEnv: false,
});

async function install(name) {
  if (name === 'hermes')
    return /\((.+?)\)/.exec((await installer('python3', ['-m', 'pip', 'index', 'versions', 'hermes-agent'])).stdout)[1];
  await installer('npm', ['install', '--ignore-scripts', `${packages[name]}@latest`]);
  // Only this agent needs its install script, which links its program.
  if (name === 'claude') await installer('npm', ['rebuild', packages[name]]);
  return readJson(folder, 'node_modules', packages[name], 'package.json').version;
}

async function tryLatest(name) {
  const version = await install(name);
  console.error(`Testing ${name} ${version}`);
  const report = join(folder, `${name}.json`);
  const args = [
    'run',
    '--project',
    'conformance',
    `e2e/conformance/${name}.`,

    '--reporter=default',
    '--reporter=json',
    `--outputFile=${report}`,
  ];
  const env = { AGENTS_FOLDER: folder, ...(name === 'hermes' && { HERMES_VERSION: version }) };
  const { failed } = await execa('vitest', args, {
    cwd: checkout,
    env,
    preferLocal: true,
    reject: false,
    stdout: 2,
    stderr: 2,
  });
  const { numPassedTests: passed, numFailedTests: failures } = readJson(report);
  return { version, result: `${passed} of ${passed + failures} passed`, isGood: !failed && passed > 0 };
}

const rows = [];
try {
  mkdirSync(join(folder, 'home'));
  writeFileSync(join(folder, 'package.json'), '{}');
  for (const name of chosen) {
    const { default: Adapter } = await import(`../../packages/adapter-${name}/dist/index.js`);
    const { version, result, isGood } = await tryLatest(name).catch((error) => {
      console.error(error.message);
      return { version: '?', result: 'it could not be installed or run' };
    });
    rows.push(`| ${name} | ${new Adapter().testedVersion} | ${version} | ${isGood ? result : `**${result}**`} |`);
    if (!isGood) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
console.log(['| Agent | Tested on | Newest | Conformance |', '|---|---|---|---|', ...rows].join('\n'));
