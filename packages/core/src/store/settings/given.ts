import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { BaseAgentAdapter } from '../../adapter/base-agent-adapter.js';
import { sessionVariables } from '../../platform/environment.js';
import { MamError, unlessMissing } from '../../platform/errors.js';
import { checkSize, maxBytes } from '../../platform/limits.js';
import { portable, realFolder } from '../../platform/paths.js';
import type { Environment } from '../../platform/variables.js';
import type { GivenSettings, Setting, Settings } from './table.js';
import { defaultSettings, sessionSettings } from './table.js';

export const namePattern = /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/;
export const nameRule = 'up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit';

export function checkName(name: string): void {
  if (!namePattern.test(name))
    throw new MamError(
      'usage',
      `${JSON.stringify(name.slice(0, 100))} is not a valid session name.`,
      `Use ${nameRule}.`,
    );
}

/** The folder that relative paths start from, and the workspace that they are stored relative to. */
interface Origin {
  cwd: string;
  workspace: string;
  env: Environment;
}

function checkVariableNames(variables: object, source: string): void {
  for (const name of Object.keys(variables)) {
    if (!/^[A-Za-z_]\w*$/.test(name))
      throw new MamError(
        'usage',
        `${source} has ${JSON.stringify(name.slice(0, 40))}, which is not the name of a variable.`,
        'Write each as NAME=value.',
      );
    if (sessionVariables.includes(name))
      throw new MamError('usage', `${source} sets ${name}, which is mam's own.`, 'Leave it out.');
  }
}

/** The variables in a file such as `.env`. */
export function readEnvFile(path: string): Record<string, string> {
  const bytes = unlessMissing(() => readFileSync(path));
  if (!bytes)
    throw new MamError(
      'usage',
      `The file of variables ${path} is gone.`,
      'Put it back, or name another with `mam set NAME --env-file PATH`.',
    );
  if (bytes.includes(0) || !isUtf8(bytes))
    throw new MamError('usage', `${path} is not UTF-8 text.`, 'Save it as UTF-8.');
  const { parse }: typeof import('dotenv') = require('dotenv');
  const variables = parse(new TextDecoder().decode(bytes));
  checkVariableNames(variables, path);
  return variables;
}

function checkedPath({ type, key }: Setting, given: string, { cwd, workspace, env }: Origin): string {
  // No shell expands this in mam.yaml, in a tool call, or after `=`.
  const path = resolve(
    cwd,
    given.replace(/^~(?=\/|$)/, () => env.HOME ?? '~'),
  );
  if (type === 'folder') return portable(realFolder(path, key), workspace);
  if (!unlessMissing(() => statSync(path))?.isFile())
    throw new MamError('usage', `The ${key} ${path} is not a file.`, 'Name a file that exists.');
  return portable(join(realpathSync.native(dirname(path)), basename(path)), workspace);
}

function checkedPercent(key: string, value: unknown): number | null {
  const percent = Number(String(value).replace(/%$/, ''));
  if (Number.isInteger(percent) && percent >= 0 && percent < 100) return percent || null;
  throw new MamError(
    'usage',
    `The ${key} ${JSON.stringify(value)} is not a percentage.`,
    'Give a whole number from 1 to 99, or 0 for never.',
  );
}

function checked(setting: Setting, value: string | number | boolean | object, origin: Origin) {
  const { key, type, choices, maxBytes: limit = maxBytes.word, default: standard } = setting;
  if (type === 'flag') return Boolean(value);
  if (type === 'percent') return checkedPercent(key, value);
  const label = type === 'arguments' ? 'list of arguments' : key;
  const text = (type === 'variables' ? Object.entries(value) : [value]).flat().join(' ');
  checkSize(text, label, limit, 'Shorten it. A long text can go in a file that it names.');
  if (text.includes('\0')) throw new MamError('usage', `The ${label} holds a NUL character.`, 'Remove it.');
  if (choices && !choices.includes(text))
    throw new MamError('usage', `There is no ${label} "${text}".`, `Use ${choices.join(' or ')}.`);
  if (type === 'variables') checkVariableNames(value as object, `--${key}`);
  if (type === 'list') for (const name of value as string[]) checkName(name);
  if (value === '') return standard;
  return type === 'folder' || type === 'file' ? checkedPath(setting, text, origin) : value;
}

/** Checks the settings that were given, and gives those that are stored, in the form in which they are. */
export function checkGiven(given: GivenSettings, origin: Origin): Partial<Settings> {
  const values = sessionSettings.flatMap((setting) => {
    const value = given[setting.name] ?? undefined;
    if (value === undefined) return [];
    const result = checked(setting, value, origin);
    return 'default' in setting ? [[setting.name, result]] : [];
  });
  return Object.fromEntries(values);
}

export const bothFolders = () =>
  new MamError('usage', 'A session cannot have both --cwd and --worktree.', 'Leave one of them out.');

/** The settings of a new session. With a worktree, `cwd` is not known yet. */
export function settingsFrom(given: GivenSettings, origin: Origin): Settings {
  if (given.cwd !== undefined && given.worktree !== undefined) throw bothFolders();
  if (given.worktree === '') throw new MamError('usage', 'The branch of --worktree is empty.', 'Name a branch.');
  const settings = { ...defaultSettings, ...checkGiven(given, origin) };
  if (settings.host !== 'herdr' && (settings.herdrSession ?? settings.herdrWorkspace))
    throw new MamError('usage', '--herdr-session and --herdr-workspace are for herdr.', 'Add --host herdr.');
  return { ...settings, sharedHome: settings.sharedHome || given.conversation !== undefined };
}

export function refuseReservedArgs({ name, reservedArgs }: BaseAgentAdapter, args: readonly string[] = []): void {
  for (const { flag, reason } of reservedArgs) {
    const found = args.map((arg) => arg.split('=')[0] ?? '').find((word) => flag.test(word));
    if (found === undefined) continue;
    const message = `${name} cannot be given ${found}: ${reason ?? 'mam chooses the conversation'}.`;
    throw new MamError(
      'usage',
      message,
      `Leave it out.${reason ? '' : ' To adopt a conversation, use --conversation ID.'}`,
    );
  }
}
