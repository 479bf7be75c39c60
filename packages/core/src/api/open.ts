import { locateWorkspace } from '../git/locate.js';
import { withSessionOfAncestors } from '../platform/processes/ancestors.js';
import { processTableFor } from '../platform/processes/processes.js';
import type { Environment } from '../platform/variables.js';
import { Context } from '../sessions/context/context.js';
import type { WorkContext } from '../work/context.js';
import { workloadOf } from '../work/workload.js';

export interface WorkspaceOptions {
  /** As `--workspace`. */
  workspace?: string;
  /** Do not look for it above the git repository of `cwd`, as when a new one is to be made. */
  staysInRepository?: boolean;
  cwd?: string;
  env?: Environment;
  /** The CLI's `mam.js`, which agents get on their PATH. Adapters are looked for beside it, or else beside core. */
  executable?: string;
  /** If `env` names no session, act as the one that this process runs in. For a server whose client filters its variables. */
  inheritSession?: boolean;
  /** It acts for an agent, and so may do nothing that takes a person, such as giving a command or an approval. */
  isForAgent?: boolean;
  /** The signal of each operation that is not given its own. */
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
  onWarning?: (message: string) => void;
  /** Gets what an operation has done besides its result, such as to how many loops a change applies. The default is `onWarning`. */
  onNotice?: (message: string) => void;
}

export async function openContext(given: WorkspaceOptions): Promise<WorkContext> {
  const { cwd = process.cwd(), env: ownEnv = { ...process.env }, executable } = given;
  const env = given.inheritSession ? await withSessionOfAncestors(ownEnv, processTableFor(ownEnv)) : ownEnv;
  const workspace = await locateWorkspace(given.workspace, cwd, env, given.staysInRepository);
  return new Context({ ...given, workspace, cwd, env, executable }, workloadOf);
}
