import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { serve } from '../support/browser.mjs';
import { condaProgram, installFromConda } from '../support/conda.mjs';
import { freePort } from '../support/free-port.mjs';
import { openTeam, settled } from '../support/page.mjs';
import { claude, exitOf, from, mamIn, open, parrot, refusal } from '../support/scratch.js';
import { directNight, installService, startUnit } from '../support/scripted-night.mjs';

function ask({ origin, secret }, path, { body = undefined, headers = {} } = {}) {
  const options = {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${secret}`, 'idempotency-key': 'key', ...headers },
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
    ['loops.start', 'Task', { key: 'k', check: 'touch ran' }],
    ['loops.start', 'Task', { key: 'k', sandbox: { write: ['/'] } }],
    ['loops.start', { text: 'Task' }, { key: 'k' }],
    ['up', { yes: true }],
    ['send', 'helper', '!touch ran', { key: 'k', command: true }],
    ['create', 'x', { agent: 'parrot' }],
    ['constructor'],
    ['page'],
  ])
    expect((await ask(server, `/api/${name}`, { body })).status, name).toBe(400);
  await ask(server, '/api/up', { body: [] });
  await refusal(scratch, ['up'], 5, 'confirmation-required');
  expect((await ask(server, '/api/loops.start', { body: ['x'.repeat(300_000)] })).status).toBe(413);
  expect(await scratch.mam('loop', 'list')).toEqual([]);

  scratch.write('repo/mam.yaml', { loop: { builder: 'parrot', reviewers: [], sandbox: false } });
  const [{ id, tree }] = await settled(scratch, 'Guarded');
  await ask(server, '/api/loops.continue', { body: [id, { tree }] });
  expect((await scratch.mam('loop', 'show', id)).revisions, 'a decision must name what was seen').toEqual([]);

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
    const message = await until('the notification', async () =>
      (await published())?.split('\n').find((it) => it.includes(id)),
    );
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
