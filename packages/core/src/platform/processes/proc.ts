import { readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { systemCode, unlessMissing } from '../errors.js';
import type { ProcessInfo, ProcessTable } from './process-table.js';
import { parseVariables, processTreeOf, sendSignal } from './process-table.js';

/** A process can end at any moment, and another user's is closed to us. */
function visible<T>(read: () => T): T | undefined {
  try {
    return unlessMissing(read);
  } catch (error) {
    if (['EACCES', 'EPERM'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

const read = (pid: number, file: string) => visible(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'));
const allPids = () => readdirSync('/proc').map(Number).filter(Number.isInteger);

type Stat = Omit<ProcessInfo, 'command'>;

function statOf(pid: number): Stat | undefined {
  const stat = read(pid, 'stat');
  // The program's name comes before the fields, and may itself hold spaces and brackets.
  const [state, parent, ...rest] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  const start = rest[17];
  if (!start || state === 'Z' || state === 'X') return undefined;
  return { pid, parent: Number(parent), start };
}

const withCommand = (stat: Stat): ProcessInfo => ({
  ...stat,
  command: (read(stat.pid, 'cmdline') ?? '').replaceAll('\0', ' ').trim(),
});

function info(pid: number): ProcessInfo | undefined {
  const stat = statOf(pid);
  return stat && withCommand(stat);
}

const allStats = () => allPids().flatMap((pid) => statOf(pid) ?? []);

function openFiles(pid: number): string[] {
  const descriptors = visible(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
  return descriptors
    .flatMap((fd) => visible(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? [])
    .filter((path) => path.startsWith('/'));
}

const where = (test: (pid: number) => boolean) => allPids().flatMap((pid) => (test(pid) && info(pid)) || []);

export function procTable(): ProcessTable {
  return {
    place: {
      boot: readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim(),
      namespace: readlinkSync('/proc/self/ns/pid'),
    },
    all: async () => allStats().map(withCommand),
    treeUnder: async (pid) => processTreeOf(allStats(), [pid]).map(withCommand),
    get: async (pid) => info(pid),
    openFiles: async (pid) => openFiles(pid),
    async holding(paths) {
      const real = paths.flatMap((path) => unlessMissing(() => realpathSync(path)) ?? []);
      return real.length === 0 ? [] : where((pid) => openFiles(pid).some((path) => real.includes(path)));
    },
    signal: sendSignal,
    variablesOf: async (pid) => parseVariables(read(pid, 'environ')?.split('\0') ?? []),
    withVariable: async (name, value) =>
      where((pid) => read(pid, 'environ')?.split('\0').includes(`${name}=${value}`) ?? false),
  };
}
