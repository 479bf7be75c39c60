import { join } from 'node:path';
import { type RunContext, readText, type SessionContext } from '@multi-agent-mux/core/adapter';

/** Only one launch writes here: a nested run does not inherit `--log-file`, and each launch gets an empty `runDir`. */
export const logPath = ({ runDir }: SessionContext) => join(runDir, 'agy.log');

// Anchored at both ends, because other lines quote what the user typed.
const conversationLine =
  /^(?:ERROR: logging before google\.Init: )?I(\d\d)(\d\d) ([\d:]{8}\.\d{3})\d* +\d+ \w+\.go:\d+\] (Created|Streaming) conversation ([0-9a-f-]{36})$/gm;

export interface LaunchLog {
  /** The conversations that the pane has shown, oldest first. */
  shown: { id: string; at: number }[];
  created: Set<string>;
}

/** The lines have local time and no year. */
function timeOf(month: string, day: string, time: string, startedAt: number): number {
  const start = new Date(startedAt);
  const year = start.getFullYear() + (Number(month) < start.getMonth() + 1 ? 1 : 0);
  return Date.parse(`${year}-${month}-${day}T${time}`);
}

export function readLog(context: RunContext): LaunchLog {
  const log: LaunchLog = { shown: [], created: new Set() };
  const lines = (readText(logPath(context)) ?? '').matchAll(conversationLine);
  for (const [, month = '', day = '', time = '', verb, id = ''] of lines) {
    if (verb === 'Created') log.created.add(id);
    else log.shown.push({ id, at: timeOf(month, day, time, context.run.startedAt) });
  }
  return log;
}
