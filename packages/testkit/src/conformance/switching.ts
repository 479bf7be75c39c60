import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { Subject } from '../subject.js';
import { until } from '../until.js';
import { type Bench, openBench, role } from './bench.js';

async function idleTerminal({ scratch }: Bench) {
  await scratch.waitForSession('a');
  return scratch.terminalOf('a');
}

/** With the monitor gone, only what the agent itself has recorded can prove the switch. */
async function startNewAndCrash(subject: Subject, bench: Bench): Promise<void> {
  const { scratch } = bench;
  const terminal = await idleTerminal(bench);
  await bench.killMonitor();
  await subject.startNew(terminal);
  await bench.say(terminal, 'WORD-last');
  // An agent draws its answer a moment before it has stored it.
  await until('the answer to be stored', () => scratch.filesHolding('I know WORD-last').length > 0);
  await sleep(500);
  await scratch.powerCut();
}

async function forkAndReturn(subject: Subject, bench: Bench, first: string): Promise<void> {
  const { scratch, idOf } = bench;
  await subject.startNew(await idleTerminal(bench));
  expect(await scratch.recall('a', 'Remember WORD-second')).toEqual(['WORD-second']);
  if (subject.keepsRole) expect(bench.heardRoleWith('WORD-second'), 'the role outlasts the conversation').toBe(true);
  const second = await idOf('a');
  if (subject.fork) {
    await subject.fork(await idleTerminal(bench));
    expect(await scratch.recall('a', 'Remember WORD-fork')).toEqual(['WORD-fork', 'WORD-second']);
    expect([first, second]).not.toContain(await idOf('a'));
  }
  if (subject.switchTo) {
    await subject.switchTo(await idleTerminal(bench), { id: first, word: 'WORD-a' });
    expect([await scratch.recall('a'), await idOf('a')]).toEqual([['WORD-a'], first]);
  }
}

async function runOthersAndCrash(subject: Subject, { scratch }: Bench): Promise<void> {
  const { conversation, earlierConversations } = await scratch.mam('show', 'a');
  const nested = subject.nestedRun && `RUN{{touch here; ${subject.nestedRun('WORD-nested')}}}`;
  for (const [order, word] of [
    [subject.subAgent, 'WORD-sub'],
    [nested, 'WORD-nested'],
  ] as const) {
    if (!order) continue;
    await scratch.mam('send', 'a', order, '--wait');
    await until(`${word} in a conversation of its own`, () =>
      scratch.model.requests.some(({ words }) => words.includes(word) && !words.includes('WORD-last')),
    );
  }
  if (nested) expect(existsSync(join(scratch.repo, 'here')), 'tools run in the moved checkout').toBe(true);
  expect(await scratch.mam('show', 'a')).toMatchObject({ conversation, earlierConversations });
  await scratch.powerCut();
  expect(await scratch.mam('show', 'a')).toMatchObject({ conversation, earlierConversations, status: 'stopped' });
}

export function switchingCases(subject: Subject, flags: string[]): void {
  // One long case, because starting an agent costs far more than any step.
  test('the id follows each switch, a crash and a move, and no nested run', async () => {
    const bench = await openBench(subject, flags);
    const { scratch } = bench;
    const first = await bench.start('a', '--role', role, '--trust', '--', ...(subject.unattendedArgs ?? []));
    await forkAndReturn(subject, bench, first);
    await startNewAndCrash(subject, bench);
    renameSync(scratch.repo, join(scratch.dir, 'moved'));
    scratch.repo = join(scratch.dir, 'moved');
    const [{ earlierConversations }] = await scratch.mam('resume', 'a');
    expect(earlierConversations).toContain(first);
    expect(await scratch.recall('a')).toEqual(['WORD-last']);
    await runOthersAndCrash(subject, bench);

    const { isolation, conversation } = await scratch.mam('show', 'a');
    if (isolation) {
      renameSync(isolation.root, `${isolation.root}.lost`);
      const lost = await scratch.attempt(['resume', 'a']);
      expect([lost.status, lost.json]).toMatchObject([
        3,
        [{ conversation, error: { code: 'conversation-not-found' } }],
      ]);
      renameSync(`${isolation.root}.lost`, isolation.root);
    }

    // Each conversation was born in the session, so each goes with it.
    const [{ residuals }] = await scratch.mam('purge', 'a', '--yes');
    const left = ['a', 'second', 'fork', 'last'].flatMap((word) => scratch.filesHolding(`Remember WORD-${word}`));
    expect(
      left.filter((path) => !residuals.some((residual: { path: string }) => path.startsWith(residual.path))),
    ).toEqual([]);
  });
}

export function conflictCases(subject: Subject): void {
  test.skipIf(!subject.switchTo)("a pane switched to another session's conversation gets no message", async () => {
    const { scratch, start, purgeBeside } = await openBench(subject, ['--shared-home']);
    const [a, b] = await Promise.all([start('a'), start('b')]);
    await scratch.mam('stop', 'a');
    await scratch.waitForSession('b');
    await subject.switchTo?.(await scratch.terminalOf('b'), { id: a, word: 'WORD-a' });
    const shown = await scratch.waitForSession('b', (session) => session.conflict);
    expect(shown).toMatchObject({ conflict: { id: a, session: 'a' }, conversation: { id: b } });

    const sent = await scratch.attempt(['send', 'b', 'Remember WORD-stray', '--wait', '--timeout', '2']);
    expect([sent.status, sent.json.state]).toEqual([6, 'pending']);
    expect(await scratch.mam('stop', 'b')).toMatchObject([{ conversation: { id: b }, earlierConversations: [] }]);
    expect(scratch.model.requests.flatMap(({ words }) => words)).not.toContain('WORD-stray');
    await purgeBeside('b', 'a');
  });
}
