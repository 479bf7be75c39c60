import type { Setting, Workspace } from '@multi-agent-mux/core';
import { sessionSettings } from '@multi-agent-mux/core';
import * as z from 'zod';

/**
 * What a tool can do, as MCP's hints. Clients decide by these whether to ask their user. Whatever starts an agent or
 * puts text before one reaches an open world, because that agent can then do anything.
 */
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
  effect: keyof typeof effects;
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

export const timeout = z
  .number()
  .nonnegative()
  .optional()
  .describe("Seconds to wait, up to the server's limit, which is usually 50. A timeout cancels nothing");

function valueSchema({ type, choices = [] }: Setting) {
  if (type === 'flag') return z.boolean();
  if (type === 'percent') return z.int();
  if (type === 'choice') return z.enum(choices);
  if (type === 'variables') return z.record(z.string(), z.string());
  return type === 'arguments' || type === 'list' ? z.array(z.string()) : z.string();
}

/** The arguments for the session settings that `create` or `set` takes. A command for mam to run never comes from an agent. */
export function settingArguments(which: 'create' | 'set'): z.ZodRawShape {
  const taken = sessionSettings.filter((setting) => !setting.isCommand && (which === 'create' || setting.set));
  return Object.fromEntries(
    taken.map((setting) => {
      const value = valueSchema(setting);
      return [setting.name, (setting.isRequired ? value : value.optional()).describe(setting.help)];
    }),
  );
}
