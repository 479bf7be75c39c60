import type { InUse } from '../../adapter/contract.js';
import { MamError } from '../../platform/errors.js';
import { membersOf } from '../../platform/processes/end-processes.js';
import type { Session } from '../../store/session-row.js';
import { type Describable, sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import type { Context } from '../context/context.js';

export type Holders = InUse['holders'];

export class HeldError extends MamError {
  readonly holders: Holders;

  constructor(ids: string[], { holders, hint }: InUse) {
    const lines = holders.map(({ pid, command }) => `  pid ${pid}: ${command}`);
    super(
      'conversation-held',
      [`Another process has the conversation ${ids.join(', ')} open:`, ...lines].join('\n'),
      hint,
    );
    this.holders = holders;
  }
}

/** Throws if a process that is not the session's own has one of these conversations open. */
export async function refuseIfHeld(
  context: Context,
  adapter: LoadedAdapter,
  session: Describable & Pick<Session, 'launch'>,
  ids: readonly string[],
): Promise<void> {
  const { launch } = session;
  const found = [];
  for (const id of ids) {
    const inUse = await adapter.ask((agent) => agent.inUseHints(sessionContext(context, session), id));
    found.push(...inUse.holders.map(({ pid, command }) => ({ id, pid, command, hint: inUse.hint })));
  }
  const own =
    launch && found.length > 0
      ? await membersOf(context.processes, { launchId: launch.id, leader: launch.process })
      : [];
  const others = found.filter(({ pid }) => pid !== process.pid && !own.some((member) => member.pid === pid));
  if (!others[0]) return;
  const holders = [...new Map(others.map(({ pid, command }) => [pid, { pid, command }])).values()];
  throw new HeldError([...new Set(others.map(({ id }) => id))], { holders, hint: others[0].hint });
}
