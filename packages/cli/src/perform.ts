import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import type { Workspace, WorkspaceOptions } from '@multi-agent-mux/core';
import { openWorkspace } from '@multi-agent-mux/core';
import { signalOnInterrupt } from './interruption.js';
import { ownPath } from './own-path.js';
import { errorsIn, warnOfErrorsIn } from './print/carried-errors.js';
import { printError } from './print/failures.js';
import { plain, printJson, printText, printWarning } from './print/output.js';
import { Progress } from './print/progress.js';

export const globalsOf = (command: CommandUnknownOpts) =>
  command.optsWithGlobals() as { json?: boolean; workspace?: string };

export function workspaceFor(command: CommandUnknownOpts, options: WorkspaceOptions = {}) {
  return openWorkspace({ workspace: globalsOf(command).workspace, executable: ownPath(), ...options });
}

type Finding = Pick<WorkspaceOptions, 'inheritSession' | 'staysInRepository'>;

/** Runs `work` on the command's workspace, with its progress and warnings on stderr. */
export async function withWorkspace<T>(
  command: CommandUnknownOpts,
  work: (workspace: Workspace, progress: Progress) => Promise<T>,
  { leavesInterrupt = false, ...finding }: Finding & { leavesInterrupt?: boolean } = {},
): Promise<T> {
  const progress = new Progress();
  const workspace = await workspaceFor(command, {
    signal: leavesInterrupt ? undefined : signalOnInterrupt(Boolean(globalsOf(command).json)),
    ...finding,
    onProgress: (message) => progress.show(message),
    onNotice(message) {
      progress.clear();
      console.error(plain(message));
    },
    onWarning(message) {
      progress.clear();
      printWarning(message);
    },
  });
  return work(workspace, progress).finally(() => {
    progress.clear();
    workspace.close();
  });
}

/**
 * Runs an operation and prints its result: as it is under `--json`, else through `render`.
 * A command that only reports the errors that it finds, and has not failed by them, sets `isReport`.
 * One that hands the terminal to another program sets `leavesInterrupt`, and then Ctrl-C is that program's.
 * One that is for people only sets `inheritSession`, so that an agent is known also without its variables.
 */
export async function perform<T>(
  command: CommandUnknownOpts,
  operation: (workspace: Workspace) => Promise<T>,
  render: (result: T, workspace: Pick<Workspace, 'root'>) => string,
  { isReport = false, ...opening }: Finding & { isReport?: boolean; leavesInterrupt?: boolean } = {},
): Promise<void> {
  const { json = false } = globalsOf(command);
  const [result, workspace] = await withWorkspace(
    command,
    async (opened) => [await operation(opened), opened] as const,
    opening,
  );
  if (json) printJson(result);
  else printText(render(result, workspace));

  if (!isReport) for (const error of errorsIn(result)) printError(error, json);
  else if (!json) warnOfErrorsIn(result);
}
