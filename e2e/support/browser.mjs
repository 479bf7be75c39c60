// The machine's own Chromium, and `mam web` on a scratch machine.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

export const widths = { phone: { width: 390, height: 844 }, desk: { width: 1280, height: 800 } };

const chromiumPath = execFileSync('sh', ['-c', 'command -v chromium chromium-browser google-chrome || true'], {
  encoding: 'utf8',
}).split('\n')[0];

/** Says whether the tests that need Chromium can run. In CI they must. */
export function hasChromium() {
  if (!chromiumPath && process.env.CI) throw new Error('The tests of the page need Chromium.');
  return chromiumPath !== '';
}

export const launchBrowser = (scratch) =>
  chromium.launch({ executablePath: chromiumPath, env: { HOME: `${scratch.dir}/browser`, PATH: '/usr/bin:/bin' } });

/** Starts `mam web`, and gives what it prints. */
export async function serve(scratch, ...flags) {
  const child = spawn(process.execPath, [scratch.executable, 'web', '--json', ...flags], {
    cwd: scratch.repo,
    env: scratch.env,
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const printed = JSON.parse(line);
  const { origin, hash } = new URL(printed.url);
  return { ...printed, origin, secret: hash.slice(1), stop: (signal = 'SIGTERM') => child.kill(signal) && exited };
}
