import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { MamError, type Workspace } from '@multi-agent-mux/core';
import { errorsIn } from '../perform.js';
import { jobTools } from './job-tools.js';
import { sessionTools } from './session-tools.js';
import type { Tool } from './tool.js';

type Open = (onWarning: (message: string) => void) => Promise<Workspace>;

const asText = (text: string) => ({ type: 'text' as const, text });

/** Each call opens the workspace anew, as a command does, and answers with that command's JSON. */
async function call(open: Open, { run, effect }: Tool, input: Record<string, unknown>) {
  const warnings: string[] = [];
  let workspace: Workspace | undefined;
  try {
    workspace = await open((message) => warnings.push(`Warning: ${message}`));
    const result = await run(workspace, input);
    const isError = effect !== 'reads' && errorsIn(result).length > 0;
    return { content: [JSON.stringify(result), ...warnings].map(asText), isError };
  } catch (error) {
    return { content: [asText(JSON.stringify({ error: MamError.from(error) }))], isError: true };
  } finally {
    workspace?.close();
  }
}

/** Ends when the client has closed its side, and the calls that it began have finished. */
export async function serve(open: Open, version: string): Promise<void> {
  const server = new McpServer({ name: 'mam', version });
  let calls: Promise<unknown> = Promise.resolve();
  for (const [name, tool] of Object.entries({ ...sessionTools, ...jobTools })) {
    const annotations = {
      readOnlyHint: tool.effect === 'reads',
      destructiveHint: tool.effect === 'deletes',
      openWorldHint: false,
    };
    server.registerTool(name, { description: tool.description, inputSchema: tool.input, annotations }, (input) => {
      const answer = call(open, tool, input);
      calls = calls.then(() => answer);
      return answer;
    });
  }
  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  await calls;
}
