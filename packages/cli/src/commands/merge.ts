import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { commandFor } from './shared.js';
export const merge = commandFor(
  operations.merge,
  'merge',
  "merge a session's branch into its base, and bring its worktree up to the result",
  'mam merge builder --squash',
)
  .argument('<name>')
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.merge(name, options),
      ({ branch, base, commit, merged }) =>
        merged ? `Merged ${branch} into ${base} as ${commit.slice(0, 12)}.` : `${base} has all of ${branch} already.`,
    ),
  );
