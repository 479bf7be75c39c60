import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type LaunchContext, MamError, parseJson } from '@multi-agent-mux/core/adapter';

export const execServerArgs = ['exec-server', '--listen', 'stdio'];

interface Greeting {
  result: { environmentInfo: { prependPathDirs: string[] } };
}

/** The folder of the real program, if what is on PATH is only its launcher. Only the server itself can say. */
export async function installationOf({ env, root }: LaunchContext): Promise<string | undefined> {
  const server = spawn('codex', execServerArgs, {
    ...{ cwd: '/', env: { ...env, CODEX_HOME: root }, timeout: 15_000 },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  server.stdin.on('error', () => undefined);
  server.stdin.write(`${JSON.stringify({ id: 1, method: 'initialize', params: { clientName: 'mam' } })}\n`);
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'close')]);
  server.stdin.end();
  const { result } = parseJson<Greeting>(`${line}`) ?? {};
  if (!result)
    throw new MamError('refused', '`codex exec-server`, which confines a worker, does not answer.', 'Update codex.');
  return (result.environmentInfo?.prependPathDirs ?? [])
    .map((url) => dirname(fileURLToPath(url)))
    .find((folder) => existsSync(join(folder, 'bin', 'codex')));
}
