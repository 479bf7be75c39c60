import { Option } from '@commander-js/extra-typings';
import type { Workspace } from '@multi-agent-mux/core';
import { globalsOf, perform, withWorkspace } from '../perform.js';
import { plain, toJson } from '../print/output.js';
import { asJsonArray, printEach } from '../print/streams.js';
import { shortTime } from '../print/table.js';
import { wholeNumber } from './flags.js';
import { command } from './shared.js';

type Conversation = Awaited<ReturnType<Workspace['conversation']>>;

async function* asMarkdown(name: string, { id, turns }: Conversation): AsyncGenerator<string> {
  yield `# ${name}: ${id ? `conversation ${id}` : 'no conversation yet'}\n`;
  for await (const { role, text, at } of turns)
    yield `\n## ${role === 'user' ? 'User' : name}${at ? `, ${shortTime(at)}` : ''}\n\n${plain(text).trim()}\n`;
}

async function* asJson(name: string, { id, turns }: Conversation): AsyncGenerator<string> {
  yield `{"name": ${toJson(name)}, "conversation": ${toJson(id)}, "turns": `;
  yield* asJsonArray(turns);
  yield '}\n';
}

export const read = command(
  'read',
  "print a session's recent turns, a whole conversation, or its screen",
  'mam read reviewer --last 2',
)
  .argument('<name>')
  .option('--screen', 'print the screen instead')
  .option('--last <count>', 'how many turns (default: 10)', wholeNumber)
  .addOption(new Option('--all', 'the whole conversation with its times, as Markdown').conflicts(['screen', 'last']))
  .addOption(
    new Option('--conversation <id>', 'an earlier conversation; the start of its id is enough').conflicts('screen'),
  )
  .action((name, { screen, last, all, conversation }, self) => {
    const shown = async <T>(workspace: Workspace, result: T) => {
      if (conversation === undefined) await workspace.markRead(name);
      return result;
    };
    if (all)
      return withWorkspace(self, async (workspace) =>
        printEach(
          (globalsOf(self).json ? asJson : asMarkdown)(
            name,
            await shown(workspace, await workspace.conversation(name, { conversation })),
          ),
        ),
      );
    if (screen)
      return perform(
        self,
        async (workspace) => shown(workspace, { name, screen: await workspace.screen(name) }),
        (result) => result.screen,
      );
    return perform(
      self,
      async (workspace) => shown(workspace, { name, turns: await workspace.turns(name, last, { conversation }) }),
      ({ turns }) =>
        turns.map(({ role, text }) => `${role === 'user' ? '>' : `${name}:`} ${text.trim()}`).join('\n\n') ||
        'Nothing has been said yet.',
    );
  });
