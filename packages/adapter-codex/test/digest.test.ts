import { expect, test } from 'vitest';
import { endOfLimit } from '../src/digest.js';

test('the end of a limit is the end of the minute that its message names', () => {
  const at = new Date(2026, 11, 26, 10, 0).getTime();
  expect(endOfLimit('… or try again at 12:22 PM.', at)).toBe(new Date(2026, 11, 26, 12, 23).getTime());
  expect(endOfLimit('Try again at Jan 2nd, 2027 6:54 AM.', at)).toBe(new Date(2027, 0, 2, 6, 55).getTime());
  expect(endOfLimit('Try again later.', at)).toBeUndefined();
});
