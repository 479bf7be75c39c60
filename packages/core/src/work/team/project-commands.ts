import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, readText } from '../../platform/files.js';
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

/** The first of these files that a project has decides. */
const byFile: Record<string, ProjectCommands> = {
  'Cargo.toml': { check: 'cargo test' },
  'go.mod': { check: 'go test ./...' },
  'uv.lock': { setup: 'uv sync', check: 'uv run pytest' },
  'poetry.lock': { setup: 'poetry install', check: 'poetry run pytest' },
  'pyproject.toml': { check: 'python3 -m pytest' },
  'pytest.ini': { check: 'python3 -m pytest' },
  gradlew: { check: './gradlew test' },
  'pom.xml': { check: 'mvn test' },
  'mix.exs': { setup: 'mix deps.get', check: 'mix test' },
  Rakefile: { setup: 'bundle install', check: 'bundle exec rake test' },
};

/** How a project is probably set up and tested, going by its files. */
export function suggestCommands(folder: string): ProjectCommands {
  const firstOf = <T>(table: Record<string, T>) =>
    Object.entries(table).find(([file]) => existsSync(join(folder, file)))?.[1];
  const script = readJson<{ scripts: { test: string } }>(join(folder, 'package.json'))?.scripts?.test;
  // `npm init` writes a test script that only fails.
  if (typeof script === 'string' && !script.includes('no test specified')) {
    const setup = firstOf(installs) ?? 'npm install --no-package-lock';
    return { setup, check: `${setup.split(' ')[0]} run test`.replace('npm run', 'npm') };
  }
  return /^test\s*:/m.test(readText(join(folder, 'Makefile')) ?? '') ? { check: 'make test' } : (firstOf(byFile) ?? {});
}
