import { existsSync } from 'node:fs';
import type { AgentCommand, SessionContext } from '../../adapter/contract.js';
import { MamError } from '../../platform/errors.js';
import { findProgram, type RunResult, run } from '../../platform/run.js';
import type { Environment } from '../../platform/variables.js';
import type { LoadedAdapter } from './adapters.js';
import type { Context } from './context.js';

export async function requireProgram({ env }: { env: Environment }, { facts }: LoadedAdapter): Promise<string> {
  const program = await findProgram(facts.command, env);
  if (program) return program;
  throw new MamError(
    'program-not-found',
    `The program "${facts.command}" is not on PATH.`,
    `Install ${facts.name}, or add its folder to PATH.`,
  );
}

/** Runs the agent's own program to its end, outside any pane. */
export async function runAgent(
  context: Context,
  adapter: LoadedAdapter,
  { cwd, env: base }: Pick<SessionContext, 'cwd' | 'env'>,
  { args, env }: AgentCommand,
): Promise<RunResult> {
  const options = {
    cwd: existsSync(cwd) ? cwd : context.paths.workspace,
    env: { ...base, ...env },
    timeoutMs: 60_000,
  };
  return run(await requireProgram({ env: base }, adapter), args, options);
}
