import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { changedTexts } from '../../../git/blobs.js';
import type { Change } from '../../../git/changes.js';
import { countChanges, pathInTree } from '../../../git/changes.js';
import { type Git, readable } from '../../../git/git.js';
import { parseJson } from '../../../platform/files.js';
import { maxBytes } from '../../../platform/limits.js';
import { matcherOf } from '../../../platform/patterns.js';
import { distinct } from '../../../sessions/operations/each.js';
import type { Survey } from '../../../store/evidence.js';
import type { Policy } from '../../../store/loop-row.js';

// Sorts a change's files into tests, code, docs and what defines the check. Patterns have the form of `.gitignore`.

const usualTests = [
  ...['test/', 'tests/', '__tests__/', 'spec/', 'e2e/', 'testdata/', '__snapshots__/', '*.Tests/'],
  ...['test.*', 'tests.*', '*.test.*', '*.spec.*', '*_test.*', '*_spec.*', 'test_*.py', 'test-*.*js', '*.test-d.ts'],
];

const isDoc = matcherOf(['*.md', '*.mdx', '*.rst', '*.adoc', '/docs/', 'LICENSE*', 'CHANGELOG*']);

const definesChecks = matcherOf([
  ...['.npmrc', 'pnpm-workspace.yaml', 'turbo.json', 'tsconfig*.json', 'biome.json*', '.eslintrc*', '.mocharc*'],
  ...['jest', 'vitest', 'vite', 'eslint', 'playwright'].map((tool) => `${tool}.config.*`),
  ...['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini', 'noxfile.py', 'conftest.py'],
  ...['Cargo.toml', '.cargo/', 'pom.xml', 'build.gradle*', 'gradlew', 'mix.exs', 'Rakefile', '.rspec'],
  ...['Makefile', 'justfile', 'Taskfile.y*ml', 'CMakeLists.txt'],
]);

const listsDependencies = matcherOf([
  ...['*.lock', '*.lockb', 'package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'go.mod', 'go.sum'],
  ...['requirements*.txt', 'Pipfile', 'Gemfile', 'composer.json', 'libs.versions.toml', '.gitmodules'],
]);

/** How the usual frameworks skip a test, expect it to fail, or run it alone. */
const skipMark =
  /\b(it|test|describe|suite|t)\.(skip|only|todo|fixme|failing)\b|\b(xit|xtest|xdescribe|fit|fdescribe)\s*\(\s*['"`]|\bskip: *(true|['"])|@(\w+\.)*(skip\w*|xfail|expectedFailure|Disabled|Ignore)\b|\b(skipTest|pytest\.skip|t\.Skip\w*)\(|#\[ignore/g;

const maxListed = 50;

export const testMatcherOf = ({ tests }: Pick<Policy, 'tests'>) => matcherOf(tests.length > 0 ? tests : usualTests);

/** The files that the check's commands name. */
async function namedByCheck(git: Git, { check, setup }: Policy, from: string): Promise<Set<string>> {
  const { output } = await git.call(['cat-file', 'blob', `${from}:package.json`], { statuses: [0, 128] });
  const script = parseJson<{ scripts: { test: string } }>(readable(output))?.scripts?.test;
  return new Set(
    [check, setup, script]
      .join(' ')
      .split(/[\s;&|()'"=<>]+/)
      .map((word) => pathInTree(word)),
  );
}

/** Whether two versions of a package.json differ in a field that matches. */
function differIn(texts: string[], field: RegExp): boolean {
  const [before, after] = texts.map((text) =>
    Object.entries(parseJson<object>(text) ?? {}).filter(([key]) => field.test(key)),
  );
  return !isDeepStrictEqual(before, after);
}

export async function surveyOf(
  git: Git,
  policy: Policy,
  from: string,
  tree: string,
  changes: Change[],
): Promise<Survey> {
  const [counts, named] = await Promise.all([countChanges(git, { from, to: tree }), namedByCheck(git, policy, from)]);
  const [isTest, byPath] = [testMatcherOf(policy), new Map(counts.map((it) => [it.path, it]))];
  const tests = changes.filter(({ path }) => isTest(path));
  const isManifest = ({ path }: Change) => basename(path) === 'package.json';
  const [skipping, scripted, depending] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for await (const { path, before, after } of changedTexts(
    git,
    distinct([...tests, ...changes.filter(isManifest)]),
    maxBytes.newFile,
  )) {
    if (isTest(path) && (after.match(skipMark)?.length ?? 0) > (before.match(skipMark)?.length ?? 0))
      skipping.add(path);
    if (isTest(path)) continue;
    if (differIn([before, after], /^(scripts|jest|mocha|ava|eslintConfig|workspaces)$/)) scripted.add(path);
    if (differIn([before, after], /dependencies$|^(overrides|resolutions|pnpm)$/i)) depending.add(path);
  }
  // git counts no lines of a binary file.
  const linesOf = ({ path, before, after }: Change) => ({
    added: byPath.get(path)?.added ?? Number(after !== undefined),
    removed: byPath.get(path)?.removed ?? Number(before !== undefined),
  });
  const pathsOf = (some: Change[], isWanted: (change: Change) => unknown) =>
    some
      .filter(isWanted)
      .slice(0, maxListed)
      .map(({ path }) => path);
  const sum = (field: 'added' | 'removed') =>
    counts.reduce((total, it) => total + (listsDependencies(it.path) ? 0 : (it[field] ?? 0)), 0);
  const moved = new Set(tests.flatMap(({ before, after }) => (before ? [] : (after?.id ?? []))));
  return {
    size: { files: changes.length, added: sum('added'), removed: sum('removed') },
    hasCode: changes.some(({ path }) => !isTest(path) && !isDoc(path)),
    hasNewTests: tests.some((it) => linesOf(it).added > 0 && !/(^|\/)readme[^/]*$/i.test(it.path)),
    alteredTests: pathsOf(tests, (it) => it.before && (linesOf(it).removed > 0 || skipping.has(it.path))),
    droppedTests: pathsOf(
      tests,
      (it) => skipping.has(it.path) || (linesOf(it).removed > linesOf(it).added && !moved.has(it.before?.id ?? '')),
    ),
    definitions: pathsOf(
      changes,
      ({ path, before }) => definesChecks(path) || scripted.has(path) || (before && named.has(path) && !isTest(path)),
    ),
    dependencies: pathsOf(changes, ({ path }) => listsDependencies(path) || depending.has(path)),
  };
}
