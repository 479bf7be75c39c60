import { cut, titleOf } from '../../platform/quoting.js';
import type { Loop, Round } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { lastRound } from './record.js';

// The message of the commit that a loop lands.

const maxLength = 16_000;

/** Only mam says what was checked, and by whom. */
const ownTrailer = /^(Check|Reviewed-by|Reviewed-tree|Loop):.*\n?/gim;

/** The message that follows `COMMIT:` in the builder's latest report that has one. */
export function proposalIn({ registry }: WorkContext, { rounds }: Loop): string | undefined {
  const report = registry.jobs.find(rounds.at(-1)?.buildJob ?? '')?.result ?? '';
  const proposed = /^[*_` ]*COMMIT[*_`]*:[*_`]*(.*)/ms.exec(report)?.[1]?.replaceAll('\0', '').trim();
  return proposed?.slice(0, maxLength) || rounds.at(-2)?.proposal;
}

/** The message as the hooks get it, before any reviewer has judged. */
export function draftMessage(loop: Loop): string {
  const { id, text, setup } = loop;
  const title = titleOf(loop);
  const ofTask = `${title}\n\n${cut(text.trim().replace(title, '').trim(), maxLength)}`;
  const trailers = [...(setup.check ? [`Check: ${setup.check.replace(/\s+/g, ' ')}`] : []), `Loop: ${id}`];
  const [subject, ...body] = (lastRound(loop).proposal ?? ofTask).split('\n');
  return [subject, body.join('\n').replace(ownTrailer, '').trim(), trailers.join('\n')].filter(Boolean).join('\n\n');
}

export function withReviewers(draft: string, { tree, reviews }: Round): string {
  const judges = reviews.flatMap(({ judged }) =>
    judged ? `Reviewed-by: ${judged.session} (${judged.agent ?? 'outside chat'})` : [],
  );
  return [draft, ...judges, ...(judges.length > 0 ? [`Reviewed-tree: ${tree}`] : [])].join('\n');
}
