import { cut, titleOf } from '../../platform/quoting.js';
import type { Loop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { issueNumberOf } from '../forge/texts.js';
import { lastRound } from './record.js';
import { resultAt, verdictsIn } from './seats.js';

// The message of the commit that a loop lands.

const maxLength = 16_000;

/** Only mam says what was checked, and by whom. */
const ownTrailer = /^(Check|Reviewed-by|Reviewed-tree|Loop):.*\n?/gim;

/** The message that follows `COMMIT:` in the builder's latest report that has one. */
export function proposalIn({ registry }: WorkContext, { id, rounds }: Loop): string | undefined {
  const report = resultAt(registry.stepAttempts.ofLoop(id), { round: rounds.length, seat: 'build' })?.report ?? '';
  const proposed = /^[*_` ]*COMMIT[*_`]*:[*_`]*(.*)/ms.exec(report)?.[1]?.replaceAll('\0', '').trim();
  return proposed?.slice(0, maxLength) || rounds.at(-2)?.proposal;
}

/** The message as the hooks get it, before any reviewer has judged. */
export function draftMessage(loop: Loop): string {
  const { id, text, setup } = loop;
  const title = titleOf(loop);
  const issue = issueNumberOf(loop);
  // In a commit, the words of an issue could close another.
  const ofTask = issue ? title : `${title}\n\n${cut(text.trim().replace(title, '').trim(), maxLength)}`;
  const trailers = [...(setup.check ? [`Check: ${setup.check.replace(/\s+/g, ' ')}`] : []), `Loop: ${id}`];
  const [subject, ...body] = (lastRound(loop).proposal ?? ofTask).split('\n');
  return [subject, body.join('\n').replace(ownTrailer, '').trim(), issue && `Closes #${issue}`, trailers.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}

export function withReviewers({ registry }: WorkContext, loop: Loop, draft: string): string {
  const judges = verdictsIn(loop, registry.stepAttempts.ofLoop(loop.id), loop.rounds.length).map(
    ({ session, worker, agent }) => `Reviewed-by: ${worker ?? session} (${agent ?? 'outside chat'})`,
  );
  return [draft, ...judges, ...(judges.length > 0 ? [`Reviewed-tree: ${lastRound(loop).tree}`] : [])].join('\n');
}
