import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../until.js';
import { homes, openBench, type Subject } from './subject.js';

export function switchingCases(subject: Subject): void {
  test.for(homes)('the id follows a new conversation, a fork and a switch back, in $home', async ({ flags }) => {
    const { scratch, start, say, idOf, killMonitor } = await openBench(subject, flags);
    const first = await start('a');
    await scratch.waitForSession('a');
    let terminal = await scratch.terminalOf('a');
    await killMonitor();
    await subject.startNew(terminal);
    await say(terminal, 'WORD-second');
    // An agent draws its answer a moment before it has stored it.
    await sleep(1000);
    await scratch.powerCut();

    const [resumed] = await scratch.mam('resume', 'a');
    expect(resumed.earlierConversations).toEqual([first]);
    expect(await scratch.recall('a')).toEqual(['WORD-second']);
    await scratch.waitForSession('a');
    terminal = await scratch.terminalOf('a');

    if (subject.fork) {
      await subject.fork(terminal);
      expect(await scratch.recall('a', 'Remember WORD-fork')).toEqual(['WORD-fork', 'WORD-second']);
      expect([first, resumed.conversation.id]).not.toContain(await idOf('a'));
      await scratch.waitForSession('a');
    }
    if (subject.switchTo) {
      await subject.switchTo(terminal, { id: first, word: 'WORD-a' });
      expect(await scratch.recall('a')).toEqual(['WORD-a']);
      expect(await idOf('a')).toBe(first);
      await scratch.waitForSession('a');
    }
    await subject.startNew(terminal);
    expect(await scratch.recall('a', 'Remember WORD-last')).toEqual(['WORD-last']);

    // Each of them was born in the session, so each goes with it.
    const [{ residuals }] = await scratch.mam('purge', 'a', '--yes');
    const left = ['WORD-a', 'WORD-second', 'WORD-fork', 'WORD-last'].flatMap((word) =>
      scratch.filesHolding(`Remember ${word}`),
    );
    expect(
      left.filter((path) => !residuals.some((residual: { path: string }) => path.startsWith(residual.path))),
    ).toEqual([]);
  });

  test.skipIf(!subject.switchTo)("a pane switched to another session's conversation gets no message", async () => {
    const { scratch, start } = await openBench(subject, ['--shared-home']);
    const [a, b] = await Promise.all([start('a'), start('b')]);
    await scratch.mam('stop', 'a');
    await scratch.waitForSession('b');
    await subject.switchTo?.(await scratch.terminalOf('b'), { id: a, word: 'WORD-a' });
    const shown = await scratch.waitForSession('b', (session) => session.conflict);
    expect(shown).toMatchObject({ conflict: { id: a, session: 'a' }, conversation: { id: b } });

    const sent = await scratch.attempt(['send', 'b', 'Remember WORD-stray', '--wait', '--timeout', '2']);
    expect([sent.status, sent.json.state]).toEqual([6, 'pending']);
    await scratch.mam('stop', 'b');
    await scratch.mam('resume', 'b');
    expect(await scratch.recall('b')).toEqual(['WORD-b']);
    expect(scratch.model.requests.flatMap(({ words }) => words)).not.toContain('WORD-stray');
  });

  test.skipIf(!subject.nestedRun && !subject.subAgent).for(homes)(
    'a nested run or a sub-agent never takes the id, in $home',
    async ({ flags }) => {
      const { scratch, start } = await openBench(subject, flags);
      const id = await start('a', '--', ...(subject.unattendedArgs ?? []));
      const heardAlone = (word: string) =>
        until(`${word} in a conversation of its own`, () =>
          scratch.model.requests.some(({ words }) => words.includes(word) && !words.includes('WORD-a')),
        );
      if (subject.subAgent) {
        await scratch.mam('send', 'a', subject.subAgent, '--wait');
        await heardAlone('WORD-sub');
      }
      if (subject.nestedRun) {
        await scratch.mam('send', 'a', `RUN{{${subject.nestedRun('WORD-nested')}}}`, '--wait');
        await heardAlone('WORD-nested');
      }
      const unchanged = { conversation: { id }, earlierConversations: [] };
      expect(await scratch.mam('show', 'a')).toMatchObject(unchanged);
      await scratch.powerCut();
      expect(await scratch.mam('show', 'a')).toMatchObject({ ...unchanged, status: 'stopped' });
    },
  );
}
