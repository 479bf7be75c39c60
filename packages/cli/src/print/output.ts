import { stripVTControlCharacters, styleText } from 'node:util';

/** Text from an agent must not be able to retitle, recolour or clear the operator's terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printText(text: string): void {
  if (text) process.stdout.write(`${plain(text)}\n`);
}

export function printLabelled(label: string, colour: 'red' | 'yellow', text: string): void {
  const isColoured = process.stderr.isTTY && process.stderr.hasColors();
  process.stderr.write(`${isColoured ? styleText(colour, label, { validateStream: false }) : label} ${plain(text)}\n`);
}

export const printWarning = (message: string) => printLabelled('warning:', 'yellow', message);
