import type { SessionOutcome, SessionView } from '@multi-agent-mux/core';
import { warnOfErrorsIn } from './carried-errors.js';
import { printText } from './output.js';
import { brief, table } from './table.js';

export function stateOf({ status, activity, conflict, resetting }: SessionView): string {
  const state = conflict ? 'conflict' : status === 'running' ? activity : status;
  return resetting ? `${state}, reset unfinished` : `${state}`;
}

export function sessionTable(sessions: SessionView[]): string {
  const rows = sessions.map((session) => {
    const { name, agent, role, generation, conversation } = session;
    return [name, agent, brief(role, 30), stateOf(session), generation, conversation?.id, conversation?.evidence];
  });
  return table([['NAME', 'AGENT', 'ROLE', 'STATE', 'GENERATION', 'CONVERSATION', 'EVIDENCE'], ...rows]);
}

export function outcomes(results: SessionOutcome[], workspace: { root: string }): string {
  if (results.length === 0) return `Nothing to do in ${workspace.root}.`;
  const sessions = results.filter((result) => result.status !== undefined);
  const notes = results.flatMap(({ name, note }) => (note ? `${name}: ${note}` : []));
  return sessions.length === 0 ? '' : [sessionTable(sessions), ...notes].join('\n');
}

export function printList(sessions: SessionView[], workspace: string): void {
  printText(sessions.length > 0 ? sessionTable(sessions) : `No sessions in ${workspace}.`);
  warnOfErrorsIn(sessions);
}
