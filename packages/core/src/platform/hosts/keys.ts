import { MamError } from '../errors.js';
import type { Key } from './terminal.js';

const wellFormed = /^([CMS]-)*([a-z\d]|F\d\d?|Enter|Escape|Tab|Space|BSpace|Up|Down|Left|Right|Home|End)$/i;

/** A key can come from a user's file, and becomes part of a command for the host. */
export function checkKey(key: Key): Key {
  if (wellFormed.test(key) || /^C-[\]_^@]$/.test(key)) return key;
  throw new MamError(
    'adapter-failed',
    `The adapter named the key ${JSON.stringify(key)}, which mam does not know.`,
    'Report this to its author.',
  );
}

/**
 * The bytes of Enter with Shift or Ctrl, in the form that programs read which tell those from a plain Enter, and of Shift+Tab.
 * Left to itself, a host may send the plain key for them.
 */
export function bytesOfModifiedKey(key: Key): string | undefined {
  if (key === 'S-Tab') return '\x1b[Z';
  if (!/[CS]-.*Enter$/.test(key)) return undefined;
  const modifiers = Object.entries({ 'S-': 1, 'M-': 2, 'C-': 4 }).reduce(
    (sum, [prefix, bit]) => sum + (key.includes(prefix) ? bit : 0),
    1,
  );
  return `\x1b[13;${modifiers}u`;
}
