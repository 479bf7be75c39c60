import type { Workspace } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { command, wholeNumber } from './shared.js';

export const read = command('read', "print a session's recent turns, or its screen", 'mam read reviewer --last 2')
  .argument('<name>')
  .option('--screen', 'print the screen instead')
  .option('--last <count>', 'how many turns (default: 10)', wholeNumber)
  .action((name, { screen, last }, self) => {
    const shown = async <T>(workspace: Workspace, result: T) => {
      await workspace.markRead(name);
      return result;
    };
    if (screen)
      return perform(
        self,
        async (workspace) => shown(workspace, { name, screen: await workspace.screen(name) }),
        (result) => result.screen,
      );
    return perform(
      self,
      async (workspace) => shown(workspace, { name, turns: await workspace.turns(name, last) }),
      ({ turns }) =>
        turns.map(({ role, text }) => `${role === 'user' ? '>' : `${name}:`} ${text.trim()}`).join('\n\n') ||
        'Nothing has been said yet.',
    );
  });
