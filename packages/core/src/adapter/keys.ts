import type { Key } from '../platform/hosts/terminal.js';

const names: Record<string, string> = {
  ...Object.fromEntries(
    'Enter Escape Tab Space Up Down Left Right Home End'.split(' ').map((name) => [name.toLowerCase(), name]),
  ),
  return: 'Enter',
  esc: 'Escape',
  backspace: 'BSpace',
};

const modifiers: Record<string, string> = {
  ctrl: 'C',
  control: 'C',
  alt: 'M',
  meta: 'M',
  opt: 'M',
  option: 'M',
  shift: 'S',
};

function keyFrom(stroke: string): Key | undefined {
  const words = stroke.toLowerCase().split(/[+-]/);
  const last = words.pop() ?? '';
  const key = /^[a-z\d]$/.test(last) ? last : /^f\d\d?$/.test(last) ? last.toUpperCase() : names[last];
  const held = words.map((word) => modifiers[word]).sort();
  return key && held.every(Boolean) ? ([...held, key].join('-') as Key) : undefined;
}

/**
 * The keys of the first binding that a terminal can send, such as `ctrl+j`, `alt-enter` or the chord `ctrl+x enter`.
 * For an adapter that reads the user's key bindings.
 */
export function keysFrom(bindings: readonly string[]): Key[] | undefined {
  const chords = bindings.map((binding) => binding.trim().split(/\s+/).map(keyFrom));
  return chords.find((keys): keys is Key[] => keys.every(Boolean));
}
