import { binderFor } from './api/binding.js';
import type { WorkspaceOptions } from './api/open.js';
import { openContext } from './api/open.js';
import type { SessionView } from './sessions/observe/session-view.js';
import { list } from './sessions/operations/list.js';
import type { QueueView } from './work/loops/summary.js';
import { queueOf } from './work/loops/summary.js';

// People and status bars call `mam list` all day, and most of its time goes to loading code. This entry point is built
// as one CommonJS file that holds only what `list` needs, which Node loads in a third of the time.

/** Opens the workspace, gives what its `list()` gives, and closes it. */
export async function quickList(
  options: WorkspaceOptions = {},
): Promise<{ root: string; sessions: SessionView[]; queue: QueueView }> {
  const context = await openContext(options);
  try {
    return { root: context.paths.workspace, sessions: await binderFor(context)(list)(), queue: queueOf(context) };
  } finally {
    context.close();
  }
}
