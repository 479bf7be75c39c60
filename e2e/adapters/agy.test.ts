/** @module-tag soak */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { agy, agySettings } from '../agents/agy.mjs';

const app = 'home/.gemini/antigravity-cli';

async function open(quirks = '') {
  const scratch = await Scratch.create([agy], { env: { AGY_QUIRKS: quirks } });
  onTestFinished(() => scratch.dispose());
  const create = (name: string, ...more: string[]) => ['create', name, '--agent', 'agy', ...more];
  return {
    scratch,
    create,
    /** Creates a session whose role, and so its first message, holds `WORD-<name>`. */
    async start(name: string, ...more: string[]) {
      const { conversation } = await scratch.mam(...create(name, '--role', `WORD-${name}`, ...more));
      await scratch.waitForSession(name);
      return { id: conversation.id, terminal: await scratch.terminalOf(name) };
    },
    idOf: async (name: string) => (await scratch.mam('show', name)).conversation?.id,
    setSettings: (changes: object) => scratch.write(`${app}/settings.json`, { ...agySettings(scratch), ...changes }),
    /** The conversation that agy itself was in last. */
    lastId: () =>
      JSON.parse(readFileSync(join(scratch.dir, app, 'cache/last_conversations.json'), 'utf8'))[scratch.repo],
    async killMonitor() {
      const monitors = (await scratch.processes()).filter(({ command }) => command.includes('monitor.js'));
      for (const { pid } of monitors) process.kill(pid, 'SIGKILL');
    },
  };
}

test("a session with no id never gets, resumes or purges the folder's last conversation", async () => {
  const { scratch, create, start, idOf, setSettings, lastId } = await open();
  const { id } = await start('a', '--shared-home');
  // The trust dialog keeps `b` from its first message, and so from an id.
  setSettings({ trustedWorkspaces: [] });
  expect((await scratch.attempt(create('b', '--shared-home'))).json.error.code).toBe('blocked');
  setSettings({});
  await scratch.recall('a');
  await scratch.powerCut();
  expect(lastId()).toBe(id);

  expect(await scratch.mam('stop', 'a', 'b')).toMatchObject([{ conversation: { id } }, { conversation: null }]);
  const shown = await scratch.run(process.execPath, [scratch.executable, 'show', 'b']);
  expect(shown.stdout).toContain('agy ended before its lock was seen');
  const filesOfA = () => scratch.filesHolding('WORD-a', scratch.home).concat(scratch.filesHolding(id, scratch.home));
  const [{ removed }] = await scratch.mam('purge', 'b', '--dry-run');
  expect(removed.filter((path: string) => path.startsWith(scratch.home))).toEqual([]);

  await scratch.mam('resume', 'b');
  expect(await scratch.recall('b', 'Remember WORD-b')).toEqual(['WORD-b']);
  expect(await idOf('b')).not.toBe(id);
  const before = filesOfA();
  await scratch.mam('purge', 'b', '--yes');
  expect(filesOfA()).toEqual(before);
  await scratch.mam('resume', 'a');
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
});

test.for(['', 'keep-locks,sub-agent-locks', 'keep-locks,sub-agent-locks,mute-log', 'mute-log'])(
  'the id follows /clear and /resume but no sub-agent, with the quirks "%s"',
  async (quirks) => {
    const { scratch, start, idOf, lastId } = await open(quirks);
    const { id: first, terminal } = await start('a', '--shared-home');
    await scratch.mam('send', 'a', agy.subAgent, '--wait');
    expect(await scratch.mam('show', 'a')).toMatchObject({ conversation: { id: first }, earlierConversations: [] });

    await agy.startNew(terminal);
    const second = lastId();
    expect(second).not.toBe(first);
    await scratch.waitForSession('a', ({ conversation }) => conversation.id === second);

    await agy.switchTo(terminal, { id: first, word: 'WORD-a' });
    // With both locks held and no log, only this message's receipt shows the way back.
    expect(await scratch.recall('a', agy.subAgent)).toContain('WORD-a');
    expect(await idOf('a')).toBe(first);
    await scratch.powerCut();
    const after = await scratch.mam('show', 'a');
    expect(after).toMatchObject({ status: 'stopped', conversation: { id: first }, earlierConversations: [second] });
  },
);

test('with no log, a /clear before a power cut is proven in a root and not guessed in a shared home', async () => {
  const { scratch, start, idOf, killMonitor } = await open('mute-log');
  const sessions = await Promise.all([start('a'), start('b', '--shared-home')]);
  await scratch.mam('send', 'a', agy.subAgent, '--wait');
  await killMonitor();
  for (const { terminal } of sessions) await agy.startNew(terminal);
  await scratch.powerCut();
  expect(await scratch.mam('show', 'a')).toMatchObject({
    conversation: { evidence: 'isolated' },
    earlierConversations: [sessions[0].id],
  });
  expect(await idOf('b')).toBe(sessions[1].id);
});

test('a purge in a shared home leaves no name or byte of a conversation and its sub-agent', async () => {
  const { scratch, start } = await open();
  const { id } = await start('a', '--shared-home');
  await scratch.mam('send', 'a', agy.subAgent, '--wait');
  const list = async () => (await scratch.run('find', [join(scratch.dir, app)])).stdout;
  const ids = new Set((await list()).match(/[0-9a-f-]{36}/g));
  expect([ids.size, await list()]).toEqual([2, expect.stringContaining(`${id}.db-wal`)]);
  scratch.write(`${app}/implicit/unrelated.pb`, 'encrypted');

  const [{ residuals }] = await scratch.mam('purge', 'a', '--yes');
  expect(residuals).toMatchObject([{ path: join(scratch.dir, app, 'implicit') }]);
  expect(await list()).not.toMatch(/[0-9a-f-]{36}/);
  expect([...ids, 'WORD-'].flatMap((text) => scratch.filesHolding(text, scratch.home))).toEqual([]);
});

test("--trust in a root leaves the user's settings alone, and the survey holds messages in a shared home", async () => {
  const { scratch, create, start, setSettings } = await open();
  setSettings({ trustedWorkspaces: [], showFeedbackSurvey: true });
  const settings = () => readFileSync(join(scratch.dir, app, 'settings.json'), 'utf8');
  const before = settings();
  await start('a', '--trust');
  expect(settings()).toBe(before);
  // A reply that quotes a dialog is not one.
  await scratch.recall('a', 'It said:\nRequesting permission for: x\nDo you want to proceed?');
  await scratch.waitForSession('a');

  setSettings({ showFeedbackSurvey: true });
  await scratch.mam(...create('b', '--shared-home'));
  await scratch.waitForSession('b', ({ activity }) => activity === 'blocked');
  expect(await scratch.mam('send', 'b', 'Hello')).toMatchObject({ state: 'pending' });
});

test('agy is never left to start a new conversation in place of the one asked for', async () => {
  const { scratch, create, start, idOf } = await open();
  for (const flag of ['-c', '--conversation=x', '--gemini_dir'])
    expect((await scratch.attempt(create('a', '--', flag))).status, flag).toBe(2);

  const { id } = await start('a', '--shared-home');
  await scratch.mam('stop', 'a');
  // What is left looks like a conversation, but agy cannot open it.
  const stored = join(scratch.dir, app, 'conversations', id);
  rmSync(`${stored}.db`);
  scratch.write(`${app}/conversations/${id}.pb`, 'encrypted');
  const { status } = await scratch.attempt(['resume', 'a']);
  expect([status, await idOf('a'), existsSync(`${stored}.pb`)]).toEqual([3, id, true]);
});

test('an interrupt fails when the screen does not show whether a turn runs', async () => {
  const { scratch, start } = await open();
  const { terminal } = await start('a');
  writeFileSync(await terminal.tmux('display-message', '-p', '#{pane_tty}'), '\x1b[2Jsomething else');
  await terminal.waitFor('something else');
  const { status, json } = await scratch.attempt(['interrupt', 'a', '--timeout', '1']);
  expect([status, json.error?.message]).toEqual([6, expect.stringContaining('pressed no key')]);
});
