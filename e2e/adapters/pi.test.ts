/** @module-tag soak */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch, until } from '@multi-agent-mux/testkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inPiPackage, installPi, pi, piSettings } from '../agents/pi.mjs';

async function openScratch(env: Record<string, string> = {}) {
  const scratch = await Scratch.create([pi], { env });
  onTestFinished(() => scratch.dispose());
  return scratch;
}

describe.runIf(installPi())('pi', { timeout: 600_000 }, () => {
  test("trust is saved nowhere, and the role joins the project's own system prompt", async () => {
    const scratch = await openScratch();
    const trustFile = join(scratch.home, '.pi/agent/trust.json');
    const before = readFileSync(trustFile, 'utf8');
    scratch.write('unknown/.pi/APPEND_SYSTEM.md', 'WORD-project');
    const where = ['--agent', 'pi', '--cwd', join(scratch.dir, 'unknown')];

    await scratch.mam('create', 'a', ...where, '--trust');
    expect(await scratch.recall('a')).toEqual(['WORD-project']);
    expect(scratch.model.requests.at(-1)?.body).toContain('<mam>');

    expect((await scratch.attempt(['create', 'b', ...where])).json.error.code).toBe('blocked');
    const { dialog } = await scratch.waitForSession('b', (session) => session.dialog?.doubt === null);
    await scratch.mam('answer', 'b', 'yes', '--dialog', dialog.id);
    expect(await scratch.recall('b')).toEqual(['WORD-project']);
    expect(readFileSync(trustFile, 'utf8')).toBe(before);
  });

  test("the makers' gate, the user's editor, a retry, and a folder of the user's for conversations", async () => {
    const scratch = await openScratch({ EDITOR: 'tail -f' });
    const { model } = scratch;
    const settings = { sessionDir: '~/talks', retry: { baseDelayMs: 1000, maxRetries: 10 } };
    scratch.write('home/.pi/agent/settings.json', piSettings(model, settings));
    const gate = ['--extension', inPiPackage('examples/extensions/permission-gate.ts')];
    await scratch.mam('create', 'a', '--agent', 'pi', '--shared-home', '--', ...gate);

    scratch.write('repo/old/.keep', '');
    await scratch.mam('send', 'a', 'Remember WORD-a RUN{{rm -r old; seq 9000; echo WORD-output}}');
    const { dialog } = await scratch.waitForSession('a', (session) => session.dialog?.doubt === null);
    expect(dialog).toMatchObject({ kind: 'permission', text: expect.stringContaining('rm -r old') });
    await scratch.mam('answer', 'a', 'yes', '--dialog', dialog.id);
    expect((await scratch.waitForSession('a')).usage.contextWindow).toBe(128_000);
    expect(existsSync(join(scratch.repo, 'old'))).toBe(false);

    model.outage = { kind: 'limit', until: Date.now() + 3600_000 };
    const retried = scratch.mam('send', 'a', 'Try again', '--wait');
    await until('a second attempt', () => model.refused.length > 1);
    model.outage = undefined;
    expect(await retried).toMatchObject({ reply: 'I know WORD-a WORD-output', error: null });

    await scratch.waitForSession('a');
    await scratch.mam('fork', 'a', 'b');
    expect(await scratch.recall('b')).toEqual(['WORD-a', 'WORD-output']);
    await scratch.mam('purge', 'b', '--yes');
    expect(scratch.filesHolding('WORD-output', join(scratch.dir, 'tmp'))).toHaveLength(1);

    await (await scratch.terminalOf('a')).press('C-g');
    await scratch.waitForSession('a', ({ activity }) => activity === 'unknown');

    expect(readdirSync(join(scratch.home, 'talks'))).toHaveLength(1);
    await scratch.mam('purge', 'a', '--yes');
    expect(scratch.filesHolding('WORD-output')).toEqual([]);
  });
});
