import { basename, join } from 'node:path';
import type { Git } from '../../git/git.js';
import { repositoryAt } from '../../git/repository.js';
import { driverInCheckout, holdsLogin } from '../../git/risky-settings.js';
import { foreignRepositories } from '../../git/submodules.js';
import { MamError } from '../../platform/errors.js';
import { closePrivateFolders } from '../../platform/sandbox/private-folders.js';
import { noGrants } from '../../platform/sandbox/profile.js';
import type { Confinement } from '../../sessions/context/confinement.js';
import { requireConfinable, tenantOfLoop, withoutSandbox } from '../../sessions/context/confinement.js';
import type { Loop, Policy } from '../../store/loop-row.js';
import type { LoopChoices, LoopSandbox } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';

// Which sandbox each part of a loop gets.

export const sandboxFrom = (choice: LoopChoices['sandbox'] = true): LoopSandbox | null =>
  choice === false ? null : { ...noGrants, check: true, ...(choice !== true && choice) };

export const isAnyConfined = ({ workers, check, setup, sandbox }: Policy) =>
  sandbox !== null && (Object.keys(workers).length > 0 || (sandbox.check && (check ?? setup) !== null));

async function refuseRiskySettings({ paths, env }: WorkContext, { read }: LoopSandbox): Promise<void> {
  const git = await repositoryAt(paths.workspace, env);
  if (!git) return;
  if (!read.includes('.git/config') && (await holdsLogin(git)))
    throw new MamError(
      'refused',
      '.git/config holds a password or a token, which a worker would show to its model.',
      "Move it to git's credential helper, or allow that with `read: [.git/config]` under `sandbox` in mam.yaml.",
    );
  const driver = await driverInCheckout(git);
  if (driver)
    throw new MamError(
      'refused',
      `git's setting ${driver.key} names ${driver.path}, so git would run a builder's version of that outside the sandbox.`,
      `Name it there by its whole path, ${join(git.path, driver.path)}.`,
    );
}

/** Throws if a part of a new loop is to be confined and cannot be. mam never goes on without the sandbox by itself. */
export async function requireSandbox(context: WorkContext, policy: Policy): Promise<void> {
  const { sandbox } = policy;
  if (!sandbox) return;
  for (const { agent, settings } of Object.values(policy.workers))
    requireConfinable(await context.adapters.get(agent), settings.args);
  if (Object.keys(policy.workers).length > 0) await refuseRiskySettings(context, sandbox);
  // A session may itself be in a sandbox, where no other can start.
  if (context.caller || !isAnyConfined(policy)) return;
  const fault = await context.machine.sandbox.findFault(context.env);
  if (fault) throw new MamError(fault.code, fault.message, `${fault.hint} ${withoutSandbox}`);
}

/** For the setup of a worker's folder, which shares that worker's home and cache. */
export const confinementOfSetup = (context: WorkContext, { id, policy: { sandbox } }: Loop): Confinement | undefined =>
  sandbox?.check ? { tenant: tenantOfLoop(context, id), grants: sandbox } : undefined;

/** Runs `work` with the sandbox of a check in `folder`. It has new private folders, but for the cache. */
export async function withConfinementOfCheck<T>(
  { paths, env }: WorkContext,
  { policy: { sandbox }, branch }: Pick<Loop, 'policy' | 'branch'>,
  folder: string,
  work: (confinement: Confinement | undefined) => Promise<T>,
): Promise<T> {
  if (!sandbox?.check) return work(undefined);
  const tenant = { workspace: paths.workspace, name: `check-${basename(folder)}` };
  // A check that was killed has left its own.
  await closePrivateFolders(env, tenant);
  try {
    return await work({ tenant, grants: sandbox, hasDisposableGit: branch !== null });
  } finally {
    await closePrivateFolders(env, tenant);
  }
}

/** git would follow the settings of a repository that a worker has put in a submodule's place, and those can name programs. */
export async function refuseForeignRepositories({ policy: { sandbox }, namedBuilder }: Loop, git: Git): Promise<void> {
  if (!sandbox || namedBuilder) return;
  const [path] = await foreignRepositories(git);
  if (path !== undefined)
    throw new MamError(
      'refused',
      `The submodule ${join(git.path, path)} has been replaced by a repository of the builder's own, in which mam runs no git.`,
      'Delete its .git, and run `git submodule update --init` in the worktree.',
    );
}
