import { basename, join } from 'node:path';
import { findPaths, type Lenient, readJsonLines, type SessionContext } from '@multi-agent-mux/core/adapter';
import { chosenSessionFolder } from './config.js';

/** The first line of a conversation's file. */
export interface Header {
  type: 'session';
  id: string;
  timestamp: string;
  cwd: string;
  parentSession: string;
}

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Message {
  role: string;
  model: string;
  content: string | { type: string; text: string }[];
  stopReason: string;
  errorMessage: string;
  usage: Tokens;
  fullOutputPath: string;
  details: { fullOutputPath: string };
}

/** Any later line. */
export interface Entry {
  type: string;
  timestamp: string;
  message: Message;
  usage: Tokens;
}

/** Where pi puts the conversations of the session's folder by default, relative to the home. */
export function folderInHome({ root, cwd }: SessionContext): string {
  return root ? 'sessions' : join('sessions', `--${cwd.slice(1).replace(/[/\\:]/g, '-')}--`);
}

/** Relative to the home. Pi puts a time in a name, but a launch must know this one before the file is there. */
export const fileOfFork = (context: SessionContext, id: string) => join(folderInHome(context), `fork_${id}.jsonl`);

const idInName = (path: string) => /^(?:fork|\d{4}-[\dT-]+Z)_(.+)\.jsonl$/.exec(basename(path))?.[1];

export async function headerOf(path: string | undefined): Promise<Lenient<Header> | undefined> {
  for await (const first of readJsonLines<Header>(path)) return first.type === 'session' ? first : undefined;
  return undefined;
}

function nearbyFiles(context: SessionContext): string[] {
  const chosen = context.root ? undefined : chosenSessionFolder(context);
  const folders = new Set([chosen ?? [], join(context.home, folderInHome(context))].flat());
  return [...folders].flatMap((folder) => findPaths(folder, /\.jsonl$/));
}

/** The files of a conversation, those that pi lists in the session's folder first. Only `/import` makes a second one. */
export async function* filesOf(context: SessionContext, id: string): AsyncGenerator<string> {
  const nearby = nearbyFiles(context);
  yield* nearby.filter((path) => idInName(path) === id);
  const all = new Set([...nearby, ...findPaths(context.home, 'sessions', /^--.*--$/, /\.jsonl$/)]);
  for (const path of all) {
    const named = idInName(path);
    if (named === id) {
      if (!nearby.includes(path)) yield path;
      continue;
    }
    // An imported file keeps its name, or gets a number after it.
    const mayHoldIt = named === undefined || named.startsWith(id);
    if (mayHoldIt && (await headerOf(path))?.id === id) yield path;
  }
}

export async function fileOf(context: SessionContext, id: string): Promise<string | undefined> {
  for await (const path of filesOf(context, id)) return path;
  return undefined;
}

export async function conversationExists(context: SessionContext, id: string): Promise<boolean> {
  return (await headerOf(await fileOf(context, id)))?.id === id;
}

export async function conversationsIn(context: SessionContext): Promise<string[]> {
  const ids = new Set<string>();
  for (const path of nearbyFiles(context)) {
    const { id, cwd } = (await headerOf(path)) ?? {};
    if (id && cwd === context.cwd) ids.add(id);
  }
  return [...ids];
}
