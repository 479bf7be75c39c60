import { join } from 'node:path';
import type { HomeContext, Launch, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import { ofEmptyFolder, onlySettings, takeFlag, toolTimeoutMs } from '@multi-agent-mux/core/adapter';
import { configs } from './config.js';
import { configFolder } from './home.js';
import { launch } from './launch.js';

const keptSettings = ['provider', 'model', 'small_model', 'enabled_providers', 'disabled_providers', 'compaction'];

export const guidance = ({ env }: HomeContext) => ({
  instructions: [join(configFolder(env), 'AGENTS.md')],
  skills: ['skill', 'skills'].map((name) => join(configFolder(env), name)),
});

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** As OpenCode joins its files. */
function merged(weaker: unknown, stronger: unknown): unknown {
  if (!isTable(weaker) || !isTable(stronger)) return stronger;
  const joined = Object.entries(stronger).map(([key, value]) => [key, merged(weaker[key], value)]);
  return { ...weaker, ...Object.fromEntries(joined) };
}

/** It loads plugins from its folder whatever it is told, and its file tools follow links. So it has neither. */
export function launchConfined(context: LaunchContext, { toolServer }: WorkerSandbox): Launch {
  const users = configs(context.env).reduce<unknown>(merged, {}) as object;
  // An agent's own rules come last, and no other file can name this one.
  const agent = `worker-${context.runDir.slice(-8)}`;
  const config = {
    ...onlySettings(users, keptSettings),
    agent: { [agent]: { mode: 'primary', permission: { '*': 'deny', 'mam_*': 'allow' } }, title: { disable: true } },
    mcp: { mam: { type: 'local', command: [toolServer], timeout: toolTimeoutMs } },
    ...{ snapshot: false, lsp: false, formatter: false, share: 'disabled' },
  };
  const own = join(context.runDir, 'config');
  const env = {
    // Each is a place of the user's plugins. `OPENCODE_PURE` would turn mam's off too.
    ...{ XDG_CONFIG_HOME: own, OPENCODE_TEST_HOME: own, OPENCODE_CONFIG: undefined, OPENCODE_CONFIG_DIR: undefined },
    ...{ OPENCODE_TUI_CONFIG: undefined, OPENCODE_PERMISSION: undefined, OPENCODE_DISABLE_PROJECT_CONFIG: '1' },
    // It may hold a key, so it goes in no file.
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
  };
  const args = [...context.args];
  takeFlag(args, '--agent');
  const plain = launch({
    ...context,
    env: { ...context.env, ...env },
    args: [...args, '--agent', agent],
    instructions: `${ofEmptyFolder}\n${context.instructions}`,
  });
  // Without these two, each start would install that package from npm.
  const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
  const files = { 'config/opencode/node_modules/.keep': '', 'config/opencode/package-lock.json': JSON.stringify(lock) };
  return { ...plain, env: { ...env, ...plain.env }, files: { ...plain.files, ...files } };
}
