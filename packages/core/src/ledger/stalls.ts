import type { Context } from '../context/context.js';

export const atDialog = ({ registry }: Context, name: string | null) =>
  name !== null && registry.sessions.find(name)?.activity?.state === 'blocked'
    ? `${name} waits for a person at a dialog: run \`mam attach ${name}\`.`
    : undefined;

/** Gives a function that warns of each new reason for which a wait may never end. Progress shows only on a terminal. */
export function warnerOfStalls(context: Context): (reasons: (string | undefined)[]) => void {
  let last = new Set<string | undefined>();
  return (reasons) => {
    const now = new Set(reasons);
    for (const reason of now) if (reason && !last.has(reason)) context.warn(reason);
    last = now;
  };
}
