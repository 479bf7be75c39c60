import { MamError } from '../../platform/errors.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import type { ProcessInfo } from '../../platform/processes/process-table.js';
import { isSameFile } from '../../platform/same-file.js';
import type { Environment } from '../../platform/variables.js';
import type { Context } from '../context/context.js';
import type { Sight } from '../observe/observe.js';

const isShell = ({ command }: ProcessInfo) => /^(\S*\/)?(env|sh|bash|dash|zsh|fish)( |$)/.test(command);

/** The pane's process, and what it has started through nothing but shells. An agent's own children may have other homes. */
async function wrapperChain({ processes }: Context, pid: number): Promise<ProcessInfo[]> {
  const top = await processes.get(pid);
  if (!top || !isShell(top)) return top ? [top] : [];
  const [chain, tree] = [[top], await processes.treeUnder(pid)];
  for (const link of chain) if (isShell(link)) chain.push(...tree.filter(({ parent }) => parent === link.pid));
  return chain;
}

/**
 * The error for a program on PATH that is a wrapper and moves the agent's home. mam would look for the conversation in one
 * place while the agent kept it in another: no message could be confirmed, and a purge would delete nothing.
 */
export async function findMovedHome(context: Context, { adapter, pane, session }: Sight, paneEnv: Environment) {
  const homeIn = (env: Environment) =>
    adapter.ask((agent) => agent.realHome({ ...env, HOME: env.HOME ?? context.env.HOME }));
  const { isolationLever: lever, command } = adapter.facts;
  for (const { pid } of await wrapperChain(context, pane.pid)) {
    const env = await context.processes.variablesOf(pid);
    // Until the launch script has run, the pane's process has no variables.
    if (env[launchVariable] !== paneEnv[launchVariable]) continue;
    const [actual, meant] = [await homeIn(env), await homeIn(paneEnv)];
    if (actual === meant ? env[lever] === paneEnv[lever] : isSameFile(actual, meant)) continue;
    return new MamError(
      'usage',
      `The "${command}" on PATH is a wrapper that moves ${session.agent}'s state to ${actual === meant ? env[lever] : actual}, so mam could not follow or purge its conversation.`,
      `Have the wrapper keep a ${lever} that is already set, and choose the account with --home ${actual}. Or keep the wrapper as it is, and add --shared-home as well.`,
    );
  }
  return undefined;
}
