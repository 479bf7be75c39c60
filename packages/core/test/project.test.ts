import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { askVersions } from '../src/work/team/project/ask-versions.js';
import { suggestCommands } from '../src/work/team/project/suggest.js';
import type { Versions } from '../src/work/team/project/versions.js';
import { tempFolder } from './support.js';

/** A file that is no text is written as JSON, which is YAML too. */
function suggest(files: Record<string, unknown>, installed = ['make', 'sh'], versions: Versions = {}) {
  const top = tempFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  const isInstalled = (program: string) => installed.includes(program);
  return suggestCommands({ top, files: Object.keys(files), versions, isInstalled });
}

const scripts = (all) => ({ scripts: all });
const workflow = (job, rest = {}) => ({
  '.github/workflows/ci.yml': { on: 'pull_request', jobs: { ci: job }, ...rest },
});
const running = (...runs) => ({ steps: runs.map((run) => (typeof run === 'string' ? { run } : run)) });
const expression = (text) => `$\{{ ${text} }}`;
const venv = 'python3 -m venv .venv && . .venv/bin/activate';

describe('without CI', () => {
  test.for([
    [
      { 'package.json': scripts({ build: 'tsc', test: 'jest' }), 'package-lock.json': '' },
      ['npm ci'],
      ['npm run build', 'npm test'],
    ],
    [
      { 'package.json': scripts({ build: 'tsc', test: 'npm run build && ava' }), 'yarn.lock': '' },
      ['yarn install'],
      ['yarn test'],
    ],
    [
      { 'package.json': scripts({ test: 'vitest' }), 'bun.lockb': '' },
      ['bun install --frozen-lockfile'],
      ['bun run test'],
    ],
    [
      { 'package.json': { workspaces: ['*'] }, 'a/package.json': scripts({ test: 'ava' }), 'package-lock.json': '' },
      ['npm ci'],
      ['npm run test --workspaces --if-present'],
    ],
    [{ 'package.json': scripts({ test: 'echo "Error: no test specified" && exit 1' }) }, [], []],
    [{ 'deno.json': {} }, ['deno install'], ['deno test --allow-all']],
    [{ 'pom.xml': '', mvnw: '', 'core/pom.xml': '' }, [], ['./mvnw -B test']],
    [{ 'go.mod': '', 'examples/a/package.json': scripts({ test: 'ava' }) }, [], ['go test ./...']],
    [{ 'go.mod': '', Makefile: 'test:\n\tgo test -tags db ./...' }, [], ['make test']],
    [{ Makefile: 'test:\n\t./run' }, [], ['make test']],
    [{ 'Cargo.toml': '', 'pyproject.toml': '' }, [], ['export CARGO_TARGET_DIR=target', 'cargo test --workspace']],
    [
      {
        'pyproject.toml':
          '\ufeff[project.optional-dependencies]\r\ntest = ["x"]\r\n[dependency-groups]\r\ntests = ["freezegun>=1"]',
        'test_a.py': '',
      },
      [`${venv} && pip install --quiet -e '.[test]' 'freezegun>=1' pytest`],
      ['. .venv/bin/activate', 'python -m pytest'],
    ],
    [
      {
        'api/requirements.txt': '',
        'api/test_a.py': '',
        'web app/package.json': scripts({ test: 'ava' }),
        'web app/package-lock.json': '',
      },
      ["(cd 'web app' && npm ci)", `(cd api && ${venv} && pip install --quiet -r requirements.txt pytest)`],
      ["(cd 'web app' && npm test)", '(cd api && . .venv/bin/activate && python -m pytest)'],
    ],
    [{ 'notes.txt': '' }, [], []],
  ])('%j', ([files, setup, check]) => {
    expect(suggest(files)).toMatchObject({ setup, check, hasTests: check.length > 0 });
  });

  test('Poetry is fetched only if it is missing', () => {
    const files = { 'pyproject.toml': '', 'poetry.lock': '', 'test_a.py': '' };
    expect(suggest(files, ['poetry']).setup).toEqual([`${venv} && poetry install`]);
    expect(suggest({ ...files, ...workflow(running('poetry install -E fast')) }, ['poetry']).setup[0]).toMatch(
      /install -E fast$/,
    );
    expect(suggest(files).setup[0]).toMatch(/pip install --quiet poetry .* poetry install/);
  });
});

describe('with CI', () => {
  const node = { 'package.json': scripts({ test: 'ava', lint: 'xo', build: 'tsc', ship: 'x' }) };

  test.for([
    [
      'each command once, without installs',
      running('npm ci && npm run lint', 'echo a; npm test\nnpm run test'),
      ['npm run lint', 'npm test'],
    ],
    [
      'variables',
      {
        env: { TZ: 'UTC', FORCE_COLOR: 1, CHROME_BIN: 'chrome', TURBO_TOKEN: expression('secrets.T') },
        ...running('npm test'),
      },
      ['TZ=UTC npm test'],
    ],
    [
      'one entry of a matrix of platforms',
      {
        'runs-on': expression('matrix.os'),
        strategy: { matrix: { os: ['windows-latest', 'ubuntu-latest'], node: [20, 22] } },
        ...running(
          { if: "runner.os == 'Windows'", run: 'npm run test:win' },
          { if: 'matrix.node == 22', run: 'npm run lint' },
          'npm test',
        ),
      },
      ['npm run lint', 'npm test'],
    ],
    [
      'each entry of a matrix of tasks',
      { strategy: { matrix: { task: ['lint', 'test'] } }, ...running(`npm run ${expression('matrix.task')}`) },
      ['npm run lint', 'npm run test'],
    ],
    [
      'no step that only runs on main',
      running('npm test', { if: "github.ref == 'refs/heads/main'", run: 'npm run build' }),
      ['npm test'],
    ],
    ['the usual tests, if CI only lints', running('npx eslint .'), ['npx eslint .', 'npm run build', 'npm test']],
  ])('it takes %s', ([, job, check]) => {
    expect(suggest({ ...node, ...workflow(job) })).toMatchObject({ check, leftOut: [], hasTests: true });
  });

  test.for([
    ['npm publish', {}, /deploy/],
    [
      'npm run build:site',
      { 'package.json': scripts({ 'postbuild:site': 'npm run up', up: 'wrangler deploy' }) },
      /deploy/,
    ],
    ['make build', { Makefile: 'build: up\nup:\n\tgit push' }, /deploy/],
    ['sh ci/build.sh', { 'ci/build.sh': 'aws s3 sync . s3://x' }, /deploy/],
    ['npm run ship', {}, /not known/],
    ['jq .version package.json', {}, /not known/],
    ['make install', {}, /installs/],
    [{ run: 'npm run build', env: { KEY: expression('secrets.KEY') } }, {}, /secret/],
    [`npm run build -- ${expression('secrets.KEY')}`, {}, /secret/],
    [{ run: 'npm run lint', 'continue-on-error': true }, {}, /lets it fail/],
    ['npm run lint | tee log', {}, /would not fail/],
    ['npm run lint -- $FILES', {}, /\$FILES/],
    ['for p in a b; do\n npm run lint\ndone', {}, /a whole script/],
    ['shellcheck a.sh', {}, /shellcheck is not installed/],
    [{ uses: 'someone/scanner@v1' }, {}, /an action/],
  ])('it leaves out %j, and says why', ([step, files, reason]) => {
    const { check, leftOut } = suggest({ ...node, ...files, ...workflow(running('npm test', step)) });
    expect(check).toEqual(['npm test']);
    expect(leftOut).toMatchObject([{ source: 'ci.yml, ci', reason: expect.stringMatching(reason) }]);
  });

  test('tests that need a service are not replaced by the usual ones, and the check then lacks tests', () => {
    const job = { services: { postgres: {} }, ...running('npm run lint', 'npm run test:db') };
    expect(suggest({ ...node, ...workflow(job) })).toMatchObject({
      check: ['npm run lint', 'npm run build'],
      leftOut: [{ command: 'npm run test:db', reason: 'it needs postgres' }],
      hasTests: false,
    });
  });

  test("a job that works on another's artifact gives way to the usual commands", () => {
    const job = running('npm run lint', { uses: 'actions/download-artifact@v4' }, 'DIST=1 npm test');
    expect(suggest({ ...node, ...workflow(job) })).toMatchObject({
      check: ['npm run lint', 'npm run build', 'npm test'],
      leftOut: [{ command: 'DIST=1 npm test', reason: 'it needs what another job has built' }],
    });
  });

  test('a language that CI does not test gets its usual tests', () => {
    const files = { ...node, 'server/go.mod': '', ...workflow(running('npm test')) };
    expect(suggest(files).check).toEqual(['npm test', '(cd server && go test ./...)']);
  });

  test("it follows the repository's own actions and workflows, and names a file that is invalid or is for releases", () => {
    const { check, leftOut } = suggest({
      ...node,
      ...workflow({ uses: './.github/workflows/shared.yml', with: { script: 'test' } }),
      '.github/workflows/shared.yml': {
        on: 'workflow_call',
        jobs: { a: running({ uses: './own' }, `npm run ${expression('inputs.script')}`) },
      },
      'own/action.yml': { runs: running('npm run lint') },
      '.github/workflows/broken.yml': 'jobs: [',
      '.github/workflows/release.yml': { on: { push: { branches: ['main'] } }, jobs: { a: running('npm run build') } },
      Jenkinsfile: '',
    });
    expect(check).toEqual(['npm run lint', 'npm run test']);
    expect(leftOut.map(({ source }) => source)).toEqual(['broken.yml', 'Jenkinsfile', 'release.yml']);
  });

  test('it reads GitLab CI', () => {
    const { check, leftOut } = suggest({
      ...node,
      '.gitlab-ci.yml': {
        '.node': { before_script: ['npm ci'], variables: { TZ: 'UTC' } },
        unit: { extends: '.node', script: ['npm test'] },
        live: { environment: 'production', script: 'npm run build' },
      },
    });
    expect(check).toEqual(['TZ=UTC npm test']);
    expect(leftOut).toMatchObject([{ command: 'npm run build', reason: 'it deploys' }]);
  });
});

describe('with the toolchains of this machine', () => {
  const [stable, nightly] = [{ rust: 'rustc 1.95.0 (5980 2026-04-14)' }, { rust: 'rustc 1.97.0-nightly (1a2b)' }];
  const inRust = (job, versions: Versions, files = {}) =>
    suggest({ 'Cargo.toml': '', ...files, ...workflow(job) }, [], versions);

  test.for([
    [['cargo generate-lockfile -Z minimal-versions']],
    [['cargo +nightly fmt --check']],
    [['cargo miri test']],
    [[{ run: 'cargo build', env: { RUSTFLAGS: '-Zsanitizer=address' } }]],
    [[{ uses: 'dtolnay/rust-toolchain@nightly' }, 'cargo check --locked']],
    [[{ uses: 'actions-rs/toolchain@v1', with: { toolchain: 'nightly-2026-01-01' } }, 'cargo doc']],
    [['rustup default nightly', 'cargo doc']],
  ])('%j is taken only where Rust is nightly', ([steps]) => {
    const job = running('cargo test', ...steps);
    expect(inRust(job, stable)).toMatchObject({
      check: ['export CARGO_TARGET_DIR=target', 'cargo test'],
      leftOut: [{ reason: 'it needs Rust nightly' }],
    });
    expect(inRust(job, nightly).check).toHaveLength(3);
    expect(inRust(job, stable, { 'rust-toolchain.toml': 'channel = "nightly"' }).check).toHaveLength(3);
  });

  test('a command that names another version of Rust is left out', () => {
    const { check, leftOut } = inRust(running('cargo +stable test', 'cargo +1.95 doc', 'cargo +1.68 check'), stable);
    expect(check.slice(1)).toEqual(['cargo +stable test', 'cargo +1.95 doc']);
    expect(leftOut).toMatchObject([{ reason: 'it needs Rust 1.68' }]);
  });

  test('of a matrix it takes an entry that is not nightly', () => {
    const steps = running(
      { uses: 'dtolnay/rust-toolchain@master', with: { toolchain: expression('matrix.rust') } },
      'cargo test',
      { if: "matrix.rust == 'nightly'", run: 'cargo test --all-features' },
    );
    const { check, leftOut } = inRust({ strategy: { matrix: { rust: ['nightly', 'stable'] } }, ...steps }, stable);
    expect([check.slice(1), leftOut]).toEqual([['cargo test'], []]);
  });

  const gradle = (version: string) => ({
    gradlew: '',
    'gradle/wrapper/gradle-wrapper.properties': `distributionUrl=https://example.com/gradle-${version}-bin.zip`,
  });

  test.for([
    ['6.3', 11, true],
    ['6.3', 17, false],
    ['8.9', 23, false],
    ['8.10.2', 23, true],
    ['9.1.0', 11, false],
  ] as const)('Gradle %s on Java %i runs: %s', ([version, java, runs]) => {
    const reasons = runs ? [] : [{ command: './gradlew test', reason: expect.stringContaining(`on Java ${java}`) }];
    expect(suggest(gradle(version), [], { java })).toMatchObject({ leftOut: reasons, hasTests: runs });
    expect(suggest({ ...gradle(version), 'pom.xml': '' }, [], { java })).toMatchObject({
      ...{ check: [runs ? './gradlew test' : 'mvn -B test'], leftOut: reasons, hasTests: true },
    });
  });

  test('of two builds it takes the one that CI uses, and a build that skips the tests is none of them', () => {
    const job = running('mvn package -DskipTests');
    expect(suggest({ ...gradle('8.5'), 'pom.xml': '', ...workflow(job) }, [], { java: 17 })).toMatchObject({
      check: ['mvn package -DskipTests', 'mvn -B test'],
    });
  });

  test.for(['1.6', '21'])('Java 17 is not asked to compile for %s', (version) => {
    const files = { 'pom.xml': '', ...workflow(running(`mvn test -Dmaven.compiler.source=${version}`)) };
    expect(suggest(files, [], { java: 17 })).toMatchObject({
      check: ['mvn -B test'],
      leftOut: [{ reason: expect.stringContaining('Java 17 cannot compile') }],
    });
  });

  test('only those that the project uses are asked for their versions', async () => {
    const bin = join(tempFolder(), 'bin');
    mkdirSync(bin);
    writeFileSync(join(bin, 'java'), `#!/bin/sh\necho 'openjdk version "1.8.0_402"' >&2`, { mode: 0o755 });
    writeFileSync(join(bin, 'rustc'), '#!/bin/sh\necho rustc 1.95.0', { mode: 0o755 });
    expect(await askVersions(['pom.xml'], { PATH: '/nowhere', JAVA_HOME: dirname(bin) })).toEqual({ java: 8 });
    expect(await askVersions(['a/Cargo.toml'], { PATH: bin })).toEqual({ rust: 'rustc 1.95.0' });
    expect(await askVersions(['pom.xml', 'Cargo.toml'], { PATH: '/nowhere' })).toEqual({ rust: '' });
  });
});
