import { expect, test } from 'vitest';
import { type Subject, withHome } from '../subject.js';
import { until } from '../until.js';
import { openBench } from './bench.js';

/** It scrolls in most input boxes at 80 by 24, and is too short to be folded. */
const paragraph = `${'Please look at the 로그인 form once more and tell me what is wrong with it. '.repeat(7)}Remember WORD-long`;

export function livedInCases(subject: Subject): void {
  test('it works in a lived-in home, in a small terminal, and from a shell with other variables', async () => {
    const { scratch, start } = await openBench(withHome(subject, subject.liveIn), []);
    const heard = (word: string) => scratch.model.requests.some(({ words }) => words.includes(word));
    expect(await scratch.mam('doctor', '--probe', subject.name)).toMatchObject([{ status: 'ok' }]);
    expect(scratch.model.requests, 'a probe calls no model').toEqual([]);

    await start('a');
    const pane = await scratch.terminalOf('a');
    const terminal = await scratch.attachTo('a', { columns: 80, rows: 24 });
    await until('the pane to shrink', async () => (await pane.tmux('display', '-p', '#{pane_width}')) === '80');
    expect(await scratch.recall('a', paragraph)).toEqual(['WORD-a', 'WORD-long']);

    await scratch.waitForSession('a');
    await terminal.type('half a WORD-draft');
    const held = await scratch.attempt(['send', 'a', 'Remember WORD-held', '--wait', '--timeout', '2']);
    expect([held.status, held.json.state]).toEqual([6, 'pending']);
    await terminal.press(...(subject.clearDraft ?? ['C-u']));
    await until('the message that waited for the draft', () => heard('WORD-held'));

    // The other home has no login, so a session that moved there could not answer.
    const [{ home, isolation }] = await scratch.mam('stop', 'a');
    const moved = /^\w+$/.test(isolation.lever) && { [isolation.lever]: `${scratch.dir}/elsewhere` };
    // Each of these turns colours off.
    for (const variable of ['NO_COLOR', 'CI']) {
      const resumed = await scratch.attempt(['resume', 'a'], { env: { [variable]: '1', ...moved } });
      expect(resumed.json).toMatchObject([{ home, error: null }]);
      for (const _ of [1, 2]) expect(await scratch.recall('a')).toEqual(['WORD-a', 'WORD-held', 'WORD-long']);
      await scratch.mam('stop', 'a');
    }
  });
}
