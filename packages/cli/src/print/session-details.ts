import type { SessionDetails, SessionView } from '@multi-agent-mux/core';
import { sessionSettings } from '@multi-agent-mux/core';
import { join as quoteAll } from 'shlex';
import { stateOf } from './sessions.js';
import { facts, shortTime, table } from './table.js';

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
