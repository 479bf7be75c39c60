import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTeam } from '../src/work/team/file.js';
import { teamJsonSchema } from '../src/work/team/schema.js';
import { tempFolder } from './support.js';

function read(content) {
  const root = tempFolder();
  writeFileSync(join(root, 'mam.yaml'), content);
  return Object.fromEntries(readTeam({ workspace: root, teamFile: join(root, 'mam.yaml') }).members);
}

test('a byte-order mark, CRLF, anchors, numbers and non-ASCII text read as they were written', () => {
  const lines = [
    '\ufeffusual: &usual { agent: x, allow-mam: true }',
    'sessions:',
    '  007:',
    '    <<: *usual',
    '    role: |',
    '      검토',
    '      담당',
    '    worktree:',
    '    args: [--model, 4.10]',
  ];
  expect(read(lines.join('\r\n'))).toEqual({
    '007': { agent: 'x', allowMam: true, role: '검토\n담당\n', args: ['--model', '4.10'] },
  });
});

test.for([
  ['sessions:\n  a:\n    agent: x\n    rol: y', /:4: unknown key "rol"/, /mean "role"/],
  ['sessions:\n  a:\n    agnet: x', /:3: unknown key "agnet"/, /mean "agent"/],
  ['x-base: &b\n  allowMam: true\nsessions:\n  a: { <<: *b, agent: x }', /:2: unknown key/, /mean "allow-mam"/],
  ['\nsession:\n  a: { agent: x }', /:2: unknown key "session"/, /mean "sessions"/],
  ['sessions:\n  a: { agent: x }\n  b: { role: y }', /:3: sessions.b.agent is required/],
  ['sessions:\n  a:\n    agent: x\n    trust: yes', /:4: .*true or false/],
  ['sessions:\n  a: { agent: x, role: Plan, then review }', /:2: unknown key "then review"/, /comma/],
  ['sessions:\n  a: { agent: x }\n  b:', /:3: sessions.b must be a map/],
  ['sessions:\n  a b: { agent: x }', /:2: .*not a valid name/],
  ['sessions:\n  a: { agent: x }\n  a: { agent: y }', /:3: .*unique/],
  ['sessions:\n\ta: { agent: x }', /:2: Tabs/],
  ['sessions:\n  a: *nothing', /:2: there is no anchor/],
  ['', /:1: the file must be a map/],
  [Buffer.from('\ufeffsessions:', 'utf16le'), /not UTF-8/],
])('%j is refused with its line', ([content, message, hint = /./]) => {
  expect(() => read(content)).toThrow(
    expect.objectContaining({
      code: 'usage',
      message: expect.stringMatching(message),
      hint: expect.stringMatching(hint),
    }),
  );
});

test('the schema for editors is the one that mam checks', () => {
  const shipped = JSON.parse(readFileSync(new URL('../mam.schema.json', import.meta.url), 'utf8'));
  expect(shipped).toEqual(teamJsonSchema());
});
