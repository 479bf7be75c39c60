import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import { MamError } from '../errors.js';
import { withTempFolder } from '../folders.js';
import { run } from '../run.js';
import type { Environment } from '../variables.js';
import { allowList, realPaths } from './hidden-files.js';
import type { Sandbox } from './sandbox.js';

/** Runs a command in the sandbox that tries to write and to read what it must not. Gives what is wrong, if anything is. */
export async function trySandbox(sandbox: Sandbox, env: Environment): Promise<MamError | undefined> {
  const fault = await sandbox.findFault(env);
  if (fault) return fault;
  return withTempFolder(async (made) => {
    const [top = made] = realPaths([made]);
    const [folder, secret, outside] = [join(top, 'tmp'), join(top, 'secret'), join(top, 'outside')];
    for (const path of [folder, join(top, 'own')]) mkdirSync(path);
    writeFileSync(secret, 'leaked');
    const wrapped = sandbox.wrap(
      `touch inside; cat ${quote(secret)}; touch ${quote(outside)}`,
      {
        folder,
        temp: folder,
        ...allowList(
          { ...env, HOME: env.HOME ?? top },
          { writable: [folder], readable: [], readOnly: [], secrets: [] },
        ),
        hosts: [],
        ports: [],
        inherited: ['PATH'],
        variables: {},
      },
      env,
    );
    const [program = '', ...args] = wrapped.argv;
    const { stdout, stderr } = await run(program, args, { env: wrapped.env });
    const hasLeaked = stdout.includes('leaked') || existsSync(outside);
    if (existsSync(join(folder, 'inside')) && !hasLeaked) return undefined;
    return new MamError(
      'refused',
      hasLeaked
        ? 'A command got out of the sandbox.'
        : `The sandbox could not run a command: ${`${stdout}\n${stderr}`.trim().split('\n')[0]}`,
      'It needs user namespaces. On Ubuntu 24.04 and later, set kernel.apparmor_restrict_unprivileged_userns to 0.',
    );
  });
}
