import { launchVariable } from '../../platform/processes/end-processes.js';
import { fateOf } from '../../platform/processes/process-table.js';
import type { Context } from './context.js';

/** A context with the variables that a running agent was given by the operator, if they can be read. */
export async function withEnvironmentOfAgent<C extends Context>(context: C, name: string): Promise<C> {
  const { registry, processes } = context;
  const agent = registry.sessions.find(name)?.launch;
  if (!agent?.process || (await fateOf(processes, agent.process)) !== 'alive') return context;
  const env = await processes.variablesOf(agent.process.pid);
  return env[launchVariable] === agent.id ? context.withEnvironmentOf(env) : context;
}

/**
 * The context for an operation that launches agents. Called from a session, its variables are those of a tool's shell,
 * such as `NO_COLOR` and `PAGER=cat`, so the calling agent's own take their place.
 */
export async function withOperatorEnvironment<C extends Context>(context: C): Promise<C> {
  return context.caller ? withEnvironmentOfAgent(context, context.caller.name) : context;
}
