/**
 * The operations that the page may call, and the options that it may give. `fixed` are those that it always has.
 * None of them takes a command or a grant.
 */
export const offered = {
  listActive: {},
  latestRun: {},
  show: {},
  turns: {},
  screen: {},
  markRead: {},
  send: {},
  answer: { options: ['dialog'] },
  resume: {},
  up: { fixed: { keepCommands: true } },
  down: {},
  'loops.queue': {},
  'loops.list': { options: ['last', 'next'] },
  'loops.show': {},
  'loops.diff': { options: ['round'] },
  'loops.log': { options: ['round'] },
  'loops.start': { options: ['after', 'priority'] },
  'loops.continue': { options: ['note'] },
  'loops.cancel': {},
} satisfies Record<string, Offer>;

export interface Offer {
  options?: string[];
  fixed?: object;
}
