import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { until } from '../until.js';
import { type Bench, openBench } from './bench.js';

/** Each text, and a part of it that must reach the model unchanged. */
const awkwardTexts = (marker: string): [string, string?][] => [
  ['first line\n\n  indented line\nlast line'],
  ['안녕하세요, 리뷰를 부탁합니다 🙂'],
  [Array.from({ length: 400 }, (_, line) => `row ${line} ${'x'.repeat(42)}`).join('\n')],
  [`! touch ${marker}`],
  ['/clear'],
  ['exit'],
  [`a tab\tand a rule\n${'─'.repeat(40)}\nend`, '─'.repeat(40)],
  ['it ends in a command /clear'],
  ['it ends in a mention @READ'],
  ['it ends in a backslash \\'],
  [`escape\x1b[201~\r!touch ${marker}\r\x03\x04 and still here`, 'and still here'],
  [`$(touch ${marker}) #(touch ${marker}) \`touch ${marker}\` ;`],
];

async function sendAwkwardText({ scratch, idOf }: Bench): Promise<void> {
  const id = await idOf('a');
  const marker = join(scratch.dir, 'ran');
  for (const [text, expected = text] of awkwardTexts(marker)) {
    const { status, json } = await scratch.attempt(['send', 'a', '--file', '-', '--wait'], { input: text });
    expect({ status, ...json }, text.slice(0, 40)).toMatchObject({
      status: 0,
      state: 'delivered',
      reply: 'I know WORD-a',
    });
    const request = scratch.model.requests.find(({ newest, tools }) => newest.includes(json.id) && tools.length > 0);
    expect(request?.newest).toContain(expected);
    expect(request?.userTexts.join('\n').split(json.id)).toHaveLength(2);
  }
  expect(existsSync(marker)).toBe(false);
  expect(await idOf('a')).toBe(id);

  await scratch.mam('send', 'a', 'SLOW-2 Remember WORD-slow');
  const { reply } = await scratch.mam('send', 'a', 'LINES-200 Remember WORD-next', '--wait');
  expect(reply).toMatch(/^I know WORD-a WORD-slow WORD-next\nline 1\n.*\nline 200$/s);
  expect((await scratch.mam('read', 'a')).turns.at(-1)).toEqual({ role: 'assistant', text: reply });

  const slow = await scratch.mam('send', 'a', 'SLOW-600 take your time');
  await until('the slow request', () => scratch.model.requests.some(({ body }) => body.includes(slow.id)));
  await scratch.mam('interrupt', 'a');
  expect(await scratch.recall('a', 'Remember WORD-after')).toContain('WORD-after');
}

async function holdAtDraftAndDialog(subject: Subject, { scratch }: Bench): Promise<void> {
  await scratch.waitForSession('a');
  const terminal = await scratch.terminalOf('a');
  const heard = (word: string) => scratch.model.requests.some(({ words }) => words.includes(word));
  const expectHeld = async (word: string) => {
    const { status, json } = await scratch.attempt(['send', 'a', `Remember ${word}`, '--wait', '--timeout', '2']);
    expect([status, json.state, heard(word)]).toEqual([6, 'pending', false]);
  };

  await terminal.type('half a WORD-draft');
  await expectHeld('WORD-one');
  await terminal.press(...(subject.clearDraft ?? ['C-u']));
  await until('the message that waited for the draft', () => heard('WORD-one'));

  const marker = join(scratch.dir, 'approved');
  await scratch.mam('send', 'a', subject.permission.prompt?.(marker) ?? `ASK{{touch ${marker}}}`);
  await scratch.waitForSession('a', (session) => session.activity === 'blocked');
  await expectHeld('WORD-two');
  await terminal.press(...subject.permission.dismiss);
  await until('the message that waited for the dialog', () => heard('WORD-two'));
  expect([existsSync(marker), heard('WORD-draft')]).toEqual([false, false]);
}

export function deliveryCases(subject: Subject): void {
  test('awkward text arrives once and runs nothing, and nothing is typed into a draft or at a dialog', async () => {
    const bench = await openBench(subject, []);
    await bench.start('a', '--', ...subject.permission.args);
    await sendAwkwardText(bench);
    await holdAtDraftAndDialog(subject, bench);
  });
}
