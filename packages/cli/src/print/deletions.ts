import type { PurgeResult, ResetResult } from '@multi-agent-mux/core';
import { asFlags } from './settings.js';
import { table } from './table.js';

const residualLine = ({ path, reason }: PurgeResult['residuals'][number]) => `  stays    ${path}: ${reason}`;

export function purgeReport(results: PurgeResult[], dryRun: boolean): string {
  const done = results.filter(({ error }) => !error);
  return done
    .flatMap(({ name, removed, released, residuals }) => [
      `${dryRun ? 'Would purge' : 'Purged'} ${name}`,
      ...removed.map((what) => `  ${dryRun ? 'remove ' : 'removed'}  ${what}`),
      ...released.map((id) => `  stays    ${id}: borrowed, so it is only released (--include-borrowed deletes it)`),
      ...residuals.map(residualLine),
    ])
    .join('\n');
}

export function resetReport(results: ResetResult[], withSettings: boolean): string {
  if (results.length === 0) return 'Nothing to reset.';
  const details = results.flatMap(({ name, settings, residuals }) => {
    const lines = [
      ...(withSettings && settings ? [`  settings ${asFlags(settings)}`] : []),
      ...residuals.map(residualLine),
    ];
    return lines.length > 0 ? [name, ...lines] : [];
  });
  const rows = results.map(({ name, outcome, before, after }) => [name, outcome, before, after]);
  return [...details, table([['NAME', 'OUTCOME', 'BEFORE', 'AFTER'], ...rows])].join('\n');
}
