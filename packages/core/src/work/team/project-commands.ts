import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import { readJson, readText } from '../../platform/files.js';
import { findProgram } from '../../platform/run.js';
import type { Environment } from '../../platform/variables.js';

export interface ProjectCommands {
  setup?: string;
  check?: string;
}

const installs = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
  'yarn.lock': 'yarn install',
  'bun.lock': 'bun install --frozen-lockfile',
  'package-lock.json': 'npm ci',
};

interface Manifest {
  scripts: { test: string; build: string; pretest: string };
  workspaces: unknown;
}

function ofNode(folder: string): ProjectCommands | undefined {
  const manifest = readJson<Manifest>(join(folder, 'package.json'));
  const has = (file: string) => existsSync(join(folder, file));
  const isWorkspace = Boolean(manifest?.workspaces) || has('pnpm-workspace.yaml');
  const { test, build, pretest } = manifest?.scripts ?? {};
  // `npm init` writes a test script that only fails.
  const hasTest = typeof test === 'string' && !test.includes('no test specified');
  if (!hasTest && !isWorkspace) return undefined;
  const unlocked = has('pnpm-workspace.yaml') ? 'pnpm install --no-lockfile' : 'npm install --no-package-lock';
  const setup = Object.entries(installs).find(([file]) => has(file))?.[1] ?? unlocked;
  const [tool] = setup.split(' ');
  const inEach = { npm: 'npm test --workspaces --if-present', pnpm: 'pnpm --recursive test' }[tool as string];
  const tests = hasTest ? `${tool} run test`.replace('npm run', 'npm') : inEach;
  // The packages of a workspace usually import each other's built files, which a clean checkout lacks.
  const needsBuild = isWorkspace && build && !`${test} ${pretest}`.includes('build');
  return { setup, check: tests && (needsBuild ? `${tool} run build && ${tests}` : tests) };
}

/** What a Python project says that its tests need, as arguments of `pip install`. */
function testRequirements(folder: string, project: PythonProject): string[] {
  const forTests = (table: object = {}) => ['test', 'tests', 'testing', 'dev'].find((name) => name in table);
  const [extra, group] = [forTests(project.project?.['optional-dependencies']), forTests(project['dependency-groups'])];
  const isPackage = project.project || project['build-system'] || existsSync(join(folder, 'setup.py'));
  const files = [
    'requirements',
    'requirements-dev',
    'requirements-test',
    'dev-requirements',
    'test-requirements',
    'requirements/test',
    'requirements/tests',
  ];
  const listed = project['dependency-groups']?.[group ?? ''] ?? [];
  return [
    ...(isPackage ? ['-e', extra ? `.[${extra}]` : '.'] : []),
    ...files.flatMap((name) => (existsSync(join(folder, `${name}.txt`)) ? ['-r', `${name}.txt`] : [])),
    ...new Set([...listed.filter((it) => typeof it === 'string'), 'pytest']),
  ];
}

interface PythonProject {
  project?: { 'optional-dependencies'?: object };
  'build-system'?: object;
  'dependency-groups'?: Record<string, unknown[]>;
}

/** With the user's own interpreter, an editable install would import the main checkout's code. So each checkout gets its own. */
async function ofPython(folder: string, env: Environment): Promise<ProjectCommands | undefined> {
  const has = (file: string) => existsSync(join(folder, file));
  if (!['pyproject.toml', 'setup.py', 'pytest.ini', 'requirements.txt'].some(has)) return undefined;
  if (has('uv.lock') && (await findProgram('uv', env)))
    return { setup: 'uv sync --all-extras', check: 'uv run --no-sync python -m pytest' };
  // poetry would take an active environment, which is that of the main checkout.
  if (has('poetry.lock') && (await findProgram('poetry', env)))
    return {
      setup: 'python3 -m venv .venv && . .venv/bin/activate && poetry install',
      check: '.venv/bin/python -m pytest',
    };
  const { parse } = await import('smol-toml');
  // pip will say what is wrong with a file that cannot be read.
  const project = await Promise.resolve(readText(join(folder, 'pyproject.toml')) ?? '')
    .then(parse)
    .catch(() => ({}));
  const wanted = testRequirements(folder, project).map(quote).join(' ');
  return {
    setup: `python3 -m venv .venv && .venv/bin/pip install --quiet ${wanted}`,
    check: '.venv/bin/python -m pytest',
  };
}

/** The first of these files that a project has decides. */
const byFile: Record<string, ProjectCommands> = {
  // With a target folder that all checkouts share, cargo can take another's build for this one's.
  'Cargo.toml': { check: 'cargo test --workspace --target-dir target' },
  'go.work': { check: "go test $(go list -m -f '{{.Dir}}/...')" },
  'go.mod': { check: 'go test ./...' },
  gradlew: { check: './gradlew test' },
  'pom.xml': { check: 'mvn test' },
  'mix.exs': { setup: 'mix deps.get', check: 'mix test' },
  Rakefile: { setup: 'bundle install', check: 'bundle exec rake test' },
};

/** How a project is probably set up and tested, going by its files. Both commands work on the checkout that they run in. */
export async function suggestCommands(folder: string, env: Environment): Promise<ProjectCommands> {
  const hasTestTarget = /^test\s*:/m.test(readText(join(folder, 'Makefile')) ?? '');
  const other = Object.entries(byFile).find(([file]) => existsSync(join(folder, file)))?.[1];
  const python = other ? undefined : await ofPython(folder, env);
  return ofNode(folder) ?? python ?? (hasTestTarget ? { check: 'make test' } : (other ?? {}));
}
