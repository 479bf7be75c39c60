import type { QueueView } from '@multi-agent-mux/core';

/** Such as `Loops: 1 needs you, 3 running, 9 queued.` It is empty if no loop is open. */
export function queueLine({ running, queued, needsPerson, standstill, working, checking, landing }: QueueView): string {
  const stages = [
    working && `${working} ${working === 1 ? 'agent' : 'agents'} at work`,
    checking && `${checking} checking`,
    landing && `${landing} landing`,
  ];
  const detail = checking + landing > 0 ? ` (${stages.filter(Boolean).join(', ')})` : '';
  const parts = [
    needsPerson && `${needsPerson} ${needsPerson === 1 ? 'needs' : 'need'} you`,
    running && `${running} running${detail}`,
    queued && `${queued} queued`,
  ].filter(Boolean);
  return parts.length === 0
    ? ''
    : `Loops: ${parts.join(', ')}${standstill && running + queued > 0 ? `; ${standstill} until \`mam up\`` : ''}.`;
}
