import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { extraRow, median, node, soon, withScratch } from './measure.mjs';

const rounds = 9;

export const looping = () =>
  withScratch([parrot], async (scratch) => {
    for (let file = 0; file < 20_000; file++)
      scratch.write(`repo/src/${file % 200}/${file}.txt`, `${file}\n`.repeat(100));
    for (const args of [
      ['add', '--all'],
      ['-c', 'gc.auto=0', 'commit', '--quiet', '--message', 'Files'],
    ])
      await scratch.run('git', args);
    const { cwd } = await scratch.mam('create', 'builder', '--agent', 'parrot', '--worktree', 'work');
    await scratch.mam('create', 'reviewer', '--agent', 'parrot');
    await scratch.mam(
      'loop',
      'start',
      // A turn that ends without a report would stop the loop, so each turn outlasts the report.
      'Task SLOW-2',
      '--builder',
      'builder',
      '--reviewer',
      'reviewer',
      '--check',
      'true',
      '--rounds',
      `${rounds + 1}`,
    );
    const promptWith = (text) => scratch.model.requests.find(({ newest }) => newest.includes(text))?.newest;

    /** From the start of the report's command until the next job has reached the model. */
    async function handOn(name, job, next, ...flags) {
      await soon(() => promptWith(job));
      await sleep(1000);
      const began = performance.now();
      const report = [
        'job',
        'report',
        /j-\w{8}/.exec(promptWith(job))[0],
        'Done',
        '--as',
        name,
        '--generation',
        '1',
        ...flags,
      ];
      const reporting = node(scratch, scratch.executable, ...report);
      await soon(() => promptWith(next));
      const ms = performance.now() - began;
      await reporting;
      return ms;
    }

    const [toReview, toBuild] = [[], []];
    for (let round = 1; round <= rounds; round++) {
      writeFileSync(join(cwd, 'src', 'new.txt'), `${round}`);
      toReview.push(await handOn('builder', round === 1 ? 'Build: ' : `Round ${round}: `, `Review, round ${round}: `));
      toBuild.push(await handOn('reviewer', `Review, round ${round}: `, `Round ${round + 1}: `, '--verdict', 'fail'));
    }
    const row = (work, samples) => ({ ...extraRow(work, median(samples), ['', 0], 1000), baseline: '' });
    return [
      row("A loop in 20,000 files: the builder's report to the review", toReview),
      row('The verdict to the next round', toBuild),
    ];
  });
