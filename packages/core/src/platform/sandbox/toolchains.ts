import { join } from 'node:path';
import type { UserEnvironment } from '../variables.js';

/** A confined command's private folders. */
export interface PrivateFolders {
  home: string;
  temp: string;
  cache: string;
}

/** What one toolchain needs in the sandbox. Relative paths are in the user's home, and the same in the private one. */
interface Toolchain {
  /** Where it and its version managers are installed. These can be read. */
  installed?: string[];
  /** Variables that name more such places. */
  installedAt?: string[];
  /** Its files of settings, which are copied without their logins. Each can have a variable that moves it. */
  settings?: Record<string, string | null>;
  /** Adds to the copy of each of those, which is empty if the user has none. */
  amend?(settings: string, folders: PrivateFolders): string;
  /** By its path in the private home, each folder of the cache that it keeps. */
  caches?: Record<string, string>;
  hosts?: string[];
  /** Hosts on which anyone can store data. They are open only to a repository that tracks a file like `for`. */
  sharedHosts?: { for: string; hosts: string[] };
  /** These outrank the user's settings. */
  variables?(folders: PrivateFolders, env: UserEnvironment): Record<string, string>;
  /** Its own names for HTTPS_PROXY. */
  proxyVariables?: string[];
}

/** On Linux, the port inside the sandbox that leads to the proxy. */
export const proxyPort = 3128;

/** Maven takes a proxy's login only from its settings, and before 3.9 no variable for the port. */
const mavenProxy = `<proxies><proxy>
  <host>127.0.0.1</host><port>${process.platform === 'linux' ? proxyPort : `\${env.MAM_PROXY_PORT}`}</port>
  <username>srt</username><password>\${env.MAM_PROXY_LOGIN}</password><nonProxyHosts>localhost|127.0.0.1</nonProxyHosts>
</proxy></proxies>`;

/** Maven refuses settings with two lists of proxies, even if one is empty. */
function withMavenProxy(settings: string): string {
  const rest = settings.replace(/<!--[\s\S]*?-->|<proxies\s*\/>|<proxies\b[\s\S]*?<\/proxies\s*>/g, '');
  const end = /<\/settings\s*>/;
  return (end.test(rest) ? rest : '<settings></settings>').replace(end, `${mavenProxy}$&`);
}

const inUsualPlaces = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, null]));

const toolchains: Record<string, Toolchain> = {
  any: {
    installed: [
      ...['.asdf', '.tool-versions', '.config/mise', '.local/share/mise', '.local/bin', '.local/lib', '.nix-profile'],
      ...['.ghcup', '.opam', '.deno/bin', '.config/git/ignore'],
    ],
    installedAt: [
      ...['ASDF_DATA_DIR', 'MISE_DATA_DIR', 'HOMEBREW_PREFIX', 'SDKROOT', 'DEVELOPER_DIR', 'ANDROID_HOME'],
      ...['SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE', 'GIT_SSL_CAINFO', 'NIX_SSL_CERT_FILE'],
    ],
    settings: inUsualPlaces('.gitconfig', '.config/git/config'),
    caches: { '.cache': 'xdg', 'Library/Caches': 'xdg' },
    hosts: ['repo.hex.pm', 'builds.hex.pm'],
    // zsh puts its here-documents at TMPPREFIX.
    variables: ({ home, temp }) => ({ HOME: home, TMPDIR: temp, TMPPREFIX: join(temp, 'zsh') }),
  },
  npm: {
    installed: ['.nvm', '.volta', '.fnm', '.local/share/fnm', '.nodenv', 'Library/Application Support/fnm'],
    installedAt: ['NVM_DIR', 'VOLTA_HOME', 'FNM_DIR', 'NODE_EXTRA_CA_CERTS'],
    settings: { '.npmrc': 'npm_config_userconfig' },
    hosts: ['registry.npmjs.org', 'nodejs.org'],
    variables: ({ cache }) => ({ npm_config_cache: join(cache, 'npm') }),
  },
  corepack: {
    variables: (_, { NODE_OPTIONS = '' }) => ({
      COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
      NODE_USE_ENV_PROXY: '1',
      // Node 22 would warn of that at each start, which fails a test that expects no output. Node 18 refuses this flag.
      ...(process.version.startsWith('v22.') && {
        NODE_OPTIONS: `${NODE_OPTIONS} --disable-warning=UNDICI-EHPA`.trim(),
      }),
    }),
  },
  pnpm: {
    installedAt: ['PNPM_HOME'],
    settings: inUsualPlaces('.config/pnpm/rc', 'Library/Preferences/pnpm/rc'),
    // It would put its store in the project, because it cannot link files from another mount.
    amend: (settings, { cache }) => `${settings}\nstore-dir=${join(cache, 'pnpm')}\n`,
    variables: ({ cache }) => ({ pnpm_config_store_dir: join(cache, 'pnpm') }),
  },
  yarn: {
    settings: inUsualPlaces('.yarnrc', '.yarnrc.yml'),
    caches: { '.yarn': 'yarn' },
    hosts: ['registry.yarnpkg.com', 'repo.yarnpkg.com'],
    proxyVariables: ['YARN_HTTP_PROXY', 'YARN_HTTPS_PROXY'],
  },
  bun: {
    installed: ['.bun/bin', '.bun/install/global'],
    settings: inUsualPlaces('.bunfig.toml'),
    variables: ({ cache }) => ({ BUN_INSTALL_CACHE_DIR: join(cache, 'bun') }),
  },
  browsers: {
    installed: ['.cache/ms-playwright', 'Library/Caches/ms-playwright', '.cache/puppeteer'],
    installedAt: ['PLAYWRIGHT_BROWSERS_PATH'],
    // The private home's `.cache` is mam's, so these must be named.
    variables: (_, { HOME, PLAYWRIGHT_BROWSERS_PATH }) => ({
      PLAYWRIGHT_BROWSERS_PATH:
        PLAYWRIGHT_BROWSERS_PATH ??
        join(HOME, process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'ms-playwright'),
      PUPPETEER_CACHE_DIR: join(HOME, '.cache', 'puppeteer'),
    }),
  },
  pip: {
    installed: ['.pyenv', '.local/share/pipx', '.local/pipx'],
    installedAt: ['PYENV_ROOT', 'CONDA_PREFIX', 'REQUESTS_CA_BUNDLE', 'PIP_CERT'],
    settings: {
      '.pip/pip.conf': 'PIP_CONFIG_FILE',
      ...inUsualPlaces('.config/pip/pip.conf', 'Library/Application Support/pip/pip.conf'),
    },
    hosts: ['pypi.org', 'files.pythonhosted.org'],
  },
  uv: {
    installed: ['.local/share/uv/python', '.local/share/uv/tools'],
    installedAt: ['UV_PYTHON_INSTALL_DIR'],
    settings: inUsualPlaces('.config/uv/uv.toml'),
    // The cache is another mount, so a hard link would fail with a warning.
    variables: () => ({ UV_LINK_MODE: 'copy' }),
  },
  poetry: {
    settings: inUsualPlaces('.config/pypoetry/config.toml', 'Library/Application Support/pypoetry/config.toml'),
    variables: () => ({ POETRY_KEYRING_ENABLED: 'false' }),
  },
  go: {
    installedAt: ['GOROOT'],
    settings: inUsualPlaces('.config/go/env', 'Library/Application Support/go/env'),
    hosts: ['proxy.golang.org', 'sum.golang.org'],
    // The proxy redirects to it for large archives.
    sharedHosts: { for: '*go.mod', hosts: ['storage.googleapis.com'] },
    variables: ({ cache }) => ({
      GOPATH: join(cache, 'go'),
      GOMODCACHE: join(cache, 'go', 'pkg', 'mod'),
      GOCACHE: join(cache, 'go-build'),
    }),
  },
  cargo: {
    installed: ['.rustup', '.cargo/bin'],
    installedAt: ['RUSTUP_HOME'],
    settings: inUsualPlaces('.cargo/config.toml', '.cargo/config'),
    caches: { '.cargo/registry': 'cargo-registry', '.cargo/git': 'cargo-git' },
    hosts: ['index.crates.io', 'static.crates.io'],
  },
  java: {
    installed: ['.sdkman', '.jdks', 'Library/Java/JavaVirtualMachines'],
    installedAt: ['JAVA_HOME'],
    // Java asks the system for both, whatever HOME and TMPDIR say.
    variables: ({ home, temp }) => ({ JAVA_TOOL_OPTIONS: `"-Duser.home=${home}" "-Djava.io.tmpdir=${temp}"` }),
  },
  maven: {
    settings: inUsualPlaces('.m2/settings.xml'),
    amend: withMavenProxy,
    caches: { '.m2/repository': 'maven-repository', '.m2/wrapper': 'maven-wrapper' },
    hosts: ['repo.maven.apache.org', 'repo1.maven.org'],
  },
  gradle: {
    caches: { '.gradle': 'gradle' },
    hosts: ['services.gradle.org', 'plugins.gradle.org', 'plugins-artifacts.gradle.org', 'dl.google.com'],
  },
  ruby: { installed: ['.rbenv', '.rvm'], installedAt: ['RBENV_ROOT'], hosts: ['rubygems.org', 'index.rubygems.org'] },
};

const all = Object.values(toolchains);

export const installedInHome = all.flatMap(({ installed = [] }) => installed);
export const cacheLinks = all.flatMap(({ caches = {} }) => Object.entries(caches));
export const publicRegistries = all.flatMap(({ hosts = [] }) => hosts);
export const sharedHosts = all.flatMap((toolchain) => toolchain.sharedHosts ?? []);
export const proxyVariables = all.flatMap((toolchain) => toolchain.proxyVariables ?? []);

export const amended = (path: string, text: string, folders: PrivateFolders) =>
  all.find(({ settings = {} }) => path in settings)?.amend?.(text, folders) ?? text;

export const installationsOf = (env: UserEnvironment) => [
  ...installedInHome.map((path) => join(env.HOME, path)),
  ...all.flatMap(({ installedAt = [] }) => installedAt.flatMap((name) => env[name] ?? [])),
];

export const toolchainVariables = (folders: PrivateFolders, env: UserEnvironment): Record<string, string> =>
  Object.assign({}, ...all.map(({ variables }) => variables?.(folders, env)));

/** By its path in a private home, each of the user's files of settings. */
export function settingsFiles(env: UserEnvironment): Record<string, string> {
  const moved: Record<string, string | undefined> = { '.config': env.XDG_CONFIG_HOME, '.cargo': env.CARGO_HOME };
  const placeOf = (path: string, variable: string | null) => {
    const [first = '', ...rest] = path.split('/');
    const named = variable && (env[variable] || env[variable.toUpperCase()]);
    return named || join(moved[first] || join(env.HOME, first), ...rest);
  };
  return Object.fromEntries(
    all.flatMap(({ settings = {} }) => Object.entries(settings)).map(([path, name]) => [path, placeOf(path, name)]),
  );
}
