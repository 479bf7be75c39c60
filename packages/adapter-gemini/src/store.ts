import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import {
  findPaths,
  readJson,
  readJsonLines,
  readText,
  type SessionContext,
  type SetupStep,
} from '@multi-agent-mux/core/adapter';
import { stateOf } from './home.js';
import { isResumable } from './records.js';

const ownerFile = '.project_root';

/** Gemini CLI keeps a folder for each folder that it has worked in. */
export const projectsOf = (context: SessionContext) => findPaths(stateOf(context), 'tmp', /^[a-z\d-]+$/);

/** The project in which Gemini CLI looks for the conversations of `cwd`, and the step that claims it if it is new. */
export function projectFor(context: SessionContext): { project: string; claim: SetupStep[] } {
  const { cwd } = context;
  const state = stateOf(context);
  const listed = readJson<{ projects: Record<string, string> }>(join(state, 'projects.json'))?.projects?.[cwd];
  const owned = projectsOf(context).filter((project) => readText(join(project, ownerFile))?.trim() === cwd);
  const known = owned.find((project) => basename(project) === listed) ?? owned[0];
  if (known) return { project: known, claim: [] };
  const name = listed ?? `project-${createHash('sha256').update(cwd).digest('hex').slice(0, 12)}`;
  const project = join(state, 'tmp', name);
  return { project, claim: [{ kind: 'file', path: join(project, ownerFile), content: cwd }] };
}

async function idIn(file: string): Promise<string | undefined> {
  type Header = { sessionId: string };
  // Older versions wrote one document, which stays beside the log that a resume turns it into.
  if (file.endsWith('.json')) return readJson<Header>(file)?.sessionId;
  for await (const { sessionId } of readJsonLines<Header>(file)) return sessionId;
  return undefined;
}

/** Every file of a conversation, in any project, the first begun first. A name holds only the start of the id. */
export async function filesOf(context: SessionContext, id: string): Promise<string[]> {
  const name = new RegExp(`^session-.*-${id.slice(0, 8)}\\.json`);
  const named = projectsOf(context).flatMap((project) => findPaths(project, 'chats', name));
  const ids = await Promise.all(named.map(idIn));
  return named.filter((_, index) => ids[index] === id).sort((a, b) => basename(a).localeCompare(basename(b)));
}

export const logsOf = async (context: SessionContext, id: string) =>
  (await filesOf(context, id)).filter((file) => file.endsWith('.jsonl'));

/** The log of a conversation. An empty one of the same id may lie beside it, if Gemini CLI was killed as it resumed. */
export async function logOf(context: SessionContext, id: string): Promise<string | undefined> {
  const logs = await logsOf(context, id);
  if (logs.length > 1) for (const log of logs) if (await isResumable(log)) return log;
  return logs[0];
}

export async function conversationsIn(context: SessionContext): Promise<string[]> {
  const logs = findPaths(projectFor(context).project, 'chats', /^session-.*\.jsonl$/);
  const ids = new Set<string | undefined>();
  for (const log of logs) ids.add(await idIn(log));
  return [...ids].filter((id) => id !== undefined);
}
