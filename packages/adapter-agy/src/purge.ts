import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  readText,
  rowsNaming,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { appPath, subAgentsOf } from './store.js';
import { transcript } from './transcript.js';

function withoutLastConversation(text: string, ids: string[]): string {
  const entries = Object.entries(parseJson<Record<string, string>>(text) ?? {});
  const kept = entries.filter(([, id]) => !ids.includes(id ?? ''));
  return kept.length < entries.length ? JSON.stringify(Object.fromEntries(kept), null, 2) : text;
}

/** A first prompt is saved before its conversation has an id, so such a line is known by its text and folder. */
async function promptHistory(context: SessionContext, ids: string[]): Promise<Artifact> {
  const prompts = new Set<unknown>();
  for (const id of ids) {
    for await (const entry of transcript(context, id)) if (entry.kind === 'user') prompts.add(entry.text.trim());
  }
  const matches = (line: string) => {
    const { conversationId, workspace = context.cwd, ...rest } = parseJson<Record<string, string>>(line) ?? {};
    if (conversationId) return ids.includes(conversationId);
    const texts = Object.values(rest).map((value) => String(value).trim());
    return texts.some((text) => ids.includes(text) || (workspace === context.cwd && prompts.has(text)));
  };
  return { kind: 'lines', path: appPath(context.home, 'history.jsonl'), matches };
}

export async function purgeArtifacts(context: SessionContext, own: readonly string[]): Promise<Artifact[]> {
  if (context.root) return [];
  const { home } = context;
  const app = appPath(home);
  const subAgents = subAgentsOf(home, own);
  const ids = [...own, ...subAgents];
  const named = new RegExp(`^(${ids.join('|')})`);
  const mentionsOne = (text = '') => ids.some((id) => text.includes(id));
  const residual = (folder: string, reason: string): Artifact[] =>
    findPaths(app, folder, /./).length > 0 ? [{ kind: 'residual', path: appPath(home, folder), reason }] : [];
  // The plan is read from brain/, so that goes last, children first: a purge that is killed can then be repeated.
  const paths = [
    ...findPaths(app, /^(conversations|annotations|presence|implicit)$/, named),
    ...ids.toReversed().map((id) => appPath(home, 'brain', id)),
  ];
  return [
    await promptHistory(context, ids),
    ...rowsNaming(appPath(home, 'conversation_summaries.db'), ['conversation_summaries.conversation_id'], ids),
    {
      kind: 'edit',
      path: appPath(home, 'cache', 'last_conversations.json'),
      edit: (text) => withoutLastConversation(text, ids),
    },
    // From runs outside mam, whose own launches log elsewhere.
    ...findPaths(app, 'log', /\.log$/)
      .filter((path) => mentionsOne(readText(path)))
      .flatMap((path): Artifact[] => [
        { kind: 'lines', path, matches: mentionsOne },
        { kind: 'residual', path, reason: 'a log of a run outside mam, whose other lines may quote the conversation' },
      ]),
    ...pathArtifacts(paths),
    ...residual('implicit', 'its files are encrypted, and nothing says which conversation each comes from'),
    ...(subAgents.length > 0 ? residual('worktrees', "a sub-agent's worktree may hold work that is not merged") : []),
  ];
}
