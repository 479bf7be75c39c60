import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '../../git/git.js';
import { requireGit } from '../../git/git-tree.js';
import { MamError, unlessMissing } from '../../platform/errors.js';
import type { Context } from '../context/context.js';
import { checkoutOf } from './find.js';
import type { OperatorCommand } from './operator-command.js';
import { runOperatorCommand } from './operator-command.js';

const includeFile = '.worktreeinclude';
const shownLines = 30;

/** The files of the main checkout that git ignores and `.worktreeinclude` matches. */
async function includedFiles({ env }: Context, main: string): Promise<string[]> {
  const patterns = unlessMissing(() => readFileSync(join(main, includeFile)));
  if (!patterns) return [];
  if (patterns.includes(0))
    throw new MamError('usage', `${join(main, includeFile)} is not UTF-8 text.`, 'Save it as UTF-8.');
  const matched = await requireGit(main, env, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    `--exclude-from=${includeFile}`,
  ]);
  const { stdout } = await git(main, env, ['check-ignore', '-z', '--stdin'], { input: matched });
  return stdout.split('\0').filter((path) => path !== '' && !/(^|\/)\.mam\//.test(path));
}

/** Gives a new worktree its submodules and the ignored files that it needs. It can be repeated. */
export async function furnish(context: Context, path: string, seconds: number): Promise<void> {
  if (existsSync(join(path, '.gitmodules'))) {
    context.progress(`Fetching the submodules of ${path}`);
    await requireGit(
      path,
      { ...context.env, GIT_TERMINAL_PROMPT: '0' },
      ['submodule', 'update', '--init', '--recursive'],
      { timeoutMs: seconds * 1000 },
    );
  }
  const main = await checkoutOf(context).run('rev-parse', '--show-toplevel');
  for (const file of await includedFiles(context, main)) {
    context.progress(`Copying ${file}`);
    cpSync(join(main, file), join(path, file), { recursive: true });
  }
}

export const purposeOfSetup = (branch: string) => `setup ${branch}`;

export async function runSetup(
  context: Context,
  { branch, ...given }: Pick<OperatorCommand, 'command' | 'cwd' | 'session' | 'seconds'> & { branch: string },
): Promise<void> {
  const doing = `Setting up ${branch}`;
  context.progress(`${doing}: ${given.command}`);
  const { passed, ending, output } = await runOperatorCommand(context, {
    ...given,
    purpose: purposeOfSetup(branch),
    mayLeaveProcesses: true,
    onLine: (line) => context.progress(`${doing}: ${line.slice(0, 200)}`),
  });
  if (passed) return;
  const printed = output && ` Its last output:\n${output.split('\n').slice(-shownLines).join('\n')}`;
  const message = `The set-up of ${branch}, \`${given.command}\`, ${ending}.${printed}`;
  throw ending.startsWith('was ended')
    ? new MamError('timeout', message, 'Raise --timeout, or correct the command.')
    : new MamError('failed', message, 'Correct that, then run the command again.');
}
