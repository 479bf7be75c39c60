import { dirname, join } from 'node:path';
import type { HomeContext, Launch, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import {
  findPaths,
  MamError,
  ofEmptyFolder,
  onlySettings,
  readJson,
  takeFlag,
  toolTimeoutMs,
} from '@multi-agent-mux/core/adapter';
import { launch } from './launch.js';

/** Cline has no list of allowed tools, so each of its own is named. The conformance suite fails on one that an update adds. */
const builtInTools = [
  ...['read_files', 'search_codebase', 'run_commands', 'editor', 'apply_patch', 'fetch_web_content', 'web_search'],
  ...['skills', 'ask_question', 'spawn_agent', 'tasks', 'ux_verifier', 'teams'],
  ...[
    ...['spawn_teammate', 'shutdown_teammate', 'status', 'task', 'run_task', 'cancel_run', 'list_runs', 'await_runs'],
    ...['send_message', 'broadcast', 'read_mailbox', 'mission_log', 'cleanup', 'create_outcome', 'list_outcomes'],
    ...['attach_outcome_fragment', 'review_outcome_fragment', 'finalize_outcome'],
  ].map((name) => `team_${name}`),
];

/** These hand the turn to another agent's program, which has tools of its own. */
const otherAgents = ['claude-code', 'openai-codex-cli', 'opencode'];

export const guidance = ({ env, realHome }: HomeContext) => ({
  instructions: [join(dirname(realHome), 'rules'), join(env.HOME, 'Documents', 'Cline', 'Rules')].flatMap((folder) =>
    findPaths(folder, /\.md$/),
  ),
  skills: [join(dirname(realHome), 'skills')],
});

function refuseOtherAgents({ args, env, realHome }: LaunchContext): void {
  const last = readJson<{ lastUsedProvider: string }>(join(realHome, 'settings', 'providers.json'))?.lastUsedProvider;
  const provider = takeFlag([...args], '--provider') ?? takeFlag([...args], '-P') ?? env.CLINE_PROVIDER ?? last ?? '';
  if (otherAgents.includes(provider))
    throw new MamError(
      'refused',
      `Cline's provider ${provider} runs another agent, whose tools would be outside the sandbox.`,
      'Make that agent the worker, or name another with `args: [--provider, NAME]`.',
    );
}

/** It runs the plugins and hooks of its folder, so it starts elsewhere, and has only the sandbox's tools. */
export function launchConfined(context: LaunchContext, { toolServer }: WorkerSandbox): Launch {
  refuseOtherAgents(context);
  const { runDir, realHome, env } = context;
  const users = readJson<object>(join(realHome, 'settings', 'global-settings.json')) ?? {};
  const settings = {
    ...onlySettings(users, ['telemetryOptOut', 'compactionStrategy', 'compactionEnabled']),
    ...{ autoUpdateEnabled: false, toolAutoApprove: true, disabledTools: builtInTools },
  };
  const mam = { transport: { type: 'stdio', command: toolServer }, timeout: toolTimeoutMs / 1000 };
  const plain = launch(context);
  return {
    ...plain,
    env: {
      ...plain.env,
      // It also finds hooks and plugins in ~/Documents and ~/.agents. A login to a cloud is then named by its path.
      HOME: join(runDir, 'home'),
      AWS_CONFIG_FILE: env.AWS_CONFIG_FILE ?? join(env.HOME, '.aws', 'config'),
      AWS_SHARED_CREDENTIALS_FILE: env.AWS_SHARED_CREDENTIALS_FILE ?? join(env.HOME, '.aws', 'credentials'),
      CLINE_DIR: join(runDir, 'home', '.cline'),
      CLINE_HOOKS_DIR: undefined,
      CLINE_GLOBAL_SETTINGS_PATH: join(runDir, 'settings.json'),
      CLINE_MCP_SETTINGS_PATH: join(runDir, 'mcp.json'),
    },
    files: {
      'settings.json': JSON.stringify(settings),
      'mcp.json': JSON.stringify({ mcpServers: { mam } }),
      'home/.cline/rules/mam.md': `${ofEmptyFolder}\n${context.instructions}`,
    },
  };
}
