import { type ErrorView, MamError } from '../errors.js';
import type { Context } from '../workspace/context.js';
import { type SessionView, viewer } from './view.js';

/** What became of one of several sessions. Only `name` and `error` are there if it has no row. */
export type SessionOutcome = (SessionView | { name: string; status?: undefined; error: ErrorView | null }) & {
  /** Something that the operator should know, such as that a new conversation was started. */
  note: string | null;
};

export const distinct = (names: readonly string[]) => [...new Set(names)];

/** Works on sessions in parallel, and carries on past one that fails. */
export async function eachSession(
  context: Context,
  names: readonly string[],
  work: (name: string) => Promise<string | undefined>,
): Promise<SessionOutcome[]> {
  const results = await Promise.allSettled(distinct(names).map(async (name) => work(name)));
  const view = viewer(context);
  return distinct(names).map((name, index) => {
    const result = results[index];
    const error = result?.status === 'rejected' ? MamError.from(result.reason) : undefined;
    const session = context.registry.sessions.find(name);
    const note = (result?.status === 'fulfilled' && result.value) || null;
    return { ...(session ? view(session, error) : { name, error: error?.toJSON() ?? null }), note };
  });
}
