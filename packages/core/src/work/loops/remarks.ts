// The lines of a report that are meant for others than its loop.

import { distinct } from '../../sessions/operations/each.js';
import type { StepAttempt } from '../../store/attempts.js';
import { isResult } from '../../store/attempts.js';
import type { Loop } from '../../store/loop-row.js';
import { latestRevision } from '../../store/loop-row.js';

const kinds = { note: 'notes', followup: 'followUps', learned: 'learned' } as const;

export type Remarks = Record<(typeof kinds)[keyof typeof kinds], string[]>;

const maxLength = 600;
const maxOfReport = 30;

const opening =
  /^([^\p{L}]{0,12})(note|follow[- ‑]?up|learned)s?(?: \d+| \([^)]{1,30}\))?([*_`\]]*)\s*(?::|[—–]|$)([*_`]*)(.*)/iu;
const bullet = /^\s*(?:[-*+]|\d+[.)])\s+(.*)/;
const nothing = /^\P{L}*(none|nothing|n\/a|no (follow-?ups?|notes?))?\P{L}*$/iu;

/** Emphasis that opens before the word and does not close at its colon runs to the end of the line. */
function textOf([, before = '', , closed, afterColon = '', rest = '']: RegExpExecArray): string {
  const open = /[*_`]+$/.exec(before)?.[0];
  if (!open) return afterColon + rest;
  return closed ? afterColon + rest : afterColon ? rest : rest.replace(/[*_`]+\s*$/, '');
}

/** Markdown around the word makes no difference. A remark goes on in indented lines, and a bare word heads a list of them. */
export function remarksIn(report: string | null | undefined): Remarks {
  const found: Remarks = { notes: [], followUps: [], learned: [] };
  let [open, isList, isFenced] = [undefined as string[] | undefined, false, false];
  for (const whole of (report ?? '').split(/\r?\n/)) {
    const line = whole.slice(0, 2 * maxLength);
    if (/^\s*(```|~~~)/.test(line)) isFenced = !isFenced;
    const match = opening.exec(line);
    // In code, those signs begin a comment.
    if (match && !(isFenced && /[#/]/.test(match[1] as string))) {
      open = found[kinds[match[2]?.toLowerCase().replace(/[- ‑]/, '') as keyof typeof kinds]];
      isList = textOf(match).trim() === '';
      open.push(textOf(match));
    } else if (isList && bullet.test(line)) open?.push(bullet.exec(line)?.[1] as string);
    else if (/^\s+\S/.test(line) || (open?.at(-1)?.trim() === '' && line.trim()))
      open?.push(`${open.pop()} ${line.trim()}`);
    else if (line.trim() || !isList) open = undefined;
  }
  const tidied = (texts: string[]) =>
    texts
      .map((text) => text.trim().slice(0, maxLength))
      .filter((text) => !nothing.test(text))
      .slice(0, maxOfReport);
  return { notes: tidied(found.notes), followUps: tidied(found.followUps), learned: tidied(found.learned) };
}

/** Those of a loop's builders and reviewers, since its task was last edited. A plan has its own in its text. */
export function remarksOf(loop: Loop, attempts: StepAttempt[]): Remarks {
  const since = latestRevision(loop, 'text');
  const all = attempts.flatMap(({ job, outcome, revision, report, seat }) =>
    job && isResult(outcome) && revision >= since && seat !== 'plan' ? remarksIn(report) : [],
  );
  const joined = (kind: keyof Remarks) => distinct(all.flatMap((it) => it[kind]));
  return { notes: joined('notes'), followUps: joined('followUps'), learned: joined('learned') };
}
