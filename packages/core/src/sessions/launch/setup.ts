import { existsSync } from 'node:fs';
import type { AgentCommand, SessionContext, SetupStep } from '../../adapter/contract.js';
import { MamError } from '../../platform/errors.js';
import { moveWithin, removeFrom, streamInto, writeInto } from '../../platform/folders.js';
import { withDatabase } from '../../platform/sqlite.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { runAgent } from '../context/agent-program.js';
import type { Context } from '../context/context.js';

async function requireSuccess(
  context: Context,
  adapter: LoadedAdapter,
  where: Pick<SessionContext, 'cwd' | 'env'>,
  step: AgentCommand,
) {
  const { cwd } = where;
  const { status, stdout, stderr } = await runAgent(context, adapter, where, step);
  if (status === 0) return;
  const { command } = adapter.facts;
  throw new MamError(
    'agent-exited',
    `\`${command} ${step.args.join(' ')}\` ended with status ${status}:\n${stderr || stdout}`,
    `Check that ${command} works by itself in ${cwd}.`,
  );
}

/** Makes the changes that an adapter asks for before its agent starts. */
export async function applySetup(
  context: Context,
  adapter: LoadedAdapter,
  { cwd, home, env }: Pick<SessionContext, 'cwd' | 'home' | 'env'>,
  steps: readonly SetupStep[],
): Promise<void> {
  for (const step of steps) {
    if (step.kind === 'command') await requireSuccess(context, adapter, { cwd, env }, step);
    else if (step.kind === 'file') writeInto(home, step.path, step.content);
    else if (step.kind === 'stream') await streamInto(home, step.path, step.pieces);
    else if (step.kind === 'move') moveWithin(home, step.from, step.to);
    else if (step.kind === 'remove') removeFrom(home, step.path);
    else if (existsSync(step.database))
      withDatabase(step.database, {}, (database) => {
        if (step.attach) database.prepare('ATTACH ? AS source').run(step.attach);
        database.prepare(step.statement).run(...step.params);
      });
  }
}
