import { join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  readJson,
  readJsonLines,
  readText,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { projectKey, stateFile } from './home.js';
import type { PidFile } from './identity.js';
import { memoryResiduals } from './memory.js';

interface Prompt {
  sessionId: string;
  pastedContents: Record<string, { contentHash: string }>;
}

interface State {
  projects: Record<string, Record<string, unknown>>;
}

/** The project's `last…` fields describe the conversation that ended last, and may quote it. */
function withoutLastSession(text: string, ids: readonly string[]): string {
  const state = parseJson<State>(text);
  const projects = Object.values(state?.projects ?? {}).filter((project) =>
    ids.includes(String(project?.lastSessionId)),
  );
  for (const project of projects) {
    for (const key of Object.keys(project ?? {})) if (key.startsWith('last')) delete project?.[key];
  }
  return projects.length > 0 ? JSON.stringify(state, null, 2) : text;
}

/** Long pastes are kept by hash, so one that another conversation has also used stays. */
async function pastesOf(home: string, ids: readonly string[]): Promise<string[]> {
  const isOursAlone = new Map<string, boolean>();
  for await (const { sessionId = '', pastedContents = {} } of readJsonLines<Prompt>(join(home, 'history.jsonl'))) {
    for (const paste of Object.values(pastedContents)) {
      const hash = paste?.contentHash ?? '';
      if (/^\w+$/.test(hash)) isOursAlone.set(hash, ids.includes(sessionId) && isOursAlone.get(hash) !== false);
    }
  }
  return [...isOursAlone].flatMap(([hash, isOurs]) => (isOurs ? join(home, 'paste-cache', `${hash}.txt`) : []));
}

async function inSharedHome(context: SessionContext, ids: readonly string[], named: RegExp): Promise<Artifact[]> {
  const { home } = context;
  const pidFiles = findPaths(home, 'sessions', /\.json$/).filter((path) =>
    ids.includes(readJson<PidFile>(path)?.sessionId ?? ''),
  );
  return [
    ...pathArtifacts([...(await pastesOf(home, ids)), ...pidFiles, ...findPaths(home, 'projects', /./, named)]),
    ...pathArtifacts(findPaths(home, /^(session-env|file-history|image-cache|tasks|todos|debug)$/, named)),
    {
      kind: 'lines',
      path: join(home, 'history.jsonl'),
      matches: (line) => ids.includes(parseJson<Prompt>(line)?.sessionId ?? ''),
    },
  ];
}

export async function purgeArtifacts(context: SessionContext, ids: readonly string[]): Promise<Artifact[]> {
  const { env, root, realHome } = context;
  const named = new RegExp(`^(${ids.join('|')})`);
  const temps = [env.CLAUDE_CODE_TMPDIR, env.TMPDIR, '/tmp'].flatMap((folder) => folder || []);
  const caches = [env.XDG_CACHE_HOME || join(env.HOME, '.cache'), join(env.HOME, 'Library', 'Caches')];
  const mcpLogs = caches.flatMap((cache) =>
    findPaths(cache, 'claude-cli-nodejs', projectKey(context.cwd), /^mcp-logs-/, /./),
  );
  const mentionsOne = (text = '') => ids.some((id) => text.includes(id));
  return [
    ...(root ? [] : await inSharedHome(context, ids, named)),
    ...pathArtifacts(
      [...new Set(temps)].flatMap((temp) => findPaths(temp, `claude-${process.getuid?.()}`, /./, named)),
    ),
    ...memoryResiduals(context),
    ...mcpLogs
      .filter((path) => mentionsOne(readText(path)))
      .map((path): Artifact => ({ kind: 'lines', path, matches: mentionsOne })),
    ...[stateFile(context), ...findPaths(realHome, 'backups', /^\.claude\.json/)].map(
      (path): Artifact => ({ kind: 'edit', path, edit: (text) => withoutLastSession(text, ids) }),
    ),
  ];
}
