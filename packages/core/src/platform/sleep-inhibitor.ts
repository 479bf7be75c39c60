import { findProgram, run } from './run.js';
import type { Environment } from './variables.js';

/** Runs the command after it, and keeps the machine from going to sleep by itself meanwhile. */
export const inhibitor: [program: string, ...args: string[]] =
  process.platform === 'darwin'
    ? ['caffeinate', '-i']
    : ['systemd-inhibit', '--what=idle:sleep', '--who=mam', '--why=Loops are running'];

export const refusalToStayAwake = (said: string) =>
  `mam cannot keep this machine awake: ${inhibitor[0]} says "${said.trim().split('\n')[0]}". If it sleeps when idle, turn that off, or start mam from its desktop.`;

/** Why the machine may sleep all the same. One that has no inhibitor, as a container, does not sleep. */
export async function tryInhibitor(env: Environment): Promise<string | undefined> {
  const [program, ...args] = inhibitor;
  if (!(await findProgram(program, env))) return undefined;
  const { status, stderr } = await run(program, [...args, 'true'], { env, timeoutMs: 5000 });
  return status === 0 ? undefined : refusalToStayAwake(stderr);
}
