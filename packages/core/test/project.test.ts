import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { suggestCommands } from '../src/work/team/project/suggest.js';
import { tempFolder } from './support.js';

/** A file that is no text is written as JSON, which is YAML too. */
function suggest(files: Record<string, unknown>, installed = ['make', 'sh']) {
  const top = tempFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return suggestCommands({ top, files: Object.keys(files), isInstalled: (program) => installed.includes(program) });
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
      { env: { TZ: 'UTC', FORCE_COLOR: 1, TURBO_TOKEN: expression('secrets.T') }, ...running('npm test') },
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
