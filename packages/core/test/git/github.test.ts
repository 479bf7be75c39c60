/** @module-tag slow */
import { chmodSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startGitHub } from '../../../../e2e/forges/github.mjs';
import { hasProgram } from '../../../../e2e/support/optional.mjs';
import { openGitHub } from '../../src/work/forge/github.js';
import { locateForge } from '../../src/work/forge/locate.js';
import { FakeClock } from '../fake/clock.js';
import { cloneOf } from '../fake/clone.js';
import { openQueue } from '../fake/loops.js';

// What only GitHub has, on its stand-in.

let forge: Awaited<ReturnType<typeof startGitHub>>;
beforeAll(async () => {
  forge = await startGitHub();
});
afterEach(() => expect(forge.complaints.splice(0)).toEqual([]));
afterAll(() => forge.stop());

/** A loop whose pull request is open. */
async function opened(options = {}, rules = undefined) {
  const clone = await cloneOf(forge, options);
  if (rules) clone.repo.protect({ isRuleset: true, ...rules });
  const id = await clone.start();
  await clone.build(id, { a: 'first' });
  return { ...clone, id, ...(await clone.pullOf(id)) };
}

const job =
  (result, options = {}) =>
  (repo) =>
    repo.report('c', result, '', options);
const workflow =
  (conclusion, name = 'CI') =>
  (repo) => {
    const end = repo.queueWorkflow('c', name);
    if (conclusion) end(conclusion);
  };
const status = (state) => (repo) => repo.setStatus('c', 'jenkins', state);

test.for([
  ['a later suite replaces a failure', [job('failed'), job('passed')], ['ci passed']],
  ['a later suite replaces a pass', [job('passed'), job('failed')], ['ci failed']],
  ['a skipped run hides no failure', [job('failed'), job('skipped')], ['ci failed']],
  ['a cancelled run hides no pass', [job('passed'), job('cancelled')], ['ci passed']],
  [
    "another workflow's job of that name hides no failure",
    [job('failed'), job('passed', { workflow: 'Docs' })],
    ['ci failed', 'ci passed'],
  ],
  [
    'a failure whose workflow is queued again is pending',
    [job('failed'), workflow(undefined)],
    ['ci pending', 'CI pending'],
  ],
  ['a job that may fail is no failure', [job('failed', { mayFail: true })], ['ci skipped']],
  ['a queued workflow has no job yet', [job('passed'), workflow(undefined, 'Slow')], ['ci passed', 'Slow pending']],
  ['an invalid workflow has failed', [workflow('startup_failure')], ['CI failed']],
  ['a workflow that awaits approval has not', [workflow('action_required')], ['CI cancelled']],
  [
    'the newest status counts, over several pages',
    ['pending', 'failure', 'pending', 'error', 'success'].map(status),
    ['jenkins passed'],
  ],
])('%s, also for a fine-grained token', async ([, events, expected]) => {
  const repo = forge.createRepository();
  for (const happen of events) happen(repo);
  for (const token of [forge.tokens.owner, forge.fineGrainedToken()]) {
    const { all } = await openGitHub(
      { url: forge.url, repository: repo.repository },
      token,
      {},
      new FakeClock(),
    ).checks('c');
    expect(all.map(({ name, state }) => `${name} ${state}`)).toEqual(expected);
  }
});

test.for(['actions=read', 'statuses=read', 'pull_requests=write'])(
  'a token without %s queues nothing',
  async (permission) => {
    const { start, mam } = await cloneOf(forge, { token: forge.fineGrainedToken(permission) });
    await expect(start()).rejects.toMatchObject({ code: 'refused', hint: expect.stringContaining(permission) });
    expect(await mam.loops.list()).toEqual([]);
  },
);

test('a fine-grained token gets the log of a job, and does not merge over a check that it cannot read', async () => {
  const { id, repo, head, build, pullOf, waiting, merged } = await opened({ token: forge.fineGrainedToken() });
  repo.report(head, 'failed', 'not ok WORD-red');
  expect(await build(id, { a: 'second' })).toContain('WORD-red');
  const mended = (await pullOf(id)).head;
  repo.report(mended, 'passed');
  repo.report(mended, 'failed', '', { name: 'scan', app: 'scanner' });
  await waiting(id, /a check that has not passed/);
  repo.report(mended, 'passed', '', { name: 'scan', app: 'scanner' });
  await merged(id);
});

test("a bot's objection holds the merge, and its words reach no agent", async () => {
  const { id, repo, number, head, later, show, team, merged } = await opened();
  repo.askForChanges('rabbit[bot]', number, 'WORD-bot');
  repo.report(head, 'passed');
  expect((await later()).state).toBe('open');
  expect((await show(id)).reason).toMatch(/rabbit\[bot\].*trust-bots/);
  expect(team.filesHolding('WORD-bot')).toEqual([]);
  repo.approve('rabbit[bot]', number);
  await merged(id);
});

test("a trusted bot's findings go to the builder, a thread is resolved once it is mended, and the ruleset picks the method", async () => {
  const rules = { methods: ['rebase'], mustResolve: true };
  const { id, repo, number, head, build, pullOf, waiting, merged } = await opened(
    { loop: { 'trust-bots': ['rabbit[bot]'] } },
    rules,
  );
  repo.comment('rabbit[bot]', number, 'WORD-summary');
  repo.commentOnLine('rabbit[bot]', number, 'a', 1, 'WORD-finding');
  expect((await build(id, {}, 'It is right as it is')).match(/WORD-\w+/g)).toEqual(['WORD-finding']);
  repo.report(head, 'passed');
  await waiting(id, /a resolved thread/);
  expect(repo.pulls()[0].resolved).toBe(0);

  repo.commentOnLine('colleague', number, 'a', 1, 'The bot is right');
  await build(id, { a: 'mended' });
  repo.report((await pullOf(id)).head, 'passed');
  await merged(id);
  expect(repo.pulls()).toMatchObject([{ method: 'rebase', resolved: 2 }]);
});

test('an optional check that fails on the base too holds nothing up', async () => {
  const { id, repo, head, remote, merged, show } = await opened({}, {});
  for (const commit of [await remote('rev-parse', 'origin/main'), head])
    repo.report(commit, 'failed', '', { name: 'nightly' });
  repo.report(head, 'passed');
  await merged(id);
  expect((await show(id)).round).toBe(1);
});

test('the merge queue: a failure there goes to the builder, a removal to a person, and a merge ends the loop', async () => {
  const { id, repo, number, head, mam, relay, build, pullOf, waiting, merged } = await opened({}, { hasQueue: true });
  repo.report(head, 'passed');
  await waiting(id, /is in the merge queue/);
  repo.report('group', 'failed', 'WORD-together');
  repo.removeFromQueue(number, 'failed_checks', 'group');
  expect(await build(id, { a: 'second' })).toContain('WORD-together');
  repo.report((await pullOf(id)).head, 'passed');
  await waiting(id, /is in the merge queue/);
  repo.removeFromQueue(number, 'manual');
  await waiting(id, /taken out of the merge queue: manual/);

  let asked = 0;
  relay.fault = (line) => (line.includes('graphql') && ++asked === 2 ? 'lose' : undefined);
  await mam.loops.continue(id);
  await waiting(id, /is in the merge queue/);
  repo.merge(number);
  await merged(id);
});

test('a note or a comment takes a pull request out of the merge queue first', async () => {
  const { id, repo, number, head, team, mam, build, pullOf, waiting } = await opened({}, { hasQueue: true });

  repo.report(head, 'passed');
  await waiting(id, /is in the merge queue/);
  repo.comment('colleague', number, 'WORD-comment');
  expect(await build(id, { a: 'second' })).toContain('WORD-comment');
  expect(repo.pulls()[0].isQueued).toBe(false);

  repo.report((await pullOf(id)).head, 'passed');
  await waiting(id, /is in the merge queue/);
  // No monitor runs during this call, so it gives up.
  await expect(mam.loops.continue(id, { note: 'WORD-note' })).rejects.toThrow('being merged');
  await team.monitor(1);
  expect(repo.pulls()[0].isQueued).toBe(false);
  await mam.loops.continue(id, { note: 'WORD-note' });
  expect(await build(id, { a: 'third' })).toContain('WORD-note');
});

test('a loop that is cancelled while GitHub is away leaves the merge queue once it is back', async () => {
  const { id, repo, head, mam, relay, waiting, until } = await opened({}, { hasQueue: true });
  repo.report(head, 'passed');
  await waiting(id, /is in the merge queue/);
  relay.fault = () => [503];
  await mam.loops.cancel(id);
  relay.fault = () => undefined;
  await until(() => !repo.pulls()[0].isQueued);
  expect(repo.pulls()[0].state).toBe('open');
});

test("GitHub's rate limit is waited out", async () => {
  const { id, relay, team, waiting } = await opened();
  const reset = `${Math.round(Date.now() / 1000) + 1800}`;
  relay.fault = () => [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }];
  await waiting(id, /rate limit/);
  expect(team.context.registry.loops.get(id).wakeAt - team.clock.now()).toBeGreaterThan(1700_000);
});

test.runIf(hasProgram('ssh')).for([
  ['git@work:acme/shop.git', 'https://github.com'],
  ['ssh://git@github.com-work/acme/shop', 'https://github.com'],
  ['git@git.example.com:acme/shop', 'https://git.example.com'],
])('the origin %s is on %s', async ([origin, url]) => {
  const { team, main } = await openQueue();
  const hosts = 'Host work github.com-work\nHostName ssh.github.com\nHost git.example.com\nHostName 192.0.2.1\n';
  const { PATH } = team.context.env;
  // ssh finds its configuration by the account, and not by HOME.
  main.write({ hosts, 'bin/ssh': `#!/bin/sh\nPATH='${process.env.PATH}' exec ssh -F ${main.path}/hosts "$@"\n` });
  chmodSync(`${main.path}/bin/ssh`, 0o755);
  team.context.env.PATH = `${main.path}/bin:${PATH}`;
  main.git('remote', 'add', 'origin', origin);
  expect(await locateForge(team.context, { forge: 'github' })).toMatchObject({ url, repository: 'acme/shop' });
});
