import type { SearchHit } from '@multi-agent-mux/core';
import { operations } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { asJsonArray, printEach } from '../print/streams.js';
import { oneLine, shortTime } from '../print/table.js';
import { commandFor } from './shared.js';

/** Each conversation is named once, above its hits. */
async function* asText(hits: AsyncIterable<SearchHit>, isOutside: boolean): AsyncGenerator<string> {
  let last: string | undefined;
  for await (const { session, agent, home, conversation, at, role, excerpt } of hits) {
    if (conversation !== last)
      yield `${last ? '\n' : ''}${oneLine(session ?? `${agent} in ${home}`)}  ${conversation}\n`;
    last = conversation;
    yield `  ${at ? shortTime(at) : '-'}  ${role}: ${oneLine(excerpt)}\n`;
  }
  if (!last) yield 'Nothing was found.\n';
  else if (isOutside)
    yield '\nAdopt one with `mam create NAME --agent AGENT --conversation ID`. The start of an id is enough.\n';
}

export const search = commandFor(
  operations.search,
  'search',
  "find text in the sessions' current and earlier conversations",
  'mam search "login test"',
)
  .argument('[text]', 'in any case; without it, the first words of each conversation')
  .action((text, options, self) =>
    withWorkspace(self, (workspace) => {
      const hits = workspace.search(text, options);
      return printEach(globalsOf(self).json ? asJsonArray(hits) : asText(hits, Boolean(options.outside)));
    }),
  );
