import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '@multi-agent-mux/testkit';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { grok } from '../agents/grok.mjs';
import { claude, codex, from, human, open, parrot, refusal, teach } from '../support/scratch.js';

const linesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : []);

async function raise(scratch, command) {
  await scratch.mam('send', 'a', `ASK{{${command}}}`);
  await refusal(scratch, ['wait'], 6, 'blocked');
  await sleep(1000);
  return (await scratch.waitForSession('a', ({ dialog }) => dialog?.doubt === null)).dialog;
}

test.for([claude, codex])(
  'yes runs a command of $name once and saves nothing, and only a person can say it',
  { tags: 'soak' },
  async (agent) => {
    const scratch = await open([agent, parrot]);
    const [, lead] = await Promise.all([
      teach(scratch, 'a', agent.name, '--', ...agent.permission.args),
      teach(scratch, 'lead', 'parrot', '--lead'),
    ]);
    const [runs, command] = [join(scratch.repo, 'runs'), 'echo ran | tee -a runs'];
    const settings = () =>
      [
        'home/.claude/settings.json',
        'home/.codex/config.toml',
        'home/.codex/rules/default.rules',
        'repo/.claude/settings.local.json',
      ].map((path) => linesOf(join(scratch.dir, path)));
    const before = settings();

    const first = await raise(scratch, command);
    expect((await human(scratch, ['show', 'a'])).stdout).toMatch(
      /tee -a runs[\s\S]*1\. Yes[\s\S]*mam answer a CHOICE --dialog d-/,
    );
    await refusal(scratch, ['answer', 'a', 'yes'], 5, 'not-permitted', from(lead));
    await scratch.mam('answer', 'a', 'yes', '--dialog', first.id);
    await scratch.mam('wait');
    await refusal(scratch, ['answer', 'a', 'yes'], 5, 'refused');
    expect([linesOf(runs), settings()]).toEqual([['ran'], before]);

    const second = await raise(scratch, command);
    expect(second).toEqual({ ...first, id: expect.not.stringMatching(first.id) });
    await refusal(scratch, ['answer', 'a', 'yes', '--dialog', first.id], 5, 'refused');

    // A person refuses at the keyboard at some moment of the command. One of the two wins, and no key is left over.
    const terminal = await scratch.terminalOf('a');
    for (const [round, pauseMs] of [0, 250, 400, 550, 700].entries()) {
      rmSync(runs, { force: true });
      const { id } = round === 0 ? second : await raise(scratch, command);
      const answering = scratch.attempt(['answer', 'a', 'yes', '--dialog', id]);
      await sleep(pauseMs);
      await terminal.press('Escape');
      const { status } = await answering;
      await scratch.waitForSession('a');
      expect([0, 5]).toContain(status);
      // An Escape that comes after mam's key interrupts the command, perhaps before it has run.
      expect(linesOf(runs).length).toBeLessThanOrEqual(status === 0 ? 1 : 0);
      expect(await scratch.mam('send', 'a', 'Hello', '--wait', '--timeout', '30')).toMatchObject({
        state: 'delivered',
      });
    }
  },
);

test.for([claude, codex, grok])(
  "$name's trust dialog is read and answered, and the agent is then onboarded",
  async (agent) => {
    const scratch = await open([agent]);
    const folder = join(scratch.dir, 'unknown');
    scratch.write('unknown/AGENTS.md', 'Be brief.');
    await scratch.run('git', ['init', folder]);
    await refusal(scratch, ['create', 'a', '--agent', agent.name, '--cwd', folder], 6, 'blocked');
    expect(await scratch.mam('list')).toMatchObject([
      { attention: { reason: 'dialog' }, dialog: { kind: 'trust', doubt: null } },
    ]);
    await scratch.mam('answer', 'a', 'yes');
    expect(await scratch.recall('a', 'Remember WORD-a')).toEqual(['WORD-a']);
  },
);

test('at a limit claude and codex are typed nothing, and afterwards finish their jobs with no person involved', {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude, codex]);
  const { model } = scratch;
  const agents = [claude, codex];
  await Promise.all(
    agents.map(({ name, unattendedArgs }) => teach(scratch, name, name, '--allow-mam', '--', ...unattendedArgs)),
  );
  model.outage = { kind: 'limit', until: Date.now() + 20_000 };
  const jobs = await Promise.all(
    agents.map(({ name }) =>
      scratch.mam('job', 'add', `RUN{{echo ran >> ${name}.runs; mam job report THE_JOB done}}`, '--to', name),
    ),
  );
  const sent = [
    ...(await scratch.mam('send', '--all', 'First')),
    ...(await scratch.mam('send', 'claude,codex', 'Second')),
  ];
  for (const { name } of agents) {
    const { limit } = await scratch.waitForSession(name, (session) => session.limit);
    expect(Math.abs(Date.parse(limit.until) - model.outage.until)).toBeLessThan(62_000);
  }
  expect((await human(scratch, ['list'])).stdout).toMatch(/codex +codex +limit, \d+[sm] left/);
  const terminal = await scratch.terminalOf('claude');
  await terminal.waitFor(/^(?![\s\S]*esc to cancel)/);

  await scratch.mam('wait', '--timeout', '240');
  expect(await scratch.mam('job', 'wait', ...jobs.map(({ id }) => id))).toMatchObject([
    { state: 'done' },
    { state: 'done' },
  ]);
  for (const { name } of agents) expect(linesOf(join(scratch.repo, `${name}.runs`))).toEqual(['ran']);
  for (const { id } of sent) {
    expect(model.refused.filter(({ body }) => body.includes(id))).toEqual([]);
    expect(model.requests.filter(({ newest, tools }) => newest.includes(id) && tools.length > 0)).toHaveLength(1);
  }
  expect(model.requests.filter(({ body }) => body.includes('usage limit has reset'))).toEqual([]);
});

// No desktop runs here, so a script that records its arguments stands in for notify-send.
test('a person is told once, on the desktop and by a bell, or as config.yaml says, also after a reboot', async () => {
  const scratch = await open([parrot]);
  const log = join(scratch.dir, 'notified');
  scratch.write('bin/notify-send', `#!/bin/sh\nprintf '%s|' "$@" >> ${log}; echo >> ${log}\n`);
  chmodSync(join(scratch.dir, 'bin/notify-send'), 0o755);
  const [a] = await Promise.all([teach(scratch, 'a', 'parrot', '--', '--ask'), teach(scratch, 'b', 'parrot')]);
  const terminals = [
    await scratch.attachTo('b'),
    await scratch.openTerminal([process.execPath, scratch.executable, 'watch']),
  ];
  await Promise.all([terminals[0].waitFor('parrot>'), terminals[1].waitFor('NAME')]);
  const block = async () => {
    await scratch.mam('send', 'a', 'ASK{{true}}');
    await refusal(scratch, ['wait', 'a'], 6, 'blocked');
  };

  await block();
  for (const terminal of terminals)
    await until('the bell', async () => (await terminal.tmux('display', '-p', '#{window_bell_flag}')) === '1');
  await scratch.mam('interrupt', 'a');
  const job = await scratch.mam('job', 'add', '<b>$(touch ran)</b> \\n');
  for (const verb of [
    ['take', job.id],
    ['report', job.id, 'Done'],
  ])
    await scratch.attempt(['job', ...verb], from(a));
  await until('two notifications', () => linesOf(log).length === 2);
  expect(linesOf(log)).toEqual([
    expect.stringMatching(/^--app-name=mam\|--\|mam: a needs you \(dialog\)\|.*Run it/),
    '--app-name=mam|--|mam: a: job done|&lt;b&gt;$(touch ran)&lt;/b&gt; \\\\n|',
  ]);

  scratch.write('home/.config/mam/config.yaml', `notify: cat >> ${log}\n`);
  await scratch.powerCut();
  await scratch.mam('resume', 'a');
  await block();
  await until('the command', () => linesOf(log).some((line) => line.includes('"title":"a needs you (dialog)"')));
  scratch.write('home/.config/mam/config.yaml', 'notify: off\n');
  const told = linesOf(log);
  await scratch.mam('interrupt', 'a');
  await block();
  await sleep(1500);
  expect([linesOf(log), existsSync(join(scratch.repo, 'ran'))]).toEqual([told, false]);
});

test('two agents that answer each other for ever are held, and the list that says so fits 80 columns', async () => {
  const scratch = await open([parrot]);
  scratch.write('home/.config/mam/config.yaml', 'runaway: { messages: 3 }\n');
  const long = `${'long-'.repeat(8)}name`;
  await Promise.all([
    teach(scratch, 'a', 'parrot'),
    teach(scratch, 'b', 'parrot'),
    teach(scratch, long, 'parrot', '--worktree', `feature/${long}`),
  ]);
  scratch.write('ping.sh', `[ $MAM_SESSION = a ] && to=b || to=a; mam send $to 'RUN{{sh ${scratch.dir}/ping.sh}}'`);
  await scratch.mam('job', 'add', `SLOW-600 ${'로그인 '.repeat(30)}`, '--to', long);
  await scratch.mam('send', 'a', `RUN{{sh ${scratch.dir}/ping.sh}}`);
  await refusal(scratch, ['wait', 'a', 'b'], 6, 'blocked');
  const lines = (await human(scratch, ['list'])).stdout.split('\n');
  expect(lines.join('\n')).toMatch(
    /^b +parrot +needs you \d+s: runaway +- +main +-$[\s\S]*busy \d+s +- +feature\/\S*… +SLOW-600/m,
  );
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  const fromA = () => scratch.model.requests.filter(({ newest }) => newest.includes('from a]')).length;
  expect(fromA()).toBe(3);
  await scratch.mam('release', 'b');
  await until('the held message', () => fromA() > 3);
});

test('a dialog of claude is answered beside its panel of changes, and Shift+Enter starts a line there', {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude]);
  await teach(scratch, 'a', 'claude', '--', '--permission-mode', 'acceptEdits');
  await scratch.recall('a', claude.work.write(join(scratch.repo, 'list.txt'), '1. No\n2. Yes\n'));
  await scratch.run('sh', ['-c', 'echo more >> README.md']);
  const { text } = await raise(scratch, 'echo ran | node -e 0 && touch ran');
  const pane = await scratch.terminalOf('a');
  expect([await pane.screen(), text.includes('│')]).toEqual([expect.stringMatching(/1\. Yes +│/), false]);
  await scratch.mam('answer', 'a', 'Yes');
  await until('the command to run', () => existsSync(join(scratch.repo, 'ran')));

  await scratch.waitForSession('a');
  const terminal = await scratch.attachTo('a');
  await terminal.waitFor('accept edits on');
  await terminal.type('WORD-above');
  await terminal.tmux('send-keys', '-l', '\x1b[13;2u');
  await terminal.type('WORD-below');
  expect(await pane.screen()).toMatch(/❯\sWORD-above *\n {2}WORD-below/);
});

test('in auto mode behind a gateway, the notice of claude and its choices without numbers are answered', {
  tags: 'soak',
}, async () => {
  const scratch = await open([claude]);
  await teach(scratch, 'a', 'claude', '--', '--permission-mode', 'auto');
  const notice = await raise(scratch, "node -e 'fs.writeFileSync(`ran`, `\n1. No\n2. Yes\n`)'");
  expect(notice.choices.map(({ label }) => label)).toEqual([
    'stay in auto mode',
    expect.stringMatching(/^leave/),
    'cancel',
  ]);
  await scratch.mam('answer', 'a', '1');
  await scratch.waitForSession('a', ({ dialog }) => dialog?.kind === 'permission' && !dialog.doubt);
  await scratch.mam('answer', 'a', 'yes');
  await until('the command to run', () => existsSync(join(scratch.repo, 'ran')));
});
