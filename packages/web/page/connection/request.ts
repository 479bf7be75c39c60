import type { LoopView, Workspace } from '@multi-agent-mux/core';

type Loops = Workspace['loops'];
/** Of an overloaded method, TypeScript would take only the last form. */
type Steering = Record<
  'pause' | 'cancel' | 'continue',
  (id: string | undefined, options: Partial<Parameters<Loops['continue']>[1]>) => LoopView | LoopView[]
>;
type Methods = Workspace & {
  [Name in keyof Loops as `loops.${Name}`]: Name extends keyof Steering ? Steering[Name] : Loops[Name];
};
export type Operation = {
  [Name in keyof Methods]: Methods[Name] extends (...args: never) => unknown ? Name : never;
}[keyof Methods];
export type ArgumentsOf<Name extends Operation> = Parameters<Methods[Name]>;
export type ResultOf<Name extends Operation> = Awaited<ReturnType<Methods[Name]>>;

export class Failure extends Error {
  readonly hint: string;
  /** The status of mam's answer, if there was one. */
  readonly status: number | undefined;

  constructor({ message, hint }: { message: string; hint: string }, status?: number) {
    super(message);
    this.hint = hint;
    this.status = status;
  }
}

declare module '@tanstack/preact-query' {
  interface Register {
    defaultError: Failure;
  }
}

export const isUnanswered = (error: unknown) => error instanceof Failure && error.status === undefined;

/** Each retry waits longer, so that a large diff also arrives over a slow link. */
const patienceMs = (failures: number) => 8000 * 2 ** Math.min(failures, 3);

/** The secret from the address. It replaces the stored one only once mam has accepted it, since it may be an old one. */
let offered: string | undefined;

/** The secret leaves the address at once, so that a copied link or the history does not give it away. */
export function takeSecret(): void {
  if (!/^#[0-9a-f]{32,}$/.test(location.hash)) return;
  offered = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
}

interface Sending {
  args?: unknown[];
  /** mam acts once for each key. */
  key?: string;
  /** How often it has been tried in vain. */
  failures: number;
}

/** Gives mam's answer, even if that holds an error. Without one it throws a `Failure`. */
export async function request<T>(path: string, sending: Sending): Promise<T & { status: number }> {
  const { args, key, failures } = sending;
  const secret = offered;
  const answer = await fetch(`/api/${path}`, {
    ...(args && { method: 'POST', body: JSON.stringify(args) }),
    headers: { authorization: `Bearer ${secret ?? localStorage.getItem('secret')}`, 'idempotency-key': key ?? '' },
    signal: AbortSignal.timeout(patienceMs(failures)),
  })
    .then(async (response) => ({ ...(await response.json()), status: response.status }))
    .catch(() => {
      throw new Failure({ message: 'mam did not answer.', hint: 'Check that `mam web` runs.' });
    });
  if (secret === undefined) return answer;
  if (offered === secret) offered = undefined;
  if (answer.status === 401) return request(path, sending);
  if (answer.status === 200) localStorage.setItem('secret', secret);
  return answer;
}
