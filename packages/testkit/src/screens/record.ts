import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { Scratch } from '../scratch.js';
import { type Subject, withHome } from '../subject.js';
import type { Terminal } from '../terminal.js';
import { until } from '../until.js';
import { draftEnd, misreading, type Recorded, readRecording, type Scene, writeRecording } from './recording.js';
import { installSpy } from './spy.js';

export interface RecordOptions {
  /** The adapter's module. */
  adapter: URL;
  /** Where the recording goes. Its name should end in `.json.gz`. */
  file: URL;
  /** Records only the screens after work again, and keeps the others of `file`. */
  isOnlyAfterWork?: boolean;
  log?(line: string): void;
}

/** It stands in the place of a theme. */
const afterWork = 'after work';

const sizes = ['80x24', '40x20', '200x50'];

/** One launch of the agent, and the sizes at which it is recorded. */
interface Setting {
  theme: string;
  host: 'tmux' | 'herdr';
  sizes: string[];
}

interface Stage {
  subject: Subject;
  scratch: Scratch;
  terminal: Terminal;
  record(scene: Scene): Promise<void>;
}

async function clearDraft({ subject, terminal }: Stage): Promise<void> {
  await terminal.press('End');
  await until('the draft to go', async () => {
    await terminal.press(...(subject.clearDraft ?? ['C-u']));
    await sleep(300);
    return !/END|fill|안/.test(await terminal.screen());
  });
}

async function playDrafts(stage: Stage): Promise<void> {
  const { terminal, record } = stage;
  const type = (text: string) => terminal.tmux('send-keys', '-l', '--', text);
  await type(`안녕 ${draftEnd}`);
  await record('draft');
  await terminal.press('Home');
  await record('draft with the cursor at its start');
  await clearDraft(stage);
  // In pieces, or the agent would take it for a paste and fold it.
  for (let piece = 0; piece < 12; piece++) await type('filler 안 '.repeat(8)).then(() => sleep(150));
  await type(draftEnd);
  await record('scrolled draft');
  await clearDraft(stage);
}

async function playTurns({ subject, scratch, terminal, record }: Stage): Promise<void> {
  const send = async (text: string) => {
    const { id } = await scratch.mam('send', 'a', text);
    await until('the request', () => scratch.model.requests.some(({ body }) => body.includes(id)));
  };
  scratch.model.isPaused = true;
  await send('Remember WORD-a');
  await record('busy');
  scratch.model.isPaused = false;
  await scratch.waitForSession('a');
  // An agent that suggests the next message asks the model for it first.
  await sleep(1500);
  await record('hint');

  const { permission, question, menu } = subject;
  const command = permission.prompt?.('marker') ?? 'ASK{{touch marker}}';
  for (const [scene, dialog] of [
    ['permission', { ...permission, prompt: command }],
    ['question', question],
  ] as const) {
    if (!dialog) continue;
    await send(dialog.prompt);
    await record(scene);
    await terminal.press(...dialog.dismiss);
    // After a few refusals in a row, an agent may ask how to go on.
    await until('the dialog to go', async () => {
      await sleep(1500);
      const { activity } = await scratch.mam('show', 'a');
      if (activity === 'blocked') await terminal.press('Escape');
      return activity === 'idle';
    });
  }
  if (!menu) return;
  await terminal.enter(menu);
  await record('menu');
  await terminal.press('Escape');
  await scratch.waitForSession('a');
}

/** An agent that has edited a file or left a command running draws panels and footers that a new one lacks. */
async function work({ work = {} }: Subject, scratch: Scratch): Promise<void> {
  const [file, text] = [join(scratch.repo, 'fruit.txt'), '1. Yes\n2. No\n'];
  const {
    write = () => `RUN{{printf '${text.replaceAll('\n', '\\n')}' > ${file}}}`,
    inBackground = (command) => `RUN{{${command} > /dev/null 2>&1 &}}`,
  } = work;
  for (const order of [write(file, text), inBackground('sleep 900')]) {
    await scratch.mam('send', 'a', order);
    await until(
      async () => `the end of ${order}:\n${(await scratch.mam('read', 'a', '--screen')).screen}`,
      async () => {
        await sleep(1500);
        const { activity, queued } = await scratch.mam('show', 'a');
        if (activity === 'blocked') await scratch.mam('answer', 'a', 'yes');
        return activity === 'idle' && !queued;
      },
    );
  }
  if (!existsSync(file)) throw new Error(`The agent has not written ${file}.`);
}

async function recordSetting(subject: Subject, options: RecordOptions, { theme, host, sizes: chosen }: Setting) {
  const env: Record<string, string> = theme === 'no colour' ? { NO_COLOR: '1' } : {};
  const scratch = await Scratch.create([withHome(subject, subject.themes?.[theme])], { env });
  const screens: Recorded[] = [];
  try {
    if (host === 'herdr') symlinkSync(which.sync('herdr'), join(scratch.dir, 'bin', 'herdr'));
    const lookAt = installSpy(scratch, subject.name, options.adapter);
    const create = ['--agent', subject.name, '--host', host];

    async function atEachSize(name: string, play: (stage: Stage) => Promise<void>): Promise<void> {
      const terminal = await scratch.attachTo(name);
      for (const size of chosen) {
        const [columns = '', rows = ''] = size.split('x');
        await terminal.tmux('resize-window', '-x', columns, '-y', rows);
        await sleep(1500);
        const record = async (scene: Scene) => {
          // What the adapter says only shortens the wait. The screen is kept either way, and fails its test if it is misread.
          await until('', async () => !misreading(scene, (await lookAt(name)).activity), 15_000).catch(() => {});
          await sleep(500);
          const { look, activity } = await lookAt(name);
          screens.push({ ...look, scene, setting: `${theme}, ${host}, ${size}` });
          const fault = misreading(scene, activity);
          if (fault) options.log?.(`${subject.name}, ${theme}, ${host}, ${size}, ${scene}: ${fault}`);
        };
        await play({ subject, scratch, terminal, record });
      }
    }

    await scratch.mam('create', 'a', ...create, '--', ...subject.permission.args);
    await scratch.waitForSession('a');
    if (theme === afterWork) await work(subject, scratch);
    await atEachSize('a', async (stage) => {
      await stage.record('empty');
      await playDrafts(stage);
      await playTurns(stage);
    });
    await scratch.mam('stop', 'a');
    if (subject.asksForTrust) {
      // Some agents ask only about a repository with settings or instructions of its own.
      for (const file of ['AGENTS.md', '.mcp.json']) scratch.write(`unknown/${file}`, '{}');
      await scratch.run('git', ['init', join(scratch.dir, 'unknown')]);
      await scratch.attempt(['create', 'b', ...create, '--cwd', join(scratch.dir, 'unknown')]);
      await atEachSize('b', (stage) => stage.record('trust'));
    }
    return { screens, version: (await scratch.run(subject.program, ['--version'])).stdout.split('\n')[0] ?? '' };
  } finally {
    await scratch.dispose();
  }
}

/**
 * Runs the real agent in each theme, with colour off and after it has done some work, at three sizes, and records what its adapter is shown in each
 * scene. If `herdr` is on PATH, it records each on that host too, where the other themes get one size.
 */
export async function recordScreens(subject: Subject, options: RecordOptions): Promise<void> {
  const hosts = which.sync('herdr', { nothrow: true }) ? (['tmux', 'herdr'] as const) : (['tmux'] as const);
  const { isOnlyAfterWork, file } = options;
  const themes = new Set([
    ...(isOnlyAfterWork ? [] : ['default', ...Object.keys(subject.themes ?? {}), 'no colour']),
    afterWork,
  ]);
  const screens = isOnlyAfterWork
    ? readRecording(file).screens.filter(({ setting }) => !setting.startsWith(afterWork))
    : [];
  let version = '';
  for (const theme of themes) {
    for (const host of hosts) {
      const chosen = host === 'tmux' || theme === 'default' ? sizes : sizes.slice(0, 1);
      const recorded = await recordSetting(subject, options, { theme, host, sizes: chosen });
      options.log?.(`${subject.name}, ${theme}, ${host}: ${recorded.screens.length} screens`);
      screens.push(...recorded.screens);
      version = recorded.version;
    }
  }
  writeRecording(file, { version, screens });
}
