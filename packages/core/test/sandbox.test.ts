import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { filterVariables } from '../src/platform/sandbox/filtered-variables.js';
import { hiddenFiles } from '../src/platform/sandbox/hidden-files.js';
import { closePrivateFolders, openPrivateFolders } from '../src/platform/sandbox/private-folders.js';
import { RefusalFinder } from '../src/platform/sandbox/refusals.js';
import { registriesOf, withoutLogins } from '../src/platform/sandbox/registries.js';
import { makeTempFolder } from './support.js';

function homeWith(files) {
  const HOME = makeTempFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, path)), { recursive: true });
    writeFileSync(join(HOME, path), text);
  }
  return { HOME, TMUX_TMPDIR: makeTempFolder() };
}

test("the home's hidden entries are secret, but for toolchains, programs and what is granted", () => {
  const secret = [
    '.aws',
    '.cargo/credentials.toml',
    '.config/gh',
    '.fly/config.yml',
    '.local/share/keyrings',
    '.bun/token',
    '.ssh/id',
    'dotfiles/netrc',
  ];
  const open = [
    '.cargo/bin/cargo',
    '.config/git/ignore',
    '.fly/bin/fly',
    '.fly/lib/x',
    '.local/bin/x',
    '.nvm/x',
    '.ssh/known_hosts',
    'work/x',
    'disk/bun/bun',
    '.local/share/poetry/bin/poetry',
    '.local/share/poetry/lib/x',
  ];
  const env = homeWith(Object.fromEntries([...secret, ...open].map((path) => [path, ''])));
  for (const [name, target] of Object.entries({
    '.netrc': 'dotfiles/netrc',
    '.history': '/dev/null',
    '.config/up': '..',
    '.gone': 'nowhere',
    '.bun/bin': '../disk/bun',
    '.local/bin/poetry': '../share/poetry/bin/poetry',
  }))
    symlinkSync(target, join(env.HOME, name));
  const hidden = hiddenFiles(
    { ...env, PATH: `${join(env.HOME, '.fly/bin')}:${join(env.HOME, '.local/bin')}` },
    { secrets: [], needed: [join(env.HOME, '.ssh/known_hosts')] },
  );
  expect(
    hidden
      .flatMap((path) => (path.startsWith('/etc') || path.startsWith('/run') ? [] : relative(env.HOME, path)))
      .sort(),
  ).toEqual(secret.sort());
});

test('a command inherits what describes a toolchain, what its worker was given and what is granted, and no login', () => {
  const env = {
    ...{ PATH: '/bin', GOFLAGS: '-v', npm_config_registry: 'https://npm.example/', OWN: 'x', GRANTED_TOKEN: 'x' },
    ...{
      GH_PAT: 'x',
      STRIPE_SK: 'x',
      npm_config__authToken: 'x',
      CARGO_REGISTRY_TOKEN: 'x',
      OWN_API_KEY: 'x',
      SSH_AUTH_SOCK: 'x',
    },
    ...{ CARGO_HOME: '/x', PIP_CACHE_DIR: '/x', PIP_INDEX_URL: 'https://me:p@ss@pypi.example/simple' },
  };
  expect(filterVariables(env, { own: ['OWN', 'OWN_API_KEY'], granted: ['GRANTED_TOKEN'] })).toEqual({
    inherited: ['GRANTED_TOKEN', 'OWN', 'PATH', 'GOFLAGS', 'npm_config_registry'],
    variables: { PIP_INDEX_URL: 'https://pypi.example/simple' },
  });
});

test.for([
  '//npm.example:8443/path/:_authToken=SECRET',
  '\ufeff_auth = SECRET',
  '//npm.example/:_password="SECRET"',
  '# token = "SECRET"',
  '  npmAuthToken: SECRET',
  '"//npm.example/:_authToken" "SECRET"',
  'index-url = https://me:SECRET@pypi.example/simple',
  '[url "https://SECRET@github.com/"]',
  '\textraHeader = Authorization: Bearer SECRET',
  'registry.token = "SECRET"',
  'registries = { own = { token = "SECRET" } }',
])('the copy of a file of settings lacks the login in %j', (line) => {
  const copy = withoutLogins(`${line}\r\nregistry=https://auth.example/token/\r\n`);
  expect([copy.includes('SECRET'), copy.includes('registry=https://auth.example/token/\n')]).toEqual([false, true]);
});

test("the user's registries can be reached, and their proxy and home page cannot", () => {
  const env = homeWith({
    '.npmrc':
      '@own:registry=https://npm.example:8443/\nhttps-proxy=http://proxy.example\ninit-author-url=https://me.example\n',
    '.cargo/config.toml': '[source.own]\nregistry = "sparse+https://crates.example/"\n',
    '.config/pip/pip.conf': '[global]\nextra-index-url =\n  http://localhost:3141/simple\n',
  });
  const { hosts, ports } = registriesOf({ ...env, GOPROXY: 'https://go.example,direct' });
  expect([hosts.filter((host) => host.includes('.example')).sort(), ports]).toEqual([
    ['crates.example', 'go.example', 'npm.example:8443'],
    [3141],
  ]);
});

test('a loop has its cache to itself and leaves it to the next, a check never gets it, and a granted file keeps its login', async () => {
  const env = homeWith({ '.npmrc': '_auth=SECRET' });
  const tenant = (name) => ({ workspace: '/repo', name, takesSpareCache: name !== 'check' });
  const open = (name, granted = []) => openPrivateFolders(env, tenant(name), '/folder', granted);
  const isWarm = (name) => readdirSync(open(name).cache).includes('package');
  writeFileSync(join(open('first').cache, 'package'), '');
  const meanwhile = isWarm('second');
  await closePrivateFolders(env, tenant('first'));
  expect([meanwhile, isWarm('check'), isWarm('third')]).toEqual([false, false, true]);
  expect(readFileSync(join(open('granted', [join(env.HOME, '.npmrc')]).home, '.npmrc'), 'utf8')).toBe('_auth=SECRET');
});

test.for([
  ["Error: EROFS: read-only file system, open '/var/log/app.log'", 'write: [/var/log]'],
  ["OSError: [Errno 30] Read-only file system: '/tmp/x'", 'write: [/tmp]'],
  ["fatal: Unable to create '/repo/.git/index.lock': Read-only file system", 'check: false'],
  ['psql: error: connection to server at "127.0.0.1", port 5432 failed: Connection refused', 'ports: [5432]'],
  ['dial tcp [::1]:6379: connect: connection refused', 'ports: [6379]'],
  ['permission denied while trying to connect to the Docker daemon socket', 'check: false'],
  ['Error: getaddrinfo EAI_AGAIN api.example.com', 'check: false'],
  ['cat: /home/me/.aws/config: No such file or directory', 'read: [/home/me/.aws]'],
  ['AssertionError: expected 1 to be 2 at /repo/test.js', undefined],
])('the refusal in %j is named with %s', ([line, key]) => {
  const finder = new RefusalFinder({ readOnly: ['/repo/.git'], secrets: ['/home/me/.aws'], ports: [] });
  for (const piece of [line.slice(0, 20), line.slice(20)]) finder.add(piece);
  expect(finder.finish().map(({ text }) => /\{ (.*) \}/.exec(text)[1])).toEqual(key ? [key] : []);
});
