import type { QueueView } from '@multi-agent-mux/core';

/** Such as `Loops: 1 needs you, 3 running, 9 queued.` It is empty if no loop is open. */
export function queueLine({ running, queued, needsPerson, standstill }: QueueView): string {
  const parts = [
    needsPerson && `${needsPerson} ${needsPerson === 1 ? 'needs' : 'need'} you`,
    running && `${running} running`,
    queued && `${queued} queued`,
  ].filter(Boolean);
  return parts.length === 0
    ? ''
    : `Loops: ${parts.join(', ')}${standstill && running + queued > 0 ? `; ${standstill} until \`mam up\`` : ''}.`;
}
