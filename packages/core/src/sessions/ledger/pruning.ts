import { dayMs } from '../../platform/clock.js';
import type { Context } from '../context/context.js';

const keptMs = 30 * dayMs;
const intervalMs = 3600 * 1000;

/** Once an hour, deletes old events and settled envelopes. Jobs go only when someone runs `job prune`. */
export function pruneIfDue({ registry, clock }: Context): void {
  const now = clock.now();
  if (Math.abs(now - Number(registry.fact('pruned') ?? 0)) < intervalMs) return;
  registry.transaction(() => {
    registry.envelopes.prune(now - keptMs);
    registry.events.prune(now - keptMs);
    registry.setFact('pruned', `${now}`);
  });
}
