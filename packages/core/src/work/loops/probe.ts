import { isResult } from '../../store/attempts.js';
import type { Loop } from '../../store/loop-row.js';
import { latestRevision } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { chooseProbe, isProbeDue } from './engine/halting.js';
import { admit, requeue } from './engine/queue.js';
import { changeQueue, queueStateOf } from './engine/queue-state.js';
import { revise } from './revise.js';

// A queue that has halted tries one of its loops from time to time, and restarts itself once the fault has passed.

function retry(context: WorkContext, loop: Loop, news: string): void {
  requeue(context, revise(context, loop, 'continue', loop.cause ?? ''), news);
}

export function probeHaltedQueue(context: WorkContext): void {
  const { registry } = context;
  const { streak } = queueStateOf(context);
  const probe = registry.loops.find(streak?.probe ?? '');
  const since = probe && latestRevision(probe, 'continue');
  const hasRecovered =
    probe &&
    (probe.state === 'passed' ||
      registry.attempts.ofLoop(probe.id).some((it) => it.revision >= (since as number) && isResult(it.outcome)));
  if (!hasRecovered && !isProbeDue(context)) return;
  registry.transaction(() => {
    if (!hasRecovered) {
      const chosen = chooseProbe(context);
      if (chosen) retry(context, chosen, 'it is retried, to see whether the fault has passed');
      return;
    }
    changeQueue(context, { streak: null });
    for (const loop of registry.loops.inState('needs-person'))
      if (loop.cause === streak?.cause) retry(context, loop, 'the fault that had stopped it has passed');
    admit(context);
  });
}
