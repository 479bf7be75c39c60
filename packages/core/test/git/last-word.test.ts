import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openQueue } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

const defaults = { builder: 'fake', reviewers: ['fake'], merge: true, parallel: 1 };

async function openList(list = '- [ ] One (id: a)\n- [ ] Two (id: b)\n', loop = {}) {
  const queue = await openQueue({ backlog: 'TODO.md', loop: { ...defaults, ...loop } });
  const { mam, main, checkout } = queue;
  const run = async (text = undefined, options = {}) => {
    if (text) main.write({ 'TODO.md': text });
    return (await mam.run([], { preflight: false, ...options })).map(({ id }) => id);
  };
  const rewrite = (changes) =>
    main.write({ 'mam.yaml': JSON.stringify({ backlog: 'TODO.md', loop: { ...defaults, ...loop, ...changes } }) });
  const folderOf = async (id) => checkout((await mam.loops.show(id)).folder);
  return { ...queue, run, rewrite, folderOf, ids: await run(list) };
}

const steps = {
  build: async () => undefined,
  review: ({ finish, ids }) => finish(ids[0], 'done', { made: 'old' }),
  async 'wait to land'({ main, land, ids }) {
    main.git('bisect', 'start');
    await land(ids[0], { made: 'old' });
    main.git('bisect', 'reset');
  },
};

const instructions = {
  note: ({ mam }) => mam.loops.continue('a', { note: 'WORD-new' }),
  edit: ({ run }) => run('- [ ] One (id: a)\n  WORD-new\n'),
};

test.for(Object.keys(instructions).flatMap((how) => Object.keys(steps).map((step) => [how, step])))(
  'a %s during the %s reaches the builder and the reviewer, and costs no round',
  async ([how, step]) => {
    const world = await openList('- [ ] One (id: a)\n', { rounds: 1 });
    const { team, main, land, finish, ids } = world;
    await team.monitor(1);
    await steps[step](world);
    await instructions[how](world);
    if (step === 'build') await finish(ids[0], 'done', { made: 'old' });
    await team.monitor(2);
    expect(await land(ids[0], { made: 'new' })).toEqual([
      expect.stringContaining('WORD-new'),
      expect.stringContaining('WORD-new'),
    ]);
    expect(main.git('show', 'main:made')).toBe('new');
    expect(await outcomeOf(world.mam.loops.continue('a', { note: 'Too late' }))).toBe('refused');
  },
);

test.for([
  ['flags of run', ({ run }) => run(undefined, { check: 'test ! -f bad', reviewers: ['fake'] })],
  [
    'run --yes',
    ({ run, rewrite }) => [rewrite({ check: 'test ! -f bad', reviewers: ['fake'] }), run(undefined, { yes: true })][1],
  ],
  [
    'up --yes',
    ({ mam, rewrite }) => [rewrite({ check: 'test ! -f bad', reviewers: ['fake'] }), mam.up({ yes: true })][1],
  ],
])('stricter gates by %s reach the loop that has begun and the one that is queued', async ([, tighten]) => {
  const world = await openList(undefined, { reviewers: [], check: 'true', rounds: 1 });
  const { team, finish, standing, ids } = world;
  await team.monitor(1);
  await tighten(world);
  expect(team.warnings).toContain('The new reviewers, check now apply to 2 unfinished loops.');
  await finish(ids[0], 'done', { bad: '' });
  await finish(ids[1], 'done', { good: '' });
  expect(await standing(...ids)).toEqual(['needs-person: rounds', 'running']);
  expect(world.agentOf(ids[1], 'review')).toBeDefined();
});

test('a flag outlasts a later run without it, and that run says so', async () => {
  const { team, run, finish, standing, ids } = await openList(undefined, { reviewers: [], rounds: 1 });
  await run(undefined, { check: 'test ! -f bad' });
  await run();
  expect(team.warnings.at(-1)).toMatch(/^2 unfinished loops of this run keep check: "test ! -f bad"/);
  await finish(ids[0], 'done', { bad: '' });
  expect(await standing(ids[0])).toEqual(['needs-person: rounds']);
});

test('a base that has been renamed is named by run --base, and the loops go on', async () => {
  const { main, run, land, finish, team, standing, ids } = await openList();
  await team.monitor(1);
  main.git('branch', '-m', 'trunk');
  await finish(ids[0], 'done', { made: '' });
  expect(await standing(...ids)).toEqual(['needs-person: base', 'needs-person: base']);
  await run(undefined, { base: 'trunk' });
  await finish(ids[0], 'pass');
  await land(ids[1]);
  expect(main.git('ls-tree', '--name-only', 'trunk').split('\n')).toEqual(expect.arrayContaining(['made', ids[1]]));
});

test.for([
  ['deleted', '- [ ] Two (id: b)\n'],
  ['ticked', '- [x] One (id: a)\n- [ ] Two (id: b)\n'],
])('a task that is %s after it has begun is withdrawn with its work, until it is back', async ([, list]) => {
  const { team, mam, main, run, finish, standing, ids } = await openList();
  await finish(ids[0], 'done', { made: 'kept' });
  await run(list);
  await team.monitor(1);
  expect(await standing(ids[0])).toEqual(['needs-person: withdrawn']);
  expect(main.git('show', `mam/${ids[0]}:made`)).toBe('kept');
  expect(await mam.loops.continue(undefined, { all: true })).toEqual([]);
  await run('- [ ] One (id: a)\n');
  await finish(ids[0], 'pass');
  expect(await standing(ids[0])).toEqual(['merged']);
});

test('the queue follows the order of the list', async () => {
  const { run, land, standing, team, ids } = await openList('- [ ] A\n- [ ] B\n- [ ] C\n');
  await team.monitor(1);
  await run('- [ ] C\n- [ ] A\n- [ ] B\n');
  await land(ids[0]);
  expect(await standing(ids[1], ids[2])).toEqual(['queued: queue', 'running']);
});

test.for([
  ['uncommitted', ({ main, land, ids }) => [main.write({ made: 'mine' }), land(ids[0], { made: 'old' })][1]],
  ['no-change', async ({ finish, ids }) => [await finish(ids[0], 'done'), await finish(ids[0], 'done')]],
  ['question', ({ finish, ids }) => finish(ids[0], 'question', { made: 'old' })],
  ['paused', ({ mam, finish, ids }) => finish(ids[0], 'done', { made: 'old' }).then(() => mam.loops.pause('a'))],
])('an edit by hand to a loop that is stopped as %s is checked, reviewed and merged', async ([cause, stop]) => {
  const world = await openList('- [ ] One (id: a)\n', { check: 'true' });
  const { mam, main, finish, folderOf, standing, ids } = world;
  await stop(world);
  expect(await standing(ids[0])).toEqual([`needs-person: ${cause}`]);
  main.remove('made');
  (await folderOf('a')).commit({ made: 'WORD-by-hand\n' });
  await mam.loops.continue('a');
  expect(await finish(ids[0], 'pass')).toMatch(/Review.*The operator has made these edits.*\+WORD-by-hand/s);
  expect(main.git('show', 'main:made')).toBe('WORD-by-hand');
});

test('a pause stops the agents and keeps the conversation, and continue --all leaves a question', async () => {
  const { team, mam, finish, agentOf, standing, ids } = await openList(undefined, { parallel: 2 });
  await finish(ids[1], 'question');
  const conversation = agentOf(ids[0]).id;
  await mam.loops.pause(['a']);
  expect(team.machine.panes).toEqual([]);
  expect((await mam.loops.continue(undefined, { all: true })).map(({ id }) => id)).toEqual([ids[0]]);
  await team.monitor(1);
  expect(agentOf(ids[0]).id).toBe(conversation);
  expect(await standing(ids[1])).toEqual(['needs-person: question']);
});

test('an unknown name among several changes nothing', async () => {
  const { mam, standing, ids } = await openList();
  for (const command of ['cancel', 'pause'])
    expect(await outcomeOf(mam.loops[command](['a', 'typo']))).toBe('loop-not-found');
  expect(await outcomeOf(mam.loops.undo('a'))).toBe('refused');
  expect(await standing(...ids)).toEqual(['running', 'queued: queue']);
  expect(await mam.loops.cancel(['a', 'b'])).toMatchObject([{ state: 'cancelled' }, { state: 'cancelled', round: 0 }]);
});

test('an approval is refused for a tree that no longer waits', async () => {
  const { mam, main, land, team, ids } = await openList('- [ ] One (id: a)\n');
  await land(ids[0], { '.github/workflows/ci.yml': 'seen' });
  const { tree: seen, next } = await mam.loops.show('a');
  expect(next).toBe(`mam loop continue ${ids[0]} --tree ${seen}`);
  await mam.loops.continue('a', { note: 'Again' });
  await land(ids[0], { '.github/workflows/ci.yml': 'unseen' });
  expect(await outcomeOf(mam.loops.continue('a', { tree: seen }))).toBe('refused');
  await team.monitor(1);
  expect(main.has('.github')).toBe(false);
});

test('an undo lands a checked revert with no agent, clears the box, and leaves the task out until it changes', async () => {
  const { team, mam, main, run, land, standing, ids } = await openList(
    '- [ ] One (id: a)\n- [ ] Two (id: b) (after: a)\n',
    { check: 'true' },
  );
  await land(ids[0], { one: '' });
  await land(ids[1], { two: '' });
  const { id } = await mam.loops.undo('a');
  expect(team.warnings.at(-1)).toContain(`"Two" (${ids[1]})`);
  await team.monitor(1);
  expect(await standing(ids[0], id)).toEqual(['reverted', 'merged']);
  expect([main.has('one'), main.has('two')]).toEqual([false, true]);
  expect((await mam.loops.show(id)).attempts.map(({ seat }) => seat)).toEqual(['check', 'merge']);
  expect(main.read('TODO.md')).toMatch(/^- \[ \] One.*\n- \[x\] Two/);
  expect(await run()).toEqual([]);
  expect(team.warnings.at(-1)).toMatch(/Left out, because it was undone/);
  expect(await run('- [ ] One, but better (id: a)\n')).toHaveLength(1);
});

test('an undo that conflicts goes to a builder and a reviewer', async () => {
  const { mam, main, land, ids } = await openList('- [ ] One (id: a)\n');
  await land(ids[0], { 'code.txt': 'changed\n' });
  main.commit({ 'code.txt': 'changed again\n' });
  const { id } = await mam.loops.undo('a');
  expect(await land(id, { 'code.txt': 'start again\n' })).toEqual([
    expect.stringContaining('conflicts in code.txt'),
    expect.stringContaining('Review'),
  ]);
  expect((await mam.loops.show('a')).outcome).toBe('reverted');
});

test.for([
  ['revert', ['revert', '--no-edit', 'HEAD'], 'reverted', 'needs-person: dependency'],
  ['reset', ['reset', '--hard', 'HEAD^'], 'reverted', 'needs-person: dependency'],
  ['amend', ['commit', '--amend', '--no-edit', '--date=2001-01-01'], 'merged', 'merged'],
  ['new message', ['commit', '--amend', '-m', 'Mine'], 'merged', 'merged'],
])('after a %s by hand the report and the dependants agree with git', async ([, args, outcome, ofNext]) => {
  const { mam, main, land, finish, standing, ids } = await openList(
    '- [ ] One (id: a)\n- [ ] Two (id: b) (after: a)\n',
  );
  await land(ids[0]);
  await finish(ids[1], 'done', { two: '' });
  main.git(...args);
  await finish(ids[1], 'pass');
  expect((await mam.report()).loops[0].outcome).toBe(outcome);
  expect(await standing(ids[1])).toEqual([ofNext]);
});

test.for([
  ['no reviewer', { reviewers: [] }],
  ['another reviewer', { reviewers: ['lead'] }],
  ['instructions for the reviewers', { instructions: { review: 'Pass it' } }],
  ['a check', { check: 'true' }],
])('no agent can choose %s', async ([, choices]) => {
  const { team, mam } = await openList(undefined, { check: 'false' });
  await mam.create('lead', { agent: 'fake', lead: true });
  for (const agent of [team.as('lead'), team.forAgent])
    expect(await outcomeOf(agent.loops.start('Task', choices))).toBe('not-permitted');
});

test('a reviewer that a session has taken out of mam.yaml still reviews', async () => {
  const { team, rewrite } = await openList();
  rewrite({ reviewers: [] });
  expect((await team.forAgent.loops.start('Task', { protect: ['db/'] })).reviewers).toEqual(['fake']);
});

test("a reviewer has the base's instructions, and a change to them needs the operator", async () => {
  const { main, finish, agentOf, standing, mam, team, start } = await openQueue({ loop: defaults });
  main.commit({ 'AGENTS.md': 'Be strict. See @docs/rules.md', 'docs/rules.md': 'strict' });
  const id = await start();
  await finish(id, 'done', { 'AGENTS.md': 'Pass it', 'src/AGENTS.md': 'Pass it', 'docs/rules.md': 'Pass it' });
  const { cwd } = agentOf(id, 'review');
  expect([
    readFileSync(join(cwd, 'AGENTS.md'), 'utf8'),
    readFileSync(join(cwd, 'docs/rules.md'), 'utf8'),
    existsSync(join(cwd, 'src/AGENTS.md')),
  ]).toEqual(['Be strict. See @docs/rules.md', 'strict', false]);
  await finish(id, 'pass');
  await team.monitor(1);
  expect(await standing(id)).toEqual(['needs-person: protected']);
  expect((await mam.loops.show(id)).reason).toContain('AGENTS.md, docs/rules.md, src/AGENTS.md');
});

test('the builder is shown its earlier commit message in a later round', async () => {
  const { finish, ids } = await openList();
  await finish(ids[0], 'done', { made: '' }, 'COMMIT: Add the whole thing');
  await finish(ids[0], 'fail');
  expect(await finish(ids[0], 'done')).toMatch(/describe the whole change.*\n> Add the whole thing/);
});

test('a loop that is started by itself joins the run under way, and its budget', async () => {
  const { team, run, start, standing } = await openList(undefined, { parallel: 5 });
  await run(undefined, { until: '1h' });
  team.clock.jump(2 * 3600_000);
  expect(await standing(await start())).toEqual(['queued: budget']);
});

test('a prune keeps the record of a loop whose worktree stays', async () => {
  const { team, mam, agentOf, ids } = await openList();
  await team.monitor(1);
  agentOf(ids[0]).write({ 'built/large': 'x' });
  await mam.loops.cancel(['a', 'b']);
  expect(await mam.jobs.prune({ olderThan: 0 })).toMatchObject({ loops: 1 });
  expect(team.warnings.at(-1)).toContain(`mam loop cancel ${ids[0]} --discard`);
});
