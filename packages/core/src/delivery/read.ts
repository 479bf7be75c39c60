import { MamError } from '../base/errors.js';
import { sessionContext } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { observe, type Sight } from '../observe/observe.js';
import { refresh } from '../reconcile/refresh.js';

export interface Turn {
  role: 'user' | 'assistant';
  text: string;
}

export function notRunning(name: string): MamError {
  return new MamError('not-running', `The session ${name} is not running.`, `Run \`mam resume ${name}\`.`);
}

export async function requireSight(context: Context, name: string): Promise<Sight> {
  const sight = await observe(context, name);
  if (sight) return sight;
  throw notRunning(name);
}

export async function readScreen(context: Context, name: string): Promise<string> {
  return (await requireSight(context, name)).run.pane.screen.trimEnd();
}

export async function attachment(context: Context, name: string): Promise<{ command: string[]; help: string }> {
  const { host, pane } = await requireSight(context, name);
  return host.attachment(pane);
}

/** The last `count` things said in the current conversation, also of a stopped session. */
export async function readTurns(context: Context, name: string, count = 10): Promise<Turn[]> {
  const { sessions } = context.registry;
  await refresh(context, [sessions.get(name)]);
  const session = sessions.get(name);
  const id = session.conversation?.id;
  if (!id) return [];
  const turns: Turn[] = [];
  await (await context.adapters.get(session.agent)).ask(async (agent) => {
    for await (const entry of agent.transcript(sessionContext(context, session), id, 0)) {
      if (entry.kind === 'end' || !entry.text) continue;
      if (turns.push({ role: entry.kind, text: entry.text }) > count) turns.shift();
    }
  });
  return turns;
}

/** Notes that a person has looked at a session's latest turn. A call from a session changes nothing. */
export function markRead({ registry, caller }: Context, name: string): void {
  const session = registry.sessions.find(name);
  if (!caller && session?.isUnread)
    registry.transaction(() => registry.sessions.update(registry.sessions.get(name), { isUnread: 0 }));
}
