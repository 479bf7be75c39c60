import { readJsonLines, type SessionContext, type TranscriptEntry } from '@multi-agent-mux/core/adapter';
import { appPath } from './store.js';

interface Step {
  source: string;
  type: string;
  status: string;
  content: string;
  tool_calls: unknown[];
}

export const transcriptPath = ({ home }: SessionContext, id: string) =>
  appPath(home, 'brain', id, '.system_generated', 'logs', 'transcript_full.jsonl');

/** Always from the start: compaction rewrites the file, so no position in it lasts. */
export async function* transcript(context: SessionContext, id: string): AsyncGenerator<TranscriptEntry> {
  let isInTurn = false;
  for await (const { source, type, status, content, tool_calls } of readJsonLines<Step>(transcriptPath(context, id))) {
    const text = typeof content === 'string' ? content : '';
    if (type === 'USER_INPUT' && source === 'USER_EXPLICIT') {
      if (isInTurn) yield { kind: 'end', error: 'the turn was interrupted' };
      isInTurn = true;
      yield { kind: 'user', text: /<USER_REQUEST>\n?(.*)<\/USER_REQUEST>/s.exec(text)?.[1]?.trimEnd() ?? text };
    } else if (type === 'PLANNER_RESPONSE' && status === 'DONE') {
      yield { kind: 'assistant', text };
      // No record closes a turn. It is over when the model calls no tool.
      isInTurn = Boolean(tool_calls?.length);
      if (!isInTurn) yield { kind: 'end' };
    }
  }
}
