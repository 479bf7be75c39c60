import { isDeepStrictEqual } from 'node:util';
import type { Usage } from '../../adapter/signals.js';
import { isoTime } from '../../platform/clock.js';
import type { Attention, DialogView } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import type { Settings } from '../../store/settings/table.js';
import { storedSettings } from '../../store/settings/table.js';
import { attentionToDeath } from '../ledger/attention.js';
import { currentDigest } from './digest.js';

/** The part of a session's JSON that says what it needs. */
export interface NeedsView {
  /** When its present activity began, or when it stopped. An ISO 8601 time. */
  since: string;
  attention: Attention | null;
  /** A turn has ended that no person has looked at. */
  unread: boolean;
  dialog: DialogView | null;
  usage: Usage | null;
  /** Set while a usage limit holds. `until` is an ISO 8601 time, if the agent gives one. */
  limit: { until: string | null; message: string } | null;
  /** Its settings differ from those that it runs with. */
  restartPending: boolean;
  /** For each such setting, the value that the running agent still has. */
  runsWith: Partial<Settings>;
}

/** The settings that have been changed since the running agent was started, and that it does not have yet. */
export function pendingSettings({ launch, settings }: Session) {
  const live = { ...settings, ...launch?.settings };
  return storedSettings.filter(({ name, set }) => set !== 'at once' && !isDeepStrictEqual(live[name], settings[name]));
}

const unknownUsage: Usage = {
  contextTokens: null,
  contextWindow: null,
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  cacheWriteTokens: null,
  model: null,
};

export function needsView(session: Session): NeedsView {
  const { status, ended, failure } = session;
  const pending = pendingSettings(session);
  const usage = currentDigest(session)?.usage;
  const { fingerprint: _, ...dialog } = session.dialog ?? {};
  return {
    since: isoTime(session.activitySince || session.createdAt),
    attention: status === 'stopped' && ended && !session.worker ? attentionToDeath(ended) : session.attention,
    unread: Boolean(session.isUnread),
    dialog: session.dialog && (dialog as DialogView),
    usage: usage ? { ...unknownUsage, ...usage } : null,
    limit:
      failure?.kind === 'limit'
        ? { until: failure.until ? isoTime(failure.until) : null, message: failure.message }
        : null,
    restartPending: pending.length > 0,
    runsWith: Object.fromEntries(pending.map(({ name }) => [name, session.launch?.settings[name]])),
  };
}
