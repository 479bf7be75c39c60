import { join, resolve } from 'node:path';
import type { Environment, Lenient } from '@multi-agent-mux/core/adapter';
import {
  hookCommand,
  type Launch,
  type LaunchContext,
  MamError,
  parseJson,
  readJson,
  readText,
  type SessionContext,
  takeFlag,
} from '@multi-agent-mux/core/adapter';
import { memoryFolder } from './memory.js';

interface Settings {
  env: Environment;
  hooks: { SessionStart: unknown[] };
  statusLine: { command: string };
  permissions: { allow: string[] };
  sandbox: { filesystem: { allowWrite: string[]; denyWrite: string[] } };
}

function ownSettings(cwd: string, given = '{}') {
  const settings = parseJson<Settings>(given.trimStart().startsWith('{') ? given : readText(resolve(cwd, given)));
  if (settings) return settings;
  throw new MamError(
    'usage',
    'The value of --settings is neither JSON nor a JSON file.',
    "Correct it among the agent's arguments.",
  );
}

/** Weakest first. */
const settingsFiles = ({ realHome, cwd }: LaunchContext) => [
  join(realHome, 'settings.json'),
  ...['settings.json', 'settings.local.json'].map((name) => join(cwd, '.claude', name)),
];

/** Without colour a suggestion looks exactly like a draft whose cursor is at its start, so mam would never type. */
function isColourOff(context: LaunchContext, own: Lenient<Settings>): boolean {
  const { NO_COLOR, FORCE_COLOR, CI, TEAMCITY_VERSION }: Environment = Object.assign(
    {},
    context.env,
    ...settingsFiles(context).map((file) => readJson<Settings>(file)?.env),
    own.env,
  );
  return Boolean(NO_COLOR) || (CI ?? TEAMCITY_VERSION) !== undefined || ['0', 'false'].includes(FORCE_COLOR ?? '');
}

export const statusFile = ({ runDir }: SessionContext) => join(runDir, 'status.json');

/** Only a status line is told the size of the context window. This one keeps its input, and then runs the user's. */
function statusLineFor(context: LaunchContext, own: Lenient<Settings>): object {
  const users = [...settingsFiles(context).map((file) => readJson<Settings>(file)), own].findLast(
    (settings) => settings?.statusLine,
  )?.statusLine;
  // The path is in a variable, so that no shell has to read it.
  return {
    ...users,
    type: 'command',
    command: `cat > "$MAM_CLAUDE_STATUS"; exec < "$MAM_CLAUDE_STATUS"\n${users?.command ?? ''}`,
  };
}

function settingsFor(context: LaunchContext, given: string | undefined): object {
  const own = ownSettings(context.cwd, given);
  const { allowMam } = context;
  const hook = { hooks: [{ type: 'command', command: hookCommand(context) }] };
  return {
    // A session moved to the background would outlive its pane.
    disableAgentView: true,
    // A root would start with no project memory.
    autoMemoryDirectory: context.root && memoryFolder(context),
    ...own,
    ...(isColourOff(context, own) && { env: { ...own.env, CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false' } }),
    // A confined worker's hooks run in its sandbox, from where they cannot write to mam.
    ...(!context.isConfined && {
      ...(context.needsContextWindow && { statusLine: statusLineFor(context, own) }),
      hooks: { ...own.hooks, SessionStart: [...(own.hooks?.SessionStart ?? []), hook] },
    }),
    ...(allowMam && {
      permissions: {
        ...own.permissions,
        allow: [...(own.permissions?.allow ?? []), ...allowMam.commands.map((command) => `Bash(${command} *)`)],
      },
      sandbox: {
        ...own.sandbox,
        filesystem: {
          ...own.sandbox?.filesystem,
          allowWrite: [...(own.sandbox?.filesystem?.allowWrite ?? []), allowMam.stateDir],
          denyWrite: [...(own.sandbox?.filesystem?.denyWrite ?? []), ...allowMam.readOnly],
        },
      },
    }),
  };
}

export function launch(context: LaunchContext): Launch {
  const { root, runDir, cwd, conversationId = '' } = context;
  const args = [...context.args];
  const settings = settingsFor(context, takeFlag(args, '--settings'));
  const promptFile = takeFlag(args, '--append-system-prompt-file');
  const prompt = [
    takeFlag(args, '--append-system-prompt'),
    promptFile && readText(resolve(cwd, promptFile)),
    context.instructions,
  ];
  return {
    args: [
      ...[context.resume ? '--resume' : '--session-id', conversationId],
      ...['--settings', join(runDir, 'settings.json'), '--append-system-prompt-file', join(runDir, 'role.md')],
      ...args,
    ],
    env: {
      ...(root && { CLAUDE_CONFIG_DIR: root }),
      MAM_CLAUDE_STATUS: statusFile(context),
      // It turns the transcript off, and then nothing could be resumed.
      CLAUDE_CODE_SKIP_PROMPT_HISTORY: undefined,
    },
    files: { 'settings.json': JSON.stringify(settings), 'role.md': prompt.filter(Boolean).join('\n\n') },
  };
}
