import { type ComponentChildren, createContext } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Children } from './layout.js';

// Nothing that can be decided moves or changes under the finger. A card keeps its place and its size once it is settled.

export interface Pinned<T> {
  key: number;
  id: string;
  item: T;
  /** It is no longer among the items. */
  isGone: boolean;
}

/** Every item that has been on the screen, in the order in which they came. */
export function usePinned<T>(items: T[], idOf: (item: T) => string): Pinned<T>[] {
  const pinned = useRef<Pinned<T>[]>([]).current;
  const unseen = new Map(items.map((item) => [idOf(item), item]));
  for (const entry of pinned.filter(({ isGone }) => !isGone)) {
    entry.item = unseen.get(entry.id) ?? entry.item;
    entry.isGone = !unseen.delete(entry.id);
  }
  for (const [id, item] of unseen) pinned.push({ key: pinned.length, id, item, isGone: false });
  return pinned;
}

/** A control calls it with what the person has done. */
export const Settle = createContext<(words: string) => void>(() => undefined);

interface DecisionProps extends Children {
  label: string;
  isGone: boolean;
  controls: ComponentChildren;
  /** What has become of it since. */
  sequel?: ComponentChildren;
  kind?: string;
}

export function Decision({ label, isGone, controls, sequel, kind = '', children }: DecisionProps) {
  const [done, setDone] = useState<string>();
  const isSettled = isGone || done !== undefined;
  return (
    <article class={`card ${isSettled ? 'settled' : kind}`} aria-label={label}>
      <Settle.Provider value={(words) => setDone((first) => first ?? words)}>
        {children}
        <div class="controls">
          <div inert={isSettled}>{controls}</div>
          <div class="outcome" role="status">
            {isSettled && (
              <p class={`banner ${done ? 'good' : 'plain'}`}>
                <b>{done ?? 'This no longer waits as you see it here.'}</b> {sequel}
              </p>
            )}
          </div>
        </div>
      </Settle.Provider>
    </article>
  );
}
