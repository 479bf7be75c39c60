import { operations } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { printChanges, printPatch } from '../print/changes.js';
import { commandFor } from './shared.js';
export const diff = commandFor(
  operations.diff,
  'diff',
  "print what a session's worktree changes against its base, uncommitted files included",
  'mam diff builder --stat',
)
  .argument('<name>')
  .argument('[paths...]', 'only these files and folders, from the top of the repository')
  .action((name, paths, options, self) =>
    withWorkspace(self, async (workspace) => {
      const { json } = globalsOf(self);
      if (json || options.stat) printChanges(await workspace.diff(name, { ...options, paths }), json);
      else await printPatch(workspace.streamDiff(name, { paths }));
    }),
  );
