import type { Context } from '../context/context.js';
import { adviceFor } from './attention.js';
import { outageOf, outageReason } from './failures.js';

/** Why work for a session does not go on, if that is for want of a person or because of a usage limit. */
export function stallOf({ registry }: Context, name: string | null): string | undefined {
  const session = name === null ? undefined : registry.sessions.find(name);
  if (!session) return undefined;
  const { attention } = session;
  if (session.activity?.state === 'blocked')
    return `${name} waits for a person at a dialog: run \`mam attach ${name}\`, or \`mam answer ${name}\`.`;
  if (attention && !['no-report', 'dependency', 'loop'].includes(attention.reason))
    return `${name} needs a person: ${attention.detail}. ${adviceFor(session.name, attention)}`;
  return outageOf(session) && `${name} waits: ${outageReason(session)}. mam carries on afterwards.`;
}

/** Gives a function that warns of each new reason for which a wait may never end. Progress shows only on a terminal. */
export function warnerOfStalls(context: Context): (reasons: (string | undefined)[]) => void {
  let last = new Set<string | undefined>();
  return (reasons) => {
    const now = new Set(reasons);
    for (const reason of now) if (reason && !last.has(reason)) context.warn(reason);
    last = now;
  };
}
