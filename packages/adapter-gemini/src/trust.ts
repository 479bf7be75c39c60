import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { HomeContext } from '@multi-agent-mux/core/adapter';
import { readCommented, settingsIn } from './home.js';

export const trustListVariable = 'GEMINI_CLI_TRUSTED_FOLDERS_PATH';

export const trustListOf = ({ env, realHome }: HomeContext) =>
  env[trustListVariable] || join(realHome, 'trustedFolders.json');

export const trustRules = (context: HomeContext) => readCommented<Record<string, string>>(trustListOf(context)) ?? {};

/** Whether Gemini CLI takes this folder without asking. The longest rule that covers it decides. */
export function isTrusted(context: HomeContext, folder: string): boolean {
  if (settingsIn(context.realHome).security?.folderTrust?.enabled === false) return true;
  const [, level] =
    Object.entries(trustRules(context))
      .sort(([a], [b]) => b.length - a.length)
      .find(([path, level]) => {
        const covered = level === 'TRUST_PARENT' ? dirname(path) : path;
        return join(folder, sep).startsWith(join(existsSync(covered) ? realpathSync(covered) : covered, sep));
      }) ?? [];
  return level === 'TRUST_FOLDER' || level === 'TRUST_PARENT';
}
