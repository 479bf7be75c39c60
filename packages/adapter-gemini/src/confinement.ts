import { dirname, join } from 'node:path';
import type { HomeContext, Launch, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import {
  findPaths,
  ofEmptyFolder,
  onlySettings,
  overridden,
  readText,
  requireRoot,
  takeFlag,
  toolTimeoutMs,
} from '@multi-agent-mux/core/adapter';
import { readCommented, settingsIn, stateFolder } from './home.js';
import { launch } from './launch.js';

const keptSettings = ['modelConfigs', 'privacy', 'telemetry', 'billing'];

const policy = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
toolName = "*"
mcpName = "mam"
decision = "allow"
priority = 999
`;

export const guidance = ({ realHome }: HomeContext) => ({
  instructions: [join(realHome, 'GEMINI.md')],
  skills: [join(realHome, 'skills')],
});

/** An administrator's policies outrank mam's, and so do their settings. */
function refuseIfOverridden({ env }: LaunchContext): void {
  const folder = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
  const path = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ?? join(folder, 'settings.json');
  for (const file of [path, env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH ?? join(dirname(path), 'system-defaults.json')]) {
    const { tools = {}, ...more } = readCommented<{ tools: object; adminPolicyPaths: string[] }>(file) ?? {};
    const key = Object.keys(tools).find((name) => /^(core|allowed|sandbox|(discovery|call)Command)$/.test(name));
    if (key || more.adminPolicyPaths) throw overridden(key ? `tools.${key}` : 'adminPolicyPaths', file);
  }
  for (const file of findPaths(folder, 'policies', /\.toml$/))
    if (/\b(allow|ask_user)["']/.test(readText(file) ?? '')) throw overridden('A rule that allows a tool', file);
}

/** Its folder's settings and `.env` can name programs, so it starts elsewhere, and has only the sandbox's tools. */
export async function launchConfined(context: LaunchContext, { toolServer }: WorkerSandbox): Promise<Launch> {
  const root = requireRoot(context);
  refuseIfOverridden(context);
  const users = settingsIn(context.realHome);
  const settings = {
    ...onlySettings(users, keptSettings),
    // From the thirtieth turn on it would ask a model whether it is going round in circles, and then a person.
    model: { ...users.model, disableLoopDetection: true },
    security: { auth: users.security?.auth },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    context: { includeDirectoryTree: false },
    tools: { useRipgrep: false },
    skills: { enabled: false },
    hooksConfig: { enabled: false },
    mcpServers: { mam: { command: toolServer, timeout: toolTimeoutMs } },
  };
  const args = [...context.args];
  takeFlag(args, '--approval-mode');
  const plain = await launch({ ...context, args: [...args, '--extensions=none', '--allowed-mcp-server-names=mam'] });
  const files = {
    'settings.json': JSON.stringify(settings),
    'policies/mam.toml': policy,
    'GEMINI.md': `${ofEmptyFolder}\n${withoutImports(context.instructions)}`,
  };
  const written = Object.entries(files).map(([name, content]) => ({ path: join(root, stateFolder, name), content }));
  return {
    ...plain,
    env: { ...plain.env, GEMINI_SANDBOX: 'false' },
    setup: [...written.map((file) => ({ kind: 'file' as const, ...file })), ...(plain.setup ?? [])],
  };
}

/** mam has added what the instructions import. Gemini CLI would look for it beside the login. */
const withoutImports = (text: string) => text.replace(/(?<=^|\s)@(?=[\w./~])/g, '\\@');
