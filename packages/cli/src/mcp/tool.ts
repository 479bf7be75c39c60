import type { Workspace } from '@multi-agent-mux/core';
import * as z from 'zod';

export interface Tool {
  effect: 'reads' | 'changes' | 'deletes';
  description: string;
  input: z.ZodObject;
  run(workspace: Workspace, input: Record<string, unknown>): Promise<unknown>;
}

/** The server checks each call against `shape` before `run` sees it. */
export function tool<Shape extends z.ZodRawShape>(
  effect: Tool['effect'],
  description: string,
  shape: Shape,
  run: (workspace: Workspace, input: z.infer<z.ZodObject<Shape>>) => Promise<unknown>,
): Tool {
  return { effect, description, input: z.strictObject(shape), run: run as Tool['run'] };
}

export const flag = (description: string) => z.boolean().optional().describe(description);
export const timeout = z.number().nonnegative().optional().describe('Seconds to wait. A timeout cancels nothing');
