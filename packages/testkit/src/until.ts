import { setTimeout as sleep } from 'node:timers/promises';

/** Calls `look` until it gives something, and fails with `what` if it never does. */
export async function until<T>(
  what: string | (() => string | Promise<string>),
  look: () => T | Promise<T>,
  timeoutMs = 120_000,
): Promise<NonNullable<Exclude<T, false>>> {
  const end = performance.now() + timeoutMs;
  for (let pause = 30; performance.now() < end; pause = Math.min(pause * 2, 1000)) {
    const result = await look();
    if (result) return result as NonNullable<Exclude<T, false>>;
    await sleep(pause);
  }
  throw new Error(`Timed out waiting for ${typeof what === 'string' ? what : await what()}`);
}
