import type { Failure } from './signals.js';

const limitWords = /\b429\b|usage.limit|rate.?limit|quota|too many requests|insufficient (credit|balance)/i;
const loginWords = /\b401\b|unauthori[sz]ed|authenticat|api.key|not logged in|(log|sign) in again|token.{0,20}expired/i;

/** Tells the kind of a failure from its HTTP status, or from its words where the agent keeps no status. */
export function failureFrom(message: string, status?: number): Failure {
  const text = `${status ?? message}`;
  return { kind: limitWords.test(text) ? 'limit' : loginWords.test(text) ? 'login' : 'error', message };
}
