import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { quote, join as shellJoin } from 'shlex';

/** Real terminals, from a private tmux. Each is a tmux session named by its terminal id, and goes with its program. */
export class Terminals {
  constructor(folder) {
    this.folder = folder;
    this.socket = join(folder, `t${process.pid}`);
  }

  async start() {
    // The pipe closes however this process dies, and that ends every terminal, as herdr's death would.
    const script = 'tmux -u -D -f /dev/null -S "$0" & cat; kill $!; wait';
    spawn('/bin/sh', ['-c', script, this.socket], { stdio: ['pipe', 'ignore', 'ignore'] });
    while (this.tmux(['display', '-p', 'up']) === undefined) await sleep(20);
  }

  /** `undefined` if tmux refuses, as for a terminal that has just gone. */
  tmux(args, input = '') {
    try {
      const options = { input, encoding: 'utf8', stdio: 'pipe' };
      return execFileSync('tmux', ['-u', '-N', '-S', this.socket, ...args], options);
    } catch {
      return undefined;
    }
  }

  open(command, cwd, env) {
    const id = `term_${randomUUID().slice(0, 8)}`;
    const script = join(this.folder, `${id}.sh`);
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    writeFileSync(script, `rm "$0"; cd ${quote(cwd)} && exec env -i ${shellJoin([...variables, ...command])}`);
    // What is left of herdr's default size beside its sidebar and tab bar.
    const size = ['-x', '94', '-y', '39'];
    const pid = this.tmux(['new-session', '-d', '-s', id, ...size, '-P', '-F', '#{pane_pid}', '/bin/sh', script]);
    return { id, pid: Number(pid) };
  }

  /** The title and height of each terminal that still runs, by its id. */
  describe() {
    const lines = this.tmux(['list-panes', '-a', '-F', '#{session_name} #{pane_height} #{pane_title}']) ?? '';
    return new Map(
      [...lines.matchAll(/^(\S+) (\d+) (.*)$/gm)].map(([, id, rows, title]) => [id, { title, rows: Number(rows) }]),
    );
  }

  on(id, command, ...args) {
    return this.tmux([command, '-t', `=${id}:`, ...args]);
  }

  write(id, text, ...flags) {
    this.tmux(['load-buffer', '-', ';', 'paste-buffer', '-d', '-r', ...flags, '-t', `=${id}:`], text);
  }
}
