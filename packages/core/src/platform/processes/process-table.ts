import { unlessMissing } from '../errors.js';
import type { Environment } from '../variables.js';

/** Where pids have a meaning. A pid from another boot is gone, and one from another namespace is unknown. */
export interface Place {
  boot: string;
  namespace: string;
}

export interface ProcessIdentity extends Place {
  pid: number;
  start: string;
}

/** A process that was seen under an agent. */
export interface Descendant {
  pid: number;
  start: string;
}

export interface ProcessTable extends Processes {
  readonly place: Place;
  /** This process and its descendants, parents first. It can be cheaper than `all`. */
  treeUnder(pid: number): Promise<ProcessInfo[]>;
  /**
   * For a system that hides the variables of some programs, as macOS does of its own: the processes in the groups that
   * these lead or have led.
   */
  inGroupsOf?(pids: number[]): Promise<ProcessInfo[]>;
  /** The processes that were started with this variable. The value must not hold white space. */
  withVariable(name: string, value: string): Promise<ProcessInfo[]>;
  /** The variables that a process was started with, or none if they cannot be read. */
  variablesOf(pid: number): Promise<Environment>;
  signal(pid: number, signal: NodeJS.Signals): void;
}

/** Turns words such as `NAME=value` into an environment. */
export function parseVariables(words: readonly string[]): Environment {
  return Object.fromEntries(
    words.flatMap((word) => [/^(\w+)=(.*)$/s.exec(word)?.slice(1) ?? []].filter(({ length }) => length > 0)),
  );
}

/** The process may just have ended by itself. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  unlessMissing(() => process.kill(pid, signal));
}

export type Fate = 'alive' | 'gone' | 'unknown';

export async function identify(table: ProcessTable, pid: number): Promise<ProcessIdentity | undefined> {
  const info = await table.get(pid);
  return info && { pid, start: info.start, ...table.place };
}

function isEarlierBoot(table: ProcessTable, { boot }: Place): boolean {
  return boot !== '' && table.place.boot !== '' && boot !== table.place.boot;
}

export function isElsewhere(table: ProcessTable, place: Place): boolean {
  return !isEarlierBoot(table, place) && place.namespace !== table.place.namespace;
}

export async function fateOf(table: ProcessTable, identity: ProcessIdentity): Promise<Fate> {
  if (isEarlierBoot(table, identity)) return 'gone';
  if (isElsewhere(table, identity)) return 'unknown';
  return (await table.get(identity.pid))?.start === identity.start ? 'alive' : 'gone';
}

/** The processes `tops` and their descendants, parents first. */
export function processTreeOf<Info extends Pick<ProcessInfo, 'pid' | 'parent'>>(all: Info[], tops: number[]): Info[] {
  const tree = new Set(all.filter(({ pid }) => tops.includes(pid)));
  for (const { pid } of tree) {
    for (const info of all) if (info.parent === pid) tree.add(info);
  }
  return [...tree];
}

export interface ProcessInfo {
  pid: number;
  parent: number;
  /** The command line, words joined by spaces. */
  command: string;
  /** Tells this process from a later one with the same pid. On Linux, the start time in `/proc/PID/stat`. */
  start: string;
}

/** The user's processes, the same on Linux and macOS. */
export interface Processes {
  all(): Promise<ProcessInfo[]>;
  /** The process, if it is alive. */
  get(pid: number): Promise<ProcessInfo | undefined>;
  /** Real paths of the files that a process has open. */
  openFiles(pid: number): Promise<string[]>;
  /** The processes that have any of these files open. */
  holding(paths: string[]): Promise<ProcessInfo[]>;
}
