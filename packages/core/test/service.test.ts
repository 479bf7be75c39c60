import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import plist from 'plist';
import { expect, onTestFinished, test } from 'vitest';
import { service } from '../src/api/service.js';
import { tryInhibitor } from '../src/platform/sleep-inhibitor.js';
import { Wakefulness } from '../src/supervisor/wakefulness.js';
import { noticeOf } from '../src/work/events/notices.js';
import { openTeam } from './fake/team.js';
import { tempFolder } from './support.js';

// The service managers and the inhibitor are stand-ins, which answer as their manuals say.

function pretend(property: 'platform' | 'execPath', value: string) {
  const real = Object.getOwnPropertyDescriptor(process, property) as PropertyDescriptor;
  Object.defineProperty(process, property, { value });
  onTestFinished(() => void Object.defineProperty(process, property, real));
}

function programsIn(folder: string, programs: Record<string, string>) {
  mkdirSync(folder, { recursive: true });
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

function onMac(variables = {}) {
  pretend('platform', 'darwin');
  const home = tempFolder();
  const launchdSays = (state) => programsIn(home, { launchctl: `printf 'job = {\\n\\tstate = ${state}\\n}\\n'` });
  launchdSays('running');
  const warnings = [];
  const options = {
    env: { HOME: home, PATH: home, ...variables },
    executable: join(home, "it's mam.js"),
    onWarning: (it) => warnings.push(it),
  };
  const installed = async () => plist.parse(readFileSync((await service.install(options)).path, 'utf8'));
  return { home, options, warnings, launchdSays, installed };
}

test('a job that launchd has loaded, but that has died, does not count as running', async () => {
  const { options, launchdSays, installed } = onMac();
  expect((await installed()).ProcessType).toBe('Interactive');
  expect(await service.status(options)).toMatchObject({ isRunning: true });
  launchdSays('not running');
  expect(await service.status(options)).toMatchObject({
    isEnabled: true,
    isRunning: false,
    hint: expect.stringContaining('Library/Logs'),
  });
});

test('the service starts after an upgrade has deleted its Node, and then its mam', async () => {
  const { home, options, installed } = onMac();
  pretend('execPath', join(home, 'old-node'));
  const { ProgramArguments, EnvironmentVariables: env } = await installed();
  const start = () => execFileSync(ProgramArguments[0], ProgramArguments.slice(1), { env, encoding: 'utf8' }).trim();
  programsIn(home, { mam: 'echo new mam "$@"' });
  expect(start()).toBe('new mam service run');
  programsIn(home, { node: 'echo new node "$@"', "it's mam.js": '' });
  expect(start()).toBe(`new node ${options.executable} service run`);
  programsIn(home, { 'old-node': 'echo same node' });
  expect(start()).toBe('same node');
});

test("a cloud's keys stay out of the service's file, and are named", async () => {
  const { warnings, installed } = onMac({ AWS_SECRET_ACCESS_KEY: 'WORD-key', AWS_REGION: 'north' });
  expect((await installed()).EnvironmentVariables).not.toHaveProperty('AWS_SECRET_ACCESS_KEY');
  expect(warnings).toEqual([expect.stringContaining('will lack AWS_SECRET_ACCESS_KEY.')]);
});

test('a refusal to keep the machine awake shows in a trial, and a person is told of it once', async () => {
  const { context, clock } = await openTeam();
  expect(await tryInhibitor(context.env)).toBeUndefined();
  const refusal = 'echo "Failed to inhibit: Access denied" >&2; exit 1';
  programsIn(context.env.PATH, { 'systemd-inhibit': refusal, caffeinate: refusal });
  expect(await tryInhibitor(context.env)).toContain('Access denied');

  const wakefulness = new Wakefulness(context);
  const told = () => context.registry.events.page(0, { names: ['may-sleep'] });
  for (let after = 0; after < 10; after += told().length) {
    wakefulness.set(true);
    clock.jump(600_000);
    await sleep(30);
  }
  expect(told().map((event) => noticeOf(context, event).body)).toEqual([expect.stringContaining('Access denied')]);
});
