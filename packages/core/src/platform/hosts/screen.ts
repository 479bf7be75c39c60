import { stripVTControlCharacters } from 'node:util';
import xterm, { type IBufferCell, type IBufferLine } from '@xterm/headless';
import type { Snapshot } from './host.js';
import type { Cell, Pane, ScreenLine } from './terminal.js';

// The usual values of a terminal's first 16 colours. A user's own palette differs, but keeps their character.
const basicColours =
  '000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff'.split(
    ' ',
  );

function paletteColour(index: number): number {
  if (index < 16) return Number.parseInt(basicColours[index] ?? '', 16);
  if (index >= 232) return (8 + 10 * (index - 232)) * 0x010101;
  const level = (step: number) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / step) % 6] ?? 0;
  return (level(36) << 16) | (level(6) << 8) | level(1);
}

function colourOf(isDefault: boolean, isPalette: boolean, value: number): string | undefined {
  return isDefault ? undefined : `#${(isPalette ? paletteColour(value) : value).toString(16).padStart(6, '0')}`;
}

function cellOf(cell: IBufferCell, column: number): Cell {
  return {
    text: cell.getChars() || ' ',
    column,
    bold: Boolean(cell.isBold()),
    faint: Boolean(cell.isDim()),
    italic: Boolean(cell.isItalic()),
    inverse: Boolean(cell.isInverse()),
    foreground: colourOf(cell.isFgDefault(), cell.isFgPalette(), cell.getFgColor()),
    background: colourOf(cell.isBgDefault(), cell.isBgPalette(), cell.getBgColor()),
  };
}

function lineOf(line: IBufferLine): ScreenLine {
  let cells: Cell[] | undefined;
  return {
    text: line.translateToString(true).trimEnd(),
    // Adapters look at the styles of only a few lines.
    get cells() {
      cells ??= Array.from({ length: line.length }, (_, column) => line.getCell(column)).flatMap((cell, column) =>
        cell?.getChars() ? cellOf(cell, column) : [],
      );
      return cells;
    },
  };
}

/** A hyperlink is its text between two of these. Only the text is of use to an adapter. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the sequence is made of them
const linkMark = /\x1b\]8;[^\x07\x1b]*(?:\x07|\x1b\\)/g;

/** Draws a capture in a terminal emulator, so that the ways in which hosts spell the same screen make no difference. */
export async function paneFrom(title: string, { styled, rows, cursor }: Snapshot): Promise<Pane> {
  const styledScreen = styled.replace(linkMark, '');
  const text = styledScreen.replace(/\n$/, '');
  const plainLines = stripVTControlCharacters(text).split('\n');
  // A character is at most two columns wide.
  const size = {
    cols: 2 * Math.max(1, ...plainLines.map(({ length }) => length)),
    rows: Math.max(rows, plainLines.length),
  };
  const terminal = new xterm.Terminal({
    ...size,
    scrollback: 0,
    convertEol: true,
    allowProposedApi: true,
    logLevel: 'off',
  });
  await new Promise<void>((resolve) => terminal.write(text, resolve));
  const lines = Array.from({ length: size.rows }, (_, row) =>
    lineOf(terminal.buffer.active.getLine(row) as IBufferLine),
  );
  return { title, styledScreen, screen: `${lines.map((line) => line.text).join('\n')}\n`, lines, cursor };
}
