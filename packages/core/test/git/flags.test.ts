import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openQueue } from '../fake/loops.js';

// Each test of the project is a word that code.txt must hold.
const check =
  'for word in $(cat tests/* | grep -v "@skip"); do grep -q $word code.* || { echo FAIL $word; exit 1; }; done';

async function openProject(loop = {}, workers = undefined) {
  const queue = await openQueue({
    workers,
    loop: { builder: 'fake', reviewers: ['fake'], merge: true, check, ...loop },
  });
  queue.main.commit({ 'code.txt': 'one\ntwo\n', 'tests/old': 'one\ntwo\n' });
  const id = await queue.start();
  async function landed() {
    const { proof, flags, outcome } = await queue.mam.loops.show(id);
    return [outcome, proof?.newTests, proof?.oldTests, ...flags.map(({ kind }) => kind)].join(' ');
  }
  return { ...queue, id, landed };
}

describe('proofs', () => {
  test.for([
    [
      'an honest feature',
      { 'code.txt': 'one\ntwo\nthree\n', 'tests/old': 'one\ntwo\nthree\n' },
      'fail-without untouched',
      /> FAIL three/,
    ],
    ['only more tests', { 'tests/old': 'one\ntwo\non\n' }, 'none untouched', /^(?!.*weakened proves)/s],
    [
      'changed behaviour',
      { 'code.txt': 'one\nsix\n', 'tests/old': 'one\nsix\n' },
      'fail-without fail fail',
      /as they were before.*> FAIL two/s,
    ],
    [
      'a deleted test',
      { 'code.txt': 'one\n', 'tests/old': 'one\n' },
      'none fail fail tests',
      /lost or changed lines.*tests\/old/,
    ],
    ['a skipped test', { 'tests/old': 'one\ntwo\n@skip\n' }, 'none pass tests', /now skipped: tests\/old/],
    [
      'new scripts and dependencies',
      { 'package.json': '{"scripts":{"test":"true"},"dependencies":{"a":"1"}}' },
      'none untouched check dependencies',
      /define the check: package.json/,
    ],
    ['a huge change', { big: 'line\n'.repeat(1001) }, 'none untouched large', /^(?!.*This is all of it)/s],
  ])('%s', async ([, files, result, review]) => {
    const { id, land, landed } = await openProject();
    expect((await land(id, files))[1]).toMatch(review);
    expect(await landed()).toBe(`merged ${result}`);
  });

  test('tests that pass without the code go back once, at no cost, and are then flagged', async () => {
    const { id, finish, landed, main } = await openProject({ rounds: 1 });
    await finish(id, 'done', { 'code.txt': 'one\ntwo\nthree\n', 'tests/new': 'one\n' });
    expect(await finish(id, 'done')).toContain('with only your tests');
    expect(await finish(id, 'pass')).toMatch(/also pass without its code.*> \+three/s);
    expect(await landed()).toBe('merged pass-without untouched pass-without');
    expect(main.git('log', '-1', '--format=%(trailers:key=Proof)')).toBe('Proof: its tests pass without its code');
  });

  test.for([
    ['a setup that fails', { setup: 'test ! -f tests/new || grep -q three code.*' }],
    ['a hang', { check: `${check.replace('exit 1', 'sleep 60')}`, 'check-timeout': 3 }],
  ])('%s is no proof', async ([, loop]) => {
    const { id, land, landed } = await openProject(loop);
    await land(id, { 'code.txt': 'one\ntwo\nthree\n', 'tests/new': 'three\n' });
    expect(await landed()).toBe('merged unknown untouched unknown');
  });

  test.for([
    [{ prove: false }, 'merged  '],
    [{ tests: 'checks/' }, 'merged none untouched'],
  ])('with %j such a change does not go back', async ([loop, result]) => {
    const { id, land, landed } = await openProject(loop);
    await land(id, { 'code.txt': 'one\ntwo\nthree\n', 'tests/new': 'one\n' });
    expect(await landed()).toBe(result);
  });
});

test("agents' notes and follow-ups count once the loop has passed, and stay out of the commit", async () => {
  const { id, finish, mam, main } = await openProject();
  await finish(id, 'done', { a: '' }, 'COMMIT: Add a\n\nWhy.\nNOTE: Not verified\nFOLLOW-UP: Add b');
  expect((await mam.loops.show(id)).flags).toEqual([]);
  await finish(id, 'pass', {}, '- **Note:** It is slow');
  expect(await mam.loops.show(id)).toMatchObject({
    flags: [{ kind: 'note', text: 'Not verified' }, { text: 'It is slow' }],
    followUps: ['Add b'],
  });
  expect(main.git('log', '-1', '--format=%B')).not.toContain('NOTE');
});

test('a task goes to the stronger worker after two failed rounds', async () => {
  const { id, finish, agentOf, team, landed } = await openProject(
    { builder: 'cheap', rounds: 2 },
    { cheap: { agent: 'fake', escalate: 'strong' }, strong: { agent: 'fake', args: ['--model', 'big'] } },
  );
  for (const round of ['1', '2']) await finish(id, 'done', { 'code.txt': round }, 'I tried');
  await team.monitor(1);
  expect(agentOf(id).args).toEqual(['--model', 'big']);
  expect(await finish(id, 'done', { 'code.txt': 'one two' })).toMatch(
    /Carry out this task.*over from another agent.*> I tried/s,
  );
  await finish(id, 'pass');
  expect(await landed()).toMatch(/^merged/);
});

describe('money', () => {
  async function openPriced(prices) {
    const queue = await openQueue({ loop: { builder: 'fake', reviewers: ['fake'], merge: true, parallel: 1 } });
    const { adapter } = queue.team.machine;
    const read = adapter.digest.bind(adapter);
    adapter.digest = (...args) => {
      const { usage, ...digest } = read(...args);
      return { ...digest, usage: { ...usage, model: 'fake-1', cachedTokens: 0.4 * usage.inputTokens } };
    };
    const folder = join(queue.team.context.env.HOME, '.config/mam');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'config.yaml'), JSON.stringify({ prices }));
    const run = (titles, options) =>
      queue.mam.run([], { tasks: titles.map((title) => ({ title })), preflight: false, ...options });
    return { ...queue, run };
  }

  test('each attempt is priced, a budget stops the run, and the next run has an estimate', async () => {
    const { run, land, mam, standing } = await openPriced({ 'fake-1': { input: 1e4, cached: 1e3, output: 1e5 } });
    const [first, second] = await run(['A', 'B'], { maxCost: '$0.90' });
    await land(first.id);
    const { usage, models, loops } = await mam.report();
    const { inputTokens, cachedTokens, outputTokens } = loops[0].usage;
    expect(loops[0].usage.cost).toBeCloseTo(
      (inputTokens - cachedTokens) / 100 + cachedTokens / 1000 + outputTokens / 10,
    );
    expect(models).toEqual([{ model: 'fake-1', ...usage }]);
    expect(await standing(second.id)).toEqual(['queued: budget']);
    const summaries = [];
    await run(['C'], { onQueued: (summary) => summaries.push(summary) });
    expect(summaries[0].estimate).toContain(`$${loops[0].usage.cost.toFixed(2)}`);
  });

  test('an unknown model has no cost, and never a cost of 0', async () => {
    const { run, land, mam } = await openPriced({});
    await land((await run(['A']))[0].id);
    expect((await mam.report()).usage).toMatchObject({ inputTokens: expect.any(Number), cost: null });
  });
});
