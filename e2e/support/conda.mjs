import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const tools = fileURLToPath(new URL('../../.tools', import.meta.url));

/** Where a program of a package such as `gitea=1.25.5` is, once that is installed. */
export const condaProgram = (spec, name) => join(tools, spec.replace('=', '-'), 'bin', name);

/** Test files run in parallel, so each installs in a folder of its own, and the first to finish gives it the known name. */
function install(spec, environment) {
  mkdirSync(tools, { recursive: true });
  const folder = mkdtempSync(`${environment}-`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const places = ['--root-prefix', join(folder, 'cache'), '--prefix', join(folder, 'env')];
  try {
    execFileSync('micromamba', ['create', '--yes', '--quiet', ...channel, ...places, spec]);
    rmSync(join(folder, 'cache'), { recursive: true, force: true });
    // A link, because an environment holds its own path and cannot be renamed.
    symlinkSync(join(basename(folder), 'env'), environment);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    if (!existsSync(environment)) throw error;
  }
}

/** Installs a package of conda-forge once, and says whether the tests that need it can run. In CI they must. */
export function installFromConda(spec, user) {
  const environment = join(tools, spec.replace('=', '-'));
  if (existsSync(environment)) return true;
  if (spawnSync('micromamba', ['--version']).status !== 0) {
    const reason = `${user} need ${spec}, and there is no micromamba to install it`;
    if (process.env.CI) throw new Error(reason);
    console.warn(`Skipping: ${reason}.`);
    return false;
  }
  install(spec, environment);
  return true;
}
