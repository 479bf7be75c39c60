import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BaseAgentAdapter, type Pane, type PaneContext } from '@multi-agent-mux/core/adapter';
import { describe, expect, onTestFinished, test } from 'vitest';
// Bundled from its source, so that core need not export it.
import { paneFrom } from '../../../core/src/platform/hosts/screen.js';
import { dialogMisreading, misreading, type Recorded, readRecording } from './recording.js';

/** A pane of 45 rows that shows this text, which may hold colour sequences. For a screen that cannot be recorded. */
export function paneShowing(styled: string, title = ''): Promise<Pane> {
  return paneFrom(title, { styled, rows: 45, cursor: undefined });
}

async function contextOf({ files, pids, startedAt, title, ...snapshot }: Recorded): Promise<PaneContext> {
  const folder = mkdtempSync(join(tmpdir(), 'mam-screen-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const [home, runDir] = [join(folder, 'home'), join(folder, 'run')];
  const none = async () => [];
  return {
    ...{ name: 'a', cwd: folder, env: { HOME: folder }, args: [], conversationId: undefined, knownIds: [] },
    ...{ realHome: home, root: home, home, runDir, hookLog: join(runDir, 'hooks.jsonl') },
    processes: { all: none, openFiles: none, holding: none, get: async () => undefined },
    run: { pids, startedAt, aliveUntil: Number.POSITIVE_INFINITY },
    pane: await paneFrom(title, snapshot),
  };
}

/** Declares a test for each scene of a recording that `recordScreens` has made. They start no agent. */
export function describeScreens(adapter: BaseAgentAdapter, file: URL): void {
  const { version, screens } = readRecording(file);
  describe(`the recorded screens of ${adapter.name} (${version})`, () => {
    test.for([...new Set(screens.map(({ scene }) => scene))])('%s', async (scene) => {
      for (const recorded of screens.filter((screen) => screen.scene === scene)) {
        const context = await contextOf(recorded);
        const activity = await adapter.activity(context);
        const asks =
          ['permission', 'question', 'trust'].includes(scene) &&
          adapter.dialogOf !== BaseAgentAdapter.prototype.dialogOf;
        const dialog = asks && ((await adapter.dialogOf?.(context, activity)) ?? { text: '', choices: [] });
        const fault = misreading(scene, activity) ?? (dialog ? dialogMisreading(recorded, dialog) : undefined);
        expect.soft(fault, `${recorded.setting}\n${context.pane.screen.trimEnd()}\n`).toBeUndefined();
      }
    });
  });
}
