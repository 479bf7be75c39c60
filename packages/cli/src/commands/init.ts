import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { commandFor } from './shared.js';

/** These have been through the most tests with a loop. */
const prefer = ['claude', 'codex', 'grok'];

export const init = commandFor(
  operations.init,
  'init',
  'write a mam.yaml with a builder and a reviewer, from the installed agents and your CI',
  'mam init --builder codex',
).action((options, self) =>
  perform(
    self,
    (workspace) => workspace.init({ ...options, prefer }),
    ({ path, text, hasWorkers }) =>
      `${text}\nWrote this to ${path}. Read it, then run one of:\n  mam plan "A GOAL"  # writes PLAN.md, for \`mam run PLAN.md\`\n  mam run TODO.md    # a line such as "- [ ] Add a logout button" for each task\n  ${hasWorkers ? '' : 'mam up; '}mam loop start "ONE TASK" --wait`,
    { staysInRepository: true },
  ),
);
