import { titleOf } from '../../../../platform/quoting.js';
import type { Worker } from '../../../../store/loop-row.js';
import { latestWorkIn } from '../../engine/evidence.js';

// The jobs that write a plan, and that judge one before and after it is built.

import type { StepAttempt } from '../../../../store/attempts.js';
import type { Loop } from '../../../../store/loop-row.js';
import type { WorkContext } from '../../../context.js';
import type { LoopRecord } from '../../engine/evidence.js';
import { goalOf, laterWordsFor } from './background.js';
import type { Prompt } from './parts.js';
import { fromOperator, joined, reportOf, section, wayToTree } from './parts.js';
import { earlierFindings } from './review.js';
import { whyItIsBack } from './setback.js';

/** For the planner of one task. */
export const outlinePrompt = async (context: WorkContext, { loop }: LoopRecord): Promise<Prompt> => [
  `Plan: ${titleOf(loop)}`,
  `Write a plan for this task, which another agent will carry out. Read the code first. Name the files to change, the steps in order, the risks, and how to test it. Your report is the plan, so keep it short.`,
  section('The task', loop.text),
  await goalOf(context, loop),
  fromOperator(loop, 'plan'),
];

const form = `\`\`\`\`markdown
# A short title

The goal in a few sentences, with what every task must respect.

Questions: what only the operator can decide, and what you have assumed for each.

Assumptions: what else you have decided.

## Done when

- [ ] What can be tried on the finished project: a command or an input, and its result

## Tasks

- [ ] The first task's title (id: first)
  What to do, and how to test it. Files: src/a.js, test/a.test.js
- [ ] A task that needs it (id: second) (after: first)
  What to do, and how to test it. Files: src/b.js, test/b.test.js
\`\`\`\``;

const qualities = ({ policy: { check } }: Loop) =>
  [
    `- Each task lands by itself, as one commit, and must leave ${check ? `\`${check}\` passing` : 'the project working'}. So code and its tests are one task, and no task only adds a failing test or only verifies others.`,
    '- A task is small enough to be reviewed in a few minutes. Its builder gets its text, the text above the first task, the criteria, and the reports of the tasks that it comes after. So name in it the files, functions and formats that other tasks rely on.',
    '- Tasks run at the same time unless `after` says otherwise. Give `after` only where one needs the code of another. Two tasks that run at the same time should seldom touch the same file.',
    '- The criteria cover the whole goal. An agent tries each at the end, in a checkout with no network and no screen. Keep one that only a person can try only if the goal needs it.',
    '- Nothing is added that the goal does not ask for.',
  ].join('\n');

export const planPrompt = async (context: WorkContext, record: LoopRecord): Promise<Prompt> => {
  const { loop } = record;
  const earlier = latestWorkIn(record);
  return [
    `Plan${earlier ? `, round ${loop.rounds.length}` : ''}: ${titleOf(loop)}`,
    {
      once: joined(
        `Turn this goal into a plan, which the operator will read and other agents will build. Read the project's code and tests first, and change no file.\n${qualities(loop)}`,
        `Your reply must hold the whole plan, in one fence of this form. Leave out the questions or the assumptions if you have none.\n${form}`,
      ),
    },
    earlier && 'Give the whole plan again, in its `markdown` fence.',
    whyItIsBack(context, record),
    section('The goal', loop.text),
    section('The plan so far', earlier && reportOf(context, loop, earlier)),
    fromOperator(loop, 'plan'),
  ];
};

export const planReviewPrompt = async (
  context: WorkContext,
  record: LoopRecord,
  worker: Worker | undefined,
): Promise<Prompt> => {
  const { loop } = record;
  return [
    `Review, round ${loop.rounds.length}: ${titleOf(loop)}`,
    {
      once: `Judge this plan before it is built. Look for gaps: a part of the goal that no task does or no criterion covers, a task that needs another and does not come after it, and a claim about the code that is false. Fail it only for those, or where it plainly breaks one of these rules. Say for each finding what to change.\n${qualities(loop)}`,
    },
    section('The goal', loop.text),
    section('The plan', reportOf(context, loop, latestWorkIn(record) as StepAttempt)),
    wayToTree(loop, worker, 'the project'),
    earlierFindings(context, record),
    fromOperator(loop, 'plan'),
  ];
};

export const acceptancePrompt = async (
  context: WorkContext,
  { loop }: LoopRecord,
  worker: Worker | undefined,
): Promise<Prompt> => [
  `Review, round 1: ${titleOf(loop)}`,
  `The tasks of a plan have landed, and each was checked and reviewed by itself. Judge the whole. Try each criterion as a user would, by running the project, and do not go by its tests or by reading alone.${loop.policy.check ? ` \`${loop.policy.check}\` has passed at each landing.` : ''}`,
  wayToTree(loop, worker, `${loop.policy.base} at ${loop.work.from?.slice(0, 12)}`),
  section('The criteria', loop.text.slice(loop.text.indexOf('\n'))),
  [
    'Give each criterion one of these lines, with its number for N:',
    'MET N: what you ran, and what it gave',
    'UNMET N: what you ran, what it gave, and what it should give. A builder will mend it from these words alone',
    'MANUAL N: why only a person can try it, or why the operator has since asked for something else',
    'End with `fail` if one is unmet, and else with `pass`.',
  ].join('\n'),
  await goalOf(context, loop),
  laterWordsFor(context, loop),
  fromOperator(loop, 'review'),
];
