import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeTree } from '../platform/folders.js';
import { isInside } from '../platform/paths.js';
import { removePrivateFolders } from '../platform/sandbox/private-folders.js';
import type { Grants } from '../platform/sandbox/profile.js';
import { Context } from '../sessions/context/context.js';
import { purge } from '../sessions/operations/purge.js';
import type { Registry } from '../store/registry.js';
import type { WorkContext } from './context.js';
import { workloadOf } from './workload.js';

/**
 * Runs `work` in a workspace of its own, which keeps its sessions out of the user's registry. They are purged afterwards.
 * Its workers get the sandbox `grants`.
 */
export async function withThrowawayWorkspace<T>(
  outer: WorkContext,
  work: (context: WorkContext) => Promise<T>,
  grants: Grants | null = null,
): Promise<T> {
  const workspace = realpathSync.native(mkdtempSync(join(tmpdir(), 'mam-probe-')));
  const context = new Context<Registry>(
    { ...outer.surroundings, workspace, env: outer.env, onProgress: undefined },
    (own) => ({ ...workloadOf(own), grantsOf: () => grants, baseOf: () => null }),
    // The caller does all the typing and looking.
    { ...outer.machine, startMonitor: () => undefined },
  ).forOperation(outer.signal);
  mkdirSync(context.paths.state, { mode: 0o700 });
  try {
    return await work(context);
  } finally {
    await discard(context.forOperation(undefined));
  }
}

async function discard(context: WorkContext): Promise<void> {
  const { sessions } = context.registry;
  const { workspace } = context.paths;
  const names = sessions.all().map((session) => sessions.update(session, { intent: null }).name);
  const results = names.length > 0 ? await purge(context, names, { yes: true }) : [];
  context.close();
  await removePrivateFolders(context.env, { workspace, name: throwawayLoop });
  const [left] = results.flatMap(
    ({ error, residuals }) => error?.message ?? residuals.find(({ path }) => isInside(path, workspace))?.reason ?? [],
  );
  if (left) context.warn(`The probe has left ${workspace}: ${left}`);
  else removeTree(workspace);
}

/** What a worker there names as its loop. */
export const throwawayLoop = 'probe';
