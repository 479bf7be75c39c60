import { type Command, Option, type OptionValues } from '@commander-js/extra-typings';

// The flags of `loop start` and `run` that are not an option of the operation as they stand.

type LoopFlags = {
  reviewers?: string[];
  review?: boolean;
  planInstructions?: string;
  buildInstructions?: string;
  reviewInstructions?: string;
};

export function withLoopFlags<Flags extends OptionValues>(command: Command<[], Flags>): Command<[], Flags & LoopFlags> {
  command
    .addOption(new Option('--no-review', 'leave only the check').conflicts('reviewers'))
    .option('--plan-instructions <text>', 'added to what the planner is told')
    .option('--build-instructions <text>', 'added to what the builder is told')
    .option('--review-instructions <text>', 'added to what the reviewers are told');
  return command;
}

export function loopOptionsFrom<Flags extends LoopFlags>(flags: Flags) {
  const {
    review: isReviewed,
    planInstructions: plan,
    buildInstructions: build,
    reviewInstructions: review,
    ...options
  } = flags;
  return { ...options, reviewers: isReviewed ? flags.reviewers : [], instructions: { plan, build, review } };
}
