import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  type HomeContext,
  type Problem,
  parseJson,
  readJson,
  readText,
  type SessionContext,
  type UserEnvironment,
} from '@multi-agent-mux/core/adapter';
import { configFolder } from './home.js';

type Rules = string | Record<string, string | Record<string, string>>;

export interface Config {
  instructions: string[];
  permission: Rules;
  provider: object;
  default_agent: string;
  agent: Record<string, { permission: Rules }>;
}

export const autoApproveArgs = ['--auto', '--yolo', '--dangerously-skip-permissions'];

/** OpenCode allows comments and trailing commas in all of its settings. */
export function parseJsonc<T>(text: string | undefined) {
  const keepString = (match: string) => (match.startsWith('"') ? match : '');
  return parseJson<T>(
    text
      ?.replace(/"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g, keepString)
      .replace(/"(?:[^"\\]|\\.)*"|,(?=\s*[\]}])/g, keepString),
  );
}

/** From the top of the repository down to `folder`. */
function projectFolders(folder: string): string[] {
  const isTop = existsSync(join(folder, '.git')) || dirname(folder) === folder;
  return isTop ? [folder] : [...projectFolders(dirname(folder)), folder];
}

/** The user's local settings, weakest first. */
export function configs(env: UserEnvironment, cwd?: string) {
  const filesIn = (folder: string) => [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')];
  const project = cwd ? projectFolders(cwd) : [];
  const files = [
    join(configFolder(env), 'config.json'),
    ...filesIn(configFolder(env)),
    ...(env.OPENCODE_CONFIG ? [resolve(cwd ?? '', env.OPENCODE_CONFIG)] : []),
    ...project.flatMap(filesIn),
    ...project.flatMap((folder) => filesIn(join(folder, '.opencode'))),
    ...(env.OPENCODE_CONFIG_DIR ? filesIn(env.OPENCODE_CONFIG_DIR) : []),
  ];
  return [...files.map(readText), env.OPENCODE_CONFIG_CONTENT].flatMap((text) => parseJsonc<Config>(text) ?? []);
}

function matches(pattern: string, text: string): boolean {
  const source = pattern.replace(/[^\w\s*?]/g, '\\$&').replaceAll('*', '.*');
  return new RegExp(`^${source.replaceAll('?', '.')}$`).test(text);
}

/** The actions of the rules that cover a shell command. The last one decides. */
function actionsFor(command: string, rules: unknown): unknown[] {
  const matching = (value: unknown, text: string) =>
    typeof value === 'string'
      ? [value]
      : Object.entries(value ?? {}).flatMap(([pattern, inner]) => (matches(pattern, text) ? [inner] : []));
  return matching(rules, 'bash').flatMap((ofTool) => matching(ofTool, command));
}

export function needsAllowMam({ env, cwd, args }: SessionContext): boolean {
  const all = configs(env, cwd);
  const words = args.flatMap((arg) => arg.split('='));
  const agent =
    words.find((_, index) => words[index - 1] === '--agent') ??
    all.findLast((config) => config.default_agent)?.default_agent ??
    'build';
  const action = [
    ...all.map((config) => config.permission),
    parseJson(env.OPENCODE_PERMISSION),
    ...all.map((config) => config.agent?.[agent]?.permission),
  ]
    .flatMap((rules) => actionsFor('mam job report ID TEXT', rules))
    .at(-1);
  return action === 'deny' || (action === 'ask' && !args.some((arg) => autoApproveArgs.includes(arg)));
}

export function checkLogin({ env, realHome }: HomeContext): Problem | undefined {
  const providers = [readJson<object>(join(realHome, 'auth.json')), ...configs(env).map(({ provider }) => provider)];
  const isLoggedIn =
    providers.some((entries) => Object.keys(entries ?? {}).length > 0) ||
    Object.keys(env).some((name) => /_API_KEY$|^OPENCODE_AUTH_CONTENT$|^AWS_(PROFILE|ACCESS_KEY_ID)$/.test(name));
  if (isLoggedIn) return undefined;
  return {
    message: "OpenCode has no login, and would send your prompts to its vendor's hosted model",
    hint: 'Run `opencode auth login`.',
  };
}
