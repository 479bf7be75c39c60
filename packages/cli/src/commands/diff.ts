import { globalsOf, withWorkspace } from '../perform.js';
import { printChanges } from '../print/changes.js';
import { command } from './shared.js';
export const diff = command(
  'diff',
  "print what a session's worktree changes against its base, uncommitted files included",
  'mam diff builder --stat',
)
  .argument('<name>')
  .option('--stat', 'only the files, with their counts of lines')
  .action((name, options, self) =>
    withWorkspace(self, async (workspace) => printChanges(await workspace.diff(name, options), globalsOf(self).json)),
  );
