import { launchVariable } from '../system/end-processes.js';
import { fateOf } from '../system/process-table.js';
import type { Context } from './context.js';

/** A context with the variables that a running agent was given by the operator, if they can be read. */
export async function withEnvironmentOfAgent(context: Context, name: string): Promise<Context> {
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
export async function withOperatorEnvironment(context: Context): Promise<Context> {
  return context.caller ? withEnvironmentOfAgent(context, context.caller.name) : context;
}
