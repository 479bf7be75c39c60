import { MamError } from '@multi-agent-mux/core';
import { requireTerminal } from '../attach-terminal.js';
import { globalsOf, workspaceFor } from '../perform.js';
import { command, everywhereOption } from './shared.js';

export const watch = command('watch', 'open the live dashboard', 'mam watch')
  .addOption(everywhereOption())
  .action(async ({ everywhere }, self) => {
    if (globalsOf(self).json) throw new MamError('usage', '`mam watch` has no JSON form.', 'Use `mam list --json`.');
    requireTerminal('watch', 'list');
    const [{ runDashboard }, { localPlace, openEverywhere }] = await Promise.all([
      import('../watch/run.js'),
      import('../places.js'),
    ]);
    await runDashboard(async (onWarning) => {
      const here = await workspaceFor(self, { onWarning, inheritSession: true });
      const found = everywhere ? await openEverywhere(onWarning) : [];
      return found.length > 0 ? found : [localPlace(here)];
    });
  });
