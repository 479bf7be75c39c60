import { isDeepStrictEqual } from 'node:util';
import { sessionSettings } from '@multi-agent-mux/core';
import { join as quoteAll } from 'shlex';

/** The settings that differ from their defaults, as the flags of `create` that would give them. */
export function asFlags(settings: { host: { kind: string } | null }, without: string[] = []): string {
  // A session's `conversation` is its present one, and not the flag that adopts one.
  const values: Record<string, unknown> = {
    ...settings,
    ...settings.host,
    host: settings.host?.kind,
    conversation: null,
  };
  const words = sessionSettings.flatMap(({ name, key, type, default: standard }) => {
    const value = values[name];
    if (without.includes(name) || value === undefined || value === null || isDeepStrictEqual(value, standard))
      return [];
    if (type === 'flag') return `--${key}`;
    if (type === 'arguments') return ['--', ...(value as string[])];
    const each =
      type === 'variables' ? Object.entries(value as object).map((entry) => entry.join('=')) : [value].flat();
    return each.flatMap((word) => [`--${key}`, String(word)]);
  });
  return quoteAll(words);
}
