import { cut, someOf } from '../../../platform/quoting.js';
import type { Loop } from '../../../store/loop-row.js';
import type { Forge } from '../../forge/forge.js';
import type { LoopRecord } from '../engine/evidence.js';
import { checksIn, judgesOf, latestWorkIn, proofOf, workReported } from '../engine/evidence.js';
import { unansweredRemarks } from '../engine/record.js';
import { issueNumberOf, proofText } from '../gates/message.js';

// All that mam writes on a forge.

const maxQuote = 10_000;

/** In a code block, words mention nobody, close no issue and load no picture. */
function fenced(text: string | null | undefined): string {
  const body = cut((text ?? '').trim(), maxQuote);
  const longest = (body.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${body || '(nothing)'}\n${fence}`;
}

/** mam may post under the name of a person who comments too, so each of its comments ends with this. */
export const markOfComment = (loop: string, occasion: string | number) => `<!-- mam ${loop} ${occasion} -->`;

export const isOwnComment = (text: string) => /(^|\n)<!-- mam l-\w+ \S+ -->\s*$/.test(text);

/** Posts a comment unless it is there already, as after a kill. */
export async function commentOnce(forge: Forge, number: number, text: string, mark: string): Promise<void> {
  for (const comment of await forge.comments(number))
    if (comment.text.trimEnd().endsWith(`\n${mark}`) && (await forge.mayWrite(comment.from))) return;
  await forge.comment(number, `${text}\n\n${mark}`);
}

function groundsOf(record: LoopRecord): string[] {
  const { loop } = record;
  const proof = proofText(proofOf(record));
  const { check } = loop.policy;
  const flaky = checksIn(record, loop.rounds.length).check?.flaky ? ', but only when it was run again' : '';
  return [
    ...[
      "### The builder's report",
      fenced(workReported(record, (loop.pullRequest?.number ? loop.pullRequest.answered : 0) + 1)),
    ],
    ...[
      '### The check',
      ...(check ? [`This has passed in a clean checkout${flaky}:`, fenced(check)] : ['There is none.']),
    ],
    ...(proof ? [`Proof: ${proof}.`] : []),
    ...judgesOf(record)
      .slice(0, 3)
      .flatMap(({ agent, outcome, report }) => [
        `### Review by ${agent ?? 'an outside chat'}: ${outcome}`,
        fenced(report),
      ]),
  ];
}

export function descriptionOf(record: LoopRecord): string {
  const { loop } = record;
  const issue = issueNumberOf(loop);
  const closing = issue ? [`Closes #${issue}`] : [];
  return [
    ...closing,
    '### The task',
    fenced(loop.text),
    ...groundsOf(record),
    `Agents have written this, in the loop \`${loop.id}\` of mam.`,
  ].join('\n\n');
}

export function replyTo(record: LoopRecord): string {
  const links = unansweredRemarks(record.loop).flatMap(({ url }) =>
    /^https?:\/\/[^\s<>]+$/.test(url) ? `<${url}>` : [],
  );
  return [
    `This answers ${someOf(links) || 'the failed checks'}. The branch is at ${record.loop.pullRequest?.head}.`,
    ...groundsOf(record),
  ].join('\n\n');
}

export const noticeOfAnswer = (record: LoopRecord) =>
  ['This task has ended with an answer, and no change.', fenced(latestWorkIn(record)?.report)].join('\n\n');

export const noticeOfStop = ({ id, reason, cause }: Loop) =>
  [
    `This task needs a person (${cause}).`,
    fenced(reason),
    `On the machine that has it, \`mam loop continue ${id} --note "…"\` lets it go on.`,
  ].join('\n\n');

export const noticeOfCancel = ({ reason }: Loop) =>
  [
    'The work on this task was cancelled, and its label is taken off. Put that back to have it done anew.',
    fenced(reason),
  ].join('\n\n');
