import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { matching } from '../support/scratch.js';

/** `npm run soak` sets this, and the fault tests then run long. */
export const isSoak = Boolean(process.env.SOAK);

/** Fixed in CI. A soak takes a new one each time, and `SEED` repeats it. */
export const seed = Number(process.env.SEED ?? (isSoak ? Date.now() % 2 ** 31 : 1));
if (isSoak) console.log(`SEED=${seed}`);

export const killAt = fileURLToPath(new URL('./kill-at.mjs', import.meta.url));

/** Runs mam until its `step`-th effect, and says whether it was killed there rather than ending first. */
export async function killedAt(scratch, step, args, env = {}) {
  const { status, stderr } = await scratch.run(process.execPath, ['--import', killAt, scratch.executable, ...args], {
    env: { KILL_AT: `${step}`, ...env },
  });
  expect([0, undefined], stderr).toContain(status);
  return status === undefined;
}

/** No agent runs without a row, no running row lacks its agent, and no conversation has two owners. */
export async function expectSound(scratch) {
  let sessions = [];
  const mismatch = async () => {
    sessions = await scratch.mam('list');
    const rows = sessions.filter(({ status }) => status !== 'stopped').map(({ pid }) => pid);
    const agents = (await matching(scratch, /^node .*parrot\.js --id/)).map(({ pid }) => pid);
    return {
      rowsWithoutAgent: rows.filter((pid) => !agents.includes(pid)),
      agentsWithoutRow: agents.filter((pid) => !rows.includes(pid)),
    };
  };
  // The monitor may be half-way through a recovery.
  await expect.poll(mismatch, { timeout: 30_000 }).toEqual({ rowsWithoutAgent: [], agentsWithoutRow: [] });
  const ids = sessions.flatMap(({ conversation, earlierConversations }) =>
    [conversation?.id ?? [], ...earlierConversations].flat(),
  );
  expect(new Set(ids).size).toBe(ids.length);
  return sessions;
}
