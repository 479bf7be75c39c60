/** @module-tag soak */
import { Scratch, until } from '@multi-agent-mux/testkit';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hermes, hermesConfig, installHermes } from '../agents/hermes.mjs';
import { reportedJob } from '../support/scratch.js';

async function openScratch() {
  const scratch = await Scratch.create([hermes]);
  onTestFinished(() => scratch.dispose());
  return scratch;
}

describe.runIf(installHermes())('with Python', () => {
  test("Hermes keeps the user's instructions, reports a job with no dialog, and is interrupted while it prints", async () => {
    const scratch = await openScratch();
    const config = hermesConfig(scratch.model);
    scratch.write('home/.hermes/config.yaml', { ...config, agent: { ...config.agent, system_prompt: 'PROMPT-mark' } });
    scratch.write('home/.hermes/SOUL.md', 'SOUL-mark');
    // Hermes runs commands with the PATH of a login shell.
    scratch.write('home/.profile', 'PATH=/usr/bin:/bin\n');
    await scratch.mam('create', 'a', '--agent', 'hermes', '--role', 'ROLE-mark', '--allow-mam');

    const job = await reportedJob(scratch, 'a');
    expect(job).toMatchObject({ state: 'done', result: 'ok' });
    const request = scratch.model.requests.findLast(({ tools }) => tools.length > 0);
    const system = JSON.stringify(JSON.parse(request?.body ?? '').messages[0]);
    for (const mark of ['PROMPT-mark', 'SOUL-mark', 'ROLE-mark']) expect(system).toContain(mark);

    const slow = await scratch.mam('send', 'a', 'SLOW-600');
    await until('the slow request', () => scratch.model.requests.some(({ body }) => body.includes(slow.id)));
    // Hermes turns the signal keys on for each line that it prints.
    const tty = await (await scratch.terminalOf('a')).tmux('display-message', '-p', '#{pane_tty}');
    await execa('sh', ['-c', 'stty isig < "$0"', tty]);
    await scratch.mam('interrupt', 'a');
    expect(await scratch.recall('a', 'Remember WORD-after')).toEqual(['WORD-after']);
  });

  test('behind a launcher that drops PYTHONPATH, receipts prove the id, and a purge takes pastes and sub-agents', async () => {
    const scratch = await openScratch();
    scratch.write('bin/hermes', `#!/bin/sh\nunset PYTHONPATH\nexec ${JSON.stringify(hermes.program)} "$@"\n`);
    const first = (await scratch.mam('create', 'a', '--agent', 'hermes', '--shared-home')).conversation;
    expect(first.evidence).toBe('receipt');
    await scratch.waitForSession('a');
    await hermes.startNew(await scratch.terminalOf('a'));
    expect(await scratch.recall('a', `WORD-paste${'\nmore'.repeat(9)}`)).toEqual(['WORD-paste']);
    expect((await scratch.mam('show', 'a')).earlierConversations).toEqual([first.id]);

    await scratch.mam('send', 'a', hermes.subAgent, '--wait');
    await (await scratch.terminalOf('a')).waitFor(/DELEGATION.*COMPLETE[\s\S]*I know WORD-paste/);
    await scratch.mam('purge', 'a', '--yes', '--include-borrowed');
    expect(['WORD-paste', 'WORD-sub'].flatMap((word) => scratch.filesHolding(word))).toEqual([]);
  });
});
