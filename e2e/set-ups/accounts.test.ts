/** @module-tag slow */
import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, codex, from, human, open, parrot, refusal, teach } from '../support/scratch.js';

const accounts = [
  { agent: claude, name: 'claude', variable: 'CLAUDE_CONFIG_DIR', instructions: 'CLAUDE.md' },
  { agent: codex, name: 'codex', variable: 'CODEX_HOME', instructions: 'AGENTS.md' },
];

/** A second home. The instructions of each name it, so the model's requests show which one is in use. */
function addWorkHome(scratch, { name, instructions }) {
  const work = join(scratch.home, '.work');
  cpSync(join(scratch.home, `.${name}`), work, { recursive: true });
  if (name === 'claude') cpSync(join(scratch.home, '.claude.json'), join(work, '.claude.json'));
  scratch.write(`home/.work/${instructions}`, 'Mind WORD-work.');
  scratch.write(`home/.${name}/${instructions}`, 'Mind WORD-personal.');
  return work;
}

test.for(accounts)(
  '$name keeps its account through a resume and a reset from another shell',
  { tags: 'soak' },
  async (account) => {
    const scratch = await open([account.agent]);
    const work = addWorkHome(scratch, account);
    await scratch.attempt(['create', 'w', '--agent', account.name], { env: { [account.variable]: work } });
    await scratch.mam('stop', 'w');
    await scratch.mam('resume', 'w');
    expect(await scratch.recall('w')).toEqual(['WORD-work']);
    await scratch.mam('reset', '--yes');
    expect(await scratch.recall('w')).toEqual(['WORD-work']);
    expect((await human(scratch, ['show', 'w'])).stdout).toMatch(new RegExp(`^home +${work}$`, 'm'));

    await scratch.mam('stop', 'w');
    renameSync(work, `${work}-moved`);
    const error = await refusal(scratch, ['resume', 'w'], 1, 'login-unavailable');
    expect([error.message, error.hint]).toEqual([
      expect.stringContaining(work),
      expect.stringContaining('set w --home'),
    ]);
    await scratch.mam('set', 'w', '--home', `${work}-moved`);
    await scratch.mam('resume', 'w');
    expect(await scratch.recall('w')).toEqual(['WORD-work']);
  },
);

test('a wrapper that moves the home is named, and each way out that the error gives works', async () => {
  const scratch = await open([codex]);
  const work = addWorkHome(scratch, accounts[1]);
  const wrapper = join(scratch.dir, 'bin', 'codex');
  writeFileSync(wrapper, readFileSync(wrapper, 'utf8').replace('exec ', 'CODEX_HOME=$HOME/.work exec '));
  const { message } = await refusal(scratch, ['create', 'a', '--agent', 'codex'], 2, 'usage');
  expect([message, await scratch.mam('list')]).toEqual([expect.stringContaining(work), []]);

  await teach(scratch, 'a', 'codex', '--home', work, '--shared-home');
  await scratch.mam('purge', 'a', '--yes');
  expect(scratch.filesHolding('WORD-a')).toEqual([]);

  writeFileSync(wrapper, readFileSync(wrapper, 'utf8').replace('$HOME/.work', `\${CODEX_HOME:-$HOME/.work}`));
  await teach(scratch, 'b', 'codex', '--home', work);
  expect(await scratch.recall('b')).toEqual(['WORD-b', 'WORD-work']);
});

test('variables come from flags, a file and mam.yaml at each launch, and no secret is stored', async () => {
  const scratch = await open([parrot]);
  const seen = async () => {
    await scratch.mam('send', 'a', 'RUN{{echo "$COLOUR $SECRET" > seen}}', '--wait');
    return readFileSync(join(scratch.repo, 'seen'), 'utf8').trim();
  };
  scratch.write('secrets.env', '\ufeff# Keys\r\nexport SECRET="first $(id) key"\r\nCOLOUR=from-file\r\n');
  scratch.write('repo/mam.yaml', 'sessions:\n  a: { agent: Parrot, env: { COLOUR: red }, env-file: ../secrets.env }');
  await scratch.mam('up');
  expect(await seen()).toBe('red first $(id) key');
  expect(await scratch.mam('up')).toMatchObject([{ note: null }]);

  scratch.write('secrets.env', 'SECRET=second-key');
  await scratch.mam('set', 'a', '--env', 'COLOUR=light blue');
  await scratch.mam('stop', 'a');
  await scratch.mam('resume', 'a');
  expect(await seen()).toBe('light blue second-key');
  expect(scratch.filesHolding('second-key', join(scratch.repo, '.mam'))).toEqual([]);

  await refusal(scratch, ['set', 'a', '--env', 'PARROT_HOME=/elsewhere'], 2, 'usage');
  await refusal(scratch, ['set', 'a', '--env', 'MAM_SESSION=b'], 2, 'usage');
  const caller = from(await scratch.mam('show', 'a'));
  await refusal(scratch, ['create', 'b', '--agent', 'parrot', '--env', 'LD_PRELOAD=x'], 5, 'not-permitted', caller);
  await refusal(scratch, ['create', 'b', '--agent', 'parrot', '--home', scratch.dir], 5, 'not-permitted', caller);
});

test("a codex creates a codex colleague, which gets the operator's variables and not those of a tool", {
  tags: 'soak',
}, async () => {
  const env = { EDITOR: 'ed', HERDR_SOCKET_PATH: '/nowhere', HERDR_SESSION: 'outer' };
  const scratch = await open([codex], { env });
  await scratch.mam('create', 'a', '--agent', 'codex', '--', ...codex.unattendedArgs);
  await scratch.mam('send', 'a', 'RUN{{mam create b --agent codex}}');
  await until('the colleague', async () => (await scratch.mam('list'))[1]?.conversation);
  expect(await scratch.recall('b', 'Remember WORD-b')).toEqual(['WORD-b']);
  const { stdout } = await scratch.run('ps', ['eww', '-p', `${(await scratch.mam('show', 'b')).pid}`]);
  expect(stdout).toContain(' EDITOR=ed');
  expect(stdout).not.toMatch(/ (NO_COLOR|PAGER|CODEX_TOOL_CALL_ID|HERDR_SOCKET_PATH|HERDR_SESSION)=/);
});
