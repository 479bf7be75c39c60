import pMap from 'p-map';
import { type ErrorView, MamError } from '../../platform/errors.js';
import type { Context } from '../context/context.js';
import { type SessionView, viewer } from '../observe/session-view.js';

/** What became of one of several sessions. Only `name` and `error` are there if it has no row. */
export type SessionOutcome = (SessionView | { name: string; status?: undefined; error: ErrorView | null }) & {
  /** Something that the operator should know, such as that a new conversation was started. */
  note: string | null;
};

export const distinct = <T>(items: readonly T[]) => [...new Set(items)];

/** A hundred launches at once keep this process busy for so long that its calls to the host time out. */
export const atOnce = { concurrency: 16 };

/** Works on sessions in parallel, and carries on past one that fails. */
export async function eachSession(
  context: Context,
  names: readonly string[],
  work: (name: string) => Promise<string | undefined>,
): Promise<SessionOutcome[]> {
  const attempt = async (name: string) => {
    try {
      return { name, note: (await work(name)) || null };
    } catch (error) {
      return { name, note: null, error: MamError.from(error) };
    }
  };
  const results = await pMap(distinct(names), attempt, atOnce);
  const view = viewer(context);
  return results.map(({ name, note, error }) => {
    const session = context.registry.sessions.find(name);
    return { ...(session ? view(session, error) : { name, error: error?.toJSON() ?? null }), note };
  });
}
