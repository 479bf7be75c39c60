import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Failure } from '../../adapter/signals.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Grants } from '../../platform/sandbox/profile.js';
import { send } from '../../sessions/delivery/send.js';
import { start } from '../../sessions/launch/start.js';
import { needsPayment } from '../../sessions/ledger/failures.js';
import { catchUp, currentDigest, totalsOf } from '../../sessions/observe/digest.js';
import { exclusively } from '../../sessions/reconcile/exclusive.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import type { Worker } from '../../store/loop-row.js';
import type { ModelTokens } from '../../store/tokens.js';
import { sumOfTokens, tokensSince } from '../../store/tokens.js';
import type { WorkContext } from '../context.js';
import { launchPolicy } from '../loops/engine/retries.js';
import { throwawayLoop, withThrowawayWorkspace } from '../throwaway.js';

// Only the model can say whether a login still works, so a throwaway worker is sent one short message.

const name = 'probe';
const question = 'This is a test of your login. Use no tool, and answer with the one word OK.';

async function ask(
  context: WorkContext,
  outer: WorkContext,
  { escalate, ...worker }: Worker,
): Promise<{ failure?: Failure; usage: ModelTokens }> {
  const { sessions } = context.registry;
  const absolute = (path: string | null) => path && resolve(outer.paths.workspace, path);
  const { home, envFile } = worker.settings;
  const settings = { ...worker.settings, cwd: 'folder', home: absolute(home), envFile: absolute(envFile), trust: true };
  mkdirSync(join(context.paths.workspace, settings.cwd));
  await gitIn(context).run('init', '--quiet');
  const fields = { name, uuid: crypto.randomUUID(), createdBy: null, worker: { loop: throwawayLoop, name } };
  const row = sessions.add({ ...worker, ...fields, settings, status: 'stopped', intent: 'create' });
  await exclusively(context, name, context.deadline(), () => start(context, row, { timeout: defaultTimeouts.probe }));
  const { error } = await send(context, name, question, { wait: true, timeout: defaultTimeouts.probe });
  await catchUp(context, await context.adapters.get(worker.agent), name);
  const [totals, model = null] = [totalsOf(sessions.get(name)), currentDigest(sessions.get(name))?.usage?.model];
  const failure =
    sessions.get(name).failure ?? (error ? ({ kind: 'error', message: error.message } as const) : undefined);
  return { failure, usage: { ...(totals ? tokensSince(totals) : sumOfTokens([])), model } };
}

/** An agent's sandbox can fail to start by chance, as when a file changes just as it is being hidden. */
async function askWithRetries(context: WorkContext, worker: Worker, grants: Grants | null) {
  for (let starts = 1; ; starts++) {
    try {
      return await withThrowawayWorkspace(context, (own) => ask(own, context, worker), grants);
    } catch (error) {
      if (MamError.from(error).code !== 'agent-exited' || starts === launchPolicy.limit) throw error;
      await context.clock.sleep(launchPolicy.pauseMs);
    }
  }
}

/** Throws if a worker does not start, or its model turns its login down. What will pass by itself is a warning. Gives the tokens that it took. */
export async function tryLogin(
  context: WorkContext,
  label: string,
  worker: Worker,
  grants: Grants | null,
): Promise<ModelTokens> {
  const { failure, usage } = await askWithRetries(context, worker, grants).catch((error) => {
    const { code, message } = MamError.from(error);
    if (code === 'aborted') throw error;
    throw new MamError(
      'refused',
      `${label} does not start: ${message.replace(/^probe /, 'it ')}`,
      `Start ${worker.agent} by hand once, and see to what it asks for.`,
    );
  });
  if (failure?.kind === 'login')
    throw new MamError(
      'refused',
      `The model has turned down the login of ${label}: ${failure.message}`,
      `Log in to ${worker.agent} again.`,
    );
  if (failure && needsPayment(failure))
    throw new MamError(
      'refused',
      `The account of ${label} cannot be used: ${failure.message}`,
      'Add credit to it, or choose another agent.',
    );
  if (failure)
    context.warn(`${label} did not answer a trial message, so its steps may have to wait: ${failure.message}`);
  return usage;
}
