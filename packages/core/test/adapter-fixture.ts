import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { LaunchContext, RunContext } from '../src/adapter/index.js';
import { withDatabase } from '../src/platform/sqlite.js';

/** A shared-home session in a folder that lasts for the current test. Its process has pid 7 and began at 1000 s. */
export function sharedHomeFixture(homePath: string, databaseFile: string) {
  const dir = mkdtempSync(join(tmpdir(), 'mam-adapter-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const home = join(dir, homePath);
  mkdirSync(home, { recursive: true });
  const context: RunContext & LaunchContext = {
    ...{ name: 'a', cwd: join(dir, 'repo'), env: { HOME: dir, TMPDIR: dir }, realHome: home, home, root: undefined },
    ...{
      runDir: join(dir, 'run'),
      hookLog: join(dir, 'hooks.jsonl'),
      args: [],
      conversationId: undefined,
      knownIds: [],
    },
    ...{ resume: false, instructions: 'role', trust: false, allowMam: undefined, path: '/bin', pane: undefined },
    run: { pids: [7], startedAt: 1_000_000, aliveUntil: Number.POSITIVE_INFINITY },
    processes: { all: async () => [], get: async () => undefined, openFiles: async () => [], holding: async () => [] },
  };
  return {
    dir,
    context,
    /** Writes under the user's home folder. Each object is a line of JSON. */
    write(path: string, ...lines: (string | object)[]) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(
        join(dir, path),
        lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n'),
      );
    },
    sql: (statements: string) =>
      withDatabase(join(home, databaseFile), {}, (database) => void database.exec(statements)),
  };
}
