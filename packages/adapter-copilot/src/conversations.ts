import { basename, dirname, join } from 'node:path';
import {
  findPaths,
  type Lenient,
  parseJson,
  readJsonLines,
  readText,
  type SessionContext,
  uuidPattern,
} from '@multi-agent-mux/core/adapter';

export interface Tokens {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  model: string;
}

/** A line of `events.jsonl`. Which fields `data` has depends on `type`. */
interface StoredEvent {
  type: string;
  timestamp: string;
  /** Set on the events of a sub-agent, which share its parent's file. */
  agentId: string;
  data: {
    content: string;
    source: string;
    isAutopilotContinuation: boolean;
    toolRequests: unknown[];
    sessionWasActive: boolean;
    success: boolean;
    message: string;
    infoType: string;
    errorType: string;
    statusCode: number;
    usage: Tokens & { maxPromptTokens: number; interactionType: string };
    compactionTokensUsed: Tokens;
    hookType: string;
    hookInvocationId: string;
    input: { prompt: string };
    output: { decision: string; reason: string };
    requestId: string;
    permissionRequest: { fullCommandText: string; diff: string };
    toolCallId: string;
    toolName: string;
    arguments: {
      message: string;
      requestedSchema: { properties: Record<string, { enum: string[]; oneOf: unknown[] }> };
    };
  };
}

export type Event = Lenient<StoredEvent>;

type Home = Pick<SessionContext, 'home'>;

export const folderOf = ({ home }: Home, id: string) => join(home, 'session-state', id);

/** Copilot makes the folder at once, but this file only with the first message. */
export const eventsPath = (context: Home, id: string) => join(folderOf(context, id), 'events.jsonl');

export const eventsOf = (context: Home, id: string, cursor = 0) =>
  readJsonLines<StoredEvent>(eventsPath(context, id), cursor);

export const parseEvent = (line: string) => parseJson<StoredEvent>(line);

export const timeOf = ({ timestamp = '' }: Event) => Date.parse(timestamp);

/** One value of `workspace.yaml`, which is a flat map with a scalar on each line. */
export function workspaceField(context: Home, id: string, field: string): string | undefined {
  const text = readText(join(folderOf(context, id), 'workspace.yaml')) ?? '';
  const value = new RegExp(`^${field}: (.*)$`, 'm').exec(text)?.[1];
  if (value?.startsWith('"')) return parseJson<string[]>(`[${value}]`)?.[0];
  return value?.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}

export function conversationsIn(context: SessionContext): string[] {
  return findPaths(context.home, 'session-state', uuidPattern, 'events.jsonl')
    .map((path) => basename(dirname(path)))
    .filter((id) => workspaceField(context, id, 'cwd') === context.cwd);
}
