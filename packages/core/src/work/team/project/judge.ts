import { basename } from 'node:path';
import type { Command } from './shell.js';
import { withoutQuotes, wordsOf } from './shell.js';

// Which commands belong in a check. Only what is known to build, lint or test does, so an unknown way to deploy stays out too.

export type Verdict =
  | { is: 'build' | 'lint' | 'test' | 'preparation' }
  /** `isTest` says that some tests are then not run. `holdsAnywhere`, that the usual test command would meet the same obstacle. */
  | { is: 'left-out'; why: string; isTest: boolean; holdsAnywhere: boolean };

const anyOf = (names: string) => new RegExp(`(?<![a-z])(${names.replaceAll(' ', '|')})(?![a-z])`, 'i');

const tests = anyOf('\\w*tests? specs? tox nox jest vitest mocha ava rspec rake phpunit verify ci');
const builds = anyOf('build compile generate codegen cmake meson docs? all ^make$ ^ninja$ package assemble');
const lints = anyOf(
  '\\w*lint jshint \\w*check(er)? \\w*fmt format types? typing tsc vet clippy mypy pyright ty ruff flake8 black isort prettier biome xo knip rubocop standardrb credo dialyzer phpstan psalm codespell cspell typos validate',
);

const testsTooByConvention = /^(gradlew?|make) .*(?<![\w-])check$|^(gradlew?|mvnw?) .*\b(build|package|install)\b/;

const skipsTests = /-D ?(skipTests|maven\.test\.skip)(=true)?( |$)|gradlew? .*(-x|--exclude-task) test( |$)/;

const installs =
  /^(sudo )?((python3? -m |uv )?(pip3?|pipx|poetry|pdm|npm|pnpm|yarn|bun|bundle|gem|go|cargo|composer|deno|apt(-get)?|apk|brew|uv|uv tool|uv python)( -\S+)* (install|i|ci|sync|add|update|get|venv|mod download)\b|yarn( --\S+)*$|mix (deps\.get|local\.)|rustup |corepack |python3? -m venv|dotnet restore|(npx|bunx|pnpm exec) playwright install)/;
const housekeeping =
  /^(echo|printf|cat|ls|pwd|env|set|source|\.|export|mkdir|chmod|sleep|exit|which|true|unset|sudo(?!.*test).*|npm config|composer (require|remove)|git (config|fetch|log|status|submodule))( |$)|^\S+ (--?version|version|-[vV]|env)( |$)|^\w+=\S*$|^\w+=[$`]|^$/;

/** Each is looked for in all that a command runs. */
const obstacles: [why: string, sign: RegExp, holdsAnywhere?: true][] = [
  [
    'it may deploy or publish',
    /(?<![\w/.-])(deploy|publish|kubectl|helm|terraform|gcloud|aws|vercel|netlify|twine upload|goreleaser|semantic-release|gh|scp|ssh|rsync|(git|docker) push)(?![\w/.-])/i,
  ],
  ['it needs Docker', /(?<![\w/.-])(docker|docker-compose|podman) /, true],
  ['it needs a browser', /\bplaywright test\b|\bcypress run\b/, true],
  ['it fetches its hooks from GitHub. Those that you have installed run anyway', /(?<![\w/.-])(pre-commit|prek) run\b/],
  ['it needs the network, or root', /(?<![\w/.-])(curl|wget|sudo|audit|govulncheck) /],
];

function serviceStartedBy({ text }: Command): string[] {
  if (/\bdocker[ -]compose up|docker run -d/.test(text)) return ['Docker'];
  const [server] = /mongodb|couchdb|redis|postgres|mysql|mariadb|elasticsearch|rabbitmq|kafka/.exec(text) ?? [];
  // An action, a daemon or a download of the server itself. Its client library has the same name.
  return server && /^\S+\/\S+$|\b(start|curl|wget)\b/.test(text) ? [server] : [];
}

/** `expanded` is all that it runs. `earlier` are the commands of its job before it. */
export function judge(command: Command, expanded: string, earlier: Command[]): Verdict {
  const { text, env, services } = command;
  const words = wordsOf(text);
  const plain = words.join(' ');
  if (!text.includes('\n') && (installs.test(plain) || (text && housekeeping.test(plain))))
    return { is: 'preparation' };

  // A flag such as `--no-build`, or a path such as `tests/`, does not say what a command is for. The name of a script does.
  const isTelling = (word: string, index: number) =>
    word.startsWith('-')
      ? word.startsWith('--check')
      : word !== 'package.json' && (index < 2 || !word.includes('/') || word.endsWith('.sh'));
  const purpose = words
    .filter(isTelling)
    .map((word) => basename(word))
    .join(' ');
  const isLint = lints.test(purpose) && !testsTooByConvention.test(purpose);
  const isTest = !isLint && !skipsTests.test(plain) && (tests.test(purpose) || testsTooByConvention.test(purpose));
  const leftOut = (why: string, holdsAnywhere = false): Verdict => ({ is: 'left-out', why, isTest, holdsAnywhere });
  const [why, , holdsAnywhere] = obstacles.find(([, sign]) => sign.test(`${expanded} `.replaceAll('\n', ' \n'))) ?? [];
  if (why ?? /(?<![\w-])(release|upload)/.test(purpose))
    return leftOut(why ?? 'it may deploy or publish', holdsAnywhere);
  const needs = [...new Set([...services, ...earlier.flatMap(serviceStartedBy)])];
  if (isTest && needs.length > 0) return leftOut(`it needs ${needs.join(' and ')}`, true);
  if (command.obstacle) return leftOut(command.obstacle, command.obstacle === 'it needs a secret');
  if (isTest && earlier.some((it) => /playwright install/.test(it.text))) return leftOut('it needs a browser', true);
  if (/bench|fuzz|\bperf\b/.test(`${plain} ${command.dir} ${command.job}`))
    return leftOut('it is a benchmark or a fuzzer');
  if (/autofix/.test(command.job) || /[:-]fix$/.test(purpose)) return leftOut('it only applies fixes');
  if (!isTest && /install|setup|bootstrap/.test(purpose)) return leftOut('it installs something');
  if (!isTest && !isLint && !builds.test(purpose) && !skipsTests.test(plain))
    return leftOut('it is not known to build, lint or test');
  const [, variable] =
    [...text.replace(/'[^']*'/g, '').matchAll(/\$\{?(\w+)/g)].find(
      ([, name = '']) => !(name in env) && !/^(HOME|PATH|PWD)$/.test(name),
    ) ?? [];
  if (variable) return leftOut(`it needs $${variable}, which only CI has`);
  // Without `pipefail`, sh would hide the failure.
  if (/\||&$/.test(withoutQuotes(text).replace(/\$\(.*\)/, ''))) return leftOut('its failure would not fail the check');
  return { is: isTest ? 'test' : isLint ? 'lint' : 'build' };
}
