import { existsSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { Scratch, type ScratchOptions } from '../scratch.js';
import type { Subject } from '../subject.js';
import type { Terminal } from '../terminal.js';

export const role = 'Keeper of the ROLE-mark';

export type Bench = Awaited<ReturnType<typeof openBench>>;

/** A scratch machine that lasts for the current test. */
export async function openBench(subject: Subject, flags: string[], options?: ScratchOptions) {
  const scratch = await Scratch.create([subject], options);
  onTestFinished(() => scratch.dispose());
  const createArgs = (name: string, ...more: string[]) => ['create', name, '--agent', subject.name, ...flags, ...more];
  const idOf = async (name: string): Promise<string | undefined> => (await scratch.mam('show', name)).conversation?.id;

  return {
    scratch,
    createArgs,
    idOf,
    heardRoleWith: (word: string) =>
      scratch.model.requests.some(({ body, words }) => words.includes(word) && body.includes(role)),
    /** Creates a session, tells it `WORD-<name>`, and gives its conversation id. */
    async start(name: string, ...more: string[]): Promise<string> {
      const { conversation } = await scratch.mam(...createArgs(name, ...more));
      await scratch.recall(name, `Remember WORD-${name}`);
      return conversation.id;
    },
    /** Says a word at the keyboard, and waits for the answer on the screen. */
    async say(terminal: Terminal, word: string): Promise<void> {
      await terminal.enter(`Remember ${word}`);
      await terminal.waitFor(new RegExp(`I know.*${word}`));
    },
    /** Purges one session, requires that the files of another stay, and gives the paths reported as residuals. */
    async purgeBeside(name: string, sibling: string): Promise<string[]> {
      const files = scratch.filesHolding(`WORD-${sibling}`);
      const [{ removed, residuals }] = await scratch.mam('purge', name, '--yes');
      expect(removed).not.toEqual([]);
      // SQLite removes its side files by itself, agents rotate their backups, and a run folder is the purged session's own.
      expect(files.filter((path) => !existsSync(path) && !/-wal$|backup|\.tmp|\.mam\/run\//.test(path))).toEqual([]);
      expect(
        scratch.filesHolding(`I know WORD-${sibling}`).filter((path) => !path.includes('agent-sessions')),
      ).not.toEqual([]);
      return residuals.map(({ path }: { path: string }) => path);
    },
    async killMonitor(): Promise<void> {
      const monitors = (await scratch.processes()).filter(({ command }) => command.includes('monitor.js'));
      for (const { pid } of monitors) process.kill(pid, 'SIGKILL');
    },
  };
}
