import { describe, expect, test } from 'vitest';
import { decide } from '../src/work/loops/engine/decide.js';
import { mayLand, questions } from '../src/work/loops/engine/evidence.js';

// Each case is a list of changes to the record of a loop that has passed every gate.

function passedLoop() {
  const policy = {
    ...{ builder: 'b', reviewers: ['x', 'y'], planner: null, check: 'test', setup: null, hooks: true, base: 'main' },
    ...{ workers: {}, allow: [], protect: [], merge: true, pr: false, rounds: 3, prRounds: 1, instructions: {} },
  };
  const loop = {
    ...{
      id: 'l-1',
      text: 'Task',
      state: 'running',
      policy,
      revisions: [],
      isPrepared: 1,
      maxRounds: 3,
      passedAt: 1,
      turn: {},
    },
    ...{ rounds: [{ revision: 0, from: 'C1', tree: 'T1' }], work: { origin: 'C1' }, wakeAt: null },
  };
  const record = { loop, attempts: [built(1, 0)], evidence: [], awaited: [] };
  answer(record, questions.scan(loop), true, { objections: [], guarded: null });
  answer(record, questions.check(loop, 'T1'), true);
  for (const name of policy.reviewers) answer(record, questions.review(loop, name), true);
  return record;
}

const built = (round, revision) => ({ seat: 'build', round, revision, outcome: 'done', watch: {} });

function answer({ loop, evidence }, question, passed, detail = { result: { output: '' } }) {
  evidence.push({ ...question, passed, detail, at: 99, round: loop.rounds.length, revision: loop.revisions.length });
}

const set = (changes) => (record) => Object.assign(record.loop, changes);
const policy = (changes) => (record) => Object.assign(record.loop.policy, changes);
const round = (changes) => (record) => Object.assign(record.loop.rounds.at(-1), changes);
const revise = (kind) => (record) => record.loop.revisions.push({ kind, detail: '' });
const without = (gate) => (record) =>
  Object.assign(record, { evidence: record.evidence.filter((it) => it.gate !== gate) });
const scanned = (passed, detail) => (record) =>
  answer(record, questions.scan(record.loop), passed, { objections: [], guarded: null, ...detail });
const checked =
  (tree, passed, result = {}, message = undefined) =>
  (record) =>
    answer(record, questions.check(record.loop, tree), passed, { result: { output: '', ...result }, message });
/** T1 has no check of its own, but has passed as a part of T2. */
const forecast = (record) => {
  without('check')(record);
  answer(record, questions.check(record.loop, 'T2'), true, { result: { output: '' }, standsFor: 'T1' });
};
const onBase =
  (commit, passed, result = {}, wasGreen = false) =>
  (record) =>
    answer(record, questions.base(record.loop, commit), passed, { result, wasGreen });
const [red, green] = [checked('T1', false), onBase('C1', true)];
const redBase = (...details) => Array(2).fill(onBase('C1', false, ...details));
const flakySuite = (record) => Object.assign(record, { isSuiteFlaky: true });
const reviewed = (name, passed) => (record) => answer(record, questions.review(record.loop, name), passed);
const guarded = scanned(true, { guarded: { paths: ['mam.yaml'], fingerprint: 'F1' } });
const approved = (fingerprint) => (record) => answer(record, questions.approval(fingerprint), true, null);
const greenCi = (record) => answer(record, questions.ci(record.loop), true, null);
const builtAgain = (outcome, tree) => (record) => {
  const { rounds, revisions } = record.loop;
  rounds.at(-1).outcome = outcome;
  rounds.push({ revision: revisions.length, from: 'C1', tree });
  record.attempts.push(built(rounds.length, revisions.length));
  scanned(true)(record);
};

function recordAfter(changes) {
  const record = passedLoop();
  for (const change of changes) change(record);
  return record;
}

const back = (setback) => ({ do: 'send-back', setback });
const stop = (cause) => ({ do: 'stop', cause });
const reviewsBy = (...names) => ({ do: 'turns', seats: names.map((name) => ({ name })) });
const failedReview = round({ outcome: 'review-failed' });

describe('decide', () => {
  test.for([
    ['every gate has passed', [], { do: 'land' }],
    ['it does not merge', [policy({ merge: false }), scanned(true)], { do: 'keep' }],
    ['its forecast has passed', [forecast], { do: 'land' }],
    ['its forecast has passed, and failed at the landing', [forecast, checked('T2', false)], { do: 'land' }],
    ['its forecast has passed, and its own tree has failed', [forecast, red], { do: 'check-base' }],
    ['its forecast has passed another check', [forecast, policy({ check: 'stricter' })], { do: 'check' }],
    ['the forecast of an earlier tree has passed', [forecast, builtAgain('review-failed', 'T3')], { do: 'check' }],
    ['its forecast has passed, but it now goes to a pull request', [forecast, policy({ pr: true })], { do: 'check' }],
    ['it rests', [set({ wakeAt: 101 })], { do: 'wait' }],
    ['it has just left the queue', [set({ isPrepared: 0 })], { do: 'prepare' }],
    ['it has a planner and no plan', [policy({ planner: 'p' }), set({ rounds: [] })], { do: 'turns', step: 'plan' }],
    ['the builder has not reported', [(it) => it.attempts.pop()], { do: 'turns', step: 'build' }],
    ['its tree is not taken yet', [round({ tree: undefined })], { do: 'scan' }],
    ['the scan objects', [scanned(false, { objections: ['A key'] })], back('refused')],
    ['nothing has changed', [scanned(false)], back('no-change')],
    ['the folder may have changed since the review', [set({ passedAt: null })], { do: 'confirm' }],

    ['a note has come', [revise('note')], back('steered')],
    ['its text has changed', [revise('text')], back('steered')],
    [
      'the builder has had the note, and the tree is the same',
      [revise('note'), builtAgain('steered', 'T1')],
      reviewsBy('x', 'y'),
    ],
    ['the check has changed', [policy({ check: 'stricter' })], { do: 'check' }],
    ['the setup has changed', [policy({ setup: 'make' })], { do: 'check' }],
    [
      'the new check has passed, and the reviews still hold',
      [policy({ check: 'stricter' }), checked('T1', true)],
      { do: 'land' },
    ],
    ['a reviewer is added', [policy({ reviewers: ['x', 'y', 'z'] })], reviewsBy('z')],
    ['more is protected', [policy({ protect: ['db/'] })], { do: 'scan' }],
    ['a hook has seen another message', [checked('T1', true, {}, { draft: 'Old', final: 'Old' })], { do: 'check' }],
    [
      'a merge was cut off, and a note has come',
      [revise('note'), set({ publishing: { kind: 'merge' } })],
      { do: 'land' },
    ],
    ['a dependency is gone', [(it) => it.awaited.push({ id: 'l-0', lost: 'was cancelled' })], stop('dependency')],
    ['it has a new dependency', [(it) => it.awaited.push({ id: 'l-0' })], { do: 'requeue' }],

    ['one review has failed, and another is to come', [without('review'), reviewed('x', false)], reviewsBy('y')],
    ['a review has failed', [reviewed('y', false)], back('review-failed')],
    ['a failed tree comes again', [reviewed('y', false), builtAgain('review-failed', 'T1')], back('unchanged')],
    [
      'it comes again after a continue',
      [reviewed('y', false), revise('continue'), builtAgain('review-failed', 'T1')],
      reviewsBy('y'),
    ],
    [
      'a revert needs no review',
      [without('review'), set({ undoes: 'l-0' }), round({ hasNoBuild: true })],
      { do: 'land' },
    ],
    ['a revert that a builder has mended does', [without('review'), set({ undoes: 'l-0' })], reviewsBy('x', 'y')],

    ['the check has failed', [red], { do: 'check-base', commit: 'C1' }],
    ['the base is green', [red, green], { do: 'check' }],
    ['it has failed again after that', [red, green, red], back('check-failed')],
    ['it has hung, and the base is green', [checked('T1', false, { isTimedOut: true }), green], back('check-failed')],
    ['a hook has failed twice', Array(2).fill(checked('T1', false, { stage: 'pre-commit' })), back('check-failed')],
    ['it has failed twice in a flaky suite', [flakySuite, red, green, red], { do: 'check' }],
    ['a tree that has failed comes again', [red, builtAgain('check-failed', 'T1')], back('unchanged')],
    ['it comes again in a flaky suite', [flakySuite, red, builtAgain('check-failed', 'T1')], { do: 'check' }],
    ['the base has failed once', [red, onBase('C1', false)], { do: 'check-base', commit: 'C1' }],
    ['the base was red at the start', [red, ...redBase()], { do: 'leave-red-base', why: 'from-the-start' }],
    [
      'the base has turned red',
      [set({ work: { origin: 'C0' } }), onBase('C0', true), red, ...redBase()],
      { do: 'leave-red-base', why: 'turned-red' },
    ],
    ['that very base was green before', [red, ...redBase({}, true)], { do: 'leave-red-base', why: 'transient' }],
    [
      'the disk is full',
      [red, ...redBase({ output: 'write: No space left on device' })],
      { do: 'leave-red-base', why: 'transient' },
    ],
    [
      'the pause after that is over',
      [red, ...redBase({}, true), (it) => Object.assign(it.evidence.at(-1), { at: -60_000 })],
      { do: 'check-base' },
    ],
    [
      'the base is green again, and the change has failed once since',
      [red, ...redBase({}, true), green, red],
      { do: 'check' },
    ],
    [
      'the base lacks the command too',
      [checked('T1', false, { isMissing: true }), ...redBase({ isMissing: true })],
      stop('check'),
    ],

    ['it changes a protected file', [guarded], stop('protected')],
    ['that is approved', [guarded, approved('F1')], { do: 'land' }],
    ['another version was approved', [guarded, approved('F0')], stop('protected')],

    ['a round has failed', [failedReview], { do: 'open-round', hasNoBuild: false }],
    ['a round is void', [round({ outcome: 'void' })], { do: 'open-round', hasNoBuild: true }],
    ['the last round has failed', [failedReview, set({ maxRounds: 1 })], stop('rounds')],
    [
      'a note has come after the last round',
      [failedReview, set({ maxRounds: 1 }), revise('note')],
      { do: 'open-round', maxRounds: 2 },
    ],
    [
      'a person has edited after the last round',
      [failedReview, set({ maxRounds: 1 }), round({ handEdit: {} })],
      { do: 'open-round', hasNoBuild: true },
    ],
    ['nothing has changed twice', [builtAgain('no-change', 'T1'), round({ outcome: 'no-change' })], stop('no-change')],
    [
      'a pull request has a comment',
      [set({ maxRounds: 1 }), round({ pushed: 'P', outcome: 'commented' })],
      { do: 'open-round', maxRounds: 4 },
    ],
    [
      'it has come back too often',
      [round({ pushed: 'P' }), builtAgain('commented', 'T2'), round({ pushed: 'Q', outcome: 'ci-failed' })],
      stop('rounds'),
    ],
  ])('when %s', ([, changes, expected]) => {
    expect(decide(recordAfter(changes), 100)).toMatchObject(expected);
  });
});

describe('mayLand', () => {
  const combined = round({ combined: { tree: 'T2' } });
  const asPullRequest = [policy({ pr: true }), round({ pushed: 'P1' })];

  test.for([
    ['a tree that has passed every gate', [], 'T1', 'merge'],
    ['that tree on a base that has moved, once it is checked', [combined, checked('T2', true)], 'T2', 'merge'],
    ['a forecast that has come true', [forecast, combined], 'T2', 'merge'],
    ['an approved change to a protected file', [guarded, approved('F1')], 'T1', 'merge'],
    ['a push before CI', asPullRequest, 'T1', 'push'],
    ['the merge of a pull request whose CI is green', [...asPullRequest, greenCi], 'T1', 'merge'],
  ])('allows %s', ([, changes, tree, kind]) => {
    expect(mayLand(recordAfter(changes), tree, kind)).toBe(true);
  });

  test.for([
    ...['scan', 'check', 'review'].map((gate) => [`a tree with no ${gate}`, [without(gate)]]),
    ['a tree that the scan has refused', [scanned(false)]],
    ['a tree that has failed the check', [checked('T1', false)]],
    ['a tree that one reviewer has failed', [reviewed('y', false)]],
    ['the tree of a round that was sent back', [round({ outcome: 'commented' })]],
    ['a tree from before a note', [revise('note')]],
    [
      'a tree that was reviewed after a note, but built before it',
      [revise('note'), reviewed('x', true), reviewed('y', true)],
    ],
    ['a tree that was built after a note, but reviewed before it', [revise('note'), builtAgain('steered', 'T1')]],
    ['a tree that another check has passed', [policy({ check: 'stricter' })]],
    ['a tree that a new reviewer has not seen', [policy({ reviewers: ['z'] })]],
    ['a change to a protected file', [guarded]],
    ['a loop that has stopped', [set({ state: 'needs-person' })]],
    ['a loop that does not merge', [policy({ merge: false }), scanned(true)]],
    ['a loop whose dependency was reverted', [(it) => it.awaited.push({ id: 'l-0', lost: 'has been reverted' })]],
    ['its own tree, when only a forecast has passed', [forecast]],
    ['a combined tree that is not checked', [combined], 'T2'],
    ['a checked tree that is not its own', [checked('T3', true)], 'T3'],
    ['a push of a loop that lands locally', [], 'T1', 'push'],
    ['the merge of a pull request without CI', asPullRequest],
    [
      'the merge of a pull request whose CI was green on another commit',
      [...asPullRequest, greenCi, round({ pushed: 'P2' })],
    ],
  ])('refuses %s', ([, changes, tree = 'T1', kind = 'merge']) => {
    expect(mayLand(recordAfter(changes), tree, kind)).toBe(false);
  });
});
