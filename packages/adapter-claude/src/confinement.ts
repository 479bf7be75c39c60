import { join } from 'node:path';
import {
  type Environment,
  type Launch,
  type LaunchContext,
  type Profile,
  readJson,
  runtimePreludeFor,
  runtimeSettingsFor,
  takeFlag,
} from '@multi-agent-mux/core/adapter';
import { launch } from './launch.js';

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

const ofPlaceholders =
  'While a command runs, the sandbox puts placeholders such as .bashrc and .mcp.json in your folder, which `git status` lists. They are no part of the change, so leave them alone. A linter that fails to read one has found no fault, and the check runs without them.';

/** These get other values in the sandbox. Without a HOME until then, the shell would read the system account's profile. */
const isReplaced = (name: string) => /_proxy$|^(HOME|SHLVL)$/i.test(name);

export function launchConfined(context: LaunchContext, profile: Profile): Launch {
  const users = readJson<Record<string, unknown> & { env: Environment }>(join(context.realHome, 'settings.json')) ?? {};
  const env = {
    // They may hold a key, so they go in no file.
    ...users.env,
    CLAUDE_CODE_TMPDIR: profile.temp,
    CLAUDE_ENV_FILE: join(context.runDir, 'prelude.sh'),
    // With `--add-dir`, this brings back the project's CLAUDE.md.
    CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
    // A first-level bash whose input is a socket reads ~/.bashrc, and each command would begin with that refusal.
    SHLVL: '2',
    // It would run each command in a wrapper, outside the sandbox.
    CLAUDE_CODE_SHELL_PREFIX: undefined,
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
  };
  const hidden = Object.keys({ ...context.env, ...users.env }).filter(
    (name) => !profile.inherited.includes(name) && !isReplaced(name) && /^[A-Za-z_]\w*$/.test(name),
  );
  const settings = {
    ...Object.fromEntries(keptSettings.map((key) => [key, users[key]])),
    // The Write tool may always write the project's memory, which lies in the user's home.
    autoMemoryEnabled: false,
    autoMemoryDirectory: join(profile.temp, 'memory'),
    permissions: {
      allow: ['Edit(./**)', 'Bash'],
      deny: profile.secrets.filter((path) => path.startsWith(`${profile.folder}/`)).map((path) => `Read(/${path})`),
    },
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      ...runtimeSettingsFor(profile),
      credentials: { envVars: hidden.map((name) => ({ name, mode: 'deny' })) },
    },
  };
  const own = [...context.args];
  for (const flag of ['--permission-mode', '--tools', '--setting-sources']) takeFlag(own, flag);
  const confining = [
    '--restricted',
    '--strict-mcp-config',
    `--tools=${tools}`,
    `--add-dir=${profile.folder}`,
    '--permission-mode=dontAsk',
  ];
  const plain = launch({
    ...context,
    instructions: `${context.instructions}\n${ofPlaceholders}`,
    args: [...own, ...confining, '--settings', JSON.stringify(settings)],
  });
  return {
    ...plain,
    env: { ...env, ...plain.env },
    files: { ...plain.files, 'prelude.sh': runtimePreludeFor(profile) },
  };
}
