// Installs the pinned pnpm and the workspace, then runs the steps named on the command line:
// `build`, `agents` (which only installs them) or any script of the root package, which gets the flags.
// It has no dependencies, so it works in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const tools = join(root, '.tools');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

const env = {
  ...process.env,
  PATH: [join(tools, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
  MAM_BOOTSTRAP: '1',
};
// The flags of an outer `npm install -g` or `npm pack --dry-run` must not reach the installs below.
for (const name of ['global', 'location', 'prefix', 'dry_run']) delete env[`npm_config_${name}`];

// With the headers that came with Node, better-sqlite3 compiles without a download.
const prefix = dirname(dirname(process.execPath));
if (existsSync(join(prefix, 'include', 'node', 'node_api.h'))) env.npm_config_nodedir ??= prefix;

function run(command, ...args) {
  // Output goes to stderr: `npm pack` prints the tarball's name on stdout, and scripts read it there.
  const { status, error } = spawnSync(command, args, { cwd: root, env, stdio: ['inherit', packing ? 2 : 1, 2] });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const flags = process.argv.slice(2).filter((word) => word.startsWith('--'));
const steps = process.argv.slice(2).filter((word) => !flags.includes(word));
const { MAM_BOOTSTRAP: isNested, npm_config_user_agent: caller } = process.env;
const packing = steps.includes('assemble');
// pnpm runs `prepare` after every install, including the one below.
if (packing && (isNested || caller?.startsWith('pnpm/'))) process.exit(0);

const { packageManager } = readJson(join(root, 'package.json'));
const installed = join(tools, 'node_modules', 'pnpm', 'package.json');
if (!existsSync(installed) || `pnpm@${readJson(installed).version}` !== packageManager) {
  run('npm', 'install', '--prefix', tools, '--no-save', '--no-package-lock', '--loglevel=error', packageManager);
}

// pnpm warns about a bin that has yet to be built. The build replaces this file.
const cliFolder = join(root, 'packages', 'cli', 'dist');
if (mkdirSync(cliFolder, { recursive: true })) writeFileSync(join(cliFolder, 'mam.js'), '#!/usr/bin/env node\n');

// Only the tour and the tests need the agent programs, which are over a gigabyte.
const needsAgents = steps.some((step) => !['build', 'assemble'].includes(step));
const filter = needsAgents ? [] : ['--filter', '!e2e'];
run('pnpm', 'install', '--frozen-lockfile', '--config.confirmModulesPurge=false', '--reporter=append-only', ...filter);

for (const step of steps) {
  if (step === 'build') run('pnpm', 'exec', 'turbo', 'run', 'build');
  else if (step !== 'agents') run('pnpm', '--silent', 'run', step, ...flags);
}
