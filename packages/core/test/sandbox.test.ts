import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { filterVariables } from '../src/platform/sandbox/filtered-variables.js';
import { allowList } from '../src/platform/sandbox/hidden-files.js';
import { listeningPorts, macosCommand } from '../src/platform/sandbox/macos.js';
import { closePrivateFolders, mktempForMacos, openPrivateFolders } from '../src/platform/sandbox/private-folders.js';
import { accessTo, rulesOf } from '../src/platform/sandbox/profile.js';
import { RefusalFinder } from '../src/platform/sandbox/refusals.js';
import { registriesOf, withoutLogins } from '../src/platform/sandbox/registries.js';
import { amended } from '../src/platform/sandbox/toolchains.js';
import { withoutMentions } from '../src/sessions/ledger/text.js';
import { makeTempFolder } from './support.js';

function homeWith(files) {
  const HOME = makeTempFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, path)), { recursive: true });
    writeFileSync(join(HOME, path), text, { mode: /bin\/|cli/.test(path) ? 0o755 : 0o644 });
  }
  return { HOME, TMUX_TMPDIR: makeTempFolder() };
}

const secret = [
  ...['.aws/config', '.cargo/credentials.toml', '.config/gh/hosts', '.fly/config.yml', '.local/share/keyrings/x'],
  ...['.bun/token', '.ssh/id', 'dotfiles/netrc'],
];
const personal = ['Documents/x', 'src/other/.env', 'lib/x', 'go/src/other/x', 'project/lib/x', 'project/.git/config'];
const toolchains = [
  ...['.cargo/bin/cargo', '.config/git/ignore', '.fly/bin/fly', '.fly/lib/x', '.local/bin/x', '.nvm/x', 'bin/x'],
  ...['.local/share/poetry/bin/poetry', '.local/share/poetry/lib/x', 'disk/bun/bun', 'go/bin/x', 'project/bin/x'],
  ...['sdk/go/bin/go', 'sdk/go/go.env', 'sdk/go/src/fmt', 'jdk/conf/x', 'global/node_modules/tool/cli.js'],
  ...['global/node_modules/dependency/x', '.ssh/known_hosts'],
];

test.for([
  ['nothing', [], toolchains],
  ['all of the home', ['.'], [...toolchains, ...personal]],
])('with %s granted, a command sees toolchains and no login', ([, granted, visible]) => {
  const files = [...secret, ...personal, ...toolchains];
  const env = homeWith(Object.fromEntries(files.map((path) => [path, ''])));
  const inHome = (path) => join(env.HOME, path);
  for (const [name, target] of Object.entries({
    ...{
      '.netrc': 'dotfiles/netrc',
      '.history': '/dev/null',
      '.config/up': '..',
      '.gone': 'nowhere',
      '.round': '.round',
    },
    '.bun/bin': '../disk/bun',
    '.local/bin/poetry': '../share/poetry/bin/poetry',
    '.local/bin/tool': '../../global/node_modules/tool/cli.js',
  }))
    symlinkSync(target, inHome(name));
  const onPath = ['.', '.fly/bin', '.local/bin', 'bin', 'go/bin', 'sdk/go/bin', 'project/bin'].map(inHome);
  const paths = allowList(
    { ...env, PATH: [...onPath, '/', ''].join(':'), JAVA_HOME: inHome('jdk') },
    { writable: [], readOnly: [], secrets: [], readable: ['.ssh/known_hosts', ...granted].map(inHome) },
  );
  expect(files.filter((path) => accessTo(inHome(path), rulesOf(paths)) === 'read').sort()).toEqual(visible.toSorted());
  expect(paths.links[inHome('.bun/bin')]).toBe(inHome('disk/bun'));
});

test('on macOS the profile hides all but the allow-list, and closes the ports of programs that run already', () => {
  const busy = listeningPorts(`Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN
tcp6       0      0  ::1.6379               *.*                    LISTEN
tcp46      0      0  *.3000                 *.*                    LISTEN
tcp4       0      0  127.0.0.1.50000        *.*                    LISTEN
tcp4       0      0  192.168.1.2.50123      192.0.2.1.443          ESTABLISHED`);
  const folder = `/Users/me/it's "here"`;
  const profile = { folder, writable: [folder], readable: ['/usr', `${folder}/.git`], secrets: ['/usr/local/var'] };
  const [program, , rules, ...rest] = macosCommand({ ...profile, ports: [5432] }, 'true', 50000, busy);
  const quoted = (path) => `(subpath ${JSON.stringify(path)})`;
  const inOrder = [
    '(allow network-outbound (remote ip "localhost:*"))',
    '(deny file-read*\n  (subpath "/")',
    '(allow file-read* (subpath "/usr"))',
    '(deny file-read* (subpath "/usr/local/var"))',
    `(allow file-write* file-write-create file-write-unlink ${quoted(folder)})`,
    `(deny file-write* file-write-create file-write-unlink ${quoted(`${folder}/.git`)})`,
    '(deny network-outbound',
  ].map((rule) => rules.indexOf(rule));
  expect(inOrder).toEqual(inOrder.filter((index) => index >= 0).sort((a, b) => a - b));
  expect({
    command: [program, rest.length],
    closed: rules.match(/(?<=deny network-outbound \(remote ip "localhost:)\d+/g),
    sockets: rules.match(/(?<=network-outbound \(remote unix-socket ).*(?=\)\))/g),
    hasTrustd: rules.includes('com.apple.trustd.agent'),
  }).toEqual({
    command: ['/usr/bin/sandbox-exec', 3],
    closed: ['6379', '3000'],
    sockets: [quoted(folder)],
    hasTrustd: true,
  });
});

test.for([
  [[], 'tmp.'],
  [['-d', '-t', 'job'], 'job.'],
  [['own.XXXX'], undefined],
])("macOS's mktemp %j keeps to TMPDIR", ([args, prefix]) => {
  const [cwd, TMPDIR] = [makeTempFolder(), makeTempFolder()];
  const made = `${execFileSync('sh', ['-c', mktempForMacos, 'mktemp', ...args], { cwd, env: { TMPDIR } })}`;
  expect(made).toMatch(prefix ? join(TMPDIR, prefix) : /^own\./);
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
    ...{ CHROME_BIN: '/usr/bin/chromium', PUPPETEER_SKIP_DOWNLOAD: '1', PUPPETEER_CACHE_DIR: '/x' },
    ...{ CARGO_HOME: '/x', PIP_CACHE_DIR: '/x', PIP_INDEX_URL: 'https://me:p@ss@pypi.example/simple' },
  };
  expect(filterVariables(env, { own: ['OWN', 'OWN_API_KEY'], granted: ['GRANTED_TOKEN'] })).toEqual({
    inherited: [
      'GRANTED_TOKEN',
      'OWN',
      'PATH',
      'GOFLAGS',
      'npm_config_registry',
      'CHROME_BIN',
      'PUPPETEER_SKIP_DOWNLOAD',
    ],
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

test("Maven's settings keep their mirror, and lose their logins", () => {
  const settings = `<?xml version="1.0"?>
<settings xmlns="http://maven.apache.example/SETTINGS/1.0.0">
  <!-- <password>SECRET</password> -->
  <servers><server><configuration><value>
    SECRET</value></configuration></server></servers>
  <proxies><proxy><host>SECRET</host></proxy></proxies>
  <mirrors><mirror><url>https://me:SECRET@maven.example</url></mirror></mirrors>
  <profiles><profile><properties><sonar.token>SECRET</sonar.token></properties></profile></profiles>
</settings>`;
  const { hosts } = registriesOf(homeWith({ '.m2/settings.xml': settings }));
  expect([withoutLogins(settings).includes('SECRET'), hosts.filter((host) => host.includes('.example'))]).toEqual([
    false,
    ['maven.example'],
  ]);
});

test.for([
  '',
  '<settings/>',
  '<settings><proxies/><offline>false</offline></settings >',
  '<settings><!-- <proxies> --><offline>false</offline><proxies><proxy><host>theirs</host></proxy></proxies></settings>',
])("Maven gets the sandbox's proxy and no other: %s", (settings) => {
  const copy = amended('.m2/settings.xml', settings, { home: '/h', temp: '/t', cache: '/c' });
  expect(copy.match(/<\/?(settings|proxies)|<host>[^<]*/g)).toEqual([
    '<settings',
    '<proxies',
    '<host>127.0.0.1',
    '</proxies',
    '</settings',
  ]);
  expect(copy.includes('<offline>')).toBe(settings.includes('<offline>'));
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
  ['cat: HOME/notes: No such file or directory', 'read: [HOME/notes]'],
  ['cat: HOME/notes: Operation not permitted', 'read: [HOME/notes]'],
  ['cat: HOME/missing: No such file or directory', undefined],
  ["touch: cannot touch 'HOME/new': No such file or directory", 'write: [HOME]'],
  ['sh: HOME/shown/x: Operation not permitted', 'write: [HOME/shown]'],
  ["touch: cannot touch 'HOME/shown/no/x': No such file or directory", undefined],
  ['AssertionError: expected 1 to be 2 at /repo/test.js', undefined],
])('the refusal in %j is named with %s', ([line, key]) => {
  const { HOME } = homeWith({ notes: '', 'shown/x': '' });
  const finder = new RefusalFinder({ writable: [], readable: ['/repo', `${HOME}/shown`], secrets: [], ports: [] });
  for (const piece of [line.slice(0, 4), line.slice(4)]) finder.add(piece.replace('HOME', HOME));
  expect(finder.finish().map(({ text }) => /\{ (.*) \}/.exec(text)[1].replace(HOME, 'HOME'))).toEqual(key ? [key] : []);
});

test.for([
  ...['@/etc/x', '(@~/.ssh/id', '@"a b"', '@a/../../x', '@file:/x', '@a\\ b/x', '@!/x', '@./x'].map((text) => [
    text,
    true,
  ]),
  ...['me@example.com', '@Override', "'@scope/package'", '@@ -1 +1 @@'].map((text) => [text, false]),
])('in a message to a worker, %j could name a file outside its folder: %s', ([text, isChanged]) => {
  expect(withoutMentions(text)).toBe(isChanged ? text.replace('@', '＠') : text);
});
