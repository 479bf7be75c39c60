import { join } from 'node:path';
import type { HomeContext, Launch, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import { ofEmptyFolder, onlySettings, requireRoot, toolTimeoutMs } from '@multi-agent-mux/core/adapter';
import { readConfig } from './config.js';
import { launch } from './launch.js';
import { sharedStateOf } from './seeds.js';

const keptSettings = ['model', 'effortLevel', 'reasoningEffort', 'contextTier'];
const tools = ['bash', 'read', 'write', 'edit'].map((name) => `mam-${name}`);

export const guidance = ({ realHome }: HomeContext) => ({
  instructions: [join(realHome, 'copilot-instructions.md')],
  skills: [join(realHome, 'skills')],
});

/** It has only the sandbox's tools, and none of the user's hooks, plugins and servers are in its root. */
export function launchConfined(context: LaunchContext, { toolServer }: WorkerSandbox): Launch {
  requireRoot(context);
  const mam = { type: 'local', command: toolServer, args: [], tools: ['*'], timeout: toolTimeoutMs };
  const plain = launch({
    ...context,
    env: { ...context.env, COPILOT_CUSTOM_INSTRUCTIONS_DIRS: undefined },
    instructions: `${ofEmptyFolder}\n${context.instructions}`,
    args: [
      ...context.args,
      `--additional-mcp-config=${JSON.stringify({ mcpServers: { mam } })}`,
      ...[`--available-tools=${tools}`, '--allow-tool=mam', '--no-ask-user', '--disable-builtin-mcps'],
    ],
  });
  const settings = {
    ...onlySettings(readConfig(context, 'settings.json'), keptSettings),
    ...{ disableAllHooks: true, banner: 'never', showTipsOnStartup: false, memory: false, ide: { autoConnect: false } },
  };
  const state = {
    ...sharedStateOf(context),
    installedPlugins: undefined,
    trustedFolders: [context.cwd],
    appTipShown: true,
  };
  const files = Object.entries({ 'settings.json': settings, 'config.json': state }).map(([path, value]) => ({
    kind: 'file' as const,
    path,
    content: JSON.stringify(value),
  }));
  return { ...plain, setup: [...files, ...(plain.setup ?? [])] };
}
