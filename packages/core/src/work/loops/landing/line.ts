import type { Loop, LoopCause, Turn } from '../../../store/loop-row.js';

// The merge queue of a local base. Changes that have passed are stacked in their order, as A, A+B, A+B+C, and checked at once.
// Each loop works out its own place from the others' records.

type Member = Pick<Loop, 'id' | 'step' | 'cause' | 'turn'>;

export type Place =
  /** Its change goes on the base, or on that of the last of the loops `ahead`. */
  | { is: 'on'; ahead: string[]; top?: NonNullable<Turn['stacked']> }
  /** A change to the same files has its turn first, or one ahead has yet to be stacked. */
  | { is: 'behind'; id: string; isOverlap: boolean };

/** A loop that waits for anything else gives up its turn for so long. */
const inLine: (LoopCause | null)[] = [null, 'turn', 'checkout', 'queue'];

export const holdsPlace = ({ cause }: Pick<Loop, 'cause'>) => inLine.includes(cause);

export function placeInLine(members: Member[], id: string): Place {
  const place: Place = { is: 'on', ahead: [] };
  /** By file, the loop that keeps its turn on it. */
  const held = new Map<string, string>();
  for (const member of members) {
    const { files, stacked } = member.turn as Turn;
    const holder = files.map((file) => held.get(file)).find(Boolean);
    if (member.id === id) return holder ? { is: 'behind', id: holder, isOverlap: true } : place;
    if (!holdsPlace(member)) continue;
    const isAway = holder !== undefined || member.step !== 'merge';
    const isStale =
      !stacked || (place.top !== undefined && stacked.ontoTree !== place.top.tree && stacked.state !== 'red');
    if (!isAway && isStale) return { is: 'behind', id: member.id, isOverlap: false };
    if (isAway || stacked?.state === 'conflict') for (const file of files) held.set(file, member.id);
    else if (stacked?.state === 'open') Object.assign(place, { ahead: [...place.ahead, member.id], top: stacked });
  }
  return place;
}
