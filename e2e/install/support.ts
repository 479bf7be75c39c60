import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { afterAll, expect } from 'vitest';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const work = realpathSync(mkdtempSync(join(tmpdir(), 'mam-install-')));
afterAll(() => rmSync(work, { recursive: true, force: true }));

export function folder(...path) {
  mkdirSync(join(work, ...path), { recursive: true });
  return join(work, ...path);
}

const ownEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|MAM_|VITEST|NODE_(ENV|PATH)$|PNPM_)/i.test(name)),
);
const prebuilds = folder('prebuilds');

/** Gives a function that runs programs under one Node, as a user's shell would. */
export function shellFor(node) {
  const headers = dirname(dirname(node));
  const env = {
    ...ownEnv,
    PATH: [dirname(node), join(checkout, '.tools', 'node_modules', '.bin'), process.env.PATH].join(delimiter),
    ...(existsSync(join(headers, 'include', 'node')) && { npm_config_nodedir: headers }),
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
    npm_config_prefer_offline: 'true',
    TURBO_CACHE_DIR: join(checkout, '.turbo', 'cache'),
  };
  return async (cwd, [program, ...args], more = {}) =>
    (await execa(program, args, { cwd, env: { ...env, ...more }, extendEnv: false })).stdout;
}

/** The driver for Node 20 compiles for two minutes, so each installation gets the copy that this checkout has built. */
export async function sharePrebuild(node) {
  const sh = shellFor(node);
  const abi = await sh(work, ['node', '-p', 'process.versions.modules']);
  if (abi !== process.versions.modules || Number.parseInt(process.versions.node, 10) >= 22) return;
  const built = join(checkout, 'node_modules', 'better-sqlite3');
  const { version } = JSON.parse(readFileSync(join(built, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`;
  await sh(built, ['tar', 'czf', join(prebuilds, name), 'build/Release/better_sqlite3.node']);
}

/** This Node, and the one that `OTHER_NODE` names. */
export const nodes = [process.execPath, ...(process.env.OTHER_NODE ? [process.env.OTHER_NODE] : [])];

/** Checks what an installation holds, then runs the main job in it. */
export async function expectWorking(node, { place, bin, adapters }) {
  const sh = shellFor(node);
  const found = JSON.parse(await sh(work, [bin, 'adapters', '--json']));
  expect(found.map(({ name, error }) => error ?? name)).toEqual(adapters);
  const paths = readdirSync(place, { recursive: true }).map(String);
  expect(
    paths.filter((path) =>
      /node_modules\/(@anthropic-ai\/claude-code|@openai|cline|opencode-ai|typescript|vitest|turbo|tsup)$/.test(path),
    ),
  ).toEqual([]);

  const executable = realpathSync(
    join(
      place,
      paths.find((path) => basename(path) === 'mam.js'),
    ),
  );
  const toured = adapters.filter((name) => name === 'claude' || name === 'codex');
  const tour = [
    'node',
    join(checkout, 'e2e', 'scripts', 'tour.mjs'),
    '--mam',
    executable,
    ...(toured.length === 1 ? ['--agent', toured[0]] : []),
  ];
  expect(await sh(work, tour)).toContain('Each task that passed is on main once');
  return executable;
}
