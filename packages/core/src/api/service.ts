import { spawn } from 'node:child_process';
import { systemClock } from '../platform/clock.js';
import { userEnvironment } from '../platform/environment.js';
import { MamError, messageOf } from '../platform/errors.js';
import { isLocked } from '../platform/lock.js';
import { installService, removeService, serviceStatus } from '../platform/service/service.js';
import { cloudKeysIn } from '../platform/service/variables.js';
import type { UserEnvironment } from '../platform/variables.js';
import { ensureMonitor } from '../sessions/context/ensure-monitor.js';
import { watchForUpgrade } from '../sessions/context/installation.js';
import { knownWorkspaces } from '../sessions/context/known-workspaces.js';
import { pageLockOf, pageSettingsOf } from '../store/page-settings.js';
import { hasLiveLoops } from '../work/loops/engine/liveness.js';
import type { WorkspaceOptions } from './open.js';
import { openContext } from './open.js';

// The user service. It belongs to no workspace, so it is not in the table of operations.

export type ServiceOptions = Pick<WorkspaceOptions, 'env' | 'signal' | 'onWarning'> & {
  /** The CLI's `mam.js`. */
  executable: string;
};

const lookMs = 10_000;

const envOf = ({ env = process.env }: ServiceOptions) => userEnvironment(env, []);

function envOfOperator(options: ServiceOptions): UserEnvironment {
  if (!(options.env ?? process.env).MAM_SESSION) return envOf(options);
  throw new MamError('not-permitted', 'Only the operator may change or run the service.', 'Ask the operator to do it.');
}

async function carryOn(workspace: string, options: ServiceOptions): Promise<void> {
  const context = await openContext({ ...options, workspace, cwd: workspace });
  try {
    if (hasLiveLoops(context)) await ensureMonitor(context);
    if (!pageSettingsOf(context)?.isKept || isLocked(pageLockOf(context))) return;
    // What it prints holds the secret, and must not reach the service's log.
    const args = [options.executable, 'web', '--workspace', workspace, '--while-kept'];
    spawn(process.execPath, args, { cwd: '/', env: context.env, stdio: ['ignore', 'ignore', 'inherit'] })
      .on('error', () => undefined)
      .unref();
  } finally {
    context.close();
  }
}

/** Keeps a monitor running in each workspace whose loops can go on, and each page that is to be kept. It ends when mam is upgraded, and is then started anew. */
async function run(options: ServiceOptions): Promise<void> {
  const env = envOfOperator(options);
  const [isUpgraded, faults] = [watchForUpgrade(options.executable), new Map<string, string | undefined>()];
  while (!options.signal?.aborted && !isUpgraded()) {
    for (const workspace of knownWorkspaces(env)) {
      const fault = await carryOn(workspace, options).then(() => undefined, messageOf);
      if (fault && fault !== faults.get(workspace)) options.onWarning?.(`${workspace}: ${fault}`);
      faults.set(workspace, fault);
    }
    await systemClock.sleep(lookMs, options.signal);
  }
}

/** The `mam service` commands. */
export const service = {
  async install(options: ServiceOptions) {
    const env = envOfOperator(options);
    const keys = cloudKeysIn(env);
    if (keys.length > 0)
      options.onWarning?.(
        `The service will lack ${keys.join(', ')}. If an agent logs in with that, put it in the worker's \`env-file\`.`,
      );
    return installService(env, options.executable);
  },
  remove: async (options: ServiceOptions) => removeService(envOfOperator(options)),
  status: (options: ServiceOptions) => serviceStatus(envOf(options)),
  run,
};
