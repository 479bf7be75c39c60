import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readable } from '../git/git.js';
import { includedFiles } from '../git/included.js';
import { repositoryAt } from '../git/repository.js';
import { listNames } from '../platform/files.js';
import { matcherOf } from '../platform/patterns.js';
import { filterVariables, looksSecret } from '../platform/sandbox/filtered-variables.js';
import { mainCheckoutOf } from '../sessions/worktrees/find.js';
import type { Loop, Worker } from '../store/loop-row.js';
import type { WorkContext } from './context.js';

// Text that leaves the machine, or enters a commit, goes through here.

const mask = '[secret]';

/** Files of variables and keys are small and few. What is larger is a dependency or data. */
const limits = { files: 200, bytes: 64 * 1024 };

/** A word, a number, a path or the facts of a terminal would be masked wherever they happen to stand. */
function isWorthMasking(name: string, value: string): boolean {
  if (looksSecret(name) && value.length >= 6) return !/^(\/|true$|false$)/.test(value);
  const isCommon =
    /^(npm|GIT|XDG|TERM|SSH|TMUX|VSCODE|ITERM|LS|HOST)_?/.test(name) || /^([a-z]{0,15}|[\d.]+|[/~].*)$/i.test(value);
  return value.length >= 8 && !isCommon;
}

/** The values in a file such as `.env` or a key in JSON, and its lines that are one long word. */
function valuesIn(path: string): [string, string][] {
  const stats = statSync(path, { throwIfNoEntry: false });
  const text = stats?.isFile() && stats.size <= limits.bytes ? readFileSync(path, 'utf8') : '';
  const settings = text.matchAll(
    /^\s*(?:export\s+)?"?([\w./:-]+?)"?\s*(?:=|: )\s*(?:"(.*)"|'(.*)'|(\S+))|^(\S{16,})\s*$/gm,
  );
  return [...settings].map(([, name = '', ...values]) => [name, values.find(Boolean) ?? '']);
}

/** What agents and their commands can come across, and a reader elsewhere must not. */
async function secretValues(context: WorkContext, workers: Worker[]): Promise<string[]> {
  const { paths, env, surroundings } = context;
  const git = await repositoryAt(paths.workspace, env);
  const main = git && (await mainCheckoutOf(context));
  const files = [
    ...listNames(main?.path ?? paths.workspace)
      .filter(isEnvironmentFile)
      .map((name) => join(main?.path ?? paths.workspace, name)),
    ...workers.flatMap(({ settings }) => (settings.envFile ? resolve(paths.workspace, settings.envFile) : [])),
    ...(main ? (await includedFiles(main)).map((path) => join(main.path, readable(path))) : []),
  ];
  const variables = { ...surroundings.env, ...env };
  const shown = filterVariables(variables, { own: [], granted: [] }).inherited;
  const named = [
    ...Object.entries(variables).filter(([name]) => !shown.includes(name)),
    ...workers.flatMap(({ settings }) => Object.entries(settings.env).filter(([name]) => looksSecret(name))),
    ...files.slice(0, limits.files).flatMap(valuesIn),
  ];
  return named.flatMap(([name, value = '']) => (isWorthMasking(name, value) ? value : []));
}

export const isEnvironmentFile = matcherOf([
  '.env',
  '.env.*',
  '!.env/',
  ...['example', 'sample', 'template', 'dist'].map((it) => `!.env*.${it}`),
]);

/** Gives a function that masks known kinds of key, and the values of hidden variables and included files. */
export async function maskerOf(
  context: WorkContext,
  loop?: Pick<Loop, 'policy'>,
): Promise<(text: string) => Promise<string>> {
  const [{ findSecrets }, values] = await Promise.all([
    import('../platform/secrets.js'),
    secretValues(context, Object.values(loop?.policy.workers ?? {})),
  ]);
  return async (text) => {
    const found = [...values, ...(await findSecrets('text.md', text)).map((secret) => secret.text)];
    // A longer one may hold a shorter.
    return found.sort((a, b) => b.length - a.length).reduce((left, secret) => left.replaceAll(secret, mask), text);
  };
}

export const masked = async (context: WorkContext, text: string, loop: Pick<Loop, 'policy'>) =>
  (await maskerOf(context, loop))(text);
