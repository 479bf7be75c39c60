import type { DiffResult } from '@multi-agent-mux/core';
import { statText } from '../print/changes.js';
import type { Loaded } from './cache.js';
import type { Page } from './rows.js';
import type { Look } from './style.js';
import { linesOf, styled, wrapped } from './style.js';

/** More would only slow the drawing. `mam diff` and `mam read` have the rest. */
const maxLines = 20_000;

const drawn = new WeakMap<object, { width: number; lines: string[] }>();

/** What has been loaded as a page, or why there is none. It is laid out once for each width. */
export function pageOf<T>(
  { value, trouble }: Loaded<T>,
  width: number,
  layOut: (value: T) => string[],
  isFromEnd = false,
): Page {
  if (value === undefined) return { lines: trouble ? wrapped(trouble, width) : [] };
  const key = Object(value);
  if (drawn.get(key)?.width !== width) drawn.set(key, { width, lines: layOut(value) });
  return { lines: drawn.get(key)?.lines ?? [], isFromEnd };
}

/** A screen is wider and taller than its preview, so runs of empty lines shrink to one. */
export const screenLines = (screen: string) =>
  linesOf(
    screen
      .replace(/ +$/gm, '')
      .replace(/\n{3,}/g, '\n\n')
      .replace(/^\n+/, ''),
  );

export function conversationLines(name: string, turns: { role: string; text: string }[], width: number): string[] {
  if (turns.length === 0) return ['Nothing has been said yet.'];
  return turns
    .flatMap(({ role, text }) => [
      '',
      styled('bold', role === 'user' ? `To ${name}` : name),
      ...wrapped(text.trim().slice(0, 50_000), width - 2).map((line) => `  ${line}`),
    ])
    .slice(1)
    .slice(-maxLines);
}

function lookOfPatchLine(line: string): Look | undefined {
  if (line.startsWith('diff ')) return 'bold';
  return ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
}

export function diffLines(changes: Pick<DiffResult, 'files' | 'patch'>, width: number): string[] {
  if (changes.files.length === 0) return ['Nothing has changed.'];
  const patch = linesOf((changes.patch ?? '').replace(/^index .*\n(--- .*\n\+\+\+ .*\n)?/gm, '').trimEnd());
  const rest = patch.length > maxLines ? [`${patch.length - maxLines} more lines are left out here.`] : [];
  const shown = patch
    .slice(0, maxLines)
    .flatMap((line) => wrapped(line, width).map((part) => styled(lookOfPatchLine(line), part)));
  return [...linesOf(statText(changes)), '', ...shown, ...rest];
}

/** Lines of a label and a value, in which a long value goes on below its own start. */
export function factLines(text: string, width: number): string[] {
  return linesOf(text).flatMap((line) => {
    const indent = Math.min(/^(.*?\S)? {2,}/.exec(line)?.[0].length ?? 0, Math.floor(width / 2));
    return wrapped(line.slice(indent), width - indent).map(
      (part, index) => (index === 0 ? styled('dim', line.slice(0, indent)) : ' '.repeat(indent)) + part,
    );
  });
}
