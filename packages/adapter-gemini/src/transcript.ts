import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileSize, type TranscriptEntry } from '@multi-agent-mux/core/adapter';
import { failureIn, type LogRecord, readLog, textIn, timeOf } from './records.js';

/** An answer is written first without its tool calls, and straight afterwards with them. */
const settleMs = 150;

/**
 * The messages of a log, in order. A compression writes what it keeps once more under new ids, and closes that batch with a
 * patch, whereas each message that was really said is followed by a `$set`.
 */
async function* messagesOf(log: string, cursor: number): AsyncGenerator<LogRecord> {
  let batch: LogRecord[] = [];
  for await (const record of readLog(log, cursor)) {
    if (record.id) batch.push(record);
    else {
      yield* record.$patch ? batch.filter(({ toolCalls }) => toolCalls) : batch;
      batch = [];
    }
  }
  yield* batch;
}

async function staysAt(log: string, size: number): Promise<boolean> {
  const age = Date.now() - (statSync(log, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (age < settleMs) await sleep(Math.min(settleMs, settleMs - age));
  return fileSize(log) === size;
}

/** The log marks no end of a turn. One ends with an answer that calls no tool, a failure or a cancellation. */
export async function* transcript(log: string | undefined, cursor: number): AsyncGenerator<TranscriptEntry> {
  if (!log) return;
  const size = fileSize(log);
  const seen = new Set<string | undefined>();
  let lastWord: LogRecord | undefined;
  for await (const record of messagesOf(log, cursor)) {
    const { id, type, model, toolCalls } = record;
    if (id === lastWord?.id && toolCalls?.length) lastWord = undefined;
    if (seen.has(id)) continue;
    seen.add(id);
    const [text, at] = [textIn(record), timeOf(record)];
    if (lastWord && type === 'user') yield { kind: 'end' };
    if (type === 'user') {
      lastWord = undefined;
      if (text) yield { kind: 'user', text, at };
    } else if (type === 'gemini' && model) {
      lastWord = toolCalls?.length ? undefined : record;
      if (text) yield { kind: 'assistant', text, at };
    } else if (failureIn(record) || (type === 'info' && text === 'Request cancelled.')) {
      lastWord = undefined;
      yield { kind: 'end', error: text };
    }
  }
  if (lastWord && (await staysAt(log, size))) yield { kind: 'end' };
}

/** Why a `BeforeAgent` hook has turned down the message that was typed at `cursor`. Such a message is not recorded. */
export async function refusalAfter(log: string | undefined, cursor: number): Promise<string | undefined> {
  for await (const record of readLog(log, cursor)) {
    if (record.type === 'user' && textIn(record)) return undefined;
    const reason = /^Agent execution (?:blocked|stopped): (.*)/s.exec(textIn(record))?.[1];
    if (reason) return reason;
  }
  return undefined;
}
