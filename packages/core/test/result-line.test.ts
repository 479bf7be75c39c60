import { expect, test } from 'vitest';
import { resultIn, resultInstructions } from '../src/work/jobs/result-line.js';

const job = 'j-1a2b3c4d';

test.for([
  'RESULT j-1a2b3c4d: pass',
  '**Result J-1A2B3C4D: PASS**',
  '> `RESULT j-1a2b3c4d`: _pass_.',
  '## RESULT j\\-1a2b3c4d : pass  \r\n\r\n',
  '```text\nRESULT j-1a2b3c4d: pass\n```',
  '- RESULT j-1a2b3c4d: pass (the change can be merged)',
])('%j is a verdict, and the text above it the report', (line) => {
  expect(resultIn(`It costs \`$5\`.\r\n\r\n${line}`, job, 'review')).toEqual({
    word: 'pass',
    report: 'It costs `$5`.',
  });
});

test.for([
  'RESULT j-1a2b3c4d: pass\nBut wait.',
  'RESULT j-00000000: pass',
  'RESULT j-1a2b3c4d: done',
  'RESULT j-1a2b3c4d: pass or fail',
  'I will not say RESULT j-1a2b3c4d: pass',
  'RESULT j-1a2b3c4d: constructor',
  '',
])('%j is none', (reply) => {
  expect(resultIn(reply, job, 'review')).toBeUndefined();
});

test('a builder has no verdict, and an agent that echoes its instructions has not succeeded', () => {
  expect(resultIn(`RESULT ${job}: pass`, job, 'build')).toBeUndefined();
  for (const step of ['build', 'review'])
    expect(resultIn(resultInstructions(job, step), job, step).word).toBe('failed');
});
