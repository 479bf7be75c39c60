import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Git } from '../../src/git/git.js';
import { writeInto } from '../../src/platform/folders.js';
import { guidanceFor } from '../../src/sessions/launch/guidance.js';
import { makeTempFolder } from '../support.js';

test("a worker gets every agent's instructions as the base has them, and nothing that they reach outside it", async () => {
  const [repo, home] = [makeTempFolder(), makeTempFolder()];
  const env = { PATH: process.env.PATH, HOME: home };
  const skill = (word) => `---\ndescription: >\n  ${word}\n---\nBODY`;
  for (const [path, text] of Object.entries({
    secret: 'SECRET',
    'OWN.md': 'USERS',
    'skills/a/SKILL.md': skill('HERS'),
  }))
    writeInto(home, path, text);
  for (const [path, text] of Object.entries({
    'AGENTS.md': 'SHARED',
    'ONE.md': `FIRST @docs/style.txt @${home}/secret @../secret.txt`,
    'docs/style.txt': 'IMPORTED',
    'lib/AGENTS.md': 'NESTED',
    '.one/skills/b/SKILL.md': skill('OURS'),
    'README.md': 'PLAIN',
  }))
    writeInto(repo, path, text);
  symlinkSync('AGENTS.md', join(repo, 'TWO.md'));
  symlinkSync(join(home, 'secret'), join(repo, 'THREE.md'));
  const commit = 'git init -q && git add -A && git -c user.name=a -c user.email=a@b commit -qm Base';
  execFileSync('sh', ['-c', `${commit} && echo CHANGED > AGENTS.md`], { cwd: repo, env });

  const users = { instructions: [join(home, 'OWN.md'), join(home, 'missing')], skills: [join(home, 'skills')] };
  const { text } = await guidanceFor(new Git(repo, env), 'HEAD', ['.one/', 'ONE.md', 'TWO.md', 'THREE.md'], users);
  const words = /\b(SECRET|USERS|HERS|SHARED|FIRST|IMPORTED|NESTED|OURS|PLAIN|CHANGED|BODY)\b|lib\/AGENTS.md/g;
  expect(text.match(words)).toEqual(['USERS', 'SHARED', 'FIRST', 'IMPORTED', 'lib/AGENTS.md', 'OURS', 'HERS']);
});
