import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  readText,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { failureIn, readLog, textIn, timeOf } from './records.js';
import { filesOf, projectsOf } from './store.js';

interface Prompt {
  text: string;
  at: number;
}

/** Gemini CLI writes its other copies of a prompt within moments of the log's record. */
const isNear = (a: number, b: number) => Math.abs(a - b) < 10_000;

/** The prompts of these logs, and each one again with the time at which its turn failed. */
async function promptsIn(logs: string[]): Promise<{ typed: Prompt[]; failed: Prompt[] }> {
  const typed: Prompt[] = [];
  const failed: Prompt[] = [];
  for (const log of logs) {
    for await (const record of readLog(log)) {
      const [text, at, last] = [textIn(record), timeOf(record) ?? 0, typed.at(-1)];
      if (record.type === 'user' && text) typed.push({ text, at });
      else if (last && failureIn(record)) failed.push({ text: last.text, at });
    }
  }
  return { typed, failed };
}

/** A failed request is written whole to the system's temporary folder, with no id. */
function errorReports({ env }: SessionContext, failed: Prompt[]): string[] {
  return findPaths(env.TMPDIR || env.TMP || env.TEMP || '/tmp', /^gemini-client-error-.*\.json$/).filter((path) => {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file || file.uid !== process.getuid?.()) return false;
    return failed.some(({ text, at }) => isNear(at, file.mtimeMs) && readText(path)?.includes(JSON.stringify(text)));
  });
}

/** The history files each prompt under the id with which the process started, even after `/clear`. */
function promptHistory(path: string, ids: readonly string[], typed: Prompt[]): Artifact[] {
  const entriesIn = (text: string | undefined) => {
    const entries = parseJson<{ sessionId: string; message: string; timestamp: string }[]>(text);
    return Array.isArray(entries) ? entries : [];
  };
  const isOurs = ({ sessionId = '', message, timestamp = '' }: ReturnType<typeof entriesIn>[number]) =>
    ids.includes(sessionId) || typed.some(({ text, at }) => text === message && isNear(at, Date.parse(timestamp)));
  const edit = (text: string) => {
    const entries = entriesIn(text);
    const kept = entries.filter((entry) => !isOurs(entry));
    return kept.length === entries.length ? text : JSON.stringify(kept, null, 2);
  };
  return entriesIn(readText(path)).some(isOurs) ? [{ kind: 'edit', path, edit }] : [];
}

function pathsIn(project: string, id: string): string[] {
  const subAgents = findPaths(project, 'chats', id, /^[\w-]+\.jsonl$/).map((log) => basename(log, '.jsonl'));
  return [id, ...subAgents].flatMap((each) => [
    ...findPaths(project, each),
    ...findPaths(project, 'chats', each),
    ...findPaths(project, 'tool-outputs', `session-${each}`),
    ...findPaths(project, 'logs', `session-${each}.jsonl`),
  ]);
}

function residualsIn(project: string): Artifact[] {
  const residual = (reason: string) => (path: string) => ({ kind: 'residual' as const, path, reason });
  return [
    ...findPaths(project, 'memory', /./).map(residual("Gemini CLI's memory is shared by the folder's conversations")),
    ...findPaths(project, /^checkpoint-.*\.json$/).map(residual('a chat that was saved by name holds no id')),
  ];
}

export async function purgeArtifacts(context: SessionContext, ids: readonly string[]): Promise<Artifact[]> {
  const files = (await Promise.all(ids.map((id) => filesOf(context, id)))).flat();
  const { typed, failed } = await promptsIn(files);
  const reports = pathArtifacts(errorReports(context, failed));
  if (context.root) return reports;
  const projects = projectsOf(context);
  const used = projects.filter((project) => files.some((file) => file.startsWith(`${project}/`)));
  return [
    ...reports,
    ...projects.flatMap((project) => promptHistory(join(project, 'logs.json'), ids, typed)),
    ...pathArtifacts([...projects.flatMap((project) => ids.flatMap((id) => pathsIn(project, id))), ...files]),
    ...used.flatMap(residualsIn),
  ];
}
