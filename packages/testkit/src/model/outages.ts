import { geminiRoute } from './gemini-requests.js';

/** Why the model answers no request. A limit ends by itself at `until`, in milliseconds since the epoch. */
export type Outage = ({ kind: 'limit'; until: number } | { kind: 'login' | 'error' | 'overload' | 'unpaid' }) & {
  /** The end of the path of an API that still answers, such as `/responses`, as another vendor's would. */
  spares?: string;
  /** A request that holds this `WORD-…` is still answered, as one of another account would be. */
  sparesWord?: string;
};

export interface Refusal {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

function googleError(code: number, status: string, message: string, details: object[] = []): Refusal {
  return { status: code, body: { error: { code, message, status, details } } };
}

export function wrongKey(path: string): Refusal {
  if (geminiRoute(path)) return googleError(401, 'UNAUTHENTICATED', 'wrong API key');
  return { status: 401, body: { type: 'error', error: { type: 'authentication_error', message: 'wrong API key' } } };
}

/** Gemini CLI tells a spent quota from a short limit by the length of the delay. */
function spentQuota(until: number): Refusal {
  const retryDelay = `${Math.ceil((until - Date.now()) / 1000)}s`;
  return googleError(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota', [
    { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay },
  ]);
}

/** With these fields and headers, agents show the screens of a subscription's limit and not those of a short one. */
function usageLimit(until: number, path: string): Refusal {
  if (geminiRoute(path)) return spentQuota(until);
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
export function refusalIn(outage: Outage | undefined, path: string, words: string[]): Refusal | undefined {
  if (outage?.spares && path.endsWith(outage.spares)) return undefined;
  if (outage?.sparesWord && words.includes(outage.sparesWord)) return undefined;
  if (outage?.kind === 'limit') return Date.now() < outage.until ? usageLimit(outage.until, path) : undefined;
  if (outage?.kind === 'login') return wrongKey(path);
  if (outage?.kind === 'overload') {
    const error = { type: 'overloaded_error', message: 'Overloaded' };
    return { status: 529, body: { type: 'error', error }, headers: { 'x-should-retry': 'false' } };
  }
  if (outage?.kind === 'unpaid') {
    const message = 'You exceeded your current quota, please check your plan and billing details.';
    return { status: 429, body: { error: { type: 'insufficient_quota', code: 'insufficient_quota', message } } };
  }
  // Agents try a 500 again for minutes, and give up on this at once.
  const error = { type: 'invalid_request_error', message: 'The scripted model has failed' };
  if (outage && geminiRoute(path)) return googleError(400, 'INVALID_ARGUMENT', error.message);
  return outage && { status: 400, body: { type: 'error', error } };
}
