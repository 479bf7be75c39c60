import { workspaceFor } from '../perform.js';
import { command } from './shared.js';

export const mcp = command(
  'mcp',
  'serve the session and job commands as MCP tools, on stdio',
  'claude mcp add mam -- mam mcp',
).action(async (_, self) => {
  const { serve } = await import('../mcp/server.js');
  await serve((onWarning) => workspaceFor(self, { onWarning }), self.parent?.version() ?? '');
});
