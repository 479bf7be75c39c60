import { join } from 'node:path';
import type {
  ConfinedLaunch,
  Environment,
  HomeContext,
  LaunchContext,
  WorkerSandbox,
} from '@multi-agent-mux/core/adapter';
import { findPaths, onlySettings, readJson, takeFlag } from '@multi-agent-mux/core/adapter';
import { launch } from './launch.js';
import { refuseIfOverridden } from './managed.js';

/** What the login and the choice of a model need of the user's settings, which `--restricted` ignores. */
const keptSettings = [
  ...[
    'apiKeyHelper',
    'awsAuthRefresh',
    'awsCredentialExport',
    'gcpAuthRefresh',
    'forceLoginMethod',
    'forceLoginOrgUUID',
  ],
  ...['model', 'modelOverrides', 'effortLevel', 'alwaysThinkingEnabled', 'language'],
];

/** The others ask a person, or reach the network or the repository from outside the sandbox. */
const tools = 'Bash,Read,Edit,Write,Glob,Grep,TaskOutput,TaskStop';

export const guidance = ({ realHome }: HomeContext) => ({
  instructions: [join(realHome, 'CLAUDE.md'), ...findPaths(realHome, 'rules', /\.md$/)],
  skills: [join(realHome, 'skills')],
});

/** Its shell runs in the sandbox. Its file tools stay its own, which `--restricted` keeps to the folder. */
export function launchConfined(context: LaunchContext, { folder, shell, temp }: WorkerSandbox): ConfinedLaunch {
  refuseIfOverridden(context);
  const users = readJson<Record<string, unknown> & { env: Environment }>(join(context.realHome, 'settings.json')) ?? {};
  const env = {
    // They may hold a key, so they go in no file.
    ...users.env,
    CLAUDE_CODE_SHELL: shell,
    // If that were missing, Claude Code would take another. This one it cannot do without, and hooks go through it too.
    CLAUDE_CODE_SHELL_PREFIX: `${shell} -c`,
    CLAUDE_CODE_TMPDIR: temp,
    // It would follow an import in the folder's CLAUDE.md to any file.
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  };
  const settings = {
    ...onlySettings(users, keptSettings),
    // The Write tool may always write the project's memory, which lies in the user's home.
    autoMemoryEnabled: false,
    autoMemoryDirectory: join(temp, 'memory'),
    // It would run git outside the sandbox, and tell the model how to open a pull request.
    includeGitInstructions: false,
    permissions: { allow: ['Edit(./**)', 'Bash'], deny: ['Edit(./.git)', 'Edit(./.git/**)'] },
    sandbox: { enabled: false },
    // It shows mam that the shell is in use.
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'true' }] }] },
  };
  const own = [...context.args];
  for (const flag of ['--permission-mode', '--tools', '--setting-sources']) takeFlag(own, flag);
  const confining = ['--restricted', '--strict-mcp-config', `--tools=${tools}`, '--permission-mode=dontAsk'];
  const plain = launch({
    ...context,
    cwd: folder,
    args: [...own, ...confining, '--settings', JSON.stringify(settings)],
  });
  return { ...plain, env: { ...env, ...plain.env }, startsInFolder: true };
}
