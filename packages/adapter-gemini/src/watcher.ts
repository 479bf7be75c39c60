import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Environment, SessionContext } from '@multi-agent-mux/core/adapter';

/** The process has turned to this conversation: it has `begun` or `resumed` it, or is `loading` it. */
export interface Switch {
  id: string;
  how: 'begun' | 'loading' | 'resumed';
  parent: number;
}

const fileName = 'watcher.mjs';

/**
 * Gemini CLI ties no record to its process, takes hooks only from files that are the user's or root's, and runs none at
 * `/resume`. So Node loads this module into it, which sees each line that it appends to a conversation's log.
 *
 * Every Gemini CLI that starts also deletes the folder's logs that hold no message yet, with all others of the same id. That
 * would take a running one's first line, or the very conversation that it is resuming. So a log is begun only with its first message.
 */
const source = (hookLog: string, userOptions: string | undefined) => String.raw`import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

// The launcher sets this for the process that does the work, whose tools must not load this module.
if (process.env.GEMINI_CLI_NO_RELAUNCH) {
  const userOptions = ${JSON.stringify(userOptions ?? null)};
  if (userOptions === null) delete process.env.NODE_OPTIONS;
  else process.env.NODE_OPTIONS = userOptions;

  const append = fs.appendFileSync;
  const headers = new Map();
  const withheld = new Map();
  const resumed = process.argv.includes('--resume') && process.argv[process.argv.indexOf('--resume') + 1];

  function note(id, how) {
    const line = JSON.stringify({ pid: process.pid, event: { id, how, parent: process.ppid } });
    try {
      append(${JSON.stringify(hookLog)}, line + '\n');
    } catch {
      // The conversation matters more than mam's record of it.
    }
  }

  const isSaid = ({ type, content }) =>
    type !== undefined && type !== 'info' && !/^<(session|hook)_context>/.test(content?.[0]?.text ?? '');

  fs.appendFileSync = (path, line, ...rest) => {
    if (typeof line !== 'string' || !/\/chats\/session-[^/]*\.jsonl$/.test(path)) return append(path, line, ...rest);
    const record = JSON.parse(line);
    if (record.$set?.sessionId) note(record.$set.sessionId, 'resumed');
    if (record.sessionId) {
      // A conversation in the format of an older version is copied into a new log as it is resumed.
      const isNew = Date.parse(record.startTime) >= performance.timeOrigin;
      if (isNew) note(record.sessionId, record.sessionId === resumed ? 'loading' : 'begun');
      headers.set(path, line);
      withheld.set(path, '');
    }
    if (withheld.has(path) && !isSaid(record)) return void withheld.set(path, withheld.get(path) + line);
    // A log is empty again, and may be deleted, once its only message has been cancelled.
    const start = withheld.get(path) ?? (fs.existsSync(path) ? '' : (headers.get(path) ?? ''));
    append(path, start + line, ...rest);
    withheld.delete(path);
  };
  syncBuiltinESMExports();
}
`;

export function watcher({ runDir, hookLog, env }: SessionContext): { files: Record<string, string>; env: Environment } {
  const option = `--import=${pathToFileURL(join(runDir, fileName)).href}`;
  return {
    files: { [fileName]: source(hookLog, env.NODE_OPTIONS) },
    env: { NODE_OPTIONS: [env.NODE_OPTIONS, option].filter(Boolean).join(' ') },
  };
}
