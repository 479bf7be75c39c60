import { expect, test } from 'vitest';
import { asksForWork, failuresToMend, holdOf, withoutIgnored } from '../src/work/loops/landing/standing.js';

const checksOf = (states: Record<string, string>) => Object.entries(states).map(([name, state]) => ({ name, state }));
const usual = { required: [], redOnBase: [], isPartial: false, isUnstable: false, objectors: [], requested: [] };

test.for([
  [{ ci: 'passed' }, {}, undefined],
  [{}, {}, /first check/],
  [{ ci: 'skipped' }, {}, /first check/],
  [{ ci: 'passed', slow: 'pending' }, {}, /the checks slow/],
  [{ ci: 'passed', slow: 'cancelled' }, {}, /run slow again/],
  [{ ci: 'failed' }, { redOnBase: ['ci'] }, /nothing to change/],
  [{ ci: 'passed', extra: 'failed' }, { required: ['ci'] }, /the optional extra/],
  [{ ci: 'passed', extra: 'failed' }, { required: ['ci'], redOnBase: ['extra'] }, undefined],
  [{ ci: 'passed' }, { isUnstable: true }, undefined],
  [{ ci: 'passed' }, { isUnstable: true, isPartial: true }, /a check that has not passed/],
  [{ ci: 'passed' }, { objectors: ['ann'] }, /ann to review it again/],
  [{ ci: 'passed' }, { requested: ['ann'] }, /requested of ann/],
])('with the checks %j and %j, a pull request waits for %s', ([states, rest, expected]) => {
  const hold = holdOf({ ...usual, checks: checksOf(states), ...rest });
  expect(hold?.what).toEqual(expected && expect.stringMatching(expected));
});

test.for([
  [[], { a: 'failed', b: 'passed' }, ['a']],
  [['b'], { a: 'failed', b: 'passed' }, []],
  [['b'], { a: 'failed', b: 'failed' }, ['a', 'b']],
  [['CI / *'], { 'CI / test (push)': 'failed' }, ['CI / test (push)']],
])('where %j are required, of %j the builder gets %j', ([required, states, expected]) => {
  expect(failuresToMend({ checks: checksOf(states), required }).map(({ name }) => name)).toEqual(expected);
});

test('a check is ignored by its whole name, or by that of its workflow', () => {
  const checks = [
    { name: 'test (3.9)' },
    { name: 'test (3.10)' },
    { name: 'links', workflow: 'Docs' },
    { name: 'cov/a' },
  ];
  expect(withoutIgnored(checks, ['test (3.9)', 'test', 'docs', 'cov*'])).toEqual([{ name: 'test (3.10)' }]);
});

test.for(['LGTM', 'Looks good to me, thanks!', '👍🏽', ':+1:', '/retest', 'Nice work ❤️', ' '])(
  '"%s" asks for nothing',
  (text) => {
    expect(asksForWork(text)).toBe(false);
  },
);

test.for(['LGTM, but rename it', 'not good', 'Looks good?', '👎', '/tmp is the wrong place', '+10', '名前を変えて'])(
  '"%s" goes to the builder',
  (text) => {
    expect(asksForWork(text)).toBe(true);
  },
);
