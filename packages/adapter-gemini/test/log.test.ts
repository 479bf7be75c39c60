import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { digest } from '../src/digest.js';
import { isResumable } from '../src/records.js';
import { transcript } from '../src/transcript.js';

const touched = { $set: { lastUpdated: '' } };
const user = (id: string, text: string) => ({ id, type: 'user', content: [{ text }] });
const answer = (id: string, content: string) => ({
  ...{ id, type: 'gemini', content, model: 'any' },
  tokens: { input: 100, output: 5 },
});

function logWith(...records: object[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'mam-gemini-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, 'session.jsonl');
  writeFileSync(log, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  return log;
}

async function wordsIn(log: string): Promise<string[]> {
  const words: string[] = [];
  for await (const entry of transcript(log, 0)) words.push(entry.kind === 'end' ? 'END' : entry.text);
  return words;
}

test('an answer that turns out to call a tool ends no turn, and is counted once', async () => {
  const calling = answer('2', 'Let me look');
  const log = logWith(user('1', 'Go'), touched, calling, touched, { ...calling, toolCalls: [{}] });
  expect(await wordsIn(log)).toEqual(['Go', 'Let me look']);
  expect((await digest(log, undefined)).usage).toEqual({
    contextTokens: 100,
    inputTokens: 100,
    outputTokens: 5,
    cachedTokens: 0,
    model: 'any',
  });
});

test('a compression repeats no message, and leaves the size of the context unknown', async () => {
  const log = logWith(
    ...[user('1', 'Go'), touched, answer('2', 'Done'), touched, { $set: { sessionId: 'a' } }],
    ...[user('3', '<state_snapshot></state_snapshot>'), user('4', 'Go'), { $patch: { removeIds: ['1', '2'] } }],
  );
  expect(await wordsIn(log)).toEqual(['Go', 'Done', 'END']);
  expect((await digest(log, undefined)).usage).toMatchObject({ contextTokens: null, inputTokens: 100 });
});

test('a conversation whose only message was taken back cannot be resumed', async () => {
  const begun = [user('0', '<session_context></session_context>'), user('1', 'Go')];
  const endings = [touched, { $rewindTo: '1' }, { $patch: { removeIds: ['1'] } }];
  expect(await Promise.all(endings.map((last) => isResumable(logWith(...begun, last))))).toEqual([true, false, false]);
});
