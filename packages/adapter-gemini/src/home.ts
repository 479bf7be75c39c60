import { join } from 'node:path';
import { type Lenient, readText, type SessionContext, type UserEnvironment } from '@multi-agent-mux/core/adapter';
// The package's main file loads its parts in a way that cannot be bundled.
import { parse } from 'jsonc-parser/lib/esm/main.js';

/** `GEMINI_CLI_HOME` stands in for `HOME`, so the state is in this folder of it. */
export const stateFolder = '.gemini';

export const realHome = (env: UserEnvironment) => join(env.GEMINI_CLI_HOME || env.HOME, stateFolder);

export const stateOf = ({ root, home }: SessionContext) => (root ? join(root, stateFolder) : home);

/** Gemini CLI allows comments in each file that a person edits. */
export const readCommented = <T>(path: string): Lenient<T> | undefined => parse(readText(path) ?? '') ?? undefined;

interface Settings {
  general: { sessionRetention: { enabled: boolean; maxAge: string } };
  security: { auth: { selectedType: string }; folderTrust: { enabled: boolean } };
  policyPaths: string[];
  model: object;
}

export const settingsIn = (folder: string) => readCommented<Settings>(join(folder, 'settings.json')) ?? {};
