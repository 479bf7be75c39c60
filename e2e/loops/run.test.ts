import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { installed } from '../agents/installed.mjs';
import { hasProgram } from '../support/optional.mjs';
import {
  claude,
  codex,
  exitOf,
  gitIn,
  human,
  mamIn,
  matching,
  open,
  parrot,
  refusal,
  untrusting,
} from '../support/scratch.js';
import { directNight, installService, startUnit } from '../support/scripted-night.mjs';

const commitAll = (scratch) => scratch.run('sh', ['-c', 'git add -A && git commit -m Project']);

/** Has the model refuse its requests for a while, from the first that it gets. */
async function disturb({ model }, outage) {
  const before = model.refused.length;
  model.outage = outage;
  const renew = () => Object.assign(outage, outage.kind === 'limit' && { until: Date.now() + 10_000 });
  await until(`a request to meet the ${outage.kind}`, () => renew() && model.refused.length > before, 300_000);
  await sleep(8000);
  model.outage = undefined;
}

async function night(count, troubles) {
  const scratch = await open([claude, codex].map(untrusting), { env: { SOME_API_KEY: 'DUMMY-SECRET' } });
  const titles = Array.from({ length: count }, (_, index) => `Task ${index}`);
  const order = (index) => `(id: t${index})${index % 5 === 2 ? ` (after: t${index - 2})` : ''}`;
  const list = titles.map((title, index) => `- [ ] ${title} ${order(index)}\r\n`).join('');
  scratch.write('repo/TODO.md', list);
  scratch.write('repo/package.json', { scripts: { test: 'test ! -e broken || { echo It is broken; exit 1; }' } });
  await scratch.run('ln', ['-s', join(process.execPath, '..', 'npm'), join(scratch.dir, 'bin')]);
  await commitAll(scratch);
  directNight(scratch, {
    build: ({ title, round }) =>
      title === 'Task 1' ? `echo ${round} > broken` : `echo done > ${title.replace(' ', '')}`,
    end: ({ title }) => (title === 'Task 1' ? 'END-done SAY{{I cannot find the <b>cause</b>.}}' : undefined),
  });
  await scratch.mam('init');
  const unit = await installService(scratch);
  scratch.write('home/.config/mam/config.yaml', { notify: `cat >> ${scratch.dir}/notices` });
  const { status, stdout, stderr } = await human(scratch, ['run', 'TODO.md']);
  // Whether sleep can be put off depends on the machine that runs the test.
  expect([status, stderr.replace(/^warning: mam cannot keep this machine awake.*\n?/m, ''), stdout]).toEqual([
    0,
    '',
    expect.stringMatching(
      /base +main\nteam +claude builds.*codex reviews\ntasks +\d+, 3 at a time\norder +first .*\nbudget/,
    ),
  ]);

  const git = (...args) => gitIn(scratch, scratch.repo, ...args);
  const landed = async () => (await git('log', '--format=%s', 'main')).split('\n').slice(0, -2);
  for (const [index, trouble] of troubles.entries()) {
    await until(
      'more to land',
      async () => (await landed()).length >= ((count - 3) * (index + 0.5)) / (troubles.length + 1),
      600_000,
    );
    if (trouble !== 'reboot') await disturb(scratch, trouble);
    else await scratch.powerCut().then(() => startUnit(unit));
  }
  const notices = () => scratch.run('cat', [join(scratch.dir, 'notices')]).then((it) => it.stdout);
  await until('the run to end', async () => (await notices()).includes('run-ended'), 900_000);

  const good = titles.filter((title) => title !== 'Task 1');
  expect((await landed()).sort()).toEqual(good.toSorted());
  for (const title of good) {
    const commit = await git('log', '--format=%H', `--grep=^${title}$`, 'main');
    expect(await git('show', '--format=%b', '--name-only', commit)).toMatch(
      new RegExp(`^Check: npm test\n.*Reviewed-by: codex.*\n${title.replace(' ', '')}$`, 's'),
    );
  }
  expect(readFileSync(join(scratch.repo, 'TODO.md'), 'utf8')).toBe(list.replace(/\[ \](?! Task 1 )/g, '[x]'));
  expect((await notices()).match(/"title":"(?!This machine may sleep)[^"]*"/g)).toEqual([
    expect.stringContaining('needs you'),
    '"title":"The run has ended"',
  ]);
  const report = await human(scratch, ['report', '--everywhere'], { cwd: scratch.dir });
  expect(report.stdout).toMatch(
    /## Needs you\n\n### Task 1 .*\n {4}I cannot find the <b>.*It is broken.*mam loop continue l-.*## Merged.*Task 0 \(1 round, reviewed by codex/s,
  );
  expect(readFileSync(unit, 'utf8')).not.toContain('DUMMY-SECRET');
  expect((await human(scratch, ['run', '--wait', '--no-preflight'])).status).toBe(6);
}

test('a night on claude and codex: after a reboot the service alone lands each task once, but for one that is in the report', () =>
  night(5, ['reboot']));

test('fifty tasks land through a limit of each agent, an overload and three reboots', { tags: ['soak', 'fifty'] }, () =>
  night(50, [
    ...['reboot', { kind: 'limit', spares: '/responses' }, 'reboot'],
    ...[{ kind: 'limit', spares: '/messages' }, { kind: 'overload' }, 'reboot'],
  ]),
);

test.for([claude, codex])('the preflight finds that the model turns down the login of $name', async (agent) => {
  const scratch = await open([agent]);
  scratch.model.key = 'another';
  const { message } = await refusal(scratch, ['run', '-', '--builder', agent.name, '--no-review'], 5, 'refused', {
    input: '[{"title": "Task"}]',
  });
  expect([message, await scratch.mam('loop', 'list'), await matching(scratch, new RegExp(agent.name))]).toEqual([
    expect.stringContaining(`turned down the login of ${agent.name}`),
    [],
    [],
  ]);
});

async function openWithParrot(loop = {}) {
  const scratch = await open([parrot]);
  scratch.write('repo/mam.yaml', { loop: { builder: 'parrot', reviewers: [], merge: true, sandbox: false, ...loop } });
  directNight(scratch, { build: ({ id }) => `touch ${id}` });
  return scratch;
}

test('the preflight names the setting that a check needs in the sandbox', async () => {
  const scratch = await open([codex], { parent: '/var/tmp' });
  scratch.write('repo/TODO.md', '- [ ] Task');
  const { hint } = await refusal(
    scratch,
    ['run', 'TODO.md', '--builder', 'codex', '--no-review', '--check', `touch ${scratch.dir}/out`],
    5,
    'refused',
  );
  expect(hint).toContain(`sandbox: { write: [${scratch.dir}] }`);
});

test('the tasks that Backlog.md has made run in their order, and it reads them as done', { tags: 'soak' }, async () => {
  const scratch = await openWithParrot({ parallel: 1 });
  const backlog = async (...args) => {
    const { status, stdout, stderr } = await scratch.run(installed('backlog'), args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  await backlog(
    'init',
    'Project',
    '--defaults',
    '--integration-mode',
    'none',
    '--check-branches',
    'false',
    '--include-remote',
    'false',
  );
  await backlog('task', 'create', 'First: the "table"', '-d', 'With WORD-index', '--ac', 'It has WORD-rows');
  await backlog('task', 'create', 'Second', '--dep', 'task-1', '--priority', 'high');
  await backlog('task', 'create', 'Urgent', '--priority', 'high');
  await backlog('task', 'create', 'Old', '-s', 'Done');
  await backlog('task', 'create', 'Part', '-p', 'task-2');
  await commitAll(scratch);
  await scratch.mam('run', 'backlog', '--wait');
  expect((await gitIn(scratch, scratch.repo, 'log', '--reverse', '--format=%s', '-4')).split('\n')).toEqual([
    'Urgent',
    'First: the "table"',
    'Part',
    'Second',
  ]);
  expect(scratch.model.requests.map(({ words }) => words)).toContainEqual(['WORD-index', 'WORD-rows']);
  const { tasks } = JSON.parse(await backlog('task', 'list', '--json'));
  expect([tasks.map(({ status }) => status), await gitIn(scratch, scratch.repo, 'diff', '--shortstat')]).toEqual([
    Array(5).fill('Done'),
    ' 4 files changed, 4 insertions(+), 4 deletions(-)',
  ]);
});

test('a terminal shows progress while the machine is kept awake, and the service leaves alone what is down', async () => {
  const scratch = await openWithParrot({ parallel: 1 });
  scratch.write('repo/TODO.md', '- [ ] Quick\n- [ ] Slow \u001b[31mone\n');
  scratch.write('bin/systemd-inhibit', '#!/bin/sh\nshift 3; "$@"');
  await scratch.run('chmod', ['+x', join(scratch.dir, 'bin/systemd-inhibit')]);
  directNight(scratch, {
    build: ({ id }) => `touch ${id}`,
    end: ({ title }) => (title === 'Quick' ? undefined : 'SLOW-600'),
  });
  const unit = await installService(scratch);
  if (hasProgram('systemd-analyze'))
    expect(await scratch.run('systemd-analyze', ['verify', unit])).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(join(scratch.dir, 'systemctl.log'), 'utf8')).toEqual(
    expect.stringContaining('--user enable --now mam.service'),
  );

  const terminal = await scratch.openTerminal(mamIn(scratch, 'run', 'TODO.md'));
  await terminal.waitFor(/█+·+ {2}1\/2 passed.*ends about \d\d:\d\d\nl-\w+ +build +0:0[1-9] +Slow one/);
  const inhibitors = async () => (await matching(scratch, /systemd-inhibit/)).length;
  expect(await inhibitors()).toBe(1);
  await terminal.press('C-c');
  expect([await exitOf(terminal), (await scratch.mam('report')).loops.at(-1).state]).toEqual(['0', 'running']);
  await scratch.mam('down');
  await until('the machine to be let sleep', async () => (await inhibitors()) === 0);

  await scratch.powerCut();
  startUnit(unit);
  await sleep(3000);
  expect((await scratch.processes()).map(({ command }) => command)).toEqual([expect.stringMatching(/service run$/)]);
  expect(await scratch.mam('service', 'remove')).toMatchObject({ isInstalled: false });
});
