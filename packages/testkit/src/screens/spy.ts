import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Activity } from '@multi-agent-mux/core/adapter';
import type { Scratch } from '../scratch.js';
import type { Look } from './recording.js';

const sourceFor = (adapter: URL, output: string) => `
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import Real from ${JSON.stringify(adapter.href)};

function filesOf({ home, runDir, run }) {
  const isByPid = (path) => path.endsWith('.json') && run.pids.includes(Number(/\\d+/.exec(basename(path))));
  const under = (folder, depth) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() && depth > 0 ? under(join(folder, entry.name), depth - 1).map((path) => join(entry.name, path)) : entry.name);
  return Object.fromEntries(Object.entries({ home, run: runDir }).flatMap(([name, folder]) =>
    under(folder, 2).filter(isByPid).map((path) => [join(name, path), readFileSync(join(folder, path), 'utf8')])));
}

export default class extends Real {
  constructor() {
    super();
    const read = this.activity.bind(this);
    this.activity = async (context) => {
      const { pane: { title, styledScreen: styled, lines, cursor }, run: { pids, startedAt } } = context;
      const look = process.argv.includes('show') && { title, styled, rows: lines.length, cursor, pids, startedAt, files: filesOf(context) };
      const activity = await read(context);
      if (look) writeFileSync(${JSON.stringify(output)}, JSON.stringify({ look, activity }));
      return activity;
    };
  }
}`;

/**
 * Puts an adapter in the scratch that is the real one, but also writes down what it is shown. So a recording holds
 * exactly what mam gets from the host. Gives a function that has mam look at a session.
 */
export function installSpy(scratch: Scratch, name: string, adapter: URL) {
  const output = join(scratch.dir, 'look.json');
  scratch.write('spy/package.json', { type: 'module', mam: { adapter: name } });
  scratch.write('spy/index.js', sourceFor(adapter, output));
  scratch.env.MAM_ADAPTER_PATH = join(scratch.dir, 'spy');
  return async (session: string): Promise<{ look: Look; activity: Activity }> => {
    rmSync(output, { force: true });
    const { error } = await scratch.mam('show', session);
    if (error) throw new Error(error.message);
    return JSON.parse(readFileSync(output, 'utf8'));
  };
}
