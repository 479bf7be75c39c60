import { maxBytes } from '../../../platform/limits.js';
import { cut } from '../../../platform/quoting.js';
import { sessionContext } from '../../../sessions/context/adapter-context.js';
import { catchUp } from '../../../sessions/observe/digest.js';
import type { StepAttempt } from '../../../store/attempts.js';
import type { Envelope } from '../../../store/envelopes.js';
import type { Job } from '../../../store/jobs.js';
import type { JobStep } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { WorkContext } from '../../context.js';
import { endJob } from '../../jobs/outcomes.js';
import type { Result } from '../../jobs/result-line.js';
import { resultIn } from '../../jobs/result-line.js';
import { acceptsLateResult } from './seats.js';

/** An agent's record can trail its screen. */
const settlingMs = 3000;

/** The result in the latest turn that ends with one, among those that a conversation has had since the job came. */
async function searchRecord(
  context: WorkContext,
  session: Session,
  job: Job,
  offer: Envelope,
): Promise<Result | undefined> {
  const adapter = await context.adapters.get(session.agent);
  let found: Result | undefined;
  // A person or the agent may have begun another conversation in the middle of the job.
  for (const id of new Set([offer.conversation, session.conversation?.id])) {
    if (!id) continue;
    await adapter.ask(async (agent) => {
      let isAfterOffer = id !== offer.conversation;
      let reply = '';
      for await (const entry of agent.transcript(
        sessionContext(context, session),
        id,
        isAfterOffer ? 0 : offer.cursor,
      )) {
        if (entry.kind === 'user') isAfterOffer ||= entry.text.includes(offer.id);
        else if (entry.kind === 'assistant') reply = (isAfterOffer && entry.text.trim()) || reply;
        else if (entry.kind === 'end') {
          if (!entry.error) found = resultIn(reply, job.id, job.step as JobStep) ?? found;
          reply = '';
        }
      }
    });
  }
  return found;
}

/**
 * Ends an attempt's job if the agent's own record has its result, even one that comes after the loop gave up on it.
 * The record is read only after a turn has ended. Says whether there was a result.
 */
export async function collectResult(context: WorkContext, attempt: StepAttempt): Promise<boolean> {
  const { jobs, sessions, envelopes, attempts } = context.registry;
  const [job, session] = [jobs.find(attempt.job ?? ''), sessions.find(attempt.session ?? '')];
  if (!job || !session || !(job.isOpen || acceptsLateResult(context, job))) return false;
  const offer = envelopes.lastOffer(session.name, job.id);
  const isAtRest = session.status === 'stopped' || session.activity?.state === 'idle';
  if (offer?.state !== 'delivered' || !isAtRest || attempt.watch.searchedAt === session.activitySince) return false;

  const hasSettled = session.status === 'stopped' || context.clock.now() - session.activitySince > settlingMs;
  const result = await searchRecord(context, session, job, offer);
  if (result) await catchUp(context, await context.adapters.get(session.agent), session.name);
  // A question that has been asked is still the latest result until the agent gives another.
  const isNews = result && !(result.word === 'question' && job.cause === 'question');
  if (!isNews && !hasSettled) return false;
  return context.registry.transaction(() => {
    attempts.note(attempt, { searchedAt: session.activitySince });
    const now = jobs.find(job.id);
    if (!isNews || now?.offeredAt !== job.offeredAt || !(now.isOpen || acceptsLateResult(context, now))) return false;
    endJob(context, now, result.word, cut(result.report, maxBytes.text / 4) || 'It gave no report.');
    return true;
  });
}
