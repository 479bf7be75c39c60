import { basename, dirname, join } from 'node:path';
import { readJson, readText } from '../../../platform/files.js';
import type { Folder, Recipe } from './folder.js';
import { ofPython } from './python.js';
import { lackOfGradle } from './versions.js';

// The languages of a project, going by its files. Every command works on the checkout that it runs in.

export interface Language {
  name: string;
  manifests: string[];
  /** A folder below another of its language is a project of its own only with one of these. */
  ownFiles: string[];
  /** Its own programs, and those that its setup brings. */
  programs: RegExp;
  recipe(folder: Folder): Recipe;
}

const nodeInstalls = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
  'yarn.lock': 'yarn install',
  'bun.lock': 'bun install --frozen-lockfile',
  'bun.lockb': 'bun install --frozen-lockfile',
  'package-lock.json': 'npm ci',
};

const inEachPackage: Record<string, (script: string) => string> = {
  npm: (script) => `npm run ${script} --workspaces --if-present`,
  pnpm: (script) => `pnpm --recursive run ${script}`,
  bun: (script) => `bun run --filter '*' ${script}`,
};

type Manifest = { scripts: Record<string, string>; workspaces: unknown; packageManager: string };

function ofNode({ path, has, files }: Folder): Recipe {
  const { scripts = {}, workspaces, packageManager } = readJson<Manifest>(join(path, 'package.json')) ?? {};
  const unlocked =
    has('pnpm-workspace.yaml') || `${packageManager}`.startsWith('pnpm')
      ? 'pnpm install --no-lockfile'
      : 'npm install --no-package-lock';
  const setup = Object.entries(nodeInstalls).find(([file]) => has(file))?.[1] ?? unlocked;
  const [tool = ''] = setup.split(' ');
  const isWorkspace = workspaces || has('pnpm-workspace.yaml');
  const packages = files
    .filter((file) => isWorkspace && file.endsWith('/package.json') && !sidelines.test(file))
    .map((file) => readJson<Manifest>(join(path, file))?.scripts ?? {});
  // `npm init` writes a test script that only fails.
  const isReal = (script: unknown) => typeof script === 'string' && !script.includes('no test specified');
  // Tests often import built files, which a clean checkout lacks.
  const usual = ['build', 'lint', 'typecheck', 'type-check', 'test'].flatMap((name) => {
    if (name !== 'test' && new RegExp(`(run|pnpm|yarn) ${name}(\\s|$)`).test(`${scripts.test} ${scripts.pretest}`))
      return [];
    if (isReal(scripts[name])) return name === 'test' && tool !== 'bun' ? `${tool} test` : `${tool} run ${name}`;
    return (packages.some((it) => isReal(it[name])) && inEachPackage[tool]?.(name)) || [];
  });
  return { setup, usual };
}

function ofDeno({ path }: Folder): Recipe {
  const config = readText(join(path, 'deno.json')) ?? readText(join(path, 'deno.jsonc')) ?? '';
  return { setup: 'deno install', usual: [/"test"\s*:\s*"/.test(config) ? 'deno task test' : 'deno test --allow-all'] };
}

/** Of two builds, the one that CI does not use is often no longer kept up. */
function ofJava({ path, has, isNamedByCi, versions }: Folder): Recipe {
  const maven = has('mvnw') ? ['./mvnw -B test'] : has('pom.xml') ? ['mvn -B test'] : [];
  if (maven.length > 0 && isNamedByCi(/\bmvnw?\b/) && !isNamedByCi(/\bgradlew?\b/)) return { usual: maven };
  if (!has('gradlew')) return { usual: maven.length > 0 ? maven : ['gradle test'] };
  // A wrapper that cannot run is then left out, with its reason.
  return { usual: ['./gradlew test', ...(lackOfGradle(path, '.', versions) ? maven : [])] };
}

/** In a folder of its own, since CI may configure the usual one without tests. */
const ofCMake = ({ path }: Folder): Recipe => ({
  usual: /enable_testing|include\s*\(CTest/i.test(readText(join(path, 'CMakeLists.txt')) ?? '')
    ? ['cmake -B build/own', 'cmake --build build/own --parallel', 'ctest --test-dir build/own --output-on-failure']
    : [],
});

const language = (
  name: string,
  manifests: string,
  programs: string,
  recipe: Language['recipe'],
  ownFiles: string[] = [],
): Language => ({
  ...{ name, manifests: manifests.split(' '), ownFiles, recipe },
  programs: new RegExp(`(?<![\\w.-])(${programs.replaceAll(' ', '|')})(?![\\w./-])`),
});

export const languages = [
  language('JavaScript', 'package.json', 'npm npx pnpm yarn bun bunx node', ofNode, Object.keys(nodeInstalls)),
  language('Deno', 'deno.json deno.jsonc', 'deno', ofDeno),
  language(
    'Python',
    'pyproject.toml setup.py pytest.ini requirements.txt',
    'python3? uvx? poetry pdm hatch tox nox pytest coverage mypy pyright ty ruff flake8 pylint black isort codespell sphinx-build mkdocs',
    ofPython,
    ['uv.lock', 'poetry.lock', 'pdm.lock'],
  ),
  // With a target folder that all checkouts share, cargo can take another's build for this one's.
  language('Rust', 'Cargo.toml', 'cargo', () => ({
    prelude: 'export CARGO_TARGET_DIR=target',
    usual: ['cargo test --workspace'],
  })),
  language('Go', 'go.work go.mod', 'go gofmt', ({ has }) => ({
    usual: [has('go.work') ? "go test $(go list -m -f '{{.Dir}}/...')" : 'go test ./...'],
  })),
  language('Java', 'gradlew pom.xml build.gradle build.gradle.kts', 'gradlew? mvnw?', ofJava),
  language('C and C++', 'CMakeLists.txt', 'cmake ctest', ofCMake),
  language('Elixir', 'mix.exs', 'mix', () => ({ setup: 'mix deps.get', usual: ['mix test'] })),
  language('Ruby', 'Gemfile', 'bundle rake ruby rspec', ({ has }) => ({
    setup: 'bundle install',
    usual: has('.rspec') ? ['bundle exec rspec'] : has('Rakefile') ? ['bundle exec rake test'] : [],
  })),
  language('PHP', 'composer.json', 'composer php phpunit', ({ has }) => ({
    setup: 'composer install',
    usual: has('phpunit.xml') || has('phpunit.xml.dist') ? ['vendor/bin/phpunit'] : [],
  })),
];

/** Manifests in these are not the project's own code. */
const sidelines =
  /(^|\/)(\.[^/]+|[^/]*(example|sample|demo|fixture|template|bench|fuzz)[^/]*|[^/]*tests?|e2e|support|docs?|(web)?site|vendor|third.party|node_modules|tools|scripts)(\/|$)/i;

export const isWithin = (dir: string, parent: string) => parent === '.' || `${dir}/`.startsWith(`${parent}/`);

/** Each folder that has a project, outer ones first. `ciDirs` are those that CI runs commands in, which count wherever they are. */
export function findProjects(files: string[], ciDirs: string[]): { dir: string; language: Language }[] {
  const all = new Set(files);
  const depthOf = (dir: string) => (dir === '.' ? 0 : dir.split('/').length);
  return languages.flatMap((language) => {
    const dirs = new Set(files.flatMap((file) => (language.manifests.includes(basename(file)) ? dirname(file) : [])));
    const found: string[] = [];
    for (const dir of [...dirs].sort((a, b) => depthOf(a) - depthOf(b))) {
      const isLikely = ciDirs.includes(dir) || (depthOf(dir) <= 2 && !sidelines.test(dir));
      const isOwn = language.ownFiles.some((file) => all.has(join(dir, file)));
      if (isLikely && (isOwn || !found.some((outer) => isWithin(dir, outer)))) found.push(dir);
    }
    return found.map((dir) => ({ dir, language }));
  });
}
