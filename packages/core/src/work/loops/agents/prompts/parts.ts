import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { streamPatch } from '../../../../git/changes.js';
import { readText } from '../../../../platform/files.js';
import { writeInto } from '../../../../platform/folders.js';
import { cut, quoted } from '../../../../platform/quoting.js';
import { openHandouts } from '../../../../platform/sandbox/private-folders.js';
import { tenantOfLoop } from '../../../../sessions/context/confinement.js';
import type { StepAttempt } from '../../../../store/attempts.js';
import { isResult } from '../../../../store/attempts.js';
import type { Remark } from '../../../../store/forge-row.js';
import type { JobStep, Loop, Worker } from '../../../../store/loop-row.js';
import { notesOf } from '../../../../store/loop-row.js';
import type { WorkContext } from '../../../context.js';
import type { LoopRecord } from '../../engine/evidence.js';
import { unansweredRemarks } from '../../engine/record.js';
import { lazySetupOf } from '../../folders/checkouts.js';
import { logPathOf } from '../../gates/check-log.js';
import { storeOf } from '../../read.js';
import { reviewsIn } from '../seats.js';

// What the prompts of several steps have in common.

/** The most characters that are quoted of one plan, report or output. */
const maxQuote = 16_000;

export const section = (heading: string, text: string | null | undefined) => text && `## ${heading}\n${text.trim()}`;
export const joined = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join('\n\n');
export const quote = (text: string) => quoted(cut(text, maxQuote));

/** Gives the path of a copy that the agent can read. In a sandbox it can run no `mam`, and cannot see `.mam/`. */
export function handOut(context: WorkContext, { id }: Loop, name: string, text: string): string {
  const folder = openHandouts(context.env, tenantOfLoop(context, id));
  writeInto(folder, name, text);
  return join(folder, name);
}

export const logOf = (context: WorkContext, loop: Loop, round: number) =>
  handOut(context, loop, `round-${round}.log`, readText(logPathOf(context, loop.id, round)) ?? '');

export function reportOf(context: WorkContext, loop: Loop, { report, job }: StepAttempt): string {
  const text = report ?? '';
  return `${quote(text)}${text.length > maxQuote ? `\nAll of it is in ${handOut(context, loop, `${job}.md`, text)}.` : ''}`;
}

export const verdictsIn = (attempts: StepAttempt[], round: number) =>
  reviewsIn(attempts, round).filter(({ outcome }) => isResult(outcome));

export const findingsOf = (context: WorkContext, { loop, attempts }: LoopRecord, round: number) =>
  joined(
    ...verdictsIn(attempts, round).map(
      (it) => `${it.worker ?? it.session} (${it.outcome}):\n${reportOf(context, loop, it)}`,
    ),
  );

export const fromOperator = (loop: Loop, step: JobStep) =>
  section(
    'From the operator',
    joined(
      loop.policy.instructions[step],
      notesOf(loop).length > 0 &&
        'These notes came after the task, the latest last. Where they differ, the later word holds.',
      ...notesOf(loop),
    ),
  );

/** Which part of the change is a person's own. */
export async function handEditsOf(context: WorkContext, loop: Loop, step: JobStep): Promise<string | undefined> {
  const patches = await Promise.all(
    loop.rounds
      .flatMap(({ handEdit }) => handEdit ?? [])
      .map((edit) => text(streamPatch(storeOf(context, loop), edit))),
  );
  const advice =
    step === 'build'
      ? 'Keep them, unless a note or a failure calls for a change'
      : 'They are meant, so judge only whether they work';
  return patches.length > 0
    ? `The operator has made these edits in the builder's folder. ${advice}.\n${quote(patches.join(''))}`
    : undefined;
}

/** What the forge has sent back since the last push. It stays in each round until then. */
export function fromForge(loop: Loop) {
  const remarks = unansweredRemarks(loop);
  const share = Math.max(1000, (3 * maxQuote) / Math.max(1, remarks.length));
  const textOf = ({ isCheck, from, place, url, text }: Remark) =>
    `${isCheck ? `The check "${from}" has failed${url && ` (${url})`}` : `${from} writes${place ? ` on ${place}` : ''}`}:\n${quote(cut(text, share) || '(no output)')}`;
  return section('From the pull request', joined(...remarks.map(textOf)));
}

type Text = string | false | null | undefined;

/** A job, part by part. One that is `once` is left out for a conversation that has had it already. */
export type Prompt = (Text | { once: Text })[];

export const remarkRules = [
  'Your report may hold these lines, each only if you have something to say that you have not said in an earlier round:',
  'NOTE: an assumption, a risk or something that you could not verify. A person reads these, and little else',
  'FOLLOW-UP: a task that should be done, and is no part of this one',
  'LEARNED: a fact about this project that would save a later task time',
].join('\n');

/** How a reviewer gets at the tree that it judges. */
export function wayToTree({ id, policy }: Loop, worker: Worker | undefined, what: string): string {
  if (!worker)
    return `Read any file or folder of ${what} with \`mam loop file ${id} PATH\`. Your own folder may hold another tree.`;
  const unready = lazySetupOf({ policy }, worker.settings);
  return `Your folder is a copy of ${what}. Nothing that you write there is kept.${unready ? ` It is not set up yet. Before you run any of the project's code, run \`${unready}\` there.` : ''}`;
}
