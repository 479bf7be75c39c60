import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { until } from '@multi-agent-mux/testkit';
import { beforeAll, describe, expect, test } from 'vitest';
import { lastRelease } from '../support/release.mjs';
import {
  claude,
  codex,
  gitIn,
  heard,
  inRegistry,
  killMonitor,
  matching,
  open,
  parrot,
  signal,
  teach,
  untrusting,
} from '../support/scratch.js';
import { directNight } from '../support/scripted-night.mjs';
import { checkout, folder, shellFor } from './support.js';

const hasHistory = spawnSync('git', ['cat-file', '-e', lastRelease], { cwd: checkout }).status === 0;

const released = folder('released');
const mamIn = (tree) => join(tree, 'packages', 'cli', 'dist', 'mam.js');
const sh = shellFor(process.execPath);

/** The release's toy adapter, which `update` replaces with today's, as its user does at the upgrade. */
function releasedParrot() {
  const adapterDir = join(mkdtempSync(`${released}-parrot-`), 'adapter');
  symlinkSync(join(released, 'examples', 'mam-adapter-parrot'), adapterDir);
  function update() {
    rmSync(adapterDir);
    symlinkSync(parrot.adapterDir, adapterDir);
  }
  return { setup: { ...parrot, adapterDir }, update };
}

/** The path of every field in a JSON value, such as `host.kind`. */
const fieldsOf = (value, path = '') =>
  typeof value === 'object' && value
    ? Object.entries(value)
        .flatMap(([key, inner]) => fieldsOf(inner, Array.isArray(value) ? path : `${path}.${key}`))
        .concat(path)
    : [path];

const lacking = (old, now) => old.filter((item) => !now.includes(item));

const factOf = (scratch, name) =>
  inRegistry(scratch, (database) => database.prepare('SELECT value FROM facts WHERE name = ?').get(name)?.value);

const formatOf = (scratch) => inRegistry(scratch, (database) => database.pragma('user_version', { simple: true }));

async function outlineOf(scratch, executable) {
  const run = async (...args) => (await scratch.run(process.execPath, [executable, ...args])).stdout;
  const complete = async (...words) => JSON.parse(await run('--json', 'completion', 'bash', '--', ...words));
  const outline = [];
  for (const words of [
    ...(await complete('')).map((name) => [name]),
    ...(await complete('job', '')).map((name) => ['job', name]),
    ...(await complete('loop', '')).map((name) => ['loop', name]),
  ])
    outline.push(words.join(' '), ...(await complete(...words, '--')).map((flag) => `${words.join(' ')} ${flag}`));

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [executable, 'mcp'],
      env: scratch.env,
      cwd: scratch.repo,
    }),
  );
  for (const { name, inputSchema } of (await client.listTools()).tools)
    outline.push(name, ...Object.keys(inputSchema.properties ?? {}).map((argument) => `${name} ${argument}`));
  await client.close();
  return outline;
}

const exportsOf = async (tree) => {
  const modules = ['index', 'adapter'].map((name) => import(join(tree, 'packages', 'core', 'dist', `${name}.js`)));
  return (await Promise.all(modules)).flatMap((module, index) => Object.keys(module).map((name) => `${index} ${name}`));
};

describe.runIf(hasHistory)(`after the release ${lastRelease}`, () => {
  beforeAll(async () => {
    await sh(checkout, ['sh', '-c', `git archive ${lastRelease} | tar -xC "$0"`, released]);
    await sh(released, ['pnpm', 'install', '--frozen-lockfile', '--filter', '!e2e']);
    for (const name of ['core', 'cli', 'adapter-claude', 'adapter-codex'])
      await sh(join(released, 'packages', name), [join(released, 'node_modules', '.bin', 'tsup'), '--no-dts']);
  });

  test('every command, flag, tool and export is still there, but for those that the changelog names', async () => {
    const scratch = await open([]);
    const [old, now] = await Promise.all([outlineOf(scratch, mamIn(released)), outlineOf(scratch, mamIn(checkout))]);
    expect(old).toContain('create --allow-mam');
    expect(lacking(old, now)).toEqual([]);
    expect(lacking(await exportsOf(released), await exportsOf(checkout))).toEqual([
      '1 runtimePreludeFor',
      '1 runtimeSettingsFor',
    ]);
  });

  test('a night that it began on claude and codex goes on, from whichever step each loop was at', async () => {
    const scratch = await open([claude, codex].map(untrusting), { executable: mamIn(released) });
    const held = {};
    const upgraded = new Promise((resolve) => Object.assign(held, { resolve }));
    const waiting = new Set();
    directNight(scratch, {
      build: ({ title }) => `echo ${title} > ${title}`,
      async end({ title, text, isReview }) {
        if (title === 'asks' && !text.includes('Take blue')) return 'END-question';
        if (title === (isReview ? 'reviewed' : 'building') && waiting.add(title)) await upgraded;
        return undefined;
      },
    });
    const titles = ['landed', 'asks', 'building', 'reviewed', 'queued'];
    scratch.write('repo/mam.yaml', {
      loop: { builder: 'claude', reviewers: ['codex'], check: 'true', merge: true, parallel: 2 },
    });
    scratch.write('repo/TODO.md', titles.map((title) => `- [ ] ${title}\n`).join(''));
    await scratch.mam('run', 'TODO.md', '--no-preflight');
    await until('a builder and a reviewer in their turns', () => waiting.size === 2, 300_000);
    const standing = async () =>
      (await scratch.mam('loop', 'list')).map(({ state, step }) => (state === 'running' ? step : state));
    expect(await standing()).toEqual(['passed', 'needs-person', 'build', 'review', 'queued']);

    scratch.executable = mamIn(checkout);
    expect(await standing()).toEqual(['passed', 'needs-person', 'build', 'review', 'queued']);
    held.resolve();
    await scratch.mam('loop', 'continue', 'asks', '--note', 'Take blue');
    const loops = await scratch.mam('run', '--wait', '--no-preflight', '--timeout', '400');
    const { loops: all } = await scratch.mam('report');
    expect(loops.filter(({ error }) => error)).toEqual([]);
    expect(all.map(({ round, attempts }) => [round, attempts.filter(({ job }) => job).length])).toEqual([
      [1, 2],
      [1, 3],
      [1, 2],
      [1, 2],
      [1, 2],
    ]);
    expect((await gitIn(scratch, scratch.repo, 'ls-tree', '--name-only', 'main')).split('\n')).toEqual(
      expect.arrayContaining(titles),
    );
  });

  test('its claude adapter has an older contract, and is refused with the remedy', async () => {
    const scratch = await open([{ ...claude, adapterDir: join(released, 'packages', 'adapter-claude') }]);
    await expect(scratch.mam('create', 'a', '--agent', 'claude')).rejects.toThrow(
      /contractVersion is 1.*Update @multi-agent-mux\/adapter-claude/s,
    );
  });

  test('its loops open whole, and those that run go on to the base', async () => {
    const toy = releasedParrot();
    const scratch = await open([toy.setup], { executable: mamIn(released) });
    const create = (name, ...flags) => scratch.mam('create', name, '--agent', 'parrot', ...flags);
    await Promise.all([create('a', '--worktree', 'a'), create('b', '--worktree', 'b'), create('x'), create('y')]);
    // The agents stay in a turn, and the test reports for them.
    scratch.model.isPaused = true;
    await scratch.mam('send', '--all', 'Wait');
    const start = async (builder, reviewer, ...flags) =>
      (
        await scratch.mam(
          'loop',
          'start',
          `Task of ${builder}`,
          '--builder',
          builder,
          '--reviewer',
          reviewer,
          '--check',
          'true',
          '--merge',
          ...flags,
        )
      ).id;
    async function report(name, text, ...flags) {
      const [{ id }] = await until(`a job of ${name}`, async () => {
        const jobs = await scratch.mam('job', 'list', '--session', name, '--state', 'open');
        return jobs.length > 0 && jobs;
      });
      if (name < 'x') scratch.write(`repo.worktrees/${name}/${name}.txt`, text);
      await scratch.mam('job', 'report', id, text, '--as', name, '--generation', '1', ...flags);
    }
    const ended = await start('a', 'x');
    await report('a', 'first');
    await report('x', 'Fine', '--verdict', 'pass');
    await scratch.mam('loop', 'wait', ended);
    const ids = [await start('a', 'x', '--planner', 'y'), await start('b', 'y')];
    await report('y', 'THE-PLAN');
    await report('a', 'second');
    await report('x', 'Too short', '--verdict', 'fail');
    await report('a', 'third');
    await until('the review', async () => (await scratch.mam('loop', 'show', ids[0])).verdicts.length > 0);
    const before = await scratch.mam('loop', 'list');

    toy.update();
    scratch.executable = mamIn(checkout);
    expect(await scratch.mam('loop', 'list')).toMatchObject(before.map(({ reason, ...kept }) => kept));
    await report('x', 'Fine', '--verdict', 'pass');
    await report('b', 'of b');
    await report('y', 'Fine', '--verdict', 'pass');
    for (const id of ids) await scratch.mam('loop', 'wait', id, '--timeout', '100');
    const git = (...args) => gitIn(scratch, scratch.repo, ...args);
    expect([
      await git('show', 'main:a.txt'),
      await git('show', 'main:b.txt'),
      await git('rev-list', '--count', 'main'),
    ]).toEqual(['third', 'of b', '4']);
  });

  // The second replaces the released build, so it comes last.
  test.for(['beside it', 'over it'])(
    'a team that is at work carries on when this mam is installed %s',
    async (where) => {
      const toy = releasedParrot();
      const scratch = await open([claude, toy.setup], { executable: mamIn(released) });
      await Promise.all([
        teach(scratch, 'a', 'claude', '--allow-mam', '--', '--permission-mode', 'manual'),
        teach(scratch, 'b', 'parrot', '--role', 'Waits'),
      ]);
      scratch.write('repo/mam.yaml', { sessions: { b: { agent: 'parrot', role: 'Waits' } } });
      const job = await scratch.mam('job', 'add', 'Work', '--to', 'a');
      const terminal = await scratch.terminalOf('b');
      await terminal.type('a draft');
      await scratch.mam('send', 'b', 'WORD-queued');

      await until('a lasting silence', async () => {
        return (await scratch.mam('show', 'a')).attention?.detail.includes('WORD-a');
      });
      const reads = [
        ['list'],
        ['show', 'a'],
        ['job', 'list'],
        ['queue', 'b'],
        ['reset', '--dry-run'],
        ['purge', 'b', '--dry-run'],
      ];
      const readAll = () => Promise.all(reads.map((args) => scratch.mam(...args)));
      const before = await readAll();
      const [oldMonitor] = await matching(scratch, /monitor\.js/);
      const oldWait = scratch.attempt(['job', 'wait', job.id, '--timeout', '300']);
      await until('the wait to open the registry', async () =>
        (await scratch.run('lsof', ['-p', `${oldWait.pid}`])).stdout.includes('agent-sessions.db'),
      );

      toy.update();
      if (where === 'beside it') scratch.executable = mamIn(checkout);
      else {
        // It must not look while the files are half copied.
        signal(oldMonitor.pid, 'SIGSTOP');
        for (const name of ['core', 'cli', 'adapter-claude']) {
          rmSync(join(released, 'packages', name, 'dist'), { recursive: true });
          for (const part of ['dist', 'package.json'])
            cpSync(join(checkout, 'packages', name, part), join(released, 'packages', name, part), { recursive: true });
        }
        signal(oldMonitor.pid, 'SIGCONT');
        await until('the monitor to replace itself, with no command', () => formatOf(scratch) === 4);
      }
      const after = await readAll();
      expect(formatOf(scratch)).toBe(4);
      expect(after.slice(0, 4)).toMatchObject(before.slice(0, 4));
      expect(lacking(fieldsOf(before), fieldsOf(after))).toEqual([]);
      expect(await scratch.mam('up')).toMatchObject([{ note: null }]);

      await until(
        'the old monitor to leave',
        async () => !(await matching(scratch, /monitor\.js/)).some(({ pid }) => pid === oldMonitor.pid),
      );
      // It cannot read the new format, and must end before it does any harm.
      expect((await oldWait).status).toBe(1);
      await killMonitor(scratch);
      await scratch.mam('list');
      await terminal.press('C-u');
      await until('the queued message', () => heard(scratch, 'WORD-queued'));
      await scratch.mam('send', 'a', `RUN{{mam job report ${job.id} RESULT}}`);
      expect(await scratch.mam('job', 'wait', job.id)).toMatchObject({ result: 'RESULT' });
      expect([await scratch.recall('a'), await scratch.recall('b')]).toEqual([['WORD-a'], ['WORD-b', 'WORD-queued']]);
      expect((await scratch.mam('list')).map(({ pid }) => pid)).toEqual(before[0].map(({ pid }) => pid));

      if (where === 'beside it') return;
      // At the next upgrade this release's own monitor makes way, and hands on the news that it has yet to announce.
      const appointment = () => JSON.parse(factOf(scratch, 'supervisor'));
      const { pid, since } = appointment();
      utimesSync(join(released, 'packages', 'core', 'dist', 'monitor.js'), new Date(), new Date());
      await until('its successor', () => appointment().pid !== pid);
      expect(appointment().since).toBe(since);
    },
  );
});
