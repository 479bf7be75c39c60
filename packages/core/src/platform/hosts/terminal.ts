/** One character on the screen, as it is drawn. A wide character is one cell. */
export interface Cell {
  text: string;
  /** Counted from 0, as the cursor's is. */
  column: number;
  bold: boolean;
  faint: boolean;
  italic: boolean;
  inverse: boolean;
  /** As `#rrggbb`, whichever way the agent chose it, or `undefined` for the terminal's default. */
  foreground: string | undefined;
  background: string | undefined;
}

export interface ScreenLine {
  /** Without trailing spaces. */
  text: string;
  cells: readonly Cell[];
}

export interface Pane {
  title: string;
  /** The visible screen as plain text. */
  screen: string;
  /** The same with its colour sequences, which differ between hosts. Prefer `lines`. */
  styledScreen: string;
  /** Each row of the screen, top first, the same on every host. A pane can be as small as 40 by 20. */
  lines: readonly ScreenLine[];
  /** `undefined` on a host that cannot tell, so an adapter must also work without it. */
  cursor: { row: number; column: number; isVisible: boolean } | undefined;
}

type NamedKey = 'Enter' | 'Escape' | 'Tab' | 'Space' | 'BSpace' | 'Up' | 'Down' | 'Left' | 'Right' | 'Home' | 'End';

/** A named key, a letter or a digit, after any of `C-` (Ctrl), `M-` (Alt) and `S-` (Shift). */
export type Key = NamedKey | `${'C' | 'M' | 'S'}-${string}` | `F${number}` | `${number}` | Lowercase<string>;
