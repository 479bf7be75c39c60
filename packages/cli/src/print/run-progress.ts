import type { RunProgress } from '@multi-agent-mux/core';
import { dollarsText, tokensText } from '@multi-agent-mux/core';
import { createLogUpdate } from 'log-update';
import { stepText } from './loops.js';
import { cutTo, fittingTable } from './table.js';

const barWidth = 24;

/** Such as `4:05`. */
function stopwatch(since: string): string {
  const seconds = Math.max(0, Math.floor((Date.now() - Date.parse(since)) / 1000));
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;
}

function headline({ total, passed, needsPerson, tokens, cost, estimate }: RunProgress): string {
  const cells = (count: number) => Math.floor((barWidth * count) / Math.max(1, total));
  const bar = '█'
    .repeat(cells(passed))
    .padEnd(cells(passed + needsPerson), '▒')
    .padEnd(barWidth, '·');
  const parts = [
    `${passed}/${total} passed`,
    needsPerson > 0 && `${needsPerson} set aside`,
    tokens > 0 && `${tokensText(tokens)} tokens`,
    cost > 0 && dollarsText(cost),
    estimate && `ends about ${new Date(estimate).toTimeString().slice(0, 5)}`,
  ];
  return `${bar}  ${parts.filter(Boolean).join(', ')}`;
}

/** A bar, and a line for each running task, drawn in place. */
export class RunDisplay {
  readonly #draw = createLogUpdate(process.stdout, { showCursor: true });

  show(progress: RunProgress): void {
    const width = (process.stdout.columns || 80) - 1;
    const rows = progress.running.map(({ id, round, since, title, ...loop }) => [
      id,
      `${stepText(loop)}${round > 1 ? `, round ${round}` : ''}`,
      stopwatch(since),
      title,
    ]);
    const lines = [
      cutTo(headline(progress), width),
      fittingTable(rows, width, [3]),
      'Ctrl-C leaves the loops running.',
    ];
    this.#draw(lines.filter(Boolean).join('\n'));
  }

  clear(): void {
    this.#draw.clear();
    this.#draw.done();
  }
}
