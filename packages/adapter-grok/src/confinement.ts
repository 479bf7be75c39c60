import { join } from 'node:path';
import type { HomeContext, Launch, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import { findPaths, ofEmptyFolder, onlySettings, requireRoot, takeFlag } from '@multi-agent-mux/core/adapter';
import { stringify } from 'smol-toml';
import { userConfig } from './config.js';
import { launch } from './launch.js';

const keptSettings = ['models', 'model', 'model_providers', 'auth', 'endpoints', 'features', 'telemetry'];

/** One name that grok does not know would bring all its tools back. */
const agent = `---
name: worker
description: A worker of mam's
tools: run_terminal_cmd
disallowedTools: search_tool, use_tool
---
`;

/**
 * As it starts, grok asks a login shell for its variables, and starts each later shell with them. That is outside the sandbox, and
 * a worker's ~/.bashrc could set LD_PRELOAD. So the login shell says nothing.
 */
const shellSource = `#!/bin/sh
[ "$1" = -lc ] && exec "$MAM_GROK_SHELL" -c :
exec "$MAM_GROK_SHELL" "$@"
`;

const ofShell =
  "Read and edit files with your shell. It refuses a bare `&`, so start a server as `bash -c 'COMMAND > $TMPDIR/log 2>&1 &'`.";

const ofOthers = { agents: false, hooks: false, mcps: false, rules: false, skills: false };

export const guidance = ({ realHome }: HomeContext) => ({
  instructions: [join(realHome, 'AGENTS.md'), ...findPaths(realHome, 'rules', /\.md$/)],
  skills: [join(realHome, 'skills')],
});

/** It has only its shell. Its file tools read anywhere, and so does the one with which it calls an MCP server. */
export function launchConfined(context: LaunchContext, { shell }: WorkerSandbox): Launch {
  requireRoot(context);
  const config = {
    ...onlySettings(userConfig(context), keptSettings),
    compat: { claude: ofOthers, cursor: ofOthers, codex: { hooks: false, skills: false } },
    managed_mcps: { enabled: false },
    session: { load_envrc: false },
    toolset: {
      bash: {
        login_shell_capture: false,
        // It has no tool with which to ask for the result of a command in the background.
        auto_background_on_timeout: false,
        timeout_secs: 600,
      },
    },
  };
  const ownShell = join(context.runDir, 'bash');
  const args = [...context.args];
  for (const flag of ['--permission-mode', '--agent', '--agents', '--tools']) takeFlag(args, flag);
  const plain = launch({
    ...context,
    instructions: `${ofEmptyFolder} ${ofShell}\n${context.instructions}`,
    args: [
      ...args,
      '--agent',
      join(context.runDir, 'agent.md'),
      '--always-approve',
      '--no-subagents',
      '--disable-web-search',
    ],
  });
  return {
    ...plain,
    env: {
      ...plain.env,
      MAM_GROK_SHELL: shell,
      GROK_SHELL: ownShell,
      SHELL: ownShell,
      GROK_MEMORY: '0',
      GROK_CONFIG: undefined,
      GROK_CONFIG_PATH: undefined,
    },
    files: { 'agent.md': agent, bash: shellSource },
    setup: [{ kind: 'file', path: 'config.toml', content: stringify(config) }, ...(plain.setup ?? [])],
  };
}
