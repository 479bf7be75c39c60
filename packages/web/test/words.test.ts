import { expect, test } from 'vitest';
import { someOf } from '../../core/src/platform/quoting.js';
import { withFewIds } from '../page/parts/words.js';

test('a reason names two loops, and counts more', () => {
  const after = (count) => `it comes after ${someOf(Array.from({ length: count }, (_, at) => `l-000000${10 + at}`))}`;
  expect([1, 2, 3, 30].map((count) => withFewIds(after(count)))).toEqual([
    after(1),
    after(2),
    `${after(1)} and 2 more`,
    `${after(1)} and 29 more`,
  ]);
});
