import { join } from 'node:path';
import { readText, type Sent, type SessionContext, type TranscriptEntry } from '@multi-agent-mux/core/adapter';
import { type Event, eventsOf, folderOf, timeOf } from './conversations.js';

/** Copilot saves a paste of over 20 KB in the conversation's folder, and records only a tag that names the file. */
function withPastes(context: SessionContext, id: string, text: string): string {
  return text.replace(
    /<pasted_content file="[^"]*\/(paste-[\w-]+\.txt)"[^>]*\/>/g,
    (tag, name: string) => readText(join(folderOf(context, id), 'files', name)) ?? tag,
  );
}

/** Skills, autopilot and other agents also write in the user's name. */
const isTyped = ({ data }: Event) => !data?.isAutopilotContinuation && (data?.source ?? 'user') === 'user';

function errorOf({ type, data }: Event): string | undefined {
  if (type === 'session.error') return data?.message ?? 'the request failed';
  if (type === 'abort') return 'the turn was interrupted';
  const hasExited = type === 'session.shutdown' || (type === 'session.resume' && !data?.sessionWasActive);
  return hasExited ? 'copilot exited during the turn' : undefined;
}

export async function* transcript(
  context: SessionContext,
  id: string,
  cursor: number,
): AsyncGenerator<TranscriptEntry> {
  let isOpen = false;
  // Copilot's own "turn" is one request. The last of a message is the one that has an answer and calls no tool.
  let request = { hasAnswer: false, callsTools: false };
  for await (const event of eventsOf(context, id, cursor)) {
    const { type, agentId, data = {} } = event;
    if (agentId) continue;
    const error = errorOf(event);
    const isAnswered = type === 'assistant.turn_end' && request.hasAnswer && !request.callsTools;
    if (type === 'user.message' && isTyped(event)) {
      isOpen = true;
      yield { kind: 'user', text: withPastes(context, id, data.content ?? ''), at: timeOf(event) };
    } else if (type === 'assistant.turn_start') {
      isOpen = true;
      request = { hasAnswer: false, callsTools: false };
    } else if (type === 'assistant.message') {
      request = { hasAnswer: true, callsTools: request.callsTools || Boolean(data.toolRequests?.length) };
      if (data.content) yield { kind: 'assistant', text: data.content, at: timeOf(event) };
    } else if (isOpen && (error || isAnswered || type === 'session.task_complete')) {
      isOpen = false;
      yield { kind: 'end', error };
    }
  }
}

export async function refusalOf(context: SessionContext, sent: Sent): Promise<string | undefined> {
  let invocation: string | undefined;
  for await (const { type, data = {} } of eventsOf(context, sent.conversationId, sent.cursor)) {
    if (data.hookType !== 'userPromptSubmitted') continue;
    const prompt = withPastes(context, sent.conversationId, data.input?.prompt ?? '');
    if (type === 'hook.start' && prompt.includes(sent.nonce)) invocation = data.hookInvocationId;
    if (invocation && data.hookInvocationId === invocation && data.output?.decision === 'block')
      return data.output.reason ?? 'a hook stopped it';
  }
  return undefined;
}
