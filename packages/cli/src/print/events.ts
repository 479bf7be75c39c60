import type { EventView } from '@multi-agent-mux/core';
import { oneLine, shortTime } from './table.js';

function detailOf({
  event,
  detail,
  jobId,
  state,
  attempt,
  messageId,
  reason,
  how,
  to,
  loopId,
  loopState,
  branch,
  base,
}: EventView): string {
  const job = jobId && [jobId, event === 'job-ended' && state, Number(attempt) > 1 && `(attempt ${attempt})`];
  return [
    job,
    loopId,
    loopState && `${loopState}:`,
    branch && `${branch} into ${base}`,
    to && `to ${to}:`,
    messageId,
    event === 'attention' ? `${reason}: ${detail ?? ''}` : detail || reason,
    how,
  ]
    .flat()
    .filter(Boolean)
    .join(' ');
}

/** The columns have fixed widths, because each line is printed as its event comes. */
export function eventLine(view: EventView): string {
  const { seq, at, event, session } = view;
  const columns = [
    `${seq}`.padStart(5),
    shortTime(at),
    event.padEnd(21),
    (session ?? '-').padEnd(10),
    oneLine(detailOf(view)),
  ];
  return columns.join('  ').trimEnd();
}
