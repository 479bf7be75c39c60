import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseTime } from '../src/platform/times.js';
import { readChecklist, withTicks } from '../src/work/backlog/checklist.js';
import { editUsersFile } from '../src/work/backlog/edit-file.js';
import { openTeam } from './fake/team.js';

const clean = `# Tonight

- [ ] Add the table (id: db)
  With an index.
  - [ ] on the name
- [x] Done already (id: old)
  - [ ] inside a ticked one
- Later
  1. [ ] Log in (after: db, old) (id: auth)

\`\`\`
- [ ] in a fence
\`\`\`
<!--
- [ ] in a comment
-->
- [x](https://example.com) is a link
- [ ] Explain \`(id: x)\`
`;

const tasks = [
  { key: 'db', title: 'Add the table', text: 'With an index.\n- [ ] on the name', after: [] },
  { key: 'auth', title: 'Log in', text: '', after: ['db'] },
  { key: 'Explain `(id: x)`', title: 'Explain `(id: x)`', text: '', after: [] },
];

async function dryRun(text, sources = ['TODO.md']) {
  const team = await openTeam();
  writeFileSync(join(team.mam.root, 'TODO.md'), text);
  return team.mam.run(sources, { dryRun: true, tasks: sources.includes('-') ? text : undefined });
}

const savedOtherwise = {
  clean,
  'CRLF and a byte-order mark': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
  CR: clean.replaceAll('\n', '\r'),
  tabs: clean.replace(/^ {2}/gm, '\t'),
  'trailing spaces': clean.replaceAll('\n', '  \n'),
  'other bullets': clean.replace('- [ ] Add', '*[]Add').replace('1. [ ]', '1)  [\u00a0]'),
  'one pair of brackets': clean.replace('(after: db, old) (id: auth)', '(ID:auth, After: db,old)'),
  'a line that is not indented': clean.replace('  With', 'With'),
};

test.for(Object.entries(savedOtherwise))('a checklist with %s has the same tasks', async ([, text]) => {
  expect(await dryRun(text)).toEqual(tasks);
  const ticked = withTicks(text, 'TODO.md', new Set(['db', 'auth']));
  expect(readChecklist(ticked, '').tasks.flatMap(({ isDone, key }) => (isDone ? key : []))).toEqual([
    'db',
    'old',
    'auth',
  ]);
  const withoutMarks = (it) => it.replace(/\[[\sx]?\]/g, '[]');
  expect(withoutMarks(ticked)).toBe(withoutMarks(text));
});

test('what a dry run prints can be given back as JSON', async () => {
  expect(await dryRun(JSON.stringify(tasks), ['-'])).toEqual(tasks);
});

test.for(
  [
    ['- [ ] A (id: a) (after: b)\n- [ ] B (id: b) (after: a)', /TODO.md:1: .*cycle: a, b, a/],

    ['- [ ] Same\n- [ ]  Same ', /TODO.md:2: the task at TODO.md:1/],
    ['# Nothing\n- a bullet', /TODO.md has no task/],
    ['- [ ] A\n  ```\ncode\n  ```\n- [ ] B', /TODO.md:4: this code fence is never closed/],
    [`- [ ] A\n  ${'x'.repeat(70_000)}`, /TODO.md:1: .*64 KiB/],
    [Buffer.from('- [ ] A', 'utf16le'), /not UTF-8/],
    ['x'.repeat(10 * 2 ** 20 + 1), /10 MiB/],
    [Array.from({ length: 10_001 }, (_, index) => `- [ ] ${index}`).join('\n'), /at most 10000/],
  ].map(([text, message]) => ({ text, message })),
)('a bad checklist is refused with $message', async ({ text, message }) => {
  await expect(dryRun(text)).rejects.toMatchObject({ code: 'usage', message: expect.stringMatching(message) });
});

test.for([
  ['[{"title": "A"}, {"titel": "B"}]', /stdin, task 2: title must be text/],
  ['{"title": "A"}', /must be a list/],
  ['', /not JSON/],
])('bad JSON is refused: %s', async ([text, message]) => {
  await expect(dryRun(text, ['-'])).rejects.toMatchObject({ code: 'usage', message: expect.stringMatching(message) });
});

test('a tick stays in the same file, and what the user saves meanwhile is kept', async () => {
  const path = join((await openTeam()).dir, 'TODO.md');
  writeFileSync(path, '- [ ] A\n');
  const { ino } = statSync(path);
  const saves = ['- [ ] New\n- [ ] A\n'];
  editUsersFile(path, (text) => {
    if (saves.length > 0) writeFileSync(path, saves.pop());
    return withTicks(text, path, new Set(['A']));
  });
  expect([readFileSync(path, 'utf8'), statSync(path).ino]).toEqual(['- [ ] New\n- [x] A\n', ino]);
});

test('a time of day is the next or the last one, and a span counts from now', () => {
  const at = (day, hour) => new Date(2030, 0, day, hour).getTime();
  const read = (text, direction) => parseTime(text, at(10, 22), direction);
  expect([
    read('07:00', 1),
    read('7am', -1),
    read('11 PM', 1),
    read('23:00', -1),
    read('8h', 1),
    read('2030-01-03', -1),
  ]).toEqual([...[at(11, 7), at(10, 7), at(10, 23), at(9, 23), at(11, 6), at(3, 0)]]);
  for (const text of ['7', '25:00', '13pm', 'soon', '2030-13-01']) expect(() => read(text, 1)).toThrow('not a time');
});
