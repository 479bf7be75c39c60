import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const nodeVersion = '22.22.3';
const tools = fileURLToPath(new URL('../../.tools', import.meta.url));
const environment = join(tools, `node-${nodeVersion}`);

const [major, minor] = process.versions.node.split('.').map(Number);
const isOwnNodeSuitable = major > 22 || (major === 22 && minor >= 19);

/** The Node that runs pi, which needs 22.19 or later. */
export const piNode = isOwnNodeSuitable ? process.execPath : join(environment, 'bin', 'node');

/** Test files run in parallel, so each installs in a folder of its own, and the first to finish gives it the known name. */
function installNode() {
  mkdirSync(tools, { recursive: true });
  const folder = mkdtempSync(`${environment}-`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const places = ['--root-prefix', join(folder, 'cache'), '--prefix', join(folder, 'env')];
  try {
    execFileSync('micromamba', ['create', '--yes', '--quiet', ...channel, ...places, `nodejs=${nodeVersion}`]);
    rmSync(join(folder, 'cache'), { recursive: true, force: true });
    // A link, because an environment holds its own path and cannot be renamed.
    symlinkSync(join(basename(folder), 'env'), environment);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    if (!existsSync(piNode)) throw error;
  }
}

/** Installs a Node for pi once, if it needs one, and says whether its tests can run. In CI they must. */
export function installPi() {
  if (existsSync(piNode)) return true;
  if (spawnSync('micromamba', ['--version']).status !== 0) {
    const reason = 'pi needs Node 22.19 or later, or micromamba to install it';
    if (process.env.CI) throw new Error(reason);
    console.warn(`Skipping the pi tests: ${reason}.`);
    return false;
  }
  installNode();
  return true;
}
