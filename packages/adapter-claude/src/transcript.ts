import {
  findPaths,
  type Lenient,
  readJsonLines,
  type SessionContext,
  type TranscriptEntry,
} from '@multi-agent-mux/core/adapter';

type Content = string | { type: string; text: string }[];

interface Line {
  type: string;
  subtype: string;
  isMeta: boolean;
  isSidechain: boolean;
  isApiErrorMessage: boolean;
  /** The answer goes on when they report. */
  pendingBackgroundAgentCount: number;
  message: { content: Content };
  attachment: { type: string; prompt: Content };
}

/** Looked for under every project, because a resumed conversation stays where it began. */
export function transcriptPath({ home }: SessionContext, id: string): string | undefined {
  return findPaths(home, 'projects', /./, `${id}.jsonl`)[0];
}

function textOf(content: Lenient<Content> = ''): string {
  return typeof content === 'string'
    ? content
    : content.flatMap(({ type, text }) => (type === 'text' && text) || []).join('\n\n');
}

export async function* transcript(
  context: SessionContext,
  id: string,
  cursor: number,
): AsyncGenerator<TranscriptEntry> {
  for await (const line of readJsonLines<Line>(transcriptPath(context, id), cursor)) {
    if (line.isMeta || line.isSidechain) continue;
    const text = textOf(line.message?.content)
      .replace(/\s*<\/?pasted_content id="\w+">\s*/g, '\n')
      .trim();
    if (line.isApiErrorMessage) yield { kind: 'end', error: text };
    else if (line.type === 'user' && text.startsWith('[Request interrupted by user'))
      yield { kind: 'end', error: 'the turn was interrupted' };
    else if (line.type === 'user' || line.type === 'assistant') yield { kind: line.type, text };
    else if (line.attachment?.type === 'queued_command') yield { kind: 'user', text: textOf(line.attachment.prompt) };
    else if (line.subtype === 'turn_duration' && !line.pendingBackgroundAgentCount) yield { kind: 'end' };
  }
}
