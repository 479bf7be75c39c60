import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../../../../e2e/forges/github.mjs';
import { openQueue } from '../fake/loops.js';

const text = `# Export

Never break the importer.

## Done when

- [ ] It has a header
- [ ] It looks right

## Phase 1

- [ ] Write rows (id: a)

## Phase 2

- [ ] Add a command (id: b)
`;

async function openPlan(plan = text, loop = {}) {
  const queue = await openQueue({ loop: { builder: 'fake', reviewers: ['fake'], merge: true, ...loop } });
  const { main, mam, team, finish } = queue;
  main.write({ '.git/info/exclude': 'plans/\nmam.yaml\n.mam\n', 'plans/tasks.md': plan, 'plans/spec.md': 'The spec' });
  const run = async (options = {}) =>
    (await mam.run(['plans/tasks.md'], { preflight: false, ...options })).map(({ id }) => id);
  const open = (kind) =>
    team.context.registry.loops
      .unfinished()
      .filter((it) => it.kind === kind)
      .map(({ id }) => id);
  async function accept(word, report) {
    await team.monitor(2);
    const job = await finish(open('acceptance')[0], word, {}, report);
    await team.monitor(2);
    return job;
  }
  const edit = (from, to) => main.write({ 'plans/tasks.md': main.read('plans/tasks.md').replace(from, to) });
  const landAll = async (ids) => {
    for (const id of ids) await queue.land(id);
  };
  return { ...queue, run, open, accept, edit, landAll, plan: async () => (await mam.report()).plans[0] };
}

describe('context', () => {
  test('agents get the goal, the headings, the specs, hand-offs and what was learned', async () => {
    const { run, finish, standing } = await openPlan();
    const [a, b] = await run();
    expect(await standing(b)).toEqual(['queued: dependency']);
    const job = await finish(a, 'done', { a: '' }, 'rows() takes a list\nLEARNED: Use tabs');
    expect(job).toMatch(/Never break the importer.*It has a header.*Export > Phase 1/s);
    expect(readFileSync(/\S+spec\.md/.exec(job)[0], 'utf8'), 'the ignored spec is handed out').toBe('The spec');
    expect(await finish(a, 'pass')).toContain('Never break the importer');
    expect(await finish(b, 'done', { b: '' })).toMatch(
      /no order to you.*> rows\(\) takes a list.*Learned in this run.*> - Use tabs/s,
    );
  });

  test('a conversation is not told again what it has, but gets a new goal', async () => {
    const { run, finish, edit, standing } = await openPlan();
    const [a] = await run();
    await finish(a, 'done', { a: '' });
    await finish(a, 'fail');
    const second = await finish(a, 'done', { a: '2' });
    expect(second).not.toMatch(/Never break|Carry out this task/);
    edit('the importer', 'the printer');
    await run();
    expect(await finish(a, 'done', { a: '3' })).toMatch(/changed the task, or the goal.*Never break the printer/s);
    expect(await standing(a)).toEqual(['running']);
  });

  test('a bad reference stops its task until it is mended', async () => {
    const { run, edit, standing } = await openPlan('- [ ] A (id: a)\n- [ ] B (after: typo)\n');
    const ids = await run();
    expect(await standing(...ids)).toEqual(['running', 'needs-person: dependency']);
    edit('typo', 'a');
    await run();
    expect(await standing(...ids)).toEqual(['running', 'queued: dependency']);
  });

  test('a story of a new prd.json is not taken for the last one that had its id', async () => {
    const { main, mam, land } = await openPlan();
    for (const title of ['First', 'Second']) {
      main.write({ 'plans/prd.json': JSON.stringify({ userStories: [{ id: 'US-1', title, passes: false }] }) });
      await land((await mam.run(['plans/prd.json'], { preflight: false }))[0].id);
      expect(main.read('plans/prd.json'), `${title} is ticked`).toContain('true');
    }
  });
});

describe('acceptance', () => {
  test('a gap becomes a task, and then the plan is met', async () => {
    const { run, landAll, accept, open, plan, finish, mam, main } = await openPlan();
    await landAll(await run());
    expect(await accept('fail', 'UNMET 1: The first row is data\nMET 2: Fine')).toMatch(
      /1\. It has a header\n2\. It looks right/,
    );
    expect(await plan()).toMatchObject({ state: 'open', fixRounds: 1 });
    const [fix] = open('fix');
    expect(await finish(fix, 'done', { header: '' })).toContain('> The first row is data');
    await finish(fix, 'pass');
    await accept('pass', 'MET 1: Yes\nMET 2: Yes');
    expect(await plan()).toMatchObject({
      source: 'plans/tasks.md',
      state: 'met',
      findings: [],
      commit: main.git('rev-parse', 'main'),
    });
    expect((await mam.report()).loops.map(({ outcome }) => outcome)).toEqual(['merged', 'merged', 'merged']);

    await run();
    expect(open('acceptance'), 'nothing has changed').toEqual([]);
    main.commit({ other: '' });
    await run();
    expect((await plan()).state, 'the base has moved').toBe('open');
  });

  test("with pull requests it waits for their merge, and tries the forge's base", async () => {
    const { run, land, accept, plan, team, main, checkout } = await openPlan(text.split('## Phase 2')[0]);
    const forge = await startGitHub();
    onTestFinished(() => forge.stop());
    const repo = forge.createRepository();
    for (const env of [team.context.env, team.context.surroundings.env]) env[forge.variable] = forge.tokens.owner;
    main.git('remote', 'add', 'origin', `${forge.url}/${repo.repository}.git`);
    main.git('push', repo.path, 'main');
    await land((await run({ pr: true }))[0]);
    expect(await plan()).toMatchObject({ state: 'open', acceptance: null });
    repo.report(repo.pulls()[0].head, 'passed');
    for (let minutes = 0; minutes < 3; minutes++) await team.monitor(1).then(() => team.clock.jump(60_000));
    await accept('pass');
    expect(await plan()).toMatchObject({ state: 'met', commit: checkout(repo.path).git('rev-parse', 'main') });
  });

  test('there are at most two rounds of fixes', async () => {
    const { run, landAll, accept, open, plan } = await openPlan();
    await landAll(await run());
    for (let count = 0; count < 3; count++) {
      await accept('fail', 'Nothing works');
      await landAll(open('fix'));
    }
    expect(await plan()).toMatchObject({
      state: 'unmet',
      fixRounds: 2,
      findings: [expect.stringContaining('Nothing works'), expect.anything()],
    });
  });

  test('what only a person can try is not met until they have ticked it', async () => {
    const { run, landAll, accept, plan, edit } = await openPlan();
    await landAll(await run());
    await accept('pass', 'MET 1: Yes\nMANUAL 2: It needs a screen');
    expect(await plan()).toMatchObject({
      state: 'open',
      findings: ['Only a person can try: It looks right\nIt needs a screen'],
    });
    edit('[ ] It looks', '[x] It looks');
    await run();
    await accept('pass');
    expect((await plan()).state).toBe('met');
  });

  test('it follows the last word: new criteria, a new task, a note and an undo', async () => {
    const { run, landAll, accept, plan, edit, open, mam, team, standing } = await openPlan();
    const [a, b] = await run();
    await mam.loops.continue(b, { note: 'Call it dump' });
    await landAll([a, b]);
    await accept('fail', 'UNMET 1: None');
    const [fix] = open('fix');
    edit('a header', 'no header');
    await run();
    expect(await standing(fix), 'the fix is for the old criterion').toEqual(['cancelled']);

    const [outdated] = open('acceptance');
    edit(/$/, '- [ ] More\n');
    const [more] = await run();
    expect(await standing(outdated), 'a task is open again').toEqual(['cancelled']);
    await landAll([more]);
    expect(await accept('pass')).toMatch(/It has no header.*On "Add a command": Call it dump/s);

    await mam.loops.undo(more);
    await team.monitor(3);
    expect(await plan()).toMatchObject({ state: 'open', findings: [expect.stringContaining('"More" was reverted')] });
    expect(open('acceptance'), 'nothing brings it back by itself').toEqual([]);
  });

  test.for([
    ['a section', {}, { sections: ['Phase 1'] }, 'only a section'],
    ['a run that merges nothing', { merge: false }, {}, 'is not merged'],
  ])('the criteria are not tried after %s', async ([, loop, options, finding]) => {
    const { run, landAll, plan } = await openPlan(text, loop);
    await landAll(await run(options));
    expect(await plan()).toMatchObject({
      state: 'open',
      acceptance: null,
      findings: [expect.stringContaining(finding)],
    });
  });
});

describe('answers', () => {
  test('an answer that a reviewer agrees with passes, is ticked, and frees the next task', async () => {
    const { run, finish, mam, main, standing } = await openPlan();
    const [a, b] = await run();
    await finish(a, 'answer', {}, 'It is the index');
    await finish(a, 'fail');
    await finish(a, 'answer', {}, 'It is the join');
    expect(await finish(a, 'pass')).toContain('> It is the join');
    expect(await mam.loops.show(a)).toMatchObject({ outcome: 'answered', answer: 'It is the join', commit: null });
    expect(main.read('plans/tasks.md')).toContain('[x] Write rows');
    expect(main.git('branch', '--list', `mam/${a}`)).toBe('');
    expect(await standing(b)).toEqual(['running']);
  });

  test('with changes it goes back, and without a reviewer it needs a person', async () => {
    const { run, finish, mam, standing, at, team } = await openPlan(text, { reviewers: [] });
    const [a] = await run();
    await finish(a, 'answer', { scratch: '' });
    at(`mam/${a}`).remove('scratch');
    expect(await finish(a, 'answer')).toContain('but have changed scratch');
    await mam.loops.continue(undefined, { all: true });
    expect(await standing(a)).toEqual(['needs-person: answer']);
    await mam.loops.continue(a);
    await team.monitor(1);
    expect(await standing(a)).toEqual(['answered']);
  });
});

describe('mam plan', () => {
  const reply = (plan) => `Here it is.\n\`\`\`markdown\n${plan}\`\`\``;

  test('a plan that does not parse or is failed goes back, and no file is overwritten', async () => {
    const { mam, main, finish } = await openPlan();
    const { loop } = await mam.plan('Export invoices', { detach: true, preflight: false });
    expect(await finish(loop, 'done', {}, reply(text.replace('(id: b)', '(after: typo)')))).toContain(
      'Export invoices',
    );
    expect(await finish(loop, 'done', {}, reply(text))).toContain('line 16: it comes after "typo"');
    await finish(loop, 'fail', {}, 'It lacks docs');
    const better = `${text}- [ ] Write docs\n  \`\`\`sh\n  export\n  \`\`\`\n`;
    expect(await finish(loop, 'answer', {}, reply(better))).toContain('It lacks docs');
    main.write({ 'PLAN.md': 'Mine' });
    await finish(loop, 'pass');
    expect(main.read('PLAN.md')).toBe('Mine');
    expect(main.read(`PLAN-${loop}.md`)).toBe(better);
    await expect(mam.plan('Again')).rejects.toThrow('PLAN.md exists already');
  });
});

test('a criterion of which a failed acceptance says nothing is shown as not tried', async () => {
  const { run, landAll, accept, plan } = await openPlan();
  await landAll(await run());
  await accept('fail', 'UNMET 2: it is crooked');
  expect((await plan()).criteria.map(({ state }) => state)).toEqual(['open', 'unmet']);
});

test('a run that only tries the criteria again keeps the night in the report', async () => {
  const { mam, main, run, landAll, accept } = await openPlan();
  const ids = await run();
  await landAll(ids);
  await accept('pass');
  main.commit({ later: '' });
  await run();
  await accept('pass');
  expect((await mam.report()).groups.merged).toEqual(ids);
});

test('a run that starts as the acceptance ends does not ask for another', async () => {
  const { team, run, landAll, accept, open, plan } = await openPlan();
  await landAll(await run());
  await team.monitor(2);
  // The command has found the criteria untried, and is still checking the logins.
  team.machine.adapter.checkLogin = async () => {
    team.machine.adapter.checkLogin = () => undefined;
    await accept('pass');
  };
  await run({ preflight: true, check: 'true', sandbox: false });
  expect([open('acceptance'), (await plan()).state]).toEqual([[], 'met']);
});
