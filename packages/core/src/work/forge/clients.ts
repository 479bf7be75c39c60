import type { Clock } from '../../platform/clock.js';
import type { Environment } from '../../platform/variables.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { openGitea } from './gitea.js';
import { openGitHub } from './github.js';
import { Http } from './http.js';

// The forges' clients are large, so this is loaded on demand.

export const clients = { github: openGitHub, gitea: openGitea };

/** Which forge answers at an address, asked without a token. One that asks for a login has that API too. */
export async function kindAt(url: string, env: Environment, clock: Clock): Promise<ForgeAddress['kind'] | undefined> {
  const http = new Http({ root: url, headers: {}, isThrottled: false }, env, clock);
  const has = (path: string) =>
    http.get(path).then(
      () => true,
      (error) => error.status === 401 || error.status === 403,
    );
  if (await has('/api/v1/version')) return 'gitea';
  return (await has('/api/v3/meta')) ? 'github' : undefined;
}
