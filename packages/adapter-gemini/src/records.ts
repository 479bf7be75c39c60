import { type Failure, failureFrom, type Lenient, readJsonLines } from '@multi-agent-mux/core/adapter';

type Content = string | { text: string; thought: boolean }[];

/** A line of a conversation's log. A message is written again, under its id, each time that it changes. */
export type LogRecord = Lenient<{
  id: string;
  timestamp: string;
  type: 'user' | 'gemini' | 'info' | 'warning' | 'error';
  content: Content;
  /** What was typed, if files were added to it. */
  displayContent: Content;
  /** Absent from the turns that Gemini CLI makes up itself. */
  model: string;
  toolCalls: object[];
  tokens: { input: number; output: number; thoughts: number; cached: number } | null;
  $set: { sessionId: string };
  $patch: { removeIds: string[] };
  $rewindTo: string;
}>;

export const readLog = (log: string | undefined, offset = 0) =>
  readJsonLines<LogRecord>(log, offset) as AsyncGenerator<LogRecord>;

export const timeOf = ({ timestamp = '' }: LogRecord) => Date.parse(timestamp) || undefined;

const hookContext = /\s*<hook_context>.*?<\/hook_context>/gs;

/** What a message says, without the context that Gemini CLI and its hooks add. */
export function textIn({ content = '', displayContent = content }: LogRecord): string {
  const text =
    typeof displayContent === 'string'
      ? displayContent
      : displayContent.map((part) => (part.thought ? '' : (part.text ?? ''))).join('');
  return text.startsWith('<session_context>') ? '' : text.replace(hookContext, '');
}

/** Gemini CLI takes back a message that fails or is cancelled, and resumes no conversation that is left without any. */
export async function isResumable(log: string | undefined): Promise<boolean> {
  let messages: { id: string; counts: boolean }[] = [];
  for await (const record of readLog(log)) {
    const { id, type, $rewindTo, $patch } = record;
    if (id) messages.push({ id, counts: type === 'gemini' || (type === 'user' && /^[^/?]/.test(textIn(record))) });
    else if ($rewindTo)
      messages.length = Math.max(
        0,
        messages.findIndex(({ id }) => id === $rewindTo),
      );
    else if ($patch?.removeIds) {
      const removed = new Set($patch.removeIds);
      messages = messages.filter(({ id }) => !removed.has(id));
    }
  }
  return messages.some(({ counts }) => counts);
}

/** The failure of a request, if this record tells of one. Other errors are those of slash commands and the like. */
export function failureIn(record: LogRecord): Failure | undefined {
  const text = record.type === 'error' ? textIn(record) : '';
  if (!text.startsWith('[API Error')) return undefined;
  const failure = failureFrom(text);
  const seconds = /retry (?:after|in) ([\d.]+)s/.exec(text)?.[1];
  const at = timeOf(record);
  return failure.kind === 'limit' && seconds && at ? { ...failure, until: at + Math.ceil(+seconds * 1000) } : failure;
}
