import { expect, test } from 'vitest';
import { cline } from '../agents/cline.mjs';
import { grok } from '../agents/grok.mjs';
import { claude, codex, open } from '../support/scratch.js';
import { isSoak, killedAt, seed } from './support.js';

const agents = [claude, codex, grok, cline];

test.runIf(isSoak)('a reset of four real agents, killed and run again, ends with new ids and no old word', async () => {
  const scratch = await open(agents);
  await Promise.all(
    agents.map(({ name }) => scratch.mam('create', name, '--agent', name, '--role', `Role of ${name}`)),
  );
  const stride = Number(process.env.STRIDE ?? 11);

  for (let step = 1 + (seed % stride), wasKilled = true; wasKilled; step += stride) {
    // Also shows that the last round has left no word behind.
    const known = await Promise.all(agents.map(({ name }) => scratch.recall(name, `Remember WORD-${name}${step}`)));
    expect(known).toEqual(agents.map(({ name }) => [`WORD-${name}${step}`]));
    const before = await scratch.mam('list');

    // A reset that waited for the model would run into its timeout.
    scratch.model.isPaused = true;
    wasKilled = await killedAt(scratch, step, ['reset', '--yes']);
    if (wasKilled) await scratch.mam('reset', '--yes');
    const after = await scratch.mam('list');
    expect(after).toMatchObject(before.map(({ name, role }) => ({ name, role, status: 'running', resetting: false })));
    for (const { conversation } of before) expect(JSON.stringify(after)).not.toContain(conversation.id);
    for (const { name } of agents) expect(scratch.filesHolding(`WORD-${name}${step}`)).toEqual([]);
    scratch.model.isPaused = false;
  }
  expect(await Promise.all(agents.map(({ name }) => scratch.recall(name)))).toEqual([[], [], [], []]);
});
