import type { Environment } from '../adapter/contract.js';
import { Context } from '../context/context.js';
import { withSessionOfAncestors } from '../system/ancestors.js';
import { locateWorkspace } from '../system/locate.js';
import { processTableFor } from '../system/processes.js';

export interface WorkspaceOptions {
  /** As `--workspace`. */
  workspace?: string;
  cwd?: string;
  env?: Environment;
  /** The CLI's `mam.js`, which agents get on their PATH. Adapters are looked for beside it, or else beside core. */
  executable?: string;
  /** If `env` names no session, act as the one that this process runs in. For a server whose client filters its variables. */
  inheritSession?: boolean;
  /** The signal of each operation that is not given its own. */
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
  onWarning?: (message: string) => void;
}

export async function openContext(given: WorkspaceOptions): Promise<Context> {
  const { cwd = process.cwd(), env: ownEnv = { ...process.env }, executable, signal, onProgress, onWarning } = given;
  const env = given.inheritSession ? await withSessionOfAncestors(ownEnv, processTableFor(ownEnv)) : ownEnv;
  const workspace = await locateWorkspace(given.workspace, cwd, env);
  return new Context({ workspace, cwd, env, executable, signal, onProgress, onWarning });
}
