import type { Declaration, Field, Workspace } from '@multi-agent-mux/core';
import { MamError, operationsByName } from '@multi-agent-mux/core';
import * as z from 'zod';

// What comes from an MCP client, the page or another machine is checked here, against the table of operations.

function valueSchema({ type, choices = [] }: Field): z.ZodType {
  const texts = z.array(z.string());
  switch (type) {
    case 'flag':
      return z.boolean();
    case 'whole':
      return z.int().nonnegative();
    case 'integer':
    case 'percent':
      return z.int();
    case 'amount':
      return z.number().nonnegative();
    case 'choice':
      return z.enum(choices);
    case 'choices':
      return z.array(z.enum(choices));
    case 'variables':
      return z.record(z.string(), z.string());
    case 'texts':
      return z.partialRecord(z.enum(choices), z.string());
    case 'tasks':
      return z.array(
        z.strictObject({
          title: z.string(),
          text: z.string().optional(),
          key: z.string().optional(),
          after: texts.optional(),
        }),
      );
    case 'list':
    case 'arguments':
      return texts;
    case 'names':
      return z.union([texts, z.literal('all')]);
    case 'some':
      return z.union([z.string(), texts.min(1)]);
    case 'answer':
      return z.union([z.enum(['yes', 'no']), z.int().positive()]);
    default:
      return z.string();
  }
}

export function schemaOf(field: Field): z.ZodType {
  const value = valueSchema(field);
  return (field.isRequired ? value : value.optional()).describe(field.help);
}

const shapeOf = (fields: Record<string, Field>) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, schemaOf(field)]));

/** An option that is not declared is dropped. */
function parseArguments({ args = {}, options }: Declaration, given: unknown[]) {
  const schemas = [...Object.values(args).map(schemaOf), ...(options ? [z.object(shapeOf(options)).default({})] : [])];
  // JSON has no `undefined`.
  return z.tuple(schemas as [z.ZodType]).safeParse(schemas.map((_, index) => given[index] ?? undefined));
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
