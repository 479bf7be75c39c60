import type { SessionDetails } from '@multi-agent-mux/core';
import { stateOf } from './sessions.js';
import { asFlags } from './settings.js';
import { facts, shortTime, table } from './table.js';

export function sessionDetails(session: SessionDetails): string {
  const { conversation, conflict, isolation, host, history } = session;
  const details = facts({
    name: session.name,
    agent: session.agent,
    role: session.role,
    worktree: session.worktree,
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
    home: session.home && `${session.home}${isolation ? '' : ' (shared)'}`,
    'private root': isolation && `${isolation.root} (${isolation.lever})`,
    settings: asFlags(session, ['agent', 'role', 'cwd', 'worktree', 'home', 'sharedHome']),
    'created by': session.createdBy,
    pane: host?.pane && `${host.kind} ${host.pane} at ${host.socket}, pid ${session.pid}`,
    queued: session.queued > 0 && session.queued,
    job: session.job,
  });
  const rows = history.map(({ at, generation, kind, detail }) => [shortTime(at), generation, kind, detail]);
  return rows.length > 0 ? `${details}\n\n${table([['TIME', 'GENERATION', 'EVENT', 'DETAIL'], ...rows])}` : details;
}
