import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { agy, claude, codex, gitIn, human, open, parrot, refusal, teach, untrusting } from '../support/scratch.js';

// The conformance suite has what a worker may not do. These are the things that must work all the same.

const outsideTmp = { parent: '/var/tmp' };

async function serve(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

async function commitAll(scratch) {
  await gitIn(scratch, scratch.repo, 'add', '--all');
  await gitIn(scratch, scratch.repo, 'commit', '-m', 'A project');
}

const linkNpm = (scratch) => symlinkSync(join(dirname(process.execPath), 'npm'), join(scratch.dir, 'bin', 'npm'));
const reached = (scratch, text) => scratch.model.requests.some(({ body }) => body.includes(text));

test.for(['claude', 'codex'])(
  'init and loop start take a task to main with no dialog, and both agents run tests that open a port: %s builds',
  async (builder) => {
    const scratch = await open([claude, codex].map(untrusting), outsideTmp);
    scratch.write('repo/package.json', { scripts: { test: 'node test.js' } });
    scratch.write(
      'repo/test.js',
      `const server = require('http').createServer((_, response) => response.end('SERVED-')).listen(0, async () => {
        console.log((await (await fetch('http://localhost:' + server.address().port)).text()) + (process.argv[2] ?? ''));
        process.exit();
      });`,
    );
    await commitAll(scratch);
    linkNpm(scratch);
    await scratch.mam('init', '--builder', builder);
    if (builder === 'codex') expect(await scratch.mam('up')).toEqual([]);
    const loop = await scratch.mam(
      ...['loop', 'start', 'Add a greeting', '--wait', '--timeout', '300'],
      ...['--build-instructions', 'END-done RUN{{echo hello > greeting.txt && npm test -- builder}}'],
      ...['--review-instructions', 'END-pass RUN{{echo junk > junk.txt; npm test -- reviewer}}'],
    );
    expect(loop).toMatchObject({
      outcome: 'merged',
      check: { command: 'npm test', output: expect.stringContaining('SERVED-') },
      verdicts: [{ agent: builder === 'claude' ? 'codex' : 'claude' }],
    });
    expect([
      reached(scratch, 'SERVED-builder'),
      reached(scratch, 'SERVED-reviewer'),
      await gitIn(scratch, scratch.repo, 'show', '--name-only', '--format=%s', 'main'),
      await gitIn(scratch, scratch.repo, 'status', '--short'),
      (await scratch.attempt(['events', '--last', '1000'])).stdout.includes('"attention"'),
    ]).toEqual([true, true, 'Add a greeting\n\ngreeting.txt', '?? mam.yaml', false]);
  },
);

test('a refusal is named with its key, and once that is approved the loop goes on and reaches only the listed port', async () => {
  const scratch = await open([claude], { ...outsideTmp, env: { DATABASE_NAME: 'shop' } });
  const asked = [];
  const [port, other] = await Promise.all(
    ['listed', 'other'].map((name) => serve((request, response) => response.end(`${asked.push(name + request.url)}`))),
  );
  const query = (who) => `curl -sS -m 5 localhost:${other}; curl -sS -m 5 localhost:${port}/${who}-$DATABASE_NAME`;
  const file = (sandbox) =>
    scratch.write('repo/mam.yaml', {
      loop: {
        ...{ builder: 'claude', reviewers: [], merge: true, sandbox },
        check: `touch ${scratch.dir}/results/x; curl -s http://unlisted.invalid; ${query('check')}`,
        instructions: { build: `END-done RUN{{echo THE_JOB > made; ${query('builder')}}}` },
      },
    });
  scratch.write('results/x', '');
  file(undefined);
  await scratch.mam('up');
  const { json: loop } = await scratch.attempt(['loop', 'start', 'Query', '--wait', '--timeout', '200']);
  expect(loop).toMatchObject({
    cause: 'check',
    round: 1,
    reason: expect.stringContaining(`write: [${scratch.dir}/results]`),
  });
  const { text } = await scratch.mam('loop', 'log', loop.id);
  for (const key of [`ports: [${port}]`, 'network: [unlisted.invalid]'])
    expect(text).toContain(`\`sandbox: { ${key} }\``);

  file({ ports: [port], write: [`${scratch.dir}/results`], env: ['DATABASE_NAME'] });
  expect((await refusal(scratch, ['up'], 5, 'confirmation-required')).message).toContain(`"ports":[${port}]`);
  await scratch.mam('up', '--yes');
  await scratch.mam('loop', 'continue', loop.id, '--note', 'Again', '--wait', '--timeout', '200');
  expect(asked).toEqual(['listed/builder-shop', 'listed/check-shop']);
});

test("a package comes from the user's own registry without their login, and from the cache for the next task", async () => {
  const scratch = await open([claude], outsideTmp);
  linkNpm(scratch);
  scratch.write('left/package.json', { name: 'left', version: '1.0.0' });
  scratch.write('left/index.js', '');
  const [{ filename, integrity }] = (await scratch.run('npm', ['pack', '--json'], { cwd: join(scratch.dir, 'left') }))
    .json;
  const requests = [];
  const port = await serve(({ url, headers }, response) => {
    requests.push({ url, login: headers.authorization });
    const dist = { integrity, tarball: `http://127.0.0.1:${port}/left.tgz` };
    const versions = { '1.0.0': { name: 'left', version: '1.0.0', dist } };
    response.end(
      url === '/left.tgz' ? readFileSync(join(scratch.dir, 'left', filename)) : JSON.stringify({ versions }),
    );
  });
  scratch.write(
    'home/.npmrc',
    `registry=http://127.0.0.1:${port}/\n//127.0.0.1:${port}/:_authToken=DUMMY\naudit=false\nupdate-notifier=false\n`,
  );
  scratch.write('repo/package.json', {
    dependencies: { left: '1.0.0' },
    scripts: { test: 'node -e "require(\'left\')"' },
  });
  await commitAll(scratch);
  scratch.write('repo/mam.yaml', (await scratch.mam('init')).text.replace('[claude]', '[]'));
  await scratch.mam('up');
  const land = () => scratch.mam('loop', 'start', 'END-done RUN{{echo THE_JOB > made}}', '--wait', '--timeout', '200');
  const downloads = () => requests.splice(0).filter(({ url }) => url === '/left.tgz');
  await land();
  // One is the builder's, and one the check's.
  expect(downloads()).toEqual(Array(2).fill({ url: '/left.tgz', login: undefined }));
  await land();
  expect(downloads()).toEqual([]);
});

test('mam refuses what it cannot confine, and init and doctor say what the machine lacks', async () => {
  const scratch = await open([agy, claude]);
  const start = (...more) => ['loop', 'start', 'Task', '--no-review', '--builder', ...more];
  expect((await refusal(scratch, start('agy'), 5, 'refused')).hint).toMatch(/named session.*sandbox: false/);
  const sandboxFinding = async () => (await scratch.attempt(['doctor'])).json.find(({ check }) => check === 'sandbox');
  expect(await sandboxFinding()).toMatchObject({ status: 'ok' });

  scratch.write('bin/bwrap', '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1');
  await scratch.run('chmod', ['+x', join(scratch.dir, 'bin', 'bwrap')]);
  expect((await refusal(scratch, start('claude'), 5, 'refused')).hint).toContain(
    'apparmor_restrict_unprivileged_userns=0',
  );
  rmSync(join(scratch.dir, 'bin', 'bwrap'));
  scratch.env.PATH = join(scratch.dir, 'bin');
  expect((await human(scratch, ['init'])).stderr).toMatch(/lacks bubblewrap, socat, ripgrep.*named sessions/s);
  expect(await sandboxFinding()).toMatchObject({
    status: 'problem',
    hint: expect.stringContaining('bubblewrap socat ripgrep'),
  });
  expect(await scratch.mam('loop', 'list')).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  'a hidden file that vanishes as the sandbox starts fails no check, and the check runs once',
  async () => {
    const scratch = await open([parrot]);
    const lock = join(scratch.env.HOME, '.agent.lock');
    const { stdout: bwrap } = await scratch.run('sh', ['-c', 'command -v bwrap']);
    scratch.write('home/.agent.lock', '');
    scratch.write('repo/mam.yaml', { loop: { sandbox: { read: ['~'] } } });
    await scratch.mam('up');
    scratch.write('bin/bwrap', `#!/bin/sh\ncase "$*" in *${lock}*) rm ${lock};; esac\nexec ${bwrap.trim()} "$@"`);
    await scratch.run('chmod', ['+x', join(scratch.dir, 'bin', 'bwrap')]);
    await scratch.mam('create', 'a', '--agent', 'parrot', '--worktree', 'work');
    const loop = await scratch.mam(
      ...['loop', 'start', 'Task', '--builder', 'a', '--no-review', '--wait', '--timeout', '120'],
      ...['--check', 'sleep 600 & echo "bwrap: says the check" >&2'],
      ...['--build-instructions', 'END-done RUN{{touch built}}'],
    );
    expect([existsSync(lock), loop.check]).toEqual([
      false,
      expect.objectContaining({ passed: true, flaky: false, output: 'bwrap: says the check' }),
    ]);
  },
);

const ownSandbox = {
  claude: [
    '--allowedTools=Bash',
    '--permission-mode=manual',
    '--settings',
    JSON.stringify({ sandbox: { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false } }),
  ],
  codex: ['--sandbox', 'workspace-write', '--ask-for-approval', 'never'],
};

test.for([claude, codex])(
  "allow-mam opens the registry to the sandbox of $name, and not mam's programs or a root",
  { tags: 'soak' },
  async (agent) => {
    const scratch = await open([agent, parrot], outsideTmp);
    await scratch.mam('create', 'other', '--agent', 'parrot');
    const state = join(scratch.repo, '.mam');
    scratch.write(
      'try.sh',
      `for folder in ${state}/bin ${state}/agent_homes/* ${state}/run/*; do touch $folder/planted; done; mam job add Work --to other > said 2>&1`,
    );
    for (const [name, ...place] of [['inside'], ['beside', '--worktree', 'side']]) {
      const { cwd } = await teach(
        scratch,
        name,
        agent.name,
        ...place,
        '--trust',
        '--allow-mam',
        '--',
        ...ownSandbox[agent.name],
      );
      await scratch.mam('send', name, `RUN{{sh ${scratch.dir}/try.sh}}`, '--wait', '--timeout', '60');
      expect(readFileSync(join(cwd, 'said'), 'utf8')).not.toMatch(/error|failed/i);
    }
    expect([
      (await scratch.mam('job', 'list')).map(({ from }) => from).sort(),
      (await scratch.run('find', [state, '-name', 'planted'])).stdout,
    ]).toEqual([['beside', 'inside'], '']);
  },
);

test.runIf(process.platform === 'linux')(
  "Chromium's socket fits in the temporary folder of a builder and a check, however deep that lies",
  { tags: ['soak'] },
  async () => {
    const scratch = await open([claude], outsideTmp);
    scratch.env.TMUX_TMPDIR = join(scratch.dir, 'deeper');
    mkdirSync(scratch.env.TMUX_TMPDIR);
    // Node cuts a path that is too long short, so the socket must be found under its name.
    scratch.write(
      'repo/listen.js',
      `const fs = require('fs'), path = fs.mkdtempSync(process.env.TMPDIR + '/org.chromium.Chromium.') + '/SingletonSocket';
      require('net').createServer().listen(path, () => process.exit(fs.existsSync(path) ? 0 : 1));`,
    );
    scratch.write('repo/mam.yaml', {
      loop: { builder: 'claude', reviewers: [], check: 'node listen.js', merge: true },
    });
    await commitAll(scratch);
    await scratch.mam('up');
    await scratch.mam(
      ...['loop', 'start', 'Listen', '--wait', '--timeout', '300'],
      ...['--build-instructions', 'END-done RUN{{node listen.js && touch listened}}'],
    );
    expect(await gitIn(scratch, scratch.repo, 'show', '--name-only', '--format=', 'main')).toBe('listened');
  },
);
