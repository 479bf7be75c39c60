import type { Declaration, Input, Workspace } from '@multi-agent-mux/core';
import { MamError, operationsByName } from '@multi-agent-mux/core';
import * as z from 'zod';

// What comes from an MCP client, the page or another machine is checked here, against the table of operations.

export const schemaOf = ({ schema, isRequired, help }: Input) =>
  (isRequired ? z.nonoptional(schema) : z.optional(schema)).describe(help);

const shapeOf = (inputs: Record<string, Input>) =>
  Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, schemaOf(input)]));

/** An option that is not declared is dropped. */
function parseArguments({ args = {}, options }: Declaration, given: unknown[]) {
  const schemas = [...Object.values(args).map(schemaOf), ...(options ? [z.object(shapeOf(options)).default({})] : [])];
  // JSON has no `undefined`.
  return z.tuple(schemas as unknown as [z.ZodType]).safeParse(schemas.map((_, index) => given[index] ?? undefined));
}

/** The method for a name in the table, such as `jobs.cancel`. */
export const methodOf = (workspace: Workspace, name: string) =>
  name.split('.').reduce<unknown>((owner, part) => Object(owner)[part], workspace) as (...args: unknown[]) => unknown;

/** Calls an operation by its name, with arguments that have come as JSON. */
export function callDeclared(workspace: Workspace, name: string, args: unknown[]): unknown {
  const declaration = operationsByName.get(name);
  const hint = 'Check that both sides have the same version.';
  if (!declaration || declaration.isLocal) throw new MamError('usage', `The mam on that machine has no ${name}.`, hint);
  const { data, error } = parseArguments(declaration, args);
  if (error) throw new MamError('usage', `The call of ${name} is not valid: ${error.issues[0]?.message}.`, hint);
  return methodOf(workspace, name)(...data);
}
