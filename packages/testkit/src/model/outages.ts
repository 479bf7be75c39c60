/** Why the model answers no request. A limit ends by itself at `until`, in milliseconds since the epoch. */
export type Outage = ({ kind: 'limit'; until: number } | { kind: 'login' } | { kind: 'error' }) & {
  /** The end of the path of an API that still answers, such as `/responses`, as another vendor's would. */
  spares?: string;
};

export interface Refusal {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

export const wrongKey: Refusal = {
  status: 401,
  body: { type: 'error', error: { type: 'authentication_error', message: 'wrong API key' } },
};

/** With these fields and headers, agents show the screens of a subscription's limit and not those of a short one. */
function usageLimit(until: number, path: string): Refusal {
  const seconds = Math.ceil(until / 1000);
  const type = path.endsWith('/messages') ? 'rate_limit_error' : 'usage_limit_reached';
  const error = { type, message: 'The usage limit has been reached', plan_type: 'plus', resets_at: seconds };
  const headers = {
    'x-should-retry': 'false',
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': `${seconds}`,
  };
  return { status: 429, body: { type: 'error', error }, headers };
}

/** The reply to a request for `path`, if an outage holds now. */
export function refusalIn(outage: Outage | undefined, path: string): Refusal | undefined {
  if (outage?.spares && path.endsWith(outage.spares)) return undefined;
  if (outage?.kind === 'limit') return Date.now() < outage.until ? usageLimit(outage.until, path) : undefined;
  if (outage?.kind === 'login') return wrongKey;
  // Agents try a 500 again for minutes, and give up on this at once.
  const error = { type: 'invalid_request_error', message: 'The scripted model has failed' };
  return outage && { status: 400, body: { type: 'error', error } };
}
