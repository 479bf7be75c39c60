import type { WorkspaceOptions } from '@multi-agent-mux/core';
import { workspaceFor } from '../perform.js';
import { amountOf } from './flags.js';
import { command } from './shared.js';

export const mcp = command(
  'mcp',
  'serve the session and job commands as MCP tools, on stdio',
  'claude mcp add mam -- mam mcp',
)
  // The MCP SDK's client gives up on a call after 60 seconds, and then never learns the id of what it has started.
  .option(
    '--max-wait <seconds>',
    "the longest that a call waits; keep it below the client's own limit",
    amountOf('seconds'),
    50,
  )
  .action(async ({ maxWait }, self) => {
    const { serve } = await import('../mcp/server.js');
    const open = (options: WorkspaceOptions) =>
      workspaceFor(self, { ...options, inheritSession: true, isForAgent: true });
    await serve({ open, version: self.parent?.version() ?? '', maxWaitSeconds: maxWait });
  });
