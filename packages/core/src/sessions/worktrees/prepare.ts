import { quote } from 'shlex';
import { copyIncluded } from '../../git/included.js';
import { hookNamed } from '../../git/repository.js';
import { fetchSubmodules } from '../../git/submodules.js';
import { wasAborted } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Context } from '../context/context.js';
import { gitIn, mainCheckoutOf } from './find.js';
import type { OperatorCommand } from './operator-command.js';
import { runOperatorCommand } from './operator-command.js';

const shownLines = 30;

/** Gives a new worktree its submodules and the ignored files that it needs. It can be repeated. */
export async function furnish(context: Context, path: string, seconds: number): Promise<void> {
  const main = await mainCheckoutOf(context);
  context.progress(`Copying submodules and included files to ${path}`);
  await fetchSubmodules(gitIn(context, path), main, seconds * 1000);
  await copyIncluded(main, path);
}

export class SetupError extends MamError {}

export const purposeOfSetup = (branch: string) => `setup ${branch}`;

export async function runSetup(
  context: Context,
  {
    branch,
    ...given
  }: Pick<OperatorCommand, 'command' | 'cwd' | 'session' | 'seconds' | 'confinement'> & { branch: string },
): Promise<void> {
  const doing = `Setting up ${branch}`;
  context.progress(`${doing}: ${given.command}`);
  // A caller whose time to wait is over has not gone, and would otherwise start the setup anew at each call.
  const gone = new AbortController();
  const follow = () => wasAborted(context.signal) && gone.abort();
  context.signal?.addEventListener('abort', follow, { once: true });
  follow();
  const { passed, isTimedOut, ending, output } = await runOperatorCommand(context.forOperation(gone.signal), {
    ...given,
    purpose: purposeOfSetup(branch),
    mayLeaveProcesses: true,
    onLine: (line) => context.progress(`${doing}: ${line.slice(0, 200)}`),
  });
  if (passed) return;
  const printed = output && ` Its last output:\n${output.split('\n').slice(-shownLines).join('\n')}`;
  const message = `The setup of ${branch}, \`${given.command}\`, ${ending}.${printed}`;
  throw isTimedOut
    ? new SetupError('timeout', message, 'Raise --timeout, or correct the command.')
    : new SetupError('failed', message, 'Correct that, then run the command again.');
}

/** Runs the hook that git would have run in a new worktree. It may run the project's code, so in a sandbox mam does that itself. */
export async function runCheckoutHook(
  context: Context,
  { branch, ...given }: Pick<OperatorCommand, 'cwd' | 'session' | 'seconds' | 'confinement'> & { branch: string },
): Promise<void> {
  const hook = await hookNamed(await mainCheckoutOf(context), 'post-checkout');
  if (!hook) return;
  const head = await gitIn(context, given.cwd).run('rev-parse', 'HEAD');
  const command = `${quote(hook)} ${'0'.repeat(head.length)} ${head} 1`;
  const { passed, ending } = await runOperatorCommand(context, { ...given, command, purpose: purposeOfSetup(branch) });
  // Such a hook often only keeps the repository's own records, which it cannot write here. The check does without it too.
  if (!passed) context.warn(`The post-checkout hook in ${given.cwd} ${ending}.`);
}
