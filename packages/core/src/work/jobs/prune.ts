import { requireLead } from '../../sessions/context/authority.js';
import { noteErasure, publish } from '../../sessions/context/publish.js';
import type { WorkContext } from '../context.js';
import { pruneLoops } from '../loops/prune.js';
import { daysAgo } from './list.js';

export interface PruneOptions {
  /** Days since the job ended. */
  olderThan: number;
  dryRun?: boolean;
}

/** Other commands get their turn between two batches. */
const batchSize = 500;

/** Deletes ended jobs with their attempts, and finished loops. Gives the number of jobs, and of loops if there were any. */
export async function pruneJobs(
  context: WorkContext,
  { olderThan, dryRun }: PruneOptions,
): Promise<{ pruned: number; loops?: number }> {
  const before = daysAgo(context, olderThan);
  const { registry } = context;
  if (dryRun) return { pruned: registry.jobs.countEnded(before) };
  requireLead(context, 'prune jobs');
  const loops = await pruneLoops(context, before);
  let pruned = 0;
  while (registry.jobs.countEnded(before) > 0) {
    pruned += registry.transaction(() => {
      noteErasure(context);
      return registry.jobs.deleteEnded(before, batchSize);
    });
    await publish(context);
  }
  return { pruned, ...(loops > 0 && { loops }) };
}
