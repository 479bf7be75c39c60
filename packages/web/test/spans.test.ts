import { expect, test } from 'vitest';
import { spansOf } from '../page/views/spans.js';

const at = (ms) => (ms === null ? null : new Date(ms).toISOString());
const attempt = (seat, from, to, ...idle) => ({
  ...{ seat, startedAt: at(from), endedAt: at(to) },
  idle: idle.map(([from, to]) => ({ from: at(from), to: at(to) })),
});
const drawn = (attempts, endedAt, now) =>
  spansOf({ attempts, endedAt: at(endedAt) }, now)
    .filter(({ from, to }) => to > from)
    .map(({ kind, from, to }) => `${kind} ${from}-${to}`);

test('idle time within a step, and landing, are drawn as waiting', () => {
  const attempts = [
    attempt('build', 10, 100, [20, 50], [60, 90]),
    attempt('check', 100, 110),
    attempt('review1', 110, 150, [110, 140]),
    attempt('merge', 150, 200),
  ];
  expect(drawn(attempts, 200, 999)).toEqual([
    'waiting 10-200',
    'building 10-20',
    'building 50-60',
    'building 90-100',
    'checking 100-110',
    'reviewing 140-150',
  ]);
});

test('a step that is under way is drawn up to now, unless it stands still', () => {
  expect(drawn([attempt('build', 10, null, [20, 50])], null, 70)).toEqual([
    'waiting 10-70',
    'building 10-20',
    'building 50-70',
  ]);
  expect(drawn([attempt('check', 10, null, [20, 70])], null, 70)).toEqual(['waiting 10-70', 'checking 10-20']);
});
