import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Workspace, WorkspaceOptions } from '@multi-agent-mux/core';
import { MamError } from '@multi-agent-mux/core';
import { errorsIn } from '../print/carried-errors.js';
import { isUpgraded, startSuccessor } from '../successor.js';
import { combinedTools } from './combined-tools.js';
import type { Tool } from './tool.js';
import { declaredTools, effects } from './tool.js';

interface Serving {
  open(options: WorkspaceOptions): Promise<Workspace>;
  version: string;
  maxWaitSeconds: number;
}

type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;

const instructions = `mam runs a team of coding agents, each a named session with its own conversation.
Use send_message for a question, add_job for work, and start_loop for a change that must be checked, reviewed and perhaps merged.
For several such changes use queue_tasks, and later read_report.
Give a session that writes code its own worktree, and mark a job that only reads as readOnly.
A result reaches you as a message once your turn ends, so end your turn rather than poll.
If a job has no report, read the session, remind it once, and then cancel the job or retry it elsewhere.
Only a person can answer a dialog: say which session needs one. Purge and reset delete conversations, so use them only when asked.`;

const progressEveryMs = 2000;
const graceMs = 3000;

const asText = (text: string) => ({ type: 'text' as const, text });

/** Tells a client that has asked for it what the call is waiting for, until it is stopped. */
function reportProgress({ _meta, sendNotification }: Request, latest: () => string): NodeJS.Timeout | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    progress += progressEveryMs / 1000;
    // A client that has gone needs no progress.
    sendNotification({
      method: 'notifications/progress',
      params: { progressToken, progress, message: latest() },
    }).catch(() => {});
  }, progressEveryMs);
}

/** A wait ends by itself at the limit. A setup does not, since the next call would only have to begin it anew. */
async function overdue(limit: AbortSignal, doing: () => string): Promise<never> {
  await once(limit, 'abort');
  await delay(graceMs, undefined, { ref: false });
  throw new MamError('timeout', `It is not done yet, and goes on: ${doing()}`, 'Call it again, to wait for that.');
}

/** Each call opens the workspace anew, as a command does, and answers with that command's JSON. */
async function call(
  { open, maxWaitSeconds }: Serving,
  { run, effect }: Tool,
  input: Record<string, unknown>,
  request: Request,
  keep: (work: Promise<unknown>) => void,
) {
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(`Warning: ${message}`);
  let doing = 'Working';
  const progress = reportProgress(request, () => doing);
  // Not `AbortSignal.timeout()`: inside `AbortSignal.any()`, Node 20 can collect that signal before it fires.
  const limit = new AbortController();
  const timer = setTimeout(
    () => limit.abort(new DOMException('The call may wait no longer.', 'TimeoutError')),
    Math.min(2 ** 31 - 1, maxWaitSeconds * 1000),
  );
  try {
    const workspace = await open({
      onWarning: warn,
      onProgress: (message) => {
        doing = message;
      },
    });
    const { close } = workspace;
    const running = run(workspace, { ...input, warn, signal: AbortSignal.any([request.signal, limit.signal]) }).finally(
      close,
    );
    keep(running.catch(() => undefined));
    const result = await Promise.race([running, overdue(limit.signal, () => doing)]);
    const isError = effect !== 'reads' && errorsIn(result).length > 0;
    return { content: [JSON.stringify(result), ...warnings].map(asText), isError };
  } catch (error) {
    return { content: [asText(JSON.stringify({ error: MamError.from(error) }))], isError: true };
  } finally {
    clearInterval(progress);
    clearTimeout(timer);
  }
}

/** Ends when the client has closed its side, and the calls that it began have finished. */
export async function serve(serving: Serving): Promise<void> {
  const server = new McpServer({ name: 'mam', version: serving.version }, { instructions });
  let calls: Promise<unknown> = Promise.resolve();
  const keep = (work: Promise<unknown>) => {
    calls = calls.then(() => work);
  };
  for (const [name, tool] of Object.entries({ ...declaredTools, ...combinedTools })) {
    const { description, input: inputSchema, effect } = tool;
    server.registerTool(name, { description, inputSchema, annotations: effects[effect] }, (input, request) => {
      const answer = call(serving, tool, input, request, keep);
      keep(answer);
      return answer;
    });
  }
  const input = new PassThrough();
  await server.connect(new StdioServerTransport(input));
  let successor: ChildProcess | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    if (!successor && isUpgraded()) {
      successor = await startSuccessor(['pipe', 'pipe', 'inherit']);
      successor.once('close', (status) => process.exit(status ?? 1));
      // Whole lines, so that they do not mix with the answers to calls that are still under way here.
      createInterface({ input: successor.stdout as Readable }).on('line', (answer) =>
        process.stdout.write(`${answer}\n`),
      );
      server.sendToolListChanged();
    }
    (successor?.stdin ?? input).write(`${line}\n`);
  }
  // The last line's call has begun by then.
  await delay(0);
  await calls;
  successor?.stdin?.end();
  if (successor) await once(successor, 'close');
}
