/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '@multi-agent-mux/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inRegistry, killMonitor, open, parrot, teach } from '../support/scratch.js';
import { expectSound, isSoak, seed } from './support.js';

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

test('32 processes at once: one winner for a name or a key, no lock error and no lost write', async () => {
  const scratch = await open([parrot]);
  const outcomes = (results) =>
    results.map(({ json, stderr }) => (stderr.includes('Upkeep') ? stderr : (json.error?.code ?? 'won'))).sort();
  const creates = await times(32, () => scratch.attempt(['create', 'a', '--agent', 'parrot']));
  expect(outcomes(creates)).toEqual([...Array(31).fill('name-taken'), 'won']);

  const adds = await times(32, (index) => scratch.attempt(['job', 'add', `Job ${index}`, '--key', `${index % 16}`]));
  expect(outcomes(adds)).toEqual([...Array(16).fill('open-jobs'), ...Array(16).fill('won')]);
  const jobs = await scratch.mam('job', 'list');
  await times(16, (index) => scratch.mam('job', 'take', jobs[index].id, '--as', `chat${index}`));
  await times(32, (index) => scratch.mam('job', 'note', jobs[0].id, `${index}`, '--as', 'chat0', '--generation', '1'));
  expect(new Set((await scratch.mam('job', 'show', jobs[0].id)).notes.map(({ text }) => text)).size).toBe(32);
  expect(
    readFileSync(join(scratch.repo, '.mam', 'agent-sessions.yaml'), 'utf8').match(/status: external/g),
  ).toHaveLength(16);
});

test('stops, resumes and sends that race on one session leave one agent in its conversation', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot');
  const results = await times(12, (index) =>
    scratch.attempt(
      [
        ['stop', 'a'],
        ['resume', 'a'],
        ['send', 'a', 'hello'],
      ][index % 3],
    ),
  );
  expect(results.filter(({ status }, index) => status !== 0 && (index % 3 !== 2 || status !== 5))).toEqual([]);
  await scratch.mam('resume', 'a');
  await expectSound(scratch);
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
});

test('with the monitor and the senders killed at random, no envelope is typed twice, lost in silence or out of order', async () => {
  const scratch = await open([parrot]);
  const names = ['a', 'b', 'c', 'd'];
  await Promise.all(names.map((name) => teach(scratch, name, 'parrot')));
  const perSession = isSoak ? 200 : 10;
  // A number is the moment of a kill, as a share of the time that a send takes.
  const fates = fc.sample(fc.noBias(fc.option(fc.nat(100), { freq: 2 })), { seed, numRuns: 4 * perSession });
  const stored = () =>
    inRegistry(scratch, (database) =>
      database.prepare(`SELECT * FROM envelopes WHERE text LIKE 'flow %' ORDER BY seq`).all(),
    );
  const acknowledged = [];

  let isFlowing = true;
  const killing = (async () => {
    for (; isFlowing; await sleep(2500)) await killMonitor(scratch);
  })();
  await Promise.all(
    names.map(async (name) => {
      let usualMs = 500;
      for (let index = 0; index < perSession; index++) {
        const text = `flow ${name} ${index}.`;
        const fate = fates.pop();
        const began = performance.now();
        const sender = scratch.attempt(['send', name, text]);
        const timer =
          fate === null ? undefined : setTimeout(() => sender.kill('SIGKILL'), usualMs * (0.4 + fate / 100));
        const { status } = await sender.finally(() => clearTimeout(timer));
        if (status !== undefined) usualMs = performance.now() - began;
        // Killed before it had stored anything, a sender has promised nothing, and tries again.
        if (!stored().some((envelope) => envelope.text === text)) await scratch.attempt(['send', name, text]);
        if (status === 0) acknowledged.push(text);
      }
    }),
  ).finally(() => (isFlowing = false));
  await killing;
  const isDrained = async () =>
    (await scratch.mam('list')) && stored().every(({ state, isSettled }) => isSettled || state === 'unconfirmed');
  await until('the outboxes to drain', isDrained, 600_000);

  const envelopes = stored();
  expect(envelopes).toHaveLength(4 * perSession);
  expect(acknowledged.length).toBeLessThan(envelopes.length);
  for (const name of names) {
    const arrived = scratch.model.requests.flatMap(
      ({ newest }) => newest.match(new RegExp(`flow ${name} \\d+\\.`, 'g')) ?? [],
    );
    const delivered = envelopes
      .filter(({ session, state }) => session === name && state === 'delivered')
      .map(({ text }) => text);
    expect(arrived).toEqual(delivered);
  }
  expect(envelopes.filter(({ state }) => state === 'delivered').length).toBeGreaterThan(envelopes.length * 0.6);
  expect(
    envelopes.filter(({ state, reason }) => state !== 'delivered' && !(state === 'unconfirmed' && reason)),
  ).toEqual([]);
});
