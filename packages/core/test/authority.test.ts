import { expect, test } from 'vitest';
import { requireGrants } from '../src/sessions/context/authority.js';
import { addSession, openRegistry } from './support.js';

test.for([
  [['--allow', 'Read'], true],
  [['--allow=Edit', '--model', 'other'], true],
  [['--allow', 'Read', 'Bash'], false],
  [['-c', 'sandbox="off"'], false],
])('a session that allows Read and Edit may pass on %j: %s', async ([args, isAllowed]) => {
  const registry = openRegistry();
  const caller = addSession(registry, 'a', { args: ['--allow', 'Read', 'Edit'] });
  const adapters = { get: async () => ({ facts: { permissiveArgs: ['--allow', 'off'] } }) };
  const refusal = await requireGrants({ registry, caller, adapters, paths: { workspace: '/repo' } }, 'any', {
    args,
  }).catch(({ code }) => code);
  expect(refusal).toBe(isAllowed ? undefined : 'not-permitted');
});
