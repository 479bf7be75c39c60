import { MamError } from '../../platform/errors.js';
import { didYouMean } from '../../platform/suggestion.js';
import type { Context } from './context.js';

export function refuseOwnFallback(name: string, fallback: readonly string[] = []): void {
  if (fallback.includes(name))
    throw new MamError(
      'usage',
      `${name} cannot be its own fallback.`,
      'Name another session, best one with another account.',
    );
}

/** It is no error, because two sessions may name each other, and one must be made first. */
export function warnOfUnknownFallbacks(context: Context, name: string): void {
  const { sessions } = context.registry;
  for (const other of sessions.find(name)?.settings.fallback ?? [])
    if (!sessions.find(other))
      context.warn(
        `The fallback ${other} of ${name} is no session, so it takes no job. ${didYouMean(
          other,
          sessions.active().map((it) => it.name),
        )}Create it, or name another.`,
      );
}
