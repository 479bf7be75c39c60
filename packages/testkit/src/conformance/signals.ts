import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { until } from '../until.js';
import { type Bench, openBench } from './bench.js';

async function answerDialogs(subject: Subject, { scratch }: Bench): Promise<void> {
  const marker = join(scratch.repo, 'approved');
  const askToRun = subject.permission.prompt?.(marker) ?? `ASK{{touch ${marker}}}`;
  const raise = async (prompt: string) => {
    await scratch.mam('send', 'a', prompt);
    const { status, json } = await scratch.attempt(['wait', 'a']);
    expect([status, json]).toMatchObject([6, [{ attention: { reason: 'dialog' } }]]);
    // An agent may draw a dialog a moment after it has said that it waits.
    await sleep(1000);
    return (await scratch.waitForSession('a', ({ dialog }) => dialog?.doubt === null)).dialog;
  };
  const answer = async (choice: string, { id }: { id: string }) => {
    await scratch.mam('answer', 'a', choice, '--dialog', id);
    await scratch.waitForSession('a');
  };

  const first = await raise(askToRun);
  expect(first.kind).toBe('permission');
  expect(first.text.replace(/\s/g, '')).toContain(marker);
  await answer('yes', first);
  expect(existsSync(marker)).toBe(true);
  rmSync(marker);

  const second = await raise(askToRun);
  expect((await scratch.attempt(['answer', 'a', 'yes', '--dialog', first.id])).status).toBe(5);
  await answer('no', second);
  expect(existsSync(marker)).toBe(false);

  if (!subject.question) return;
  const question = await raise(subject.question.prompt);
  expect(question).toMatchObject({ kind: 'question', text: expect.stringContaining('Which fruit?') });
  expect((await scratch.attempt(['answer', 'a', 'yes'])).status).toBe(5);
  await answer('2', question);
  // Each is named once in the order and once in the call. The answer names the chosen one again.
  const { body = '' } = scratch.model.requests.findLast(({ tools }) => tools.length > 0) ?? {};
  expect(body.split('Pear').length).toBeGreaterThan(body.split('Apple').length);
}

async function countTokens(subject: Subject, { scratch }: Bench): Promise<void> {
  const use = async (tokens: number) => {
    await scratch.mam('send', 'a', `USE-${tokens}`, '--wait');
    return (
      await scratch.waitForSession('a', ({ usage }) => usage?.contextTokens === tokens && usage.inputTokens >= tokens)
    ).usage;
  };
  const before = await use(4000);
  await use(5000);
  const { usage: after } = await scratch.waitForSession(
    'a',
    ({ usage }) => usage.inputTokens === before.inputTokens + 5000 && usage.outputTokens === before.outputTokens + 5,
  );
  // An adapter may leave these two out.
  if (after.cachedTokens !== null) expect(after.cachedTokens - before.cachedTokens, 'the cached tokens').toBe(1250);
  if (after.model !== null)
    expect(
      scratch.model.requests.some(({ body }) => body.includes('"contents"') || body.includes(`"${after.model}"`)),
      'the model',
    ).toBe(true);
  if (subject.compact) {
    await scratch.mam('send', 'a', '--command', subject.compact, '--wait');
    expect(scratch.model.requests.filter(({ newest }) => newest.includes(`] ${subject.compact}`))).toEqual([]);
    await use(3000);
  }
  await scratch.waitForSession('a');
  await subject.startNew(await scratch.terminalOf('a'));
  expect((await use(2000)).inputTokens).toBeLessThan(4000);
}

async function outlast(kind: 'limit' | 'login', { scratch }: Bench): Promise<void> {
  const { model } = scratch;
  model.outage = kind === 'limit' ? { kind, until: Date.now() + 3600_000 } : { kind };
  await scratch.mam('send', 'a', `Remember WORD-${kind}`);
  const { id } = await scratch.mam('send', 'a', 'This one waits');
  const held = await scratch.waitForSession('a', ({ limit, attention }) => limit ?? attention);
  expect([held.limit !== null, held.attention?.reason]).toEqual(
    kind === 'limit' ? [true, undefined] : [false, 'login'],
  );
  await sleep(2000);
  expect(model.refused.filter(({ body }) => body.includes(id))).toEqual([]);

  model.outage = undefined;
  await scratch.mam('release', 'a');
  await until('the message that waited', () => model.requests.some(({ body }) => body.includes(id)));
  expect(await scratch.mam('wait', 'a')).toMatchObject([{ limit: null, attention: null, queued: 0 }]);
  const { userTexts = [], words } = model.requests.findLast(({ body }) => body.includes(id)) ?? {};
  expect([userTexts.join().split(id).length - 1, words]).toEqual([1, expect.arrayContaining([`WORD-${kind}`])]);
}

export function signalCases(subject: Subject): void {
  const capabilities = subject.capabilities?.filter((it) => ['dialogs', 'usage', 'limits'].includes(it)) ?? [];
  // One long case, because starting an agent costs far more than any step.
  test.skipIf(capabilities.length === 0)(
    `mam knows its ${capabilities.join(', ') || 'dialogs, usage and limits'}`,
    async () => {
      const bench = await openBench(subject, []);
      await bench.start('a', '--', ...subject.permission.args);
      if (capabilities.includes('dialogs')) await answerDialogs(subject, bench);
      if (capabilities.includes('usage')) await countTokens(subject, bench);
      if (!capabilities.includes('limits')) return;
      await outlast('limit', bench);
      await outlast('login', bench);
    },
  );
}
