import type { Declaration, Effect, Input, Workspace } from '@multi-agent-mux/core';
import { operationsByName } from '@multi-agent-mux/core';
import * as z from 'zod';
import { methodOf, schemaOf } from '../inputs.js';

/** What a tool can do, as MCP's hints. Clients decide by these whether to ask their user. */
export const effects = {
  reads: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  records: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  directs: { readOnlyHint: false, destructiveHint: false, openWorldHint: true },
  undoes: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
};

/** What a tool gets besides its arguments. */
interface Call {
  /** Aborted when the client cancels the call, or when it has waited as long as it may. */
  signal: AbortSignal;
  warn(message: string): void;
}

export interface Tool {
  effect: Effect;
  description: string;
  input: z.ZodObject;
  run(workspace: Workspace, input: Record<string, unknown> & Call): Promise<unknown>;
}

/** The server checks each call against `shape` before `run` sees it. */
export function tool<Shape extends z.ZodRawShape>(
  effect: Tool['effect'],
  description: string,
  shape: Shape,
  run: (workspace: Workspace, input: z.infer<z.ZodObject<Shape>> & Call) => Promise<unknown>,
): Tool {
  return { effect, description, input: z.strictObject(shape), run: run as Tool['run'] };
}

export const flag = (description: string) => z.boolean().optional().describe(description);

const timeout = z
  .number()
  .nonnegative()
  .optional()
  .describe("Seconds to wait, up to the server's limit, which is usually 50. A timeout cancels nothing");

function argumentFor(name: string, input: Input): z.ZodType {
  if (name === 'timeout') return timeout;
  // An agent names the sessions that it means.
  if (name === 'names' && input.isRequired) return z.array(z.string()).min(1).describe(input.help);
  return schemaOf(input);
}

/** The arguments of a tool for this operation: all of its inputs that an agent may give. */
export function argumentsOf({ args, options }: Declaration): z.ZodRawShape {
  const offered = Object.entries({ ...args, ...options }).filter(([, { notIn }]) => !notIn?.includes('mcp'));
  return Object.fromEntries(offered.map(([name, input]) => [name, argumentFor(name, input)]));
}

/** Calls an operation with a tool's arguments, which are its own by name. */
export async function callWith(workspace: Workspace, name: string, input: object): Promise<unknown> {
  const { args = {}, options } = operationsByName.get(name) as Declaration;
  return methodOf(workspace, name)(...Object.keys(args).map((arg) => Object(input)[arg]), ...(options ? [input] : []));
}

/** The tools that do just what one operation does. */
export const declaredTools: Record<string, Tool> = Object.fromEntries(
  [...operationsByName].flatMap(([name, declaration]) => {
    if (!declaration.tool) return [];
    const { name: toolName, effect, description } = declaration.tool;
    return [
      [
        toolName,
        tool(effect, description, argumentsOf(declaration), (workspace, input) => callWith(workspace, name, input)),
      ],
    ];
  }),
);
