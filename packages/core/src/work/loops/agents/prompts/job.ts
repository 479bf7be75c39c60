import type { Session } from '../../../../store/session-row.js';

// All that a loop says to an agent. A job is whole in itself, unless this very conversation has had the rest.

import { shortHash } from '../../../../platform/hashes.js';
import { isResult } from '../../../../store/attempts.js';
import type { JobStep, Loop } from '../../../../store/loop-row.js';
import { workerNamed } from '../../../../store/loop-row.js';
import type { WorkContext } from '../../../context.js';
import { resultInstructions } from '../../../jobs/result-line.js';
import type { LoopRecord } from '../../engine/evidence.js';
import type { AgentSeat } from '../seats.js';
import { buildPrompt } from './build.js';
import type { Prompt } from './parts.js';
import { handOut, joined, section } from './parts.js';
import { acceptancePrompt, outlinePrompt, planPrompt, planReviewPrompt } from './plans.js';
import { reviewPrompt } from './review.js';
import { sandboxRules } from './sandbox.js';

function writerOf({ kind }: Loop, step: JobStep) {
  if (kind === 'acceptance') return acceptancePrompt;
  if (kind === 'plan') return step === 'review' ? planReviewPrompt : planPrompt;
  return { plan: outlinePrompt, build: buildPrompt, review: reviewPrompt }[step];
}

/** What a worker's conversation has had with its latest job. A named session's job may move to a fallback as it is. */
function toldTo({ attempts }: LoopRecord, { name, worker, conversation }: Session): string[] {
  const last = worker && attempts.findLast(({ session }) => session === name);
  const isSame =
    last && isResult(last.outcome) && (last.watch.tokensBefore?.conversation ?? conversation?.id) === conversation?.id;
  return (isSame && last.watch.told) || [];
}

/** The text of a seat's job for this session, and the hashes of the parts that need no repeating. */
export async function promptFor(context: WorkContext, record: LoopRecord, { step, seat }: AgentSeat, session: Session) {
  const { loop } = record;
  const { worker, settings } = session;
  const prompt: Prompt = [
    ...(await writerOf(loop, step)(context, record, worker ? workerNamed(loop.policy, worker.name) : undefined)),
    // A worker has had no message before this one, and not every agent takes a system prompt.
    { once: worker && section('Your sandbox', sandboxRules(loop, step)) },
    { once: worker && section('Your role', settings.role) },
  ];
  const parts = prompt.map((part) =>
    part && typeof part === 'object' ? { text: part.once, hash: part.once && shortHash(part.once) } : { text: part },
  );
  const had = toldTo(record, session);
  const news = parts.filter(({ hash }) => !hash || !had.includes(hash));
  const textOf = (some: typeof parts) => joined(...some.map(({ text }) => text));
  // The agent may have compacted its conversation since.
  const rest =
    news.length < parts.length &&
    `The rest of your last job still holds. This one is in ${handOut(context, loop, `${seat}.md`, textOf(parts))} with all of that.`;
  return { text: joined(textOf(news), rest), told: parts.flatMap(({ hash }) => hash || []) };
}

export const reminder = (job: string, step: JobStep) =>
  `Your turn ended without a report, so job ${job} is not done. If you have asked something, no answer will come unless you end with the line for a question. Finish the job.\n${resultInstructions(job, step)}`;

export const afterInterruption =
  'An earlier attempt at this job was cut short. Look at what is done already before you repeat anything.';
