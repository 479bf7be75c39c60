import { matchesKey } from '@earendil-works/pi-tui';
import type { Page } from './rows.js';

/** Which part of a page is shown. */
export class Scroller {
  /** Such as `1-20 of 75 ↓`. Empty while all of the page fits. */
  position = '';
  /** The first line, or `undefined` until the user has scrolled. */
  #top: number | undefined;
  #shown = { top: 0, height: 1, last: 0, isFromEnd: false };

  /** Exactly `height` lines. */
  show({ lines, isFromEnd = false }: Page, height: number): string[] {
    const last = Math.max(0, lines.length - height);
    const top = Math.min(last, this.#top ?? (isFromEnd ? last : 0));
    this.#shown = { top, height, last, isFromEnd };
    this.position = last === 0 ? '' : `${top + 1}-${top + height} of ${lines.length}${top < last ? ' ↓' : ''}`;
    return Array.from({ length: Math.max(0, height) }, (_, row) => lines[top + row] ?? '');
  }

  moveBy(lines: number): void {
    const { last, isFromEnd } = this.#shown;
    const top = Math.max(0, Math.min(last, (this.#top ?? this.#shown.top) + lines));
    // At its end, a page that is read from there follows new lines again.
    this.#top = isFromEnd && top === last ? undefined : top;
  }

  /** Says whether this was one of its keys. */
  onInput(data: string): boolean {
    const page = Math.max(1, this.#shown.height - 1);
    const steps = [
      ['pageUp', -page],
      ['ctrl+u', -page],
      ['pageDown', page],
      ['ctrl+d', page],
      ['space', page],
      ['home', -Infinity],
      ['end', Infinity],
    ] as const;
    const [, lines] = steps.find(([key]) => matchesKey(data, key)) ?? [];
    if (lines !== undefined) this.moveBy(lines);
    return lines !== undefined;
  }
}
