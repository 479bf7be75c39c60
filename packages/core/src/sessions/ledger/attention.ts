import { isDeepStrictEqual } from 'node:util';
import type { Attention } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { isLongLimit, needsPayment, outageOf, outageReason } from './failures.js';

/** How long each must last. A person who has opened a menu is still there, and an agent can be between two frames. */
const patienceMs = {
  menu: 30_000,
  undrawn: 1500,
  unreadable: 10_000,
  starting: 120_000,
  silence: 5000,
  background: 30 * 60_000,
};
const detailLength = 300;

export const needs = (reason: Attention['reason'], detail: string): Attention => ({
  reason,
  detail: detail.replace(/\s+/g, ' ').trim().slice(0, detailLength),
});

export const attentionToDeath = (ended: string) => needs('died', ended.split('. Its last')[0] ?? '');

/**
 * A turn's last words can be on record before the screen shows the command that it has left running, so the silence must last.
 * An agent that has handed out jobs of its own ends its turn to wait for their results.
 */
function missingReport({ work }: Context, { name }: Session, idleMs: number): Attention | null {
  const job = work.inHandOf(name);
  if (!job || idleMs < patienceMs.silence || work.awaitsResults(name)) return null;
  return needs('no-report', `its turn ended without a report on ${job.id}${job.lastWords ? `: ${job.lastWords}` : ''}`);
}

function attentionOf(context: Context, session: Session): Attention | null {
  const { envelopes } = context.registry;
  const { name, activity, dialog, failure, conflict, launch } = session;
  const state = activity?.state ?? 'starting';
  const lastedMs = context.clock.now() - session.activitySince;
  const isQueued = envelopes.hasPending(name);
  const isAnswering = envelopes.inFlight(name).some((envelope) => envelope.state !== 'unconfirmed');
  const hasJob = Boolean(context.work.inHandOf(name));
  const hasWork = isQueued || isAnswering || hasJob;

  if (state === 'blocked') {
    const isAnsweredByMam =
      (dialog?.kind === 'trust' && session.settings.trust && session.intent !== null) ||
      (Boolean(session.worker) && activity?.retryAfterLimit !== undefined);
    const isMereMenu = dialog?.kind === 'other' && !hasWork && lastedMs < patienceMs.menu;
    const isAsking = dialog?.kind === 'permission' || dialog?.kind === 'question';
    // An agent's files can say that it asks before its screen shows what.
    const isUndrawn = isAsking && dialog.choices.length === 0 && lastedMs < patienceMs.undrawn;
    return isAnsweredByMam || isMereMenu || isUndrawn ? null : needs('dialog', dialog?.text ?? 'it shows a dialog');
  }
  if (failure?.kind === 'login') return needs('login', failure.message);
  if (failure && hasWork && needsPayment(failure))
    return needs('limit', `only a payment ends its limit: ${failure.message}`);
  if (failure && hasWork && isLongLimit(failure, context.clock.now()))
    return needs('limit', `${outageReason(session)}`);
  const sender = session.isRunaway && envelopes.firstWaitingSender(name);
  if (sender) return needs('runaway', `${sender} has written to it too often with no person involved`);
  if (conflict && hasWork) return needs('error', `its pane is in a conversation of ${conflict.session}`);
  if (state === 'unknown' || state === 'starting') {
    const isOverdue = lastedMs > (launch?.pids ? patienceMs.unreadable : patienceMs.starting);
    return hasWork && isOverdue ? needs('unreadable', 'mam does not recognise its screen') : null;
  }
  if (state === 'busy' || isAnswering) return null;
  const outage = outageOf(session);
  if (activity?.hasDraft && (isQueued || (outage && (hasJob || outage.cutOurTurn))))
    return needs('draft', 'work waits behind the text in its input box');
  // mam is about to type, or waits for a limit to end.
  if (outage || envelopes.next(name, { jobs: hasJob })) return null;
  if (failure) return needs('error', failure.message);
  return awaitsBackgroundWork(context, session) ? null : missingReport(context, session, lastedMs);
}

/** Whether a session's turn has ended, or failed, with no report on its job, and nothing more is on its way to it. */
export function isSilent(context: Context, session: Session): boolean {
  const reason = session.status === 'running' && !session.conflict && attentionOf(context, session)?.reason;
  return reason === 'no-report' || reason === 'error';
}

/** Whether a session runs a command in the background that is worth waiting for. A server that it has left never ends. */
export const awaitsBackgroundWork = ({ clock }: Context, { activity, activitySince }: Session) =>
  Boolean(activity?.hasBackgroundWork) && clock.now() - activitySince < patienceMs.background;

/** Works out whether a running session needs a person, and logs it when it comes to need one or its reason changes. */
export function reviewAttention(context: Context, name: string, { isNewDialog = false } = {}): void {
  const { sessions, events } = context.registry;
  const review = () => {
    const session = sessions.find(name);
    if (session?.status !== 'running') return undefined;
    const attention = context.work.attentionOf(session, attentionOf(context, session));
    return isNewDialog || !isDeepStrictEqual(attention, session.attention) ? { session, attention } : undefined;
  };
  // Most reviews find nothing new, and need not wait for the write lock.
  if (!review()) return;
  context.registry.transaction(() => {
    const change = review();
    if (!change) return;
    const { session, attention } = change;
    sessions.update(session, { attention });
    if (attention && (isNewDialog || attention.reason !== session.attention?.reason))
      events.add('attention', name, attention);
  });
}

/** What a person can do about it. */
export function adviceFor(name: string, { reason }: Attention): string {
  const advice: Record<Attention['reason'], string> = {
    dialog: `Read it with \`mam show ${name}\`, then use \`mam answer ${name}\` or \`mam attach ${name}\`.`,
    draft: `Send or clear that text with \`mam attach ${name}\`.`,
    'no-report': `Remind it with \`mam send ${name} TEXT\`, or cancel the job.`,
    error: `Look with \`mam read ${name} --screen\`. The next message tries again.`,
    login: `Log the agent in again. mam keeps trying, and \`mam release ${name}\` tries at once.`,
    limit: `Raise the limit and run \`mam release ${name}\`, or pass its work on with \`mam handover ${name} --to NAME\`.`,
    dependency: 'Offer that job again with `mam job retry ID`, or cancel the one that waits.',
    loop: 'Read it with `mam loop show ID`, then use `mam loop continue ID` or `mam loop cancel ID`.',
    died: `Run \`mam resume ${name}\`.`,
    unreadable: `Look with \`mam attach ${name}\`.`,
    runaway: `See what waits with \`mam queue ${name}\`, and let it go on with \`mam release ${name}\`.`,
  };
  return advice[reason];
}
