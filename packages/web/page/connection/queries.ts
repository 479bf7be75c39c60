import { QueryClient, useIsFetching, useQuery } from '@tanstack/preact-query';
import type { Reply } from '../../src/calls.js';
import type { reads } from '../../src/offered.js';
import { type ArgumentsOf, Failure, isUnanswered, type ResultOf, request } from './request.js';

const retryDelay = (failures: number) => Math.min(500 * 2 ** failures, 2000);
/** Events come in bursts. */
const calmMs = 300;

export const client = new QueryClient({
  defaultOptions: {
    // The browser may be offline while loopback works.
    queries: { networkMode: 'always', retry: (_, error) => isUnanswered(error), retryDelay },
    mutations: { networkMode: 'always', retry: (failures, error) => failures < 3 && isUnanswered(error), retryDelay },
  },
});

/** Has every view read its data again. A request that is under way goes on, or a slow one would never end. */
export const refresh = () => void client.invalidateQueries({ queryKey: ['live'] }, { cancelRefetch: false });

export type Read = <Name extends keyof typeof reads>(name: Name, ...args: ArgumentsOf<Name>) => Promise<ResultOf<Name>>;

const failuresOf = (key: readonly unknown[]) => client.getQueryState(key)?.fetchFailureCount ?? 0;

interface Loading {
  /** It never changes, and so is read once. */
  isFinal?: boolean;
  /** What the last key gave stays on the screen until this one is there. */
  keepsLast?: boolean;
}

/** Loads data for a view, and again after each change in the workspace. */
export function useData<T>(key: unknown[], load: (read: Read) => Promise<T>, { isFinal, keepsLast }: Loading = {}) {
  const queryKey = [isFinal ? 'final' : 'live', ...key];
  const read: Read = async (name, ...args) => {
    const { result, error, status } = await request<Reply>(name, { args, failures: failuresOf(queryKey) });
    if (error) throw new Failure(error, status);
    return result as never;
  };
  return useQuery<T>({
    queryKey,
    queryFn: () => load(read),
    // Nobody should decide from what was true when they last left the view.
    ...(isFinal ? { staleTime: Number.POSITIVE_INFINITY } : { gcTime: 0 }),
    ...(keepsLast && { placeholderData: (last) => last as never }),
  });
}

export const usePlan = (path: string) => useData(['plan', path], (read) => read('readPlan', path));

/** Shows a plan that has just been saved. A read that is under way may still have the old one. */
export async function showSaved(plan: ResultOf<'readPlan'>): Promise<void> {
  const queryKey = ['live', 'plan', plan.path];
  await client.cancelQueries({ queryKey });
  client.setQueryData(queryKey, plan);
}

export const useLoop = (id: string) => useData(['loop', id], (read) => read('loops.show', id));

export const usePlanFiles = () => useData(['plans'], (read) => read('planFiles'));

type Changes = { seq: number; workspace: string };

/** Follows the event log. */
export function useLink() {
  const { data, error } = useQuery({
    queryKey: ['link'],
    async queryFn(): Promise<Changes> {
      const after = failuresOf(['link']) > 0 ? '' : (client.getQueryData<Changes>(['link'])?.seq ?? '');
      const { error, status, ...changes } = await request<Changes & Reply>(`changes?after=${after}`, { failures: 0 });
      if (error) throw new Failure(error, status);
      refresh();
      return changes;
    },
    refetchInterval: ({ state }) => (state.error ? 2000 : calmMs),
    // The tab's title counts what needs you.
    refetchIntervalInBackground: true,
  });
  const isLost = useIsFetching({ predicate: ({ state }) => state.fetchFailureCount > 0 }) > 0;
  return { workspace: data?.workspace ?? '', isLost, error };
}
