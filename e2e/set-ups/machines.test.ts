/** @module-tag slow */
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { agy } from '../agents/agy.mjs';
import { from, matching, open, parrot, refusal, reportedJob, teach } from '../support/scratch.js';

const writeProgram = (path, script) => writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });

test('an agent can still report once the Node that created it has been replaced', async () => {
  const scratch = await open([parrot]);
  const oldNode = join(scratch.dir, 'old-node');
  copyFileSync(process.execPath, oldNode);
  await scratch.run(oldNode, [scratch.executable, 'create', 'a', '--agent', 'parrot']);
  rmSync(oldNode);
  const job = await reportedJob(scratch, 'a');
  expect(job.state).toBe('done');
});

test('where ps hides the variables of a child, stop still ends it, and where ps is refused a send is no error', async () => {
  const scratch = await open([parrot], { env: { MAM_PROCESSES: 'ps' } });
  const [a] = await Promise.all([teach(scratch, 'a', 'parrot'), teach(scratch, 'b', 'parrot')]);
  // Each has only the HOME by which the scratch knows it. One stays in the agent's group, and one leaves that too.
  const hidden = 'env -i HOME=$HOME';
  const leaves = `node -e 'require("child_process").spawn("sleep", ["972"], { detached: true, stdio: "ignore" }); setTimeout(process.exit, 4000)'`;
  await scratch.mam(
    'send',
    'a',
    `RUN{{${hidden} /bin/sleep 971 >/dev/null 2>&1 & ${hidden} PATH=$PATH ${leaves}}}`,
    '--wait',
  );
  expect(await matching(scratch, /^\S*sleep 97[12]/)).toHaveLength(2);

  mkdirSync(join(scratch.dir, 'sandbox'));
  writeProgram(join(scratch.dir, 'sandbox', 'ps'), 'echo "ps: Operation not permitted" >&2; exit 126');
  const env = { ...from(a).env, PATH: `${scratch.dir}/sandbox:${scratch.env.PATH}` };
  expect(await scratch.attempt(['send', 'b', 'Remember WORD-sent'], { env })).toMatchObject({ status: 0, stderr: '' });
  expect(await scratch.recall('b')).toEqual(['WORD-b', 'WORD-sent']);

  await scratch.mam('stop', 'a');
  expect(await matching(scratch, /^\S*sleep 97[12]/)).toEqual([]);
});

test("Shift+Enter, Ctrl-C and a copy to the clipboard pass through attach, and the user's tmux settings apply", async () => {
  const scratch = await open([parrot]);
  const input = join(scratch.dir, 'input');
  const recorder = fileURLToPath(new URL('../hosts/recorder.mjs', import.meta.url));
  writeProgram(join(scratch.dir, 'bin', 'parrot'), `exec node ${recorder} ${input}`);
  scratch.write('home/.config/mam/tmux.conf', 'set -g status-right "MY OWN"\nset -g remain-on-exit off');
  await scratch.attempt(['create', 'a', '--agent', 'parrot', '--timeout', '1']);
  const terminal = await scratch.openTerminal([
    'env',
    'TERM=xterm-256color',
    process.execPath,
    scratch.executable,
    'attach',
    'a',
  ]);
  await terminal.waitFor(/ready.*MY OWN/s);
  await terminal.tmux('send-keys', '-l', '\x1b[13;2u\x03y');
  const read = () => scratch.run('cat', [input]).then(({ stdout }) => stdout.endsWith('y') && stdout);
  expect(await until('the keys', read)).toBe('\x1b[13;2u\x03y');

  const pane = await scratch.terminalOf('a');
  await terminal.tmux('set', '-s', 'set-clipboard', 'on');
  writeFileSync(await pane.tmux('display', '-p', '#{pane_tty}'), `\x1b]52;c;${btoa('copied text')}\x07`);
  await until(
    'the clipboard',
    async () => (await terminal.tmux('display', '-p', '#{buffer_sample}')) === 'copied text',
  );
  expect(await pane.tmux('display', '-p', '#{remain-on-exit}')).toBe('on');
});

test("doctor warns of a network file system, and of a running session's deleted folder", async () => {
  const scratch = await open([parrot]);
  scratch.write('repo/docs/page.md', '');
  await scratch.mam('create', 'a', '--agent', 'parrot', '--cwd', 'docs');
  const warnings = async () =>
    (await scratch.mam('doctor')).flatMap(({ status, check, message }) =>
      status === 'warning' && /workspace|session/.test(check) ? message : [],
    );
  expect(await warnings()).toEqual([]);
  // No test can mount one, so this `df` answers as the real one does for NFS.
  writeProgram(join(scratch.dir, 'bin', 'df'), 'echo Filesystem; [ "$2" = -l ] || echo "files:/export 9 1 8 11% /mnt"');
  rmSync(join(scratch.repo, 'docs'), { recursive: true });
  expect(await warnings()).toEqual([
    expect.stringMatching(/docs is gone/),
    expect.stringMatching(/network file system files:\/export/),
  ]);
});

test("agy's arguments that print, run elsewhere or approve everything are known", async () => {
  const scratch = await open([agy, parrot]);
  for (const flag of ['--print', '-p', '--remote-agent'])
    await refusal(scratch, ['create', 'b', '--agent', 'agy', '--', flag], 2, 'usage');
  const caller = from(await scratch.mam('create', 'a', '--agent', 'parrot'));
  await refusal(scratch, ['create', 'b', '--agent', 'agy', '--', '--mode', 'auto'], 5, 'not-permitted', caller);
});

test('a probe that fails prints a report with no secret in it, and leaves nothing behind', async () => {
  const scratch = await open([parrot], { env: { MY_API_KEY: 'open-sesame' } });
  const program = readFileSync(join(scratch.dir, 'bin', 'parrot'), 'utf8').split('\n')[1];
  const banner = 'echo "Signed in as ada@example.com with $MY_API_KEY in $HOME"; exec sleep 600';
  writeProgram(join(scratch.dir, 'bin', 'parrot'), `[ "$1" = --version ] && ${program}\n${banner}`);
  const { status, json } = await scratch.attempt(['doctor', '--probe', 'parrot', '--timeout', '2']);
  expect([status, json[0].status]).toEqual([1, 'problem']);
  expect(json[0].report).toMatch(
    /agent: parrot parrot 1\.0\.0.*tmux \d.*Signed in as \[address\] with \[secret\] in ~$/s,
  );
  expect(await matching(scratch, /sleep 600/)).toEqual([]);
  expect((await scratch.run('find', [scratch.repo, scratch.env.TMPDIR, '-name', '*mam*'])).stdout).toBe('');
});
