import { stripVTControlCharacters, styleText } from 'node:util';

/** Signs that reverse the direction of the text after them, until a closing sign that may never come. */
const directionSigns = '\\u202a-\\u202e\\u2066-\\u2069';

/** Text from an agent must not be able to retitle, recolour, reorder or clear the operator's terminal. */
export function plain(text: string): string {
  // The single-character controls go first, or Node would take the text after one for part of a sequence.
  const withoutSigns = text.replace(new RegExp(`[\\u007f-\\u009f${directionSigns}]`, 'g'), '');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
  return stripVTControlCharacters(withoutSigns).replace(/[\x00-\x08\x0b-\x1f]/g, '');
}

/** JSON with those signs escaped. It has the same value, and is safe to show in a terminal. */
export function toJson(value: unknown, indent = 2): string {
  const signs = new RegExp(`[\\u007f-\\u009f\\u2028\\u2029${directionSigns}]`, 'g');
  return JSON.stringify(value, null, indent).replace(
    signs,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printJson(value: unknown): void {
  process.stdout.write(`${toJson(value)}\n`);
}

export function printText(text: string): void {
  if (text) process.stdout.write(`${plain(text)}\n`);
}

export function printLabelled(label: string, colour: 'red' | 'yellow', text: string): void {
  const isColoured = process.stderr.isTTY && process.stderr.hasColors();
  process.stderr.write(`${isColoured ? styleText(colour, label, { validateStream: false }) : label} ${plain(text)}\n`);
}

export const printWarning = (message: string) => printLabelled('warning:', 'yellow', message);
