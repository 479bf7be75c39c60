import type { ErrorView } from '@multi-agent-mux/core';
import { useMutation } from '@tanstack/preact-query';
import { useRef, useState } from 'preact/hooks';
import type { Reply } from '../../src/calls.js';
import type { actions } from '../../src/offered.js';
import { refresh } from './queries.js';
import { type ArgumentsOf, Failure, isUnanswered, type ResultOf, request } from './request.js';
import { store, stored } from './stored.js';

/** It stays until it is dismissed. */
export interface Notice {
  kind: 'error' | 'warning' | 'news';
  /** The action that it is about. */
  subject: string;
  message: string;
}

const isSame = (first: Notice, second: Notice) => first.subject === second.subject && first.message === second.message;

export function dismiss(notice: Notice): void {
  store(
    'notices',
    stored<Notice[]>('notices')?.filter((it) => !isSame(it, notice)),
  );
}

function announce(notice: Notice): void {
  dismiss(notice);
  store('notices', [...(stored<Notice[]>('notices') ?? []), notice]);
}

/** `randomUUID` needs HTTPS, which a tunnel may lack. */
export const newKey = () => `page-${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;

export type Act = <Name extends keyof typeof actions>(
  name: Name,
  ...args: ArgumentsOf<Name>
) => Promise<ResultOf<Name>>;

/** An operation on several sessions carries its errors and notes in its result. */
function carriedBy(result: unknown): Omit<Notice, 'subject'>[] {
  return ([result].flat() as { name?: string; note?: string | null; error?: ErrorView | null }[]).flatMap(
    ({ name, note, error }) => {
      const prefix = name ? `${name}: ` : '';
      return [
        ...(error ? [{ kind: 'error', message: `${prefix}${error.message} ${error.hint}` } as const] : []),
        ...(note ? [{ kind: 'news', message: prefix + note } as const] : []),
      ];
    },
  );
}

export type Ending = 'done' | 'refused' | 'unanswered';

/** Runs one action at a time, and retries it under the same key. Whatever it says becomes a notice about `subject`. */
export function useAction(subject: string) {
  const isUnderWay = useRef(false);
  const [progress, setProgress] = useState<string>();
  const { mutateAsync, isPending } = useMutation({ mutationFn: (attempt: () => Promise<unknown>) => attempt() });
  const unanswered: Notice = {
    ...{ kind: 'error', subject },
    message: 'mam did not answer, and may or may not have done it. It is safe to try again: it happens only once.',
  };

  async function run(work: (act: Act) => Promise<unknown>, key: string): Promise<Ending | undefined> {
    if (isUnderWay.current) return undefined;
    isUnderWay.current = true;
    let failures = -1;
    const act: Act = async (name, ...args) => {
      const {
        result = [],
        error,
        status,
        remarks = [],
        progress,
      } = await request<Reply>(name, { args, key, failures });
      setProgress(progress);
      if (progress !== undefined) return act(name, ...args) as never;
      dismiss(unanswered);
      for (const remark of [...remarks, ...carriedBy(result)]) announce({ ...remark, subject });
      if (error) throw new Failure(error, status);
      return result as never;
    };
    try {
      const result = await mutateAsync(() => {
        failures++;
        return work(act);
      });
      return carriedBy(result ?? []).some(({ kind }) => kind === 'error') ? 'refused' : 'done';
    } catch (error) {
      const { message, hint = '' } = error as Failure;
      announce(isUnanswered(error) ? unanswered : { kind: 'error', subject, message: `${message} ${hint}` });
      return isUnanswered(error) ? 'unanswered' : 'refused';
    } finally {
      isUnderWay.current = false;
      refresh();
    }
  }
  return { run, isBusy: isPending, progress: isPending ? progress : undefined };
}
