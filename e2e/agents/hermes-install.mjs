import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const hermesVersion = process.env.HERMES_VERSION ?? '0.19.0';

const tools = process.env.AGENTS_FOLDER ?? fileURLToPath(new URL('../../.tools', import.meta.url));
const environment = join(tools, `hermes-${hermesVersion}`);
export const hermesProgram = join(environment, 'bin', 'hermes');

const isSuitable = 'import ensurepip, sys, venv; sys.exit(not (3, 11) <= sys.version_info < (3, 14))';
const findPython = () =>
  ['python3', 'python3.13', 'python3.12', 'python3.11'].find(
    (name) => spawnSync(name, ['-c', isSuitable]).status === 0,
  );

// Node has no file lock that dies with its holder. Whoever gets this one second finds the work done.
const install = `
import fcntl, os, subprocess, sys, venv
folder, requirement = sys.argv[1:]
with open(folder + ".lock", "w") as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)
    if not os.path.exists(folder + "/installed"):
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        subprocess.run([folder + "/bin/pip", "install", "--quiet", "--compile", "--disable-pip-version-check", requirement], check=True)
        open(folder + "/installed", "w").close()
`;

/** Installs the pinned Hermes once, and says whether its tests can run. In CI they must. */
export function installHermes() {
  if (existsSync(join(environment, 'installed'))) return true;
  const python = findPython();
  if (!python) {
    const reason = 'Hermes needs Python 3.11 to 3.13 with the venv module';
    if (process.env.CI) throw new Error(reason);
    console.warn(`Skipping the hermes tests: ${reason}.`);
    return false;
  }
  mkdirSync(tools, { recursive: true });
  execFileSync(python, ['-c', install, environment, `hermes-agent==${hermesVersion}`]);
  return true;
}
