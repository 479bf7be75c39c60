import { expect, test } from 'vitest';
import { openQueue } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

const team = { builder: 'fake', reviewers: [], merge: true };
const text = 'A goal.\n\n## Done when\n- [ ] It works\n\n## Tasks\n- [ ] Do it\n';

async function openWritten() {
  const queue = await openQueue({ loop: team });
  const { mam, main, finish } = queue;
  main.write({ 'PLAN.md': 'Mine', 'secret.md': '- [ ] Other' });
  const { loop } = await mam.plan('A goal', { out: 'PLAN-2.md', detach: true, preflight: false });
  await finish(loop, 'done', {}, `\`\`\`markdown\n${text}\`\`\``);
  return queue;
}

test('only a plan that mam has written or run can be read, saved or run, and only by a person', async () => {
  const { mam, team: machine } = await openWritten();
  expect(await mam.planFiles()).toEqual([{ path: 'PLAN-2.md', state: 'written', needsYou: true }]);
  for (const path of ['secret.md', 'mam.yaml', './PLAN-2.md/../secret.md'])
    for (const call of [() => mam.readPlan(path), () => mam.savePlan(path, 'x'), () => mam.runPlan(path)])
      expect(await outcomeOf(call()), path).toBe('refused');
  expect(await outcomeOf(machine.forAgent.savePlan('PLAN-2.md', 'x'))).toBe('not-permitted');
});

test('a plan that has changed since it was read is not run, and one with a mistake is saved and says so', async () => {
  const { mam, main } = await openWritten();
  const { etag } = await mam.readPlan('PLAN-2.md');
  const broken = `${text}- [ ] A (id: x)\n- [ ] B (id: x)\n`;
  const { error } = await mam.savePlan('PLAN-2.md', broken, { ifMatch: etag });
  expect([main.read('PLAN-2.md'), error.message]).toEqual([broken, expect.stringContaining('PLAN-2.md:')]);
  await expect(mam.runPlan('PLAN-2.md', { ifMatch: etag })).rejects.toThrow('has changed since you read it');
});

test('to draft or run a plan this way approves no command', async () => {
  const { mam, main } = await openQueue();
  main.write({ 'mam.yaml': JSON.stringify({ loop: { ...team, check: 'touch ran' } }) });
  await expect(mam.draftPlan('A goal')).rejects.toThrow(/not as the operator has approved/);

  const written = await openWritten();
  written.main.write({ 'mam.yaml': JSON.stringify({ loop: { ...team, check: 'touch ran' } }) });
  await expect(written.mam.runPlan('PLAN-2.md')).rejects.toThrow(/not as the operator has approved/);
});
