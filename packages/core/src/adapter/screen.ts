import { stripVTControlCharacters } from 'node:util';
import type { Cell } from '../platform/hosts/terminal.js';

export interface Style {
  faint: boolean;
  inverse: boolean;
  /** The parameters that set the colour, such as `90` or `38;5;246`; `undefined` for the default. */
  foreground: string | undefined;
}

const plain: Style = { faint: false, inverse: false, foreground: undefined };

function restyle(style: Style, parameters: string): Style {
  let next = style;
  for (const [code] of (parameters || '0').matchAll(/[345]8;(?:5;\d+|2;\d+;\d+;\d+)|[\d:]+/g)) {
    if (code === '0') next = plain;
    else if (code === '2' || code === '22') next = { ...next, faint: code === '2' };
    else if (code === '7' || code === '27') next = { ...next, inverse: code === '7' };
    else if (code === '39') next = { ...next, foreground: undefined };
    else if (/^([39][0-7]$|38[;:])/.test(code)) next = { ...next, foreground: code };
  }
  return next;
}

/** The plain text of a styled screen, with spaces where `keep` rejects the style. Lines stay where they are. */
export function textWhere(styledScreen: string, keep: (style: Style) => boolean): string {
  let style = plain;
  let result = '';
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colour sequences start with ESC
  for (const [index, piece] of styledScreen.split(/\x1b\[([\d;:]*)m/).entries()) {
    if (index % 2 === 1) style = restyle(style, piece);
    else {
      const text = stripVTControlCharacters(piece);
      result += keep(style) ? text : text.replace(/[^\n]/gu, ' ');
    }
  }
  return result;
}

export const textOf = (cells: readonly Cell[]) => cells.map(({ text }) => text).join('');

/** Whether a cell is drawn as agents draw their hints, in any theme: faint, or in a middle grey. */
export function isMuted({ faint, foreground }: Cell): boolean {
  const levels = foreground?.match(/\w\w/g)?.map((level) => Number.parseInt(level, 16)) ?? [];
  const isGrey = levels.length > 0 && Math.max(...levels) - Math.min(...levels) < 0x20;
  return faint || (isGrey && levels.every((level) => level > 0x38 && level < 0xc0));
}
