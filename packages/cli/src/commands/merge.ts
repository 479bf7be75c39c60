import { perform } from '../perform.js';
import { command, timeoutOption } from './shared.js';
export const merge = command(
  'merge',
  "merge a session's branch into its base, and bring its worktree up to the result",
  'mam merge builder --squash',
)
  .argument('<name>')
  .option('--squash', 'as one commit')
  .addOption(timeoutOption())
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.merge(name, options),
      ({ branch, base, commit, merged }) =>
        merged ? `Merged ${branch} into ${base} as ${commit.slice(0, 12)}.` : `${base} has all of ${branch} already.`,
    ),
  );
