import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { inTurns, ratioRow, timeMam, withScratch } from './measure.mjs';

const flags = ['--builder', 'parrot', '--no-review', '--no-sandbox', '--no-preflight', '--parallel', '1'];

const queueing = (heading) => () =>
  withScratch([parrot], (scratch) => {
    const lines = Array.from(
      { length: 10_000 },
      (_, index) => `${index % 100 ? '' : `## ${heading} ${index / 100}\n`}- [ ] SLOW-3000 ${index}\n`,
    );
    scratch.write('PLAN.md', lines.join(''));
    return timeMam(scratch, 'run', `${scratch.dir}/PLAN.md`, ...flags);
  });

export async function planning() {
  const { phased, flat } = await inTurns(3, { phased: queueing('Phase'), flat: queueing('Topic') });
  return [ratioRow('`run` of 10,000 tasks in 100 phases', phased, ['without an order', flat], 2)];
}
