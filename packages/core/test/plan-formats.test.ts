import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readChecklist, withTicks } from '../src/work/backlog/checklist.js';
import { withJsonTick } from '../src/work/backlog/json-files.js';
import { markTask } from '../src/work/backlog/sources.js';
import { filesOfPlan } from '../src/work/backlog/specs.js';
import { openTeam } from './fake/team.js';

async function openFiles(files) {
  const team = await openTeam();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(team.mam.root, name)), { recursive: true });
    writeFileSync(join(team.mam.root, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  return team;
}

/** Each task as the last word of its title, followed by those that it comes after. */
async function dryRun(files, options = {}) {
  const team = await openFiles(typeof files === 'string' ? { 'PLAN.md': files } : files);
  const tasks = await team.mam.run([typeof files === 'string' ? 'PLAN.md' : Object.keys(files)[0]], {
    dryRun: true,
    ...options,
  });
  const nameOf = (key) => /([a-z]+)\W*(\(.*)?$/.exec(tasks.find((it) => it.key === key)?.title ?? key)?.[1];
  const order = tasks
    .map(({ key, after }) => [nameOf(key), after.map(nameOf).join('+')].filter(Boolean).join('<'))
    .join(' ');
  return { tasks, order, said: team.warnings.join('\n') };
}

const boxes = (...titles) => titles.map((title) => `- [ ] ${title}\n`).join('');

describe('the order of a Markdown plan', () => {
  test.for([
    ['a plain list has none', `# To do\n${boxes('a', 'b')}## Bugs\n1. [ ] 404 c\n2. [ ] 3 d`, 'a b c d'],
    [
      'phases take turns',
      `## Phase 1\n${boxes('a', 'b')}## Misc\n${boxes('x')}## 🚀 Phase 2: More\n${boxes('c')}`,
      'a b x c<a+b',
    ],
    ['a phase that is done is skipped', `## 1. A\n${boxes('a')}## 2. B\n- [x] b\n## 3) C\n${boxes('c')}`, 'a c<a'],
    [
      'a year or a count is no number',
      `## 2027 goals\n${boxes('a')}## 3 bugs\n${boxes('b')}## Step a bit\n${boxes('c')}`,
      'a b c',
    ],
    ['numbered tasks take turns', boxes('T001 a', 'T002 [P] b', 'T003 [P] [US1] c', '**T004** d'), 'a b<a c<a d<b+c'],
    ['a heading parts parallel tasks', `### Tests\n${boxes('T1 [P] a')}### Code\n${boxes('T2 [P] b')}`, 'a b<a'],
    [
      'prose names dependencies',
      boxes('T1 [P] a', 'T2 [P] b', 'T3 [P] c', 'T4 [P] d (depends on T1-T2)'),
      'a b c d<a+b',
    ],
    ['a parent only heads its parts', '- [ ] 1. p\n- [ ] 1.1 a\n- [ ]* 1.2 o\n- [-] 1.3 b\n- [ ] 2. c', 'a b<a c<b'],
    ['one with only optional parts is a task', '- [ ] 1. a\n- [ ]* 1.1 o\n- [ ] 2. b', 'a b<a'],
    [
      'so does one whose parts are indented',
      '- [ ] 1. p\n  - [ ] 1.1 a\n    - detail\n  - [ ] 1.2 b\n- [x] 2. q\n  - [ ] 2.1 z',
      'a b<a',
    ],
    [
      'waves take the place of turns',
      `${boxes('1.1 a', '1.2 b', '2. k', '3.1 c')}\n## Task Dependency Graph\n\`\`\`json\n{"waves":[{"id":0,"tasks":["1.1","1.2"]},{"wave":1,"tasks":["3.1"]}]}\n\`\`\``,
      'a b k<a+b c<k',
    ],
    [
      'a task heading has steps',
      `### Task 1: a\n${boxes('Run the tests')}### Task 2: b\n- [x] Write\n${boxes('Run the tests')}### Task 3: c\n- [x] Done`,
      'a b<a',
    ],
    ['two sections can repeat a title', `## Phase 1\n${boxes('a')}## Phase 2\n${boxes('a')}`, 'a a<a'],
  ])('%s', async ([, text, order]) => {
    expect((await dryRun(text)).order).toBe(order);
  });

  test('two large phases are joined through one task', async () => {
    const phase = (number) =>
      `## Phase ${number}\n${boxes(...Array.from({ length: 30 }, (_, index) => `${number}-${index}`))}`;
    const [leader, ...others] = (await dryRun(phase(1) + phase(2))).tasks.slice(30);
    expect(leader.after, 'it waits for the whole phase').toHaveLength(30);
    expect(others.map(({ after }) => after)).toEqual(Array(29).fill([leader.key]));
  });

  test.for([
    [boxes('a', 'b (after: nobody)'), /PLAN.md:2: "b" is held up.*"nobody", and no task/],
    [`${boxes('a (after: x)')}## Later\n${boxes('b (id: x)')}`, /"a" is held up.*"x", which is left out/],
    [boxes('T1 a (depends on T2)', 'T2 b'), /is held up.*"T2 b", which the plan puts later/],
  ])('a bad reference holds up only its task: %s', async ([text, warning]) => {
    expect((await dryRun(text)).said).toMatch(warning);
  });
});

describe('what is no task', () => {
  const text = `# Export\n\nPeople can export.\n\n## Done when\n\n- [ ] It has a header\n- [x] Tried by hand\n- It is UTF-8\n\n## Tasks\n${boxes('a', '~~b~~', 'c (optional)', 'Future-proof d')}- [-] e\n\n**Nice to have:**\n${boxes('f')}\n## Phase 9: Maybe later\n### UI\n${boxes('g')}`;

  test('the text above the tasks is the goal, and the criteria are apart', () => {
    expect(readChecklist(text, '')).toMatchObject({
      goal: '# Export\n\nPeople can export.',
      criteria: ['It has a header', 'It is UTF-8'],
    });
  });

  test('what is left out is named, with the reason', async () => {
    const { order, said } = await dryRun(text);
    expect(order).toBe('a d');
    for (const line of [
      'struck out:\n  ~~b~~',
      'optional:\n  c',
      'marked "-":\n  e',
      '"Nice to have":\n  f',
      'later":\n  g (PLAN.md:',
    ])
      expect(said).toContain(line);
  });

  test('a section is taken alone, also if it is left out', async () => {
    expect((await dryRun(text, { sections: ['maybe LATER'] })).order).toBe('g');
    await expect(dryRun(text, { sections: ['Phase 2'] })).rejects.toThrow(
      'No task stands under a heading with "Phase 2"',
    );
  });

  test('a huge list is refused before it is parsed', async () => {
    await expect(dryRun('- [ ] 1234567\n'.repeat(600_000))).rejects.toThrow(/too long.*10000 open tasks/);
  });
});

describe('ticks', () => {
  test('a parent follows its parts, but for the optional ones', () => {
    const text = '- [ ] 1. p\r\n- [x] 1.1 a\r\n- [ ]* 1.2 o\r\n- [-] 1.3 b\r\n- [ ] 2. c';
    const ticked = withTicks(text, '', new Set(['1.3 b']));
    expect(ticked).toBe('- [x] 1. p\r\n- [x] 1.1 a\r\n- [ ]* 1.2 o\r\n- [x] 1.3 b\r\n- [ ] 2. c');
    expect(withTicks(ticked, '', new Set(['1.3 b']), false)).toBe(text.replace('[-]', '[ ]'));
  });

  test('a task heading has all its steps ticked', () => {
    const text = '### Task 1: a\n- [ ] One\n  - [ ] Inner\n```\n- [ ] code\n```\n### Task 2: b\n- [ ] One\n';
    expect(withTicks(text, '', new Set(['Task 1: a']))).toBe(text.replace('[ ] One\n  - [ ]', '[x] One\n  - [x]'));
  });

  test.for([
    [
      '\ufeff{"userStories":[\r\n\t{"id":"A","title":"é","passes":false},\r\n\t{"id":"B","title":"b", "passes" :  false}]}',
      'B',
      ' :  false',
      ' :  true',
    ],
    [
      '{"tasks":[{"id":1.0,"title":"a","subtasks":[{"title":"s","status":"pending"}],"status":"in-progress"}]}',
      '1',
      /"(pending|in-progress)"/g,
      '"done"',
    ],
    ['[{"title": "a"}, {"title": "b"}]', 'b', '{"title": "b"', '{"done": true,"title": "b"'],
  ])('in JSON every other byte stays: %s', ([text, key, from, to]) => {
    expect(withJsonTick(text, 'plan.json', key, true)).toBe(text.replace(from, to));
  });
});

describe('plans in JSON', () => {
  test("ralph's stories take turns by priority", async () => {
    const story = (id, priority, passes = false) => ({
      id,
      title: id,
      priority,
      passes,
      acceptanceCriteria: ['It works'],
    });
    const { order, tasks } = await dryRun({
      'prd.json': { userStories: [story('b', 2), story('a', 1), story('c', 0, true)] },
    });
    expect(order).toBe('a b<a');
    expect(tasks[0].text).toContain('- It works');
  });

  test("of task-master's tags only the current one is taken", async () => {
    const task = (id, title, dependencies = [], status = 'pending') => ({ id, title, dependencies, status });
    const files = {
      '.taskmaster/tasks/tasks.json': {
        master: { tasks: [task(1, 'm')] },
        ui: {
          tasks: [task(1, 'a'), task('2', 'b', ['1.2', 4]), task(3, 'c', [], 'deferred'), task(4, 'd', [], 'done')],
        },
      },
      '.taskmaster/state.json': { currentTag: 'ui' },
    };
    const { order, said } = await dryRun(files);
    expect(order).toBe('a b<a');
    expect(said).toContain('its status is deferred');
    expect((await dryRun(files, { sections: ['master'] })).order).toBe('m');
  });

  test('an epic of beads heads its children, and bd closes them', async () => {
    const issue = (id, links = {}, more = {}) => ({
      ...{ id, title: id, status: 'open', ...more },
      dependencies: Object.entries(links).map(([other, type]) => ({ depends_on_id: other, type })),
    });
    const issues = [
      issue('a'),
      issue('e', { a: 'blocks' }, { issue_type: 'epic' }),
      issue('b', { e: 'parent-child' }),
      issue('c', { e: 'blocks', a: 'related' }),
      issue('d', {}, { status: 'closed' }),
    ];
    const files = { '.beads/issues.jsonl': issues.map((it) => JSON.stringify(it)).join('\n') };
    expect((await dryRun(files)).order).toBe('a b<a c<b');

    const team = await openFiles(files);
    writeFileSync(
      join(team.dir, 'bin/bd'),
      `#!/bin/sh\necho "$PWD $*" >> ${team.dir}/calls\necho '${JSON.stringify(issues)}'`,
      { mode: 0o755 },
    );
    expect(await team.mam.run(['.beads'], { dryRun: true }), 'the folder is read through bd').toHaveLength(3);
    await markTask(team.context, { source: { kind: 'beads', path: '.beads/issues.jsonl' }, key: 'b', run: null }, true);
    expect(readFileSync(join(team.dir, 'calls'), 'utf8')).toContain(`${team.mam.root} close b\n`);
  });

  test('a mistake is named by its task', async () => {
    await expect(dryRun({ 'prd.json': { userStories: [{ id: 'A' }] } })).rejects.toThrow(
      'prd.json, task 1: title must be text',
    );
  });
});

test('agents get the specs beside a plan, and no other papers', async () => {
  const team = await openFiles({
    'x/tasks.md': 'See api.md and ../up.md',
    'x/spec.md': '',
    'x/api.md': '',
    'x/diary.md': '',
    'up.md': '',
  });
  expect([...filesOfPlan(join(team.mam.root, 'x/tasks.md')).keys()]).toEqual(['tasks.md', 'spec.md', 'api.md']);
});
