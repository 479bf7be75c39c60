import { styleText } from 'node:util';
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui';
import { plain } from '../print/output.js';

/** Only those of the terminal's own colours that can be read on both a light and a dark ground. */
export type Colour = 'red' | 'green' | 'cyan';
export type Look = Colour | 'bold' | 'dim' | 'inverse';

const hasColour = !process.env.NO_COLOR;

export function styled(look: Look | undefined, text: string): string {
  const isLeftPlain = !look || (!hasColour && ['red', 'green', 'cyan'].includes(look));
  return isLeftPlain ? text : styleText(look, text, { validateStream: false });
}

/** A line of exactly this many columns. */
export function fit(line: string, width: number): string {
  const missing = width - visibleWidth(line);
  return missing >= 0 ? line + ' '.repeat(missing) : truncateToWidth(line, width, '…', true);
}

/** An agent's text as lines that are safe to draw. */
export const linesOf = (text: string) => plain(text).replaceAll('\t', '    ').split('\n');

export const wrapped = (text: string, width: number) =>
  linesOf(text).flatMap((line) => wrapTextWithAnsi(line, Math.max(1, width)));

/** A line with text at both ends, of which the left gives way. */
export const spread = (left: string, right: string, width: number) =>
  fit(left, Math.max(0, width - visibleWidth(right))) + right;

export function rule(title: string, width: number, right = ''): string {
  const bar = (length: number) => styled('dim', '─'.repeat(Math.max(0, length)));
  const end = right && ` ${right} ${bar(1)}`;
  return spread(`${bar(1)} ${title} ${bar(width - visibleWidth(title) - visibleWidth(end) - 3)}`, end, width);
}

/** Names to choose among. The chosen one has brackets, so that it shows without colour. */
export const tabs = (names: readonly string[], chosen: string) =>
  names.map((name) => (name === chosen ? styled('bold', `[${name}]`) : styled('dim', name))).join(' ');
