import { cpus } from 'node:os';

/** For how many milliseconds the average core has worked since the machine started. */
export function busyMsPerCore(): number {
  const cores = cpus();
  return cores.reduce((sum, { times }) => sum + (times.user + times.nice + times.sys + times.irq) / cores.length, 0);
}
