import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { until } from '@multi-agent-mux/testkit';
import axe from 'axe-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, launchBrowser, serve, widths } from './support/browser.mjs';
import { condaProgram, installFromConda } from './support/conda.mjs';
import { freePort } from './support/free-port.mjs';
import { claude, exitOf, from, gitIn, heard, mamIn, open, parrot, refusal } from './support/scratch.js';
import { directNight, installService, startUnit } from './support/scripted-night.mjs';

const html = '<img src=x onerror=alert(1)><script>alert(2)</script>';

async function openTeam(agents = [parrot]) {
  const scratch = await open(agents);
  const check = 'test ! -e broken || { echo WORD-failing; exit 1; }; echo WORD-log';
  const loop = {
    builder: 'parrot',
    reviewers: ['parrot'],
    check,
    merge: true,
    sandbox: false,
    rounds: 1,
    protect: ['guarded'],
  };
  scratch.write('repo/mam.yaml', { loop });
  await scratch.mam('up');
  const files = { Broken: 'broken', Guarded: 'guarded' };
  const isOpenQuestion = ({ title, text }) => title.startsWith('Ask') && !text.includes('WORD-answer');
  directNight(scratch, {
    build: (job) => !isOpenQuestion(job) && `echo '${html}' > ${files[job.title] ?? job.id}`,
    end(job) {
      if (job.isReview) return 'END-pass SAY{{WORD-findings}}';
      return isOpenQuestion(job) ? `END-question SAY{{Which ${html}?}}` : 'END-done SAY{{WORD-report}}';
    },
  });
  return scratch;
}

describe.runIf(hasChromium())('in Chromium', () => {
  test('on a phone, in dark colours, a morning is settled from the page', () => settleMorning('phone', 'dark'));
  test('the same on a desk, in light colours', { tags: 'soak' }, () => settleMorning('desk', 'light'));

  async function settleMorning(size, colorScheme) {
    const scratch = await openTeam([parrot, claude]);
    let server = await serve(scratch);
    const browser = await launchBrowser(scratch);
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: widths[size], colorScheme });
    page.setDefaultTimeout(90_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (it) => it.url().startsWith(server.origin) || faults.push(it.url()));
    page.on('console', (it) => /Content Security|Trusted/.test(it.text()) && faults.push(it.text()));
    page.on('dialog', (it) => (it.type() === 'confirm' || faults.push('a script has run')) && it.accept());
    const see = (words, within = page) => within.getByText(words).first().waitFor();
    const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
    const goTo = (name) => page.getByRole('link', { name }).first().click();
    const card = (name) => page.getByRole('article', { name });
    async function inspect() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])).toEqual([]);
      expect(
        await page.evaluate(
          '[document.documentElement.scrollWidth, document.querySelectorAll("main img, main script").length]',
        ),
      ).toEqual([widths[size].width, 0]);
    }

    await page.goto(server.origin);
    await see('does not have the secret');
    await page.goto(server.url);
    await see('Nothing needs you');
    expect(page.url()).toBe(`${server.origin}/`);
    for (const [view, words] of [
      ['Night', 'No task has run yet'],
      ['Sessions', 'No session runs'],
    ])
      await goTo(view).then(() => see(words));

    // A task is added with the keyboard alone.
    await page.getByRole('link', { name: 'Add' }).press('Enter');
    await see('Add a task');
    await page.keyboard.press('Tab');
    await page.keyboard.type(`Ask ${html}`);
    await inspect();
    await page.keyboard.press('Control+Enter');
    await page.waitForURL(/loops\/l-/);
    const [address, asking] = [page.url(), page.url().split('/').at(-1)];
    const tasks = [{ title: 'Broken' }, { title: 'Guarded' }, { title: 'Later', after: ['Broken'] }];
    await scratch.attempt(['run', '-', '--no-preflight', '--max-tokens', '5M'], { input: JSON.stringify(tasks) });
    await scratch.mam('create', 'helper', '--agent', 'claude', '--', ...claude.permission.args);

    await goTo('Sessions');
    await goTo('helper');
    await page.getByLabel('A message').fill('Remember WORD-page');
    await press('Send');
    await see('I know WORD-page');
    await page.getByText('Its screen').click();
    await see('WORD-page', page.locator('.screen'));
    await inspect();
    await page.getByLabel('A message').fill('ASK{{touch allowed}}');
    await press('Send');

    await goTo('Needs you');
    await see(`Which ${html}?`, card('Ask'));
    await see('WORD-failing', card('Broken'));
    await see(`+${html}`, card('Guarded'));
    await see('touch allowed', card('helper'));
    await inspect();
    await press('Yes', card('helper'));
    await until('the command to run', () => existsSync(join(scratch.repo, 'allowed')));

    await goTo('Night');
    await see('of 5M tokens');
    await see(/^After Broken$/);
    await page
      .getByRole('img', { name: /building.*checking.*reviewing/ })
      .nth(2)
      .waitFor();
    await inspect();
    await press('Pause');
    await see('The queue is paused');
    const paused = await scratch.mam('loop', 'start', 'Paused');
    expect(paused.cause).toBe('paused');
    await press('Go on');
    await scratch.mam('loop', 'wait', paused.id);

    // What was typed outlasts the server, and what has happened meanwhile shows once that is back.
    await goTo('Needs you');
    await card('Ask').getByLabel('Your answer').fill('WORD-answer');
    await server.stop('SIGKILL');
    await see('The connection is lost');
    await press('Answer', card('Ask'));
    await see('mam did not answer', card('Ask'));
    await inspect();
    await scratch.mam('loop', 'cancel', (await scratch.mam('loop', 'list')).find(({ title }) => title === 'Later').id);
    await scratch.mam('loop', 'start', 'Ask meanwhile');
    server = await serve(scratch);
    await press('Cancel the task', card('Ask meanwhile'));
    await card('Ask meanwhile').waitFor({ state: 'detached' });
    await press('Answer', card('Ask'));
    await press('Let it land', card('Guarded'));
    await card('Broken').getByRole('textbox').fill('WORD-note');
    await press('Continue', card('Broken'));
    await until('the note to reach the builder', () => heard(scratch, 'WORD-note'));

    const { commit } = await scratch.mam('loop', 'wait', asking);
    await page.goto(address);
    await page.getByRole('heading', { name: `Ask ${html}` }).waitFor();
    for (const words of [commit.slice(0, 12), 'WORD-report', 'WORD-findings']) await see(words);
    await page.getByText('Its log').click();
    await page.locator('pre', { hasText: /^WORD-log$/m }).waitFor();
    await page.locator('summary', { hasText: `${asking}-build` }).click();
    await see('To the agent');
    await page.locator('.diff').scrollIntoViewIfNeeded();
    await see(`+${html}`, page.locator('.insert'));
    await inspect();
    await until('the protected change to land', () => gitIn(scratch, scratch.repo, 'show', 'main:guarded'));
    await page.goto(`${server.origin}/loops/l-00000000`);
    await see('l-00000000', page.getByRole('alert'));
    expect(faults).toEqual([]);
  }
});

function ask({ origin, secret }, path, { body = undefined, headers = {} } = {}) {
  const options = {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${secret}`, ...headers },
    agent: false,
  };
  const sent = request(origin + path, options).end(body && JSON.stringify(body));
  return once(sent, 'response').then(async ([it]) => ({
    status: it.statusCode,
    headers: it.headers,
    text: await text(it),
  }));
}

test('the server gives data only for the secret and its own addresses, and takes no command or grant', async () => {
  const scratch = await openTeam();
  const server = await serve(scratch, '--public-url', 'https://mam.example.com');
  const statusOf = async (headers) => (await ask(server, '/api/loops.list', { body: [], headers })).status;
  const cases = [
    [{}, 200],
    [{ host: 'mam.example.com', origin: 'https://mam.example.com' }, 200],
    [{ authorization: '' }, 401],
    [{ authorization: '', cookie: `secret=${server.secret}` }, 401],
    [{ host: 'other.example.com' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
  ];
  expect(await Promise.all(cases.map(async ([headers]) => [headers, await statusOf(headers)]))).toEqual(cases);
  for (const path of ['/api/changes', '/%61pi/changes', '//api/changes', '/../package.json'])
    expect((await ask({ ...server, secret: 'wrong' }, path)).status, path).toBeGreaterThan(400);
  expect((await ask(server, '/')).headers['content-security-policy']).toMatch(/default-src 'none'.*script-src 'self';/);

  scratch.write('repo/mam.yaml', { loop: { builder: 'parrot', reviewers: [], sandbox: false, check: 'touch ran' } });
  for (const [name, ...body] of [
    ['loops.start', 'Task', { check: 'touch ran' }],
    ['loops.start', 'Task', { sandbox: { write: ['/'] } }],
    ['loops.start', { text: 'Task' }],
    ['up', { yes: true }],
    ['send', 'helper', '!touch ran', { command: true }],
    ['create', 'x', { agent: 'parrot' }],
    ['constructor'],
    ['page'],
  ])
    expect((await ask(server, `/api/${name}`, { body })).status, name).toBe(400);
  await ask(server, '/api/up', { body: [] });
  await refusal(scratch, ['up'], 5, 'confirmation-required');
  expect((await ask(server, '/api/loops.start', { body: ['x'.repeat(300_000)] })).status).toBe(413);
  expect(await scratch.mam('loop', 'list')).toEqual([]);

  const listening = await scratch.run('lsof', ['-nP', `-iTCP:${new URL(server.origin).port}`, '-sTCP:LISTEN', '-Fn']);
  expect(listening.stdout.match(/^n.*/gm)).toEqual([`n${new URL(server.origin).host}`]);
  const session = await scratch.mam('create', 'lead', '--agent', 'parrot', '--lead');
  await refusal(scratch, ['web'], 5, 'not-permitted', from(session));
  expect(scratch.filesHolding(server.secret)).toEqual([expect.stringContaining('/home/.local/state/mam/pages/')]);

  const renewed = await serve(scratch, '--renew');
  expect([renewed.origin, await statusOf({}), await statusOf({ authorization: `Bearer ${renewed.secret}` })]).toEqual([
    server.origin,
    401,
    200,
  ]);
  const terminal = await scratch.openTerminal(mamIn(scratch, 'web'), { rows: 80 });
  expect([await exitOf(terminal), await terminal.screen()]).toEqual([
    '0',
    expect.stringContaining(`https://mam.example.com/#${renewed.secret}`),
  ]);
});

test('a confined check cannot read the secret', async () => {
  const scratch = await open([claude], { parent: '/var/tmp' });
  const { secret } = await serve(scratch);
  directNight(scratch, { build: () => `cat ${scratch.home}/.local/state/mam/pages/* > built; echo WORD-tried` });
  const check = `cat ${scratch.home}/.local/state/mam/pages/*; echo WORD-checked`;
  const loop = await scratch.mam(
    'loop',
    'start',
    'Task',
    '--builder',
    'claude',
    '--no-review',
    '--check',
    check,
    '--wait',
  );
  expect([
    loop.check.output,
    JSON.stringify(scratch.model.requests).includes(secret),
    scratch.filesHolding(secret).length,
  ]).toEqual([expect.stringContaining('WORD-checked'), false, 1]);
});

test('the service keeps the page at its address through a reboot, until it is told not to', async () => {
  const scratch = await open([parrot]);
  const server = await serve(scratch, '--keep');
  const unit = await installService(scratch);
  await scratch.powerCut();
  startUnit(unit);
  const isServed = () =>
    ask(server, '/api/changes').then(
      ({ status }) => status === 200,
      () => false,
    );
  await until('the page to be back', isServed);
  await scratch.mam('web', '--no-keep');
  await until('the page to end', async () => !(await isServed()));
});

const ntfy = 'ntfy=2.21.0';

test.runIf(installFromConda(ntfy, 'the tests of notifications'))(
  'a real ntfy server gets a question, with a link to its loop and without the secret',
  async () => {
    const scratch = await openTeam();
    const address = `127.0.0.1:${await freePort()}`;
    spawn(condaProgram(ntfy, 'ntfy'), ['serve', '--listen-http', address], { env: scratch.env, stdio: 'ignore' });
    const published = () =>
      fetch(`http://${address}/night/json?poll=1`).then(
        (it) => it.text(),
        () => undefined,
      );
    await until('ntfy to start', async () => (await published()) === '');
    scratch.write('home/.config/mam/config.yaml', { notify: `http://${address}/night` });
    const { secret } = await serve(scratch, '--public-url', 'https://mam.example.com');
    const { id } = await scratch.mam('loop', 'start', 'Ask about Grüße');
    const message = await until('the notification', published);
    expect([JSON.parse(message), message.includes(secret)]).toMatchObject([
      {
        title: expect.stringContaining('needs you'),
        message: expect.stringContaining('Grüße'),
        click: `https://mam.example.com/loops/${id}`,
      },
      false,
    ]);
  },
);
