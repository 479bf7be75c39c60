// A stand-in for herdr: see ../README.md.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openSession } from './session.mjs';
import { Terminals } from './terminals.mjs';

const maxRequestBytes = 1024 * 1024;

const text = { type: 'string' };
const options = {
  session: { ...text, default: 'default' },
  schema: text,
  cols: text,
  rows: text,
  version: { type: 'boolean' },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const base = join(process.env.XDG_CONFIG_HOME || join(process.env.HOME, '.config'), 'herdr');
const folder = values.session === 'default' ? base : join(base, 'sessions', values.session);
const socket = join(folder, 'herdr.sock');

/** Notes each message that breaks herdr's schema, where the tests look for it. */
async function loadChecker(path) {
  if (!path) return () => {};
  const { default: Ajv } = await import('ajv/dist/2020.js');
  const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } });
  ajv.addSchema(JSON.parse(readFileSync(path, 'utf8')), 'herdr');
  const kinds = ['request', 'success_response', 'error_response'];
  const checks = new Map(kinds.map((kind) => [kind, ajv.compile({ $ref: `herdr#/schemas/${kind}` })]));
  return (kind, message) => {
    if (!checks.get(kind)(message))
      appendFileSync(join(base, 'violations.log'), `${kind}: ${JSON.stringify(message).slice(0, 1000)}\n`);
  };
}

function answer(line, call, check) {
  let id = '';
  try {
    const request = JSON.parse(line);
    check('request', request);
    id = request.id;
    return { id, result: call(request.method, request.params) };
  } catch ({ apiCode: code = 'invalid_request', message }) {
    return { id: code === 'invalid_request' ? '' : id, error: { code, message } };
  }
}

async function serve() {
  const isRunning = await new Promise((resolve) => {
    const probe = connect(socket, () => resolve(probe.end())).on('error', () => resolve(false));
  });
  if (isRunning) throw new Error('herdr server is already running');
  mkdirSync(folder, { recursive: true });
  // In this order: straight after a stat of a socket, Node 20 fails to resolve a linked package.
  const check = await loadChecker(values.schema);
  rmSync(socket, { force: true });
  const terminals = new Terminals(folder);
  await terminals.start();
  writeFileSync(join(folder, 'terminals'), terminals.socket);
  const call = openSession(folder, terminals);

  createServer((connection) => {
    let line = '';
    connection.setEncoding('utf8').on('error', () => {});
    connection.on('data', (chunk) => {
      line += chunk;
      if (Buffer.byteLength(line) > maxRequestBytes) return connection.destroy();
      if (!line.endsWith('\n')) return;
      const response = JSON.stringify(answer(line, call, check));
      const sent = JSON.parse(response);
      check(sent.error ? 'error_response' : 'success_response', sent);
      connection.end(`${response}\n`);
    });
  }).listen(socket);
  process.on('SIGTERM', () => {
    rmSync(socket, { force: true });
    process.exit(0);
  });
}

function onTerminals(args, stdio) {
  return spawnSync('tmux', ['-u', '-N', '-S', readFileSync(join(folder, 'terminals'), 'utf8'), ...args], {
    stdio,
    encoding: 'utf8',
  });
}

function attach(terminalId) {
  process.exit(onTerminals(['bind', 'q', 'detach', ';', 'attach', '-t', `=${terminalId}`], 'inherit').status);
}

/** As in herdr, this fails while someone is attached. */
function resize(terminalId) {
  const target = ['-t', `=${terminalId}:`];
  if (onTerminals(['display', '-p', ...target, '#{session_attached}']).stdout !== '0\n') process.exit(1);
  onTerminals([
    'resize-window',
    ...target,
    '-x',
    values.cols,
    '-y',
    values.rows,
    ';',
    'set',
    '-wu',
    ...target,
    'window-size',
  ]);
}

if (values.version) console.log('herdr 0.8.2');
else if (positionals.join(' ') === 'server') await serve();
else if (positionals.slice(0, 2).join(' ') === 'terminal attach') attach(positionals[2]);
else if (positionals.slice(0, 3).join(' ') === 'terminal session control') resize(positionals[3]);
else process.exit(2);
