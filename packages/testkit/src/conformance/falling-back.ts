import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { openBench } from './bench.js';

export function fallingBackCases(subject: Subject): void {
  const seesLimits = subject.capabilities?.some((it) => it === 'limits' || it === 'fallback');
  test.runIf(seesLimits)('at a usage limit its step goes to its fallback, with the work so far', async () => {
    const { scratch } = await openBench(subject, []);
    const { model } = scratch;
    const sandbox = Boolean(subject.confinement);
    const worker = { agent: subject.name, args: sandbox ? [] : subject.unattendedArgs };
    // The usual reply lists the builder's words, and the reviewer is shown it.
    const instructions = { build: 'END-done SAY{{Made}}', review: 'END-pass' };
    scratch.write('repo/mam.yaml', {
      workers: { first: { ...worker, fallback: ['spare'] }, spare: { ...worker, role: 'WORD-spare' } },
      loop: { builder: 'first', reviewers: ['first'], merge: true, instructions, sandbox },
    });
    // The builder meets the limit after a command, and the reviewer with its first request.
    model.direct = ({ newest, tools }) => {
      if (model.outage || tools.length === 0 || !newest.includes('END-done')) return undefined;
      model.outage = { kind: 'limit', until: Date.now() + 3600_000, sparesWord: 'WORD-spare' };
      return 'RUN{{echo WORD-begun > made.txt}}';
    };
    await scratch.mam('up');
    const { stdout, json: loop } = await scratch.attempt(['loop', 'start', 'Make it', '--wait', '--timeout', '300']);
    expect(loop, stdout).toMatchObject({ outcome: 'merged', round: 1 });
    const attempts: { session: string | null; outcome: string }[] = loop.attempts;
    const played = attempts.filter(({ session }) => session);
    expect(played.map(({ outcome }) => outcome)).toEqual(['limit', 'done', 'limit', 'pass']);
    expect(new Set(played.map(({ session }) => session)).size).toBe(4);
    expect((await scratch.run('git', ['show', 'main:made.txt'])).stdout).toBe('WORD-begun');
  });
}
