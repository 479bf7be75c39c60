import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type HomeContext, readText } from '@multi-agent-mux/core/adapter';

/** Onboarding, trust and the user's MCP servers. It sits beside the default home, but inside any other. */
export function stateFile({ env, realHome }: HomeContext): string {
  return join(env.CLAUDE_CONFIG_DIR ? realHome : env.HOME, '.claude.json');
}

/** The folder name under which Claude Code keeps a project. */
export function projectKey(path: string): string {
  const key = path.replace(/[^A-Za-z0-9]/g, '-');
  if (key.length <= 200) return key;
  const hash = path.split('').reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${key.slice(0, 200)}-${Math.abs(hash).toString(36)}`;
}

/** The main checkout of the repository that holds `folder`. Claude Code keys memory by it, across worktrees. */
export function repositoryOf(folder: string): string | undefined {
  const marker = join(folder, '.git');
  if (readText(join(marker, 'HEAD')) !== undefined) return folder;
  const gitDir = /^gitdir: (.+)/.exec((existsAsFile(marker) && readText(marker)) || '')?.[1];
  if (!gitDir) return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
  const shared = readText(resolve(folder, gitDir, 'commondir'))?.trim();
  const common = shared && resolve(folder, gitDir, shared);
  return common && basename(common) === '.git' ? realpathSync(dirname(common)) : folder;
}

const existsAsFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
