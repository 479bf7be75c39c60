import type { QueueView, SessionOutcome, SessionView } from '@multi-agent-mux/core';
import { warnOfErrorsIn } from './carried-errors.js';
import { printText } from './output.js';
import { queueLine } from './queue.js';
import { ageOf, brief, fittingTable, spanOf, table } from './table.js';

export function stateOf({ status, activity, conflict, resetting }: SessionView): string {
  const state = conflict ? 'conflict' : status === 'running' ? activity : status;
  return resetting ? `${state}, reset unfinished` : `${state}`;
}

/** Such as `busy 3m`, `needs you 2m: dialog` or `limit, 40m left`. */
export function stateLine(session: SessionView): string {
  const { attention, limit, since, unread, queued, restartPending } = session;
  if (attention && !session.resetting) return `needs you ${ageOf(since)}: ${attention.reason}`;
  if (limit)
    return limit.until ? `limit, ${spanOf(Date.parse(limit.until) - Date.now())} left` : `limit ${ageOf(since)}`;
  const remark = (queued > 0 && `${queued} queued`) || (unread && 'unread') || (restartPending && 'restart due');
  return `${stateOf(session)} ${ageOf(since)}${remark ? `, ${remark}` : ''}`;
}

/** How full the context is: a percentage if the agent records its window, and otherwise tokens. */
export function contextOf({ usage }: SessionView): string | undefined {
  const { contextTokens: tokens, contextWindow: window } = usage ?? {};
  if (typeof tokens !== 'number') return undefined;
  if (window) return `${Math.round((100 * tokens) / window)}%`;
  return tokens < 1000 ? `${tokens}` : `${Math.round(tokens / 1000)}k`;
}

const header = ['NAME', 'AGENT', 'STATE', 'CONTEXT', 'BRANCH', 'JOB'];
const rowOf = (session: SessionView) => [
  session.name,
  session.agent,
  stateLine(session),
  contextOf(session),
  session.branch,
  session.jobTitle,
];

export function sessionTable(sessions: SessionView[]): string {
  return fittingTable([header, ...sessions.map(rowOf)], Math.max(80, process.stdout.columns ?? 0), [0, 4, 5]);
}

function wideTable(sessions: SessionView[]): string {
  const rows = sessions.map((session) => [
    ...rowOf(session),
    brief(session.role, 30),
    session.generation,
    session.conversation?.id,
    session.conversation?.evidence,
  ]);
  return table([[...header, 'ROLE', 'GENERATION', 'CONVERSATION', 'EVIDENCE'], ...rows]);
}

export function outcomes(results: SessionOutcome[], workspace: { root: string }): string {
  if (results.length === 0) return `Nothing to do in ${workspace.root}.`;
  const sessions = results.filter((result) => result.status !== undefined);
  const notes = results.flatMap(({ name, note }) => (note ? `${name}: ${note}` : []));
  return sessions.length === 0 ? '' : [sessionTable(sessions), ...notes].join('\n');
}

/** A night leaves hundreds of stopped workers, so only the wide table has them. */
export function printList(
  all: SessionView[],
  workspace: string,
  { isWide, queue }: { isWide?: boolean; queue?: QueueView } = {},
): void {
  const sessions = all.filter((session) => isWide || !isStoppedWorker(session));
  const loops = queue && queueLine(queue);
  const none =
    all.length > 0
      ? `No session runs in ${workspace}. --wide shows the stopped workers.`
      : `No sessions in ${workspace}.`;
  printText(sessions.length > 0 ? (isWide ? wideTable : sessionTable)(sessions) : none);
  if (loops) printText(`${loops} See \`mam loop list\`.`);
  warnOfErrorsIn(all);
}

export const isStoppedWorker = ({ loop, status }: SessionView) => Boolean(loop) && status === 'stopped';
