import type { Context } from '../context/context.js';

export const atDialog = ({ registry }: Context, name: string | null) =>
  name !== null && registry.sessions.find(name)?.activity?.state === 'blocked'
    ? `${name} waits for a person at a dialog: run \`mam attach ${name}\`.`
    : undefined;

/** Gives a function that warns of each new reason for which a wait may never end. Progress shows only on a terminal. */
export function warnerOfStalls(context: Context): (reason: string | undefined) => void {
  let last: string | undefined;
  return (reason) => {
    if (reason && reason !== last) context.warn(reason);
    last = reason;
  };
}
