export interface Offer {
  /** The options that the page may give. */
  options?: string[];
  /** Those that it must give. */
  required?: string[];
  /** Those that it always has. */
  fixed?: object;
}

export const reads = {
  listActive: {},
  latestRun: {},
  report: {},
  planFiles: {},
  readPlan: {},
  show: {},
  turns: {},
  screen: {},
  markRead: {},
  'loops.queue': {},
  'loops.list': { options: ['last', 'next'] },
  'loops.show': {},
  'loops.patches': { options: ['round', 'withBinary'], required: ['tree'] },
  'loops.log': { options: ['round'] },
} satisfies Record<string, Offer>;

/** None of them takes a command or a grant. A decision names what was on the screen, and what adds something has a key. */
export const actions = {
  send: { required: ['key'] },
  answer: { required: ['dialog'] },
  resume: {},
  up: { fixed: { keepCommands: true } },
  down: {},
  draftPlan: { required: ['key'] },
  savePlan: { required: ['ifMatch'] },
  runPlan: { required: ['ifMatch'] },
  'loops.start': { required: ['key'] },
  'loops.continue': { options: ['note', 'tree', 'all'], required: ['ifMatch'] },
  'loops.pause': { required: ['ifMatch'] },
  'loops.cancel': { required: ['ifMatch'] },
  'loops.promote': {},
  'loops.undo': {},
} satisfies Record<string, Offer>;
