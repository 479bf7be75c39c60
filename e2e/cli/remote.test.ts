/** @module-tag slow */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { exitOf, from, heard, human, mamIn, matching, open, parrot, refusal, teach } from '../support/scratch.js';
import { connectMachines, lacksSshd } from '../support/sshd.js';

const small = { columns: 80, rows: 24 };

async function openMachines() {
  const [near, far] = await Promise.all([open([parrot]), open([parrot], { repoName: "my 'repo' $HOME;" })]);
  const link = await connectMachines(near, far);
  return { near, far, link, there: ['--remote', `dev:${far.repo}`] };
}

describe.skipIf(lacksSshd)('through a real sshd', () => {
  test('arguments, input and exit codes arrive exactly, over one connection, and attach and watch work', async () => {
    const { near, far, link, there } = await openMachines();
    expect(await near.mam(...there, 'create', 'a', '--agent', 'parrot', '--', '--ask')).toMatchObject({
      cwd: far.repo,
      args: ['--ask'],
    });
    const marker = join(far.dir, 'ran');
    const awkward = `'a' "b" \\ $(touch ${marker}) \`touch ${marker}\`; touch ${marker} ~ * !! --remote 안녕🙂\n~.\nend`;
    await near.mam('send', 'a', awkward, '--wait', ...there);
    const long = `${awkward}\n`.repeat(2000).trim();
    expect((await near.attempt([...there, 'send', 'a', '--file', '-', '--wait'], { input: long })).status).toBe(0);
    expect([heard(far, `] ${awkward}`), heard(far, long), existsSync(marker)]).toEqual([true, true, false]);
    await refusal(near, [...there, 'show', 'nobody'], 3, 'session-not-found');
    await refusal(near, ['--remote', 'dev:no/such', 'list'], 2, 'usage');
    expect(
      await human(near, [...there, 'hold', '--reason', 'x', '--', 'sh', '-c', 'cat; echo err >&2; exit 42'], {
        input: 'in',
      }),
    ).toMatchObject({ status: 42, stdout: 'in', stderr: 'err' });

    const waiting = near.attempt([...there, 'events', '--follow']);
    await until('the far command', async () => (await matching(far, /events --follow/)).length > 0);
    waiting.kill('SIGINT');
    await waiting;
    expect(await matching(far, /events --follow/)).toEqual([]);

    const attached = await near.openTerminal(mamIn(near, ...there, 'attach', 'a'), small);
    await attached.waitFor('F7 back');
    await attached.enter('WORD-typed');
    await attached.waitFor('I know WORD-typed');
    await attached.press('F7');
    expect(await exitOf(attached)).toBe('0');
    await (await near.openTerminal(mamIn(near, ...there, 'watch'), small)).waitFor(/> . a +parrot.*WORD-typed/s);
    expect(link.logins).toBe(1);
  });

  test('a connection that is cut loses nothing, types nothing twice, and sends no half of a text', async () => {
    const { near, far, link, there } = await openMachines();
    await teach(far, 'a', 'parrot');
    far.model.isPaused = true;
    const sending = near.attempt([...there, 'send', 'a', 'Remember WORD-once', '--wait']);
    await until('the request', () => heard(far, 'WORD-once'));
    const half = execa(process.execPath, [near.executable, ...there, 'send', 'a', '--file', '-'], {
      env: near.env,
      extendEnv: false,
      reject: false,
    });
    half.stdin.write('Remember WORD-half');
    await until('the far command', async () => (await matching(far, /send a --file/)).length > 0);
    link.cut();
    expect([(await sending).status, (await sending).json.error.message, (await half).exitCode]).toEqual([
      6,
      'The connection to dev was lost.',
      6,
    ]);
    far.model.isPaused = false;
    await until(
      'the far commands to end',
      async () => (await matching(far, /mam(\.js)? .*(send|remote-call)/)).length === 0,
    );
    await near.mam(...there, 'wait', 'a');
    const { turns } = await near.mam(...there, 'read', 'a');
    expect(turns.slice(4).map(({ text }) => text.replace(/^\[.*?\] /, ''))).toEqual([
      'Remember WORD-once',
      'I know WORD-a WORD-once',
    ]);
  });

  test('an unknown host key, a missing or older mam, a bad address and a call from a session each get a clear error', async () => {
    const { near, far, there } = await openMachines();
    const knownHosts = () => readFileSync(join(near.dir, 'known_hosts'), 'utf8');
    const before = knownHosts();
    expect((await refusal(near, ['--remote', 'stranger:.', 'list'], 6, 'host-unreachable')).message).toContain(
      'Host key verification failed',
    );
    expect(knownHosts()).toBe(before);
    for (const address of ['dev', '-oProxyCommand=x:.', 'a b:c'])
      await refusal(near, [`--remote=${address}`, 'list'], 2, 'usage');
    await refusal(near, [...there, 'list'], 5, 'not-permitted', from({ name: 'a', generation: 1 }));

    rmSync(join(far.dir, 'bin', 'mam'));
    expect((await refusal(near, [...there, 'list'], 3, 'program-not-found')).message).toMatch(
      /does not start on dev.*not found/,
    );
    near.write('home/.config/mam/config.yaml', { remotes: [{ address: 'dev:other', program: far.executable }] });
    expect(await near.mam(...there, 'list')).toEqual([]);
  });

  test('a machine that hangs delays no other, and its sessions are unknown and not stopped', {
    tags: 'soak',
  }, async () => {
    const { near, far, link } = await openMachines();
    await Promise.all([teach(near, 'here', 'parrot'), teach(far, 'there', 'parrot')]);
    near.write('home/.config/mam/config.yaml', { remotes: [`dev:${far.repo}`, 'silent:app'] });
    const listing = near.attempt(['list', '--everywhere']);
    const terminal = await near.openTerminal(mamIn(near, 'watch', '--everywhere'), { columns: 120, rows: 30 });
    await terminal.waitFor(/repo here.*dev:my.* there.*… silent:app/s);
    await terminal.press('Down', 's');
    await terminal.waitFor('To there');
    await terminal.enter('WORD-far');
    await terminal.waitFor('I know WORD-there WORD-far');
    await terminal.press('a');
    await terminal.waitFor('F7 back');
    await terminal.press('F7');
    await terminal.waitFor('everywhere');
    expect((await listing).json).toMatchObject([
      { name: 'here', remote: null },
      { name: 'there', remote: 'dev', workspace: far.repo, status: 'running' },
      { name: null, remote: 'silent', status: 'unknown', error: { code: 'host-unreachable' } },
    ]);

    link.isFrozen = true;
    expect(await terminal.waitFor(/there +parrot +unreachable/)).not.toContain('stopped');
    link.isFrozen = false;
    await terminal.waitFor(/there +parrot +idle/);
  });
});

test('another machine can call only what is in the table of operations, with the inputs that are declared there', async () => {
  const scratch = await open([]);
  const calls = [
    ['close'],
    ['constructor.constructor', 'x'],
    ['jobs.add.call'],
    ['hold', 'x'],
    ['jobs.add', 7],
    ['jobs.add', 'Work', { onStep: 1 }],
  ];
  const lines = [{ path: scratch.repo }, ...calls.map(([method, ...args], id) => ({ id, method, args }))];
  const far = execa(process.execPath, [scratch.executable, 'remote-call'], { env: scratch.env, extendEnv: false });
  far.stdin.write(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const answers = [];
  for await (const line of far)
    if (line.startsWith('{') && answers.push(JSON.parse(line)) === calls.length) far.stdin.end();
  expect(answers.sort((a, b) => a.id - b.id).map(({ error, result }) => error?.code ?? result.state)).toEqual([
    ...Array(5).fill('usage'),
    'queued',
  ]);
});
