import type { Sent } from '@multi-agent-mux/core/adapter';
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
  timestamp: string;
  isMeta: boolean;
  isCompactSummary: boolean;
  isSidechain: boolean;
  isApiErrorMessage: boolean;
  /** The answer goes on when they report. */
  pendingBackgroundAgentCount: number;
  /** On the first message of a conversation that carries out the plan of the one before. */
  planContent: string;
  promptSubmitEnding: { ending: { kind: string; reason: string } };
  message: { content: Content };
  attachment: { type: string; prompt: Content };
}

/** Looked for under every project, because a resumed conversation stays where it began. */
export function transcriptPath({ home }: SessionContext, id: string): string | undefined {
  return findPaths(home, 'projects', /./, `${id}.jsonl`)[0];
}

export function textOf(content: Lenient<Content> = ''): string {
  return typeof content === 'string'
    ? content
    : content
        .flatMap(({ type, text }) => (type === 'text' && !text?.startsWith('<system-reminder>') && text) || [])
        .join('\n\n');
}

/** What Claude Code itself stores in the user's name. */
const isAdded = ({ type, isCompactSummary }: Lenient<Line>, text: string) =>
  type === 'user' &&
  (isCompactSummary || /^<(system-reminder|command-\w+|local-command-\w+|bash-std\w+|task-notification)>/.test(text));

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
    const at = Date.parse(line.timestamp ?? '');
    if (line.isApiErrorMessage) yield { kind: 'end', error: text };
    else if (line.type === 'user' && text.startsWith('[Request interrupted by user'))
      yield { kind: 'end', error: 'the turn was interrupted' };
    else if (line.type === 'user' || line.type === 'assistant')
      yield { kind: line.type, text: isAdded(line, text) ? '' : text, at };
    else if (line.attachment?.type === 'queued_command')
      yield { kind: 'user', text: textOf(line.attachment.prompt), at };
    else if (line.subtype === 'turn_duration' && !line.pendingBackgroundAgentCount) yield { kind: 'end' };
  }
}

export async function refusalOf(
  context: SessionContext,
  { conversationId, cursor }: Sent,
): Promise<string | undefined> {
  for await (const line of readJsonLines<Line>(transcriptPath(context, conversationId), cursor)) {
    const ending = line.promptSubmitEnding?.ending;
    if (ending) return ending.reason ?? ending.kind ?? 'a hook stopped it';
  }
  return undefined;
}

export async function carriesOutPlan(context: SessionContext, id: string): Promise<boolean> {
  for await (const line of readJsonLines<Line>(transcriptPath(context, id))) {
    if (line.type === 'user' && !line.isMeta) return line.planContent !== undefined;
  }
  return false;
}
