import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { openBench } from './bench.js';

export function workingCases(subject: Subject): void {
  test('as a worker it starts with its task, and its reply is its report', async () => {
    const { scratch } = await openBench(subject, []);
    const sandbox = Boolean(subject.confinement);
    const worker = { agent: subject.name, args: sandbox ? [] : subject.unattendedArgs };
    const instructions = { build: 'END-done LINES-3 RUN{{echo WORD-built > made.txt}}', review: 'END-pass' };
    scratch.write('repo/mam.yaml', {
      workers: { w: worker },
      loop: { builder: 'w', reviewers: ['w'], merge: true, instructions, sandbox },
    });
    await scratch.mam('up');
    const { json: loop } = await scratch.attempt(['loop', 'start', 'Remember WORD-task', '--wait', '--timeout', '240']);
    expect(loop).toMatchObject({
      outcome: 'merged',
      rounds: [
        { report: expect.stringMatching(/I know.*WORD-task/), verdicts: [{ verdict: 'pass', agent: subject.name }] },
      ],
    });
    expect(loop.attempts.map(({ outcome }: { outcome: string }) => outcome)).toEqual(['done', 'pass', 'pass', 'pass']);
    expect((await scratch.run('git', ['show', 'main:made.txt'])).stdout).toBe('WORD-built');
    expect(scratch.model.requests.filter(({ body }) => /There is no task|without a report/.test(body))).toEqual([]);
    // A request without the worker's tools can only be for a title or a suggestion.
    const isAside = ({ tools }: { tools: string[] }) => !subject.confinement?.tools.every((it) => tools.includes(it));
    if (sandbox) expect(scratch.model.requests.filter(isAside).map(({ newest }) => newest.slice(0, 200))).toEqual([]);
    // Its folder is gone by now.
    expect(JSON.stringify(await scratch.mam('read', `${loop.id}-build`))).toContain('WORD-task');
    await scratch.mam('job', 'prune', '--older-than', '0');
    expect([await scratch.mam('list'), scratch.filesHolding('I know WORD-task')]).toEqual([[], []]);
  });
}
