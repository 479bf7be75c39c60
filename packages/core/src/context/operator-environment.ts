import { launchVariable } from '../system/end-processes.js';
import { fateOf } from '../system/process-table.js';
import type { Context } from './context.js';

/**
 * The context for an operation that launches agents. Called from a session, its variables are those of a tool's shell,
 * such as `NO_COLOR` and `PAGER=cat`. The calling agent's own process still has those that the operator gave it.
 */
export async function withOperatorEnvironment(context: Context): Promise<Context> {
  const { caller, registry, processes } = context;
  const agent = caller && registry.sessions.find(caller.name)?.launch;
  if (!agent?.process || (await fateOf(processes, agent.process)) !== 'alive') return context;
  const env = await processes.variablesOf(agent.process.pid);
  return env[launchVariable] === agent.id ? context.withEnvironmentOf(env) : context;
}
