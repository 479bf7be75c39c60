import { spawnSync } from 'node:child_process';

/** Whether the tests that need a program which the README does not list can run. In CI they must. */
export function hasProgram(name) {
  if (spawnSync('sh', ['-c', 'command -v "$0"', name]).status === 0) return true;
  if (process.env.CI) throw new Error(`Some tests need ${name}, which is not installed.`);
  console.warn(`Skipping the tests that need ${name}.`);
  return false;
}
