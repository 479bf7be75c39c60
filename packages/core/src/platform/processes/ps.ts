import { existsSync } from 'node:fs';
import { MamError } from '../errors.js';
import { run } from '../run.js';
import type { Environment } from '../variables.js';
import type { ProcessInfo, ProcessTable } from './process-table.js';
import { parseVariables, processTreeOf, sendSignal } from './process-table.js';

const row = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(\w+ \w+ +\d+ [\d:]+ \d+)\s+(.*)$/gm;

/** lsof writes each byte outside ASCII as `\xNN`, and doubles a backslash. */
function unescapePath(name: string): string {
  const bytes = name.replace(/\\(?:x([0-9a-f]{2})|\\)/g, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '\\',
  );
  return Buffer.from(bytes, 'latin1').toString();
}

export function psTable(userEnv: Environment): ProcessTable {
  // The start time is compared as text, so it must not depend on the caller's locale or time zone.
  const env = { PATH: `${userEnv.PATH}:/usr/sbin:/usr/bin:/bin`, LC_ALL: 'C', TZ: 'UTC' };

  async function output(program: string, ...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await run(program, args, { env });
    // Both programs exit 1 when nothing matches.
    if (status === 0 || status === 1) return stdout;
    // A sandbox that forbids these hides the sessions from this process, as one that hides the host does.
    const code = /not permitted|EPERM/.test(stderr) ? 'host-unreachable' : 'failed';
    throw new MamError(code, `${program} failed: ${stderr}.`, `Check that ${program} is installed and may run.`);
  }

  async function ps(...selection: string[]): Promise<ProcessInfo[]> {
    const text = await output('ps', ...selection, '-o', 'pid=,ppid=,stat=,lstart=,command=');
    return [...text.matchAll(row)].flatMap(([, pid, parent, state, start = '', command = '']) =>
      state?.startsWith('Z') ? [] : [{ pid: Number(pid), parent: Number(parent), start, command }],
    );
  }

  async function lsof(field: string, ...selection: string[]): Promise<string[]> {
    const lines = (await output('lsof', '-nPw', '-F', field, ...selection)).split('\n');
    return lines.filter((line) => line.startsWith(field)).map((line) => line.slice(1));
  }

  const among = async (pids: number[]) => (await ps('axww')).filter(({ pid }) => pids.includes(pid));

  return {
    // Start times are dates here, so they tell boots apart by themselves.
    place: { boot: '', namespace: 'ps' },
    all: () => ps('axww'),
    treeUnder: async (pid) => processTreeOf(await ps('axww'), [pid]),
    get: async (pid) => (await ps('ww', '-p', String(pid)))[0],
    openFiles: async (pid) =>
      (await lsof('n', '-a', '-d', '0-65535', '-p', String(pid))).map(unescapePath).filter((path) => path[0] === '/'),
    async holding(paths) {
      const present = paths.filter((path) => existsSync(path));
      return present.length === 0 ? [] : among((await lsof('p', '--', ...present)).map(Number));
    },
    signal: sendSignal,
    async inGroupsOf(pids) {
      const rows = (await output('ps', 'ax', '-o', 'pid=,pgid=')).split('\n').map((line) => line.trim().split(/\s+/));
      const groups = pids.map(String);
      return among(rows.flatMap(([pid, group = '']) => (groups.includes(group) ? Number(pid) : [])));
    },
    async variablesOf(pid) {
      const [[bare], [full]] = await Promise.all([ps('ww', '-p', String(pid)), ps('eww', '-p', String(pid))]);
      // ps joins the variables with spaces, after the command line.
      return parseVariables(
        full?.command
          .slice(bare?.command.length)
          .trim()
          .split(/ (?=\w+=)/) ?? [],
      );
    },
    async withVariable(name, value) {
      const marked = (await ps('axeww')).filter(({ command }) => command.split(' ').includes(`${name}=${value}`));
      // Looked up again, so that no environment ends up in a command line that is shown.
      return among(marked.map(({ pid }) => pid));
    },
  };
}
