import { expect, test } from 'vitest';
import { costOf } from '../src/platform/prices.js';
import { remarksIn } from '../src/work/loops/remarks.js';
import { resultsIn } from '../src/work/runs/acceptance.js';

test.for([
  'NOTE: the `bump` is a guess',
  '- **NOTE:** the `bump` is a guess',
  '1. **Note**: the `bump` is a guess',
  '> ⚠️ _NOTE: the `bump` is a guess_',
  '### NOTE — the `bump` is a guess',
  '```\nNOTE (risk): the `bump`\n  is a guess\n```',
  '**Notes:**\n\n- the `bump` is a guess\n\nThe end',
  'NOTE:\r\nthe `bump` is a guess',
])('a note is found in %j', (report) => {
  expect(remarksIn(`Done.\n\n${report}\n`).notes).toEqual(['the `bump` is a guess']);
});

test.for([
  'NOTE: none.',
  'Note that it works',
  'I added a NOTE: here',
  '```py\n# NOTE: a comment\n```',
  'Notebook: fine',
])('%j is no note', (report) => {
  expect(remarksIn(report).notes).toEqual([]);
});

test('each word has its own list', () => {
  expect(remarksIn('Follow up: a\n* FOLLOW-UP: b\nLEARNED: 用 pnpm')).toEqual({
    notes: [],
    followUps: ['a', 'b'],
    learned: ['用 pnpm'],
  });
});

test.for([
  ['Fine', true, 'met met'],
  ['- **MET 1:** ran it\n- **MANUAL 2**: needs a screen', true, 'met manual'],
  ['MET 1: ok\nUNMET 2: no header', true, 'met unmet'],
  ['MET 1: ok\nMANUAL 2: a screen', false, 'met manual'],
  ['UNMET 2: no header', false, 'unmet unmet'],
  ['MET 1: ok\nMET 2: ok', false, 'unmet unmet'],
  ['The header is missing', false, 'unmet unmet'],
])('the acceptance %j, which passes: %s, gives %s', ([report, hasPassed, states]) => {
  expect(
    resultsIn(report, hasPassed, ['a', 'b'])
      .map(({ state }) => state)
      .join(' '),
  ).toBe(states);
});

const request = { input: 100_000, cached: 50_000, written: 10_000, output: 1000 };

test.for([
  ['a list price', 'anthropic/claude-haiku-4-5-20990101', {}, 0.04 + 0.005 + 0.0125 + 0.005],
  [
    "the user's price",
    'claude-sonnet-4-5',
    { 'claude-sonnet-4-5': { input: 1, output: 10, cached: 0.1 } },
    0.05 + 0.005 + 0.01,
  ],
])('tokens cost %s', ([, model, own, dollars]) => {
  expect(costOf(request, model, own)).toBeCloseTo(dollars, 9);
});

test('an unknown model has no price', () => {
  expect(costOf(request, 'constructor', {})).toBeUndefined();
});
