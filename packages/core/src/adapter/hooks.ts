import { statSync } from 'node:fs';
import { quote } from 'shlex';
import { type Lenient, readJsonLines } from '../platform/files.js';
import type { SessionContext } from './contract.js';

export interface HookLog<T> {
  /** Oldest first. `pid` is the process that ran the hook, or the shell that it used for that. */
  events: { pid: number; event: Lenient<T> }[];
  /** When the last one was written. */
  at: number | undefined;
}

/**
 * A shell command that appends the JSON on its stdin to the launch's hook log. Given to the agent as a hook,
 * it keeps proof of a switch even if everything is killed a moment later.
 */
export function hookCommand(context: Pick<SessionContext, 'hookLog'>): string {
  return `printf '{"pid":%s,"event":%s}\\n' "$PPID" "$(tr -d '\\n')" >> ${quote(context.hookLog)}`;
}

export async function readHookLog<T>(context: Pick<SessionContext, 'hookLog'>): Promise<HookLog<T>> {
  const events: HookLog<T>['events'] = [];
  for await (const { pid, event } of readJsonLines<{ pid: number; event: T }>(context.hookLog)) {
    if (pid && event) events.push({ pid, event: event as Lenient<T> });
  }
  return { events, at: statSync(context.hookLog, { throwIfNoEntry: false })?.mtimeMs };
}
