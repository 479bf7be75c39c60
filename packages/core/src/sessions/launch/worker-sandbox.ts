import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ConfinedLaunch } from '../../adapter/confinement.js';
import type { Launch, LaunchContext } from '../../adapter/contract.js';
import { Git } from '../../git/git.js';
import { makePrivateDir, runtimeDir } from '../../platform/paths.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import { openHandouts, openStartFolder } from '../../platform/sandbox/private-folders.js';
import type { Grants } from '../../platform/sandbox/profile.js';
import { filesIn, ownFolderIn } from '../../platform/sandbox/relay/place.js';

import type { Session } from '../../store/session-row.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { privateFoldersFor, profileFor, requireConfinable, tenantOfLoop } from '../context/confinement.js';
import type { Context } from '../context/context.js';
import { guidanceFor } from './guidance.js';
import { openPrivateGit } from './private-git.js';

/** A launch, the folder in which its agent starts, and what starts its sandbox if it has one. */
export type PlacedLaunch = Launch & { cwd: string; openSandbox?(): Promise<void> };

/** Asks the adapter how to start a worker whose tools run in a sandbox of mam's. */
export async function confinedLaunch(
  context: Context,
  adapter: LoadedAdapter,
  { settings, loop, grants }: Pick<Session, 'settings'> & { loop: string; grants: Grants },
  given: LaunchContext,
): Promise<PlacedLaunch> {
  requireConfinable(adapter, settings.args);
  const { env, paths, adapters } = context;
  const confinement = { tenant: tenantOfLoop(context, loop), grants };
  const { folder, temp } = privateFoldersFor(context, confinement, given.cwd, settings);
  const socket = join(runtimeDir(env), `${given.identity[launchVariable]}.box`);
  const place = { folder, start: openStartFolder(env), own: ownFolderIn(given.runDir), socket };
  const { shell, toolServer } = filesIn(place.own);
  const git = new Git(paths.workspace, env);
  const users = await adapter.ask((agent) => agent.guidance(given));
  const guidance = await guidanceFor(
    git,
    context.work.baseOf(loop),
    adapters.packages.flatMap(({ projectSettings }) => projectSettings),
    { ...users, skills: [...(users.skills ?? []), join(env.HOME, '.agents', 'skills')] },
  );
  const instructions = [given.instructions, guidance.text].filter(Boolean).join('\n\n');
  const {
    startsInFolder,
    readable = [],
    ...launch
  } = (await adapter.ask((agent) =>
    agent.launchConfined?.(
      { ...given, cwd: place.start, instructions, trust: true, allowMam: undefined },
      { folder, shell, toolServer, temp },
    ),
  )) as ConfinedLaunch;

  async function openSandbox(): Promise<void> {
    const privateGit = await openPrivateGit(git, folder, dirname(temp));
    mkdirSync(place.own, { recursive: true });
    const profile = await profileFor(context, confinement, folder, settings, {
      readable: [place.own, openHandouts(env, confinement.tenant), ...guidance.paths, ...readable],
      writable: privateGit ? [privateGit.path] : [],
    });
    profile.privateGit = privateGit?.shown;
    profile.links[place.start] = folder;

    profile.inherited.push(...Object.keys(given.identity));
    makePrivateDir(dirname(socket));
    await context.machine.sandbox.open(place, profile, { ...given.env, ...given.identity });
  }
  return { ...launch, cwd: startsInFolder ? folder : place.start, openSandbox };
}
