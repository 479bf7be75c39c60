import type { Cell } from '../platform/hosts/terminal.js';

export const textOf = (cells: readonly Cell[]) => cells.map(({ text }) => text).join('');

/** Whether a cell is drawn as agents draw their hints, in any theme: faint, or in a middle grey. */
export function isMuted({ faint, foreground }: Cell): boolean {
  const levels = foreground?.match(/\w\w/g)?.map((level) => Number.parseInt(level, 16)) ?? [];
  const isGrey = levels.length > 0 && Math.max(...levels) - Math.min(...levels) < 0x20;
  return faint || (isGrey && levels.every((level) => level > 0x38 && level < 0xc0));
}
