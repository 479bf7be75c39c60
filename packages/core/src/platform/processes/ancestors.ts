import type { Environment } from '../variables.js';
import type { ProcessTable } from './process-table.js';

/** What says who calls, and where its sessions and adapters are. */
const isMams = (name: string) => name.startsWith('MAM_') || name === 'TMUX_TMPDIR';

/** The variables of each process above this one, the nearest first. */
export async function* variablesOfAncestors(processes: ProcessTable): AsyncGenerator<Environment> {
  for (let pid: number | undefined = process.ppid; pid; pid = (await processes.get(pid))?.parent)
    yield await processes.variablesOf(pid);
}

/**
 * Adds mam's variables from the nearest ancestor process that is in a session. Some agents start their MCP servers with
 * only a few variables, and without these such a server would act as the operator.
 */
export async function withSessionOfAncestors(env: Environment, processes: ProcessTable): Promise<Environment> {
  if (env.MAM_SESSION) return env;
  for await (const theirs of variablesOfAncestors(processes)) {
    if (!theirs.MAM_SESSION) continue;
    // A process with another home, such as a test that an agent runs, is meant to be apart from that agent's workspace.
    if (env.HOME && theirs.HOME !== env.HOME) return env;
    return { ...Object.fromEntries(Object.entries(theirs).filter(([name]) => isMams(name))), ...env };
  }
  return env;
}
