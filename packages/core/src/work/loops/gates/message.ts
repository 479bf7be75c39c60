import { cut, titleOf } from '../../../platform/quoting.js';
import type { Proof } from '../../../store/evidence.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';

// The message of the commit that a loop lands.

const maxLength = 16_000;

/** Only mam says what was checked, and by whom. */
const ownTrailer = /^(Check|Proof|Reviewed-by|Reviewed-tree|Loop|Undoes):.*\n?/gim;

export const issueNumberOf = ({ source, key }: Loop) => (source?.kind === 'label' ? Number(key?.slice(1)) : undefined);

/** The message that follows `COMMIT:` in the builder's latest report that has one. */
export function proposalIn({ rounds }: Loop, report = ''): string | undefined {
  const proposed = /^[*_` ]*COMMIT[*_`]*:[*_`]*(.*)/ms
    .exec(report)?.[1]
    ?.replaceAll('\0', '')
    .replace(/^\W*(NOTE|FOLLOW-UP|LEARNED)\W*:.*\n?/gm, '')
    .trim();
  return proposed?.slice(0, maxLength) || rounds.at(-2)?.proposal;
}

const proofWords = {
  newTests: {
    'fail-without': 'its tests fail without its code',
    'pass-without': 'its tests pass without its code',
    unknown: 'its tests could not be tried without its code',
    none: undefined,
  },
  oldTests: {
    pass: 'the earlier tests still pass',
    fail: 'the earlier tests fail with its code',
    unknown: 'the earlier tests could not be tried with its code',
    untouched: undefined,
  },
};

/** It is empty if nothing was tried. */
export const proofText = (proof: Proof | undefined) =>
  proof ? [proofWords.newTests[proof.newTests], proofWords.oldTests[proof.oldTests]].filter(Boolean).join('; ') : '';

/** The message as the hooks get it, before any reviewer has judged. */
export function draftMessage(loop: Loop): string {
  const { id, text, policy, undoes } = loop;
  const title = titleOf(loop);
  const issue = issueNumberOf(loop);
  // In a commit, the words of an issue could close another.
  const ofTask = issue ? title : `${title}\n\n${cut(text.trim().replace(title, '').trim(), maxLength)}`;
  const trailers = [
    policy.check && `Check: ${policy.check.replace(/\s+/g, ' ')}`,
    undoes && `Undoes: ${undoes}`,
    `Loop: ${id}`,
  ];
  const [subject, ...body] = (lastRound(loop).proposal ?? ofTask).split('\n');
  return [
    subject,
    body.join('\n').replace(ownTrailer, '').trim(),
    issue && `Closes #${issue}`,
    trailers.filter(Boolean).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
