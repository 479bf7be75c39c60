import type { Environment } from '../variables.js';

// A secret can have any name, so a confined command inherits only the variables that are known to describe a toolchain.

const harmless = new RegExp(
  `^(${[
    'PATH|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\\w+|CI|NO_COLOR|FORCE_COLOR|MAM_(?!OUTER_ENV)\\w+',
    'CC|CXX|AR|\\w+FLAGS|(LD_|DYLD_)?LIBRARY_PATH|CPATH|PKG_CONFIG_PATH|SDKROOT|DEVELOPER_DIR|NIX_\\w+|HOMEBREW_PREFIX',
    'SSL_CERT_(FILE|DIR)|\\w+_CA_BUNDLE|GIT_SSL_CAINFO',
    '(NODE|NPM_CONFIG|PNPM_CONFIG|YARN|COREPACK|NVM|VOLTA|FNM|PLAYWRIGHT|PUPPETEER|ASDF|MISE)_\\w+',
    '(CHROME|CHROMIUM|FIREFOX|EDGE)_(BIN|PATH)',
    'PYTHON\\w+|(PIP|UV|PYENV|CONDA)_\\w+|(CARGO|RUSTUP|RUST|CGO|BUNDLE|RBENV)_\\w+|(JAVA|ANDROID)_HOME',
    'GO(ROOT|PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|TOOLCHAIN|EXPERIMENT|OS|ARCH)',
  ].join('|')})$`,
  'i',
);

/** They lead to the user's own settings and caches, in whose place the sandbox has private ones. */
const leadsHome =
  /^CARGO_(HOME|TARGET_DIR)$|_(CACHE|CACHE_DIR|CACHE_FOLDER|STORE_DIR|USERCONFIG|CONFIG_FILE)$|^COREPACK_HOME$/i;

export const looksSecret = (name: string) =>
  /auth(?!or)|token|secret|passw|passphrase|credential|cookie|(?<!integrity_)key(s|_?id)?$|_(pass|pat|pwd)$/i.test(
    name,
  );

export const withoutUrlLogins = (text: string) => text.replace(/(?<=\w:\/\/)[^\s/]*@/g, '');

interface Wanted {
  /** The names of the variables that the operator has given this worker or builder. Among them may be its login. */
  own: string[];
  granted: string[];
}

/** The names that a confined command inherits as they are, and the values that it gets without their logins. */
export function filterVariables(env: Environment, { own, granted }: Wanted) {
  const inherited = new Set([...granted, ...own.filter((name) => !looksSecret(name))]);
  const variables: Record<string, string> = {};
  for (const [name, value = ''] of Object.entries(env)) {
    if (inherited.has(name) || !harmless.test(name) || looksSecret(name) || leadsHome.test(name)) continue;
    if (withoutUrlLogins(value) === value) inherited.add(name);
    else variables[name] = withoutUrlLogins(value);
  }
  return { inherited: [...inherited], variables };
}
