import type { SessionDetails, SessionOutcome, SessionView } from '@multi-agent-mux/core';
import { sessionSettings } from '@multi-agent-mux/core';
import { join as quoteAll } from 'shlex';
import { brief, facts, shortTime, table } from './table.js';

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

const settingOf = (session: SessionView, name: string) => session[name as keyof SessionView];

function textSettingsOf(session: SessionView) {
  const texts = sessionSettings.filter((setting) => setting.type === 'text' && 'default' in setting);
  return Object.fromEntries(texts.map(({ name, key }) => [key, settingOf(session, name) as string | null]));
}

export function sessionDetails(session: SessionDetails): string {
  const { conversation, conflict, isolation, host, history } = session;
  const details = facts({
    name: session.name,
    agent: session.agent,
    ...textSettingsOf(session),
    state: stateOf(session),
    trouble: session.error && `${session.error.message} ${session.error.hint}`,
    ended: session.ended,
    generation: session.generation,
    conversation: conversation
      ? `${conversation.id} (${conversation.evidence})`
      : `none${session.noIdReason ? `: ${session.noIdReason}` : ''}`,
    conflict:
      conflict &&
      `the pane is in ${conflict.id}, which belongs to ${conflict.session}. Switch it back, or stop and resume it.`,
    earlier: session.earlierConversations.join('\n'),
    folder: session.cwd,
    home: session.agent && (isolation ? `${isolation.root} (${isolation.lever})` : 'shared'),
    arguments: quoteAll(session.args),
    grants: sessionSettings
      .flatMap(({ name, key, isGrant }) => (isGrant && settingOf(session, name) ? `--${key}` : []))
      .join(' '),
    'created by': session.createdBy,
    pane: host?.pane && `${host.kind} ${host.pane} at ${host.socket}, pid ${session.pid}`,
    queued: session.queued > 0 && session.queued,
    job: session.job,
  });
  const rows = history.map(({ at, generation, kind, detail }) => [shortTime(at), generation, kind, detail]);
  return rows.length > 0 ? `${details}\n\n${table([['TIME', 'GENERATION', 'EVENT', 'DETAIL'], ...rows])}` : details;
}
