import { MamError } from '@multi-agent-mux/core';
import { requireTerminal, withBell } from '../attach-terminal.js';
import { globalsOf, workspaceFor } from '../perform.js';
import { command } from './shared.js';

export const watch = command('watch', 'open the live dashboard', 'mam watch').action(async (_, self) => {
  if (globalsOf(self).json) throw new MamError('usage', '`mam watch` has no JSON form.', 'Use `mam list --json`.');
  requireTerminal('watch', 'list');
  const workspace = await workspaceFor(self);
  // Its libraries read these as they load. They know no NO_COLOR, stop drawing under CI, and leak in development mode.
  Object.assign(process.env, { NODE_ENV: 'production' }, process.env.NO_COLOR && { FORCE_COLOR: '0' });
  delete process.env.CI;
  const { runDashboard } = await import('../watch/run.js');
  await withBell(workspace, () => runDashboard(workspace)).finally(() => workspace.close());
});
