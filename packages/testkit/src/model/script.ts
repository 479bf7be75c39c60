import { fromGemini } from './gemini-requests.js';
import type { Tool, Turn } from './turns.js';

/** One request to the model, whichever API carried it. */
export interface ModelRequest {
  body: string;
  /** Every `WORD-…` in it, in order, each once. They show which conversation the agent is really in. */
  words: string[];
  /** The text of each user turn. */
  userTexts: string[];
  /** What the user has said since the model last spoke or a tool last ran. */
  newest: string;
  tools: string[];
  /** The size that the model reports for it. */
  inputTokens: number;
}

export interface ToolCall {
  name: string;
  /** The group that the tool is in, where the API has groups. */
  namespace?: string;
  input: unknown;
}

export interface Answer {
  text: string;
  call: ToolCall | undefined;
  delayMs: number;
  /** `cached` is the part of `input` that is reported as read from a cache. */
  tokens: { input: number; cached: number; output: number };
}

const partsOf = (turn: Turn) => [turn.content ?? []].flat();
const textOf = (turn: Turn) =>
  partsOf(turn)
    .map((part) => (typeof part === 'string' ? part : (part.text ?? '')))
    .join('\n');
const isUsers = (turn: Turn) => turn.role === 'user';

/** A message that follows a refused tool call shares one turn with that call's result. */
function withResultsApart(turn: Turn): Turn[] {
  const parts = partsOf(turn);
  const results = parts.findLastIndex((part) => typeof part !== 'string' && part.type === 'tool_result') + 1;
  return results === 0 ? [turn] : [{ role: 'tool' }, { role: turn.role, content: parts.slice(results) }];
}

const namesOf = (tools: Tool[] = []): string[] =>
  tools.flatMap((tool) => [tool.name ?? tool.function?.name ?? '', ...namesOf(tool.tools)]);

export function readRequest(body: string): ModelRequest {
  const sent = JSON.parse(body);
  const json: { messages?: Turn[]; input?: Turn[]; tools?: Tool[] } = sent.contents ? fromGemini(sent) : sent;
  const turns = [json.messages ?? json.input ?? []]
    .flat()
    .filter(({ role }) => role !== 'system' && role !== 'developer')
    .flatMap(withResultsApart);
  return {
    body,
    words: [...new Set(body.match(/WORD-[A-Za-z0-9]+/g))],
    userTexts: turns.filter(isUsers).map(textOf),
    newest: turns
      .slice(turns.findLastIndex((turn) => !isUsers(turn)) + 1)
      .map(textOf)
      .join('\n'),
    tools: namesOf(json.tools),
    inputTokens: Number([...body.matchAll(/USE-(\d+)/g)].at(-1)?.[1] ?? 10),
  };
}

const shellInputs: Record<string, (command: string, escalate: boolean) => unknown> = {
  Bash: (command) => ({ command, description: 'scripted' }),
  bash: (command) => ({ command, description: 'scripted' }),
  run_terminal_command: (command) => ({ command, description: 'scripted' }),
  run_shell_command: (command) => ({ command, description: 'scripted' }),
  terminal: (command) => ({ command }),
  run_commands: (command) => ({ commands: [command] }),
  exec_command: (cmd, escalate) =>
    escalate ? { cmd, sandbox_permissions: 'require_escalated', justification: 'scripted' } : { cmd },
};

/** The name under which an agent offers a tool of the sandbox's server. Each has its own prefix. */
export const sandboxTool = (name: string, tools: string[]) =>
  tools.find((tool) => new RegExp(`(^|_)mam[_-]+${name}$`).test(tool));

function callOf(order: string, tools: string[]): ToolCall | undefined {
  // Greedy, so that an order can carry another for the agent that it writes to.
  const [, verb, argument = ''] = /(RUN|ASK|CALL|FORCE)\{\{(.*)\}\}/s.exec(order) ?? [];
  if (verb === 'CALL' || verb === 'FORCE') {
    const [, namespace, name = '', json = ''] = /^(?:(\S+)\.)?(\S+) (.*)$/s.exec(argument) ?? [];
    return verb === 'FORCE' || tools.includes(name) ? { name, namespace, input: JSON.parse(json) } : undefined;
  }
  const name = tools.find((tool) => Object.hasOwn(shellInputs, tool));
  const job = /\bj-[0-9a-f]{8}\b/.exec(order)?.[0];
  const command = job ? argument.replaceAll('THE_JOB', job) : argument;
  if (verb && name) return { name, input: shellInputs[name]?.(command, verb === 'ASK') };
  const inSandbox = verb && sandboxTool('bash', tools);
  return inSandbox ? { name: inSandbox, input: { command } } : undefined;
}

/** The script: see "The scripted model" in this package's README. */
export function answer({ words, newest, userTexts, tools, inputTokens }: ModelRequest): Answer {
  // A message that was interrupted before its answer is sent again with the next one, and is no longer an order.
  // But mam's notice to carry on makes it one again.
  const order =
    newest.split(/(?=\[mam m-)/).findLast((message) => !message.includes('notice] Your last turn was cut short')) ?? '';
  const lines = Array.from({ length: Number(/LINES-(\d+)/.exec(order)?.[1] ?? 0) }, (_, index) => `line ${index + 1}`);
  const call = callOf(order, tools);
  // The closing line also follows a tool's result, when the order is no longer the newest text.
  const latest = order || (userTexts.findLast((text) => text.includes('[mam m-')) ?? '');
  const [word, job] = [/END-(\w+)/.exec(latest)?.[1], /\bj-[0-9a-f]{8}\b/.exec(latest)?.[0]];
  if (word && job && !call) lines.push('', `RESULT ${job}: ${word}`);
  return {
    text: [/SAY\{\{(.*?)\}\}/s.exec(order)?.[1] ?? `I know ${words.join(' ') || 'no word'}`, ...lines].join('\n'),
    call,
    tokens: { input: inputTokens, cached: Math.floor(inputTokens / 4), output: 5 },
    delayMs: 1000 * Number(/SLOW-(\d+)/.exec(order)?.[1] ?? 0),
  };
}
