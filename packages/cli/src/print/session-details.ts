import { type SessionDetails, sessionSettings } from '@multi-agent-mux/core';
import { stateOf } from './sessions.js';
import { asFlags } from './settings.js';
import { facts, shortTime, table } from './table.js';

function dialogText(name: string, { id, kind, text, choices, doubt }: NonNullable<SessionDetails['dialog']>): string {
  const next = doubt
    ? `Use \`mam attach ${name}\`, because ${doubt}.`
    : `Answer with \`mam answer ${name} CHOICE --dialog ${id}\`.`;
  return [`${id} (${kind})`, text, '', ...choices.map(({ number, label }) => `${number}. ${label}`), next].join('\n');
}

function pendingText(session: SessionDetails, name: string): string {
  const others = sessionSettings.flatMap((setting) => (setting.name === name ? [] : setting.name));
  if (name === 'home' || name === 'cwd') return `another ${name === 'home' ? name : 'folder'}`;
  return asFlags(session, others) || `no ${sessionSettings.find((setting) => setting.name === name)?.key}`;
}

function usageText({
  contextTokens,
  contextWindow,
  inputTokens,
  outputTokens,
}: NonNullable<SessionDetails['usage']>): string {
  const counts = {
    'in the context': contextTokens,
    'fit in it': contextWindow,
    'read in all': inputTokens,
    'written in all': outputTokens,
  };
  return Object.entries(counts)
    .flatMap(([what, count]) => (count === null ? [] : `${count.toLocaleString('en')} ${what}`))
    .join('; ');
}

export function sessionDetails(session: SessionDetails): string {
  const { attention, dialog, limit, usage, conversation, conflict, isolation, host, history } = session;
  const live = { ...session, ...session.runsWith, host };
  const details = facts({
    name: session.name,
    agent: session.agent,
    role: live.role,
    worktree: live.worktree,
    state: `${stateOf(session)} since ${shortTime(session.since)}${session.unread ? ', unread' : ''}`,
    'needs you': attention && (attention.reason === 'dialog' ? 'dialog' : `${attention.reason}: ${attention.detail}`),
    dialog: dialog && dialogText(session.name, dialog),
    limit: limit && `${limit.until ? `until ${shortTime(limit.until)}` : 'its end is unknown'}: ${limit.message}`,
    tokens: usage && usageText(usage),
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
    branch: session.branch,
    home: session.home && `${session.home}${isolation ? '' : ' (shared)'}`,
    'private root': isolation && `${isolation.root} (${isolation.lever})`,
    settings: asFlags(live, ['agent', 'role', 'cwd', 'worktree', 'home', 'sharedHome']),
    'after a restart': Object.keys(session.runsWith)
      .map((name) => pendingText(session, name))
      .join('\n'),
    'created by': session.createdBy,
    pane: host?.pane && `${host.kind} ${host.pane} at ${host.socket}, pid ${session.pid}`,
    queued: session.queued > 0 && session.queued,
    job: session.job && `${session.job}: ${session.jobTitle}`,
  });
  const rows = history.map(({ at, generation, kind, detail }) => [shortTime(at), generation, kind, detail]);
  return rows.length > 0 ? `${details}\n\n${table([['TIME', 'GENERATION', 'EVENT', 'DETAIL'], ...rows])}` : details;
}
