import { dirname, join, resolve } from 'node:path';
import {
  type Launch,
  type LaunchContext,
  MamError,
  parseJson,
  readText,
  type SetupStep,
} from '@multi-agent-mux/core/adapter';
import { type Config, parseJsonc } from './config.js';
import { databasePath } from './home.js';
import type { PluginOptions } from './report.js';

type PluginEntry = string | [string, object];

/** The variable names one file, so the user's own is carried over. OpenCode adds it to their usual `tui.json`. */
function tuiConfig({ env, cwd, hookLog, runDir }: LaunchContext): object {
  const path = env.OPENCODE_TUI_CONFIG && resolve(cwd, env.OPENCODE_TUI_CONFIG);
  const own = (path ? parseJsonc(readText(path)) : undefined) as { plugin?: PluginEntry[] } | undefined;
  const anchor = (spec: string) => (path && spec.startsWith('.') ? resolve(dirname(path), spec) : spec);
  const theirs = own?.plugin?.map((entry) => (Array.isArray(entry) ? [anchor(entry[0]), entry[1]] : anchor(entry)));
  const options: PluginOptions = { hookLog, runDir, cwd };
  return { ...own, plugin: [...(theirs ?? []), [new URL('tui-plugin.js', import.meta.url).href, options]] };
}

function inlineConfig({ env, runDir }: LaunchContext): string {
  const own = parseJsonc<Config>(env.OPENCODE_CONFIG_CONTENT || '{}');
  if (!own) throw new MamError('usage', 'OPENCODE_CONFIG_CONTENT is not a JSON object.', 'Correct it or unset it.');
  return JSON.stringify({ ...own, instructions: [...(own.instructions ?? []), join(runDir, 'role.md')] });
}

/** The key is a pattern for the tool: rules under `bash` itself would replace a plain `"bash": "ask"`, and so allow all. */
function permitting({ env }: LaunchContext, commands: readonly string[]): string {
  const rules = Object.fromEntries(commands.map((command) => [`${command} *`, 'allow']));
  return JSON.stringify({ ...parseJson<object>(env.OPENCODE_PERMISSION), 'bash*': rules });
}

/**
 * A conversation runs in the folder that its row names, which is another once the session or its checkout has moved.
 * A root holds only this session's conversations. In a shared home, the others are left alone.
 */
function followFolder(context: LaunchContext): SetupStep {
  const { cwd, root, conversationId } = context;
  return {
    kind: 'sql',
    database: databasePath(context),
    statement: `UPDATE session SET directory = ? WHERE directory != ?${root ? '' : ' AND ? IN (id, parent_id)'}`,
    params: root ? [cwd, cwd] : [cwd, cwd, conversationId],
  };
}

export function launch(context: LaunchContext): Launch {
  const { root, runDir, args, allowMam, resume, conversationId = '' } = context;
  return {
    args: [...(resume ? ['--session', conversationId] : []), ...args],
    env: {
      ...(root && { OPENCODE_DB: databasePath(context) }),
      ...(allowMam && { OPENCODE_PERMISSION: permitting(context, allowMam.commands) }),
      OPENCODE_CONFIG_CONTENT: inlineConfig(context),
      OPENCODE_TUI_CONFIG: join(runDir, 'tui.json'),
      // It would turn the plugin off.
      OPENCODE_PURE: undefined,
    },
    files: { 'tui.json': JSON.stringify(tuiConfig(context)), 'role.md': context.instructions },
    setup: resume ? [followFolder(context)] : [],
  };
}
