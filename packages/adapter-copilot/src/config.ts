import { join } from 'node:path';
import { type HomeContext, readText } from '@multi-agent-mux/core/adapter';
import { parse } from 'jsonc-parser';

/** One of copilot's files, which may have comments. One that is missing or holds no object counts as empty. */
export function readConfig({ realHome }: HomeContext, name: string): Record<string, unknown> {
  const value: unknown = parse(readText(join(realHome, name)) ?? '', [], { allowTrailingComma: true });
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

export const hasEntries = (value: unknown) => Object.keys(value ?? {}).length > 0;
