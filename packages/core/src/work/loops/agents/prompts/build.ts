import { titleOf } from '../../../../platform/quoting.js';
import type { WorkContext } from '../../../context.js';
import { builderOf, lastSetbackIn } from '../../engine/decide.js';
import type { LoopRecord } from '../../engine/evidence.js';
import { latestWorkIn } from '../../engine/evidence.js';
import { resultAt } from '../seats.js';
import { goalOf, handOffsFor, laterWordsFor, learnedFor } from './background.js';
import type { Prompt } from './parts.js';
import { fromForge, fromOperator, handEditsOf, joined, quote, remarkRules, reportOf, section } from './parts.js';
import { whyItIsBack } from './setback.js';

export async function buildPrompt(context: WorkContext, record: LoopRecord): Promise<Prompt> {
  const { loop, attempts } = record;
  const plan = resultAt(attempts, { round: 0, seat: 'plan' });
  const { check, merge, pr, prove } = loop.policy;
  const proposal = loop.rounds.at(-2)?.proposal;
  const where = loop.branch ? ' in a clean checkout, which lacks the files that git ignores' : '';
  const proving =
    check && prove && loop.branch
      ? ' mam also runs the check with only your tests, to see that they fail without your change.'
      : '';
  const rules = joined(
    `Carry out this task in your folder. Where it changes behaviour, add a test that shows that.${proving} mam makes the commit, so do not merge or switch branches. When you report, mam takes your folder as it is, untracked files included, ${check ? `runs \`${check}\` on it${where}, ` : ''}and shows it to the reviewers. So leave no stray files, and change nothing after your report. Say in it what you changed, how you checked that, and what a task that builds on this one must know.`,
    loop.source &&
      'path' in loop.source &&
      `The task comes from ${loop.source.path}. Do not change that. mam ticks this task there, and its other tasks are not yours.`,
    loop.undoes && `This undoes an earlier task. mam has put the revert in your folder, as far as git could make it.`,
    remarkRules,
    (merge || pr) &&
      "It lands as one commit. To write that commit's message, put its subject after `COMMIT:` on a line of its own, and its body below that. Make that the last part of your report before the RESULT line.",
  );
  const earlier = latestWorkIn(record);
  return [
    `${lastSetbackIn(loop) ? `Round ${loop.rounds.length}` : 'Build'}: ${titleOf(loop)}`,
    { once: rules },
    proposal &&
      `The commit's message must describe the whole change, and not only this round. This one stands unless you give another:\n${quote(proposal)}`,
    earlier &&
      earlier.asked !== builderOf(loop) &&
      `You take this task over from another agent, whose work is in your folder. Its last report:\n${reportOf(context, loop, earlier)}`,
    whyItIsBack(context, record),
    { once: section('Edits by hand', await handEditsOf(context, loop, 'build')) },
    fromForge(loop),
    section('The task', loop.text),
    { once: section('The plan', plan && reportOf(context, loop, plan)) },
    { once: await goalOf(context, loop) },
    { once: handOffsFor(context, loop) },
    { once: learnedFor(context, loop) },
    laterWordsFor(context, loop),
    fromOperator(loop, 'build'),
  ];
}
