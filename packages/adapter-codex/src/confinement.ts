import { join } from 'node:path';
import type { ConfinedLaunch, HomeContext, LaunchContext, WorkerSandbox } from '@multi-agent-mux/core/adapter';
import { overridden, requireRoot, takeFlag } from '@multi-agent-mux/core/adapter';
import { stringify } from 'smol-toml';
import { overrides, profileConfig, readConfig, userConfig } from './config.js';
import { execServerArgs, installationOf } from './exec-server.js';
import { launch } from './launch.js';

/** Each runs programs outside the sandbox, or asks a person. A shell's snapshot would bring back the variables of the user's profile. */
const disabledFeatures = [
  ...['apps', 'plugins', 'multi_agent', 'hooks', 'shell_snapshot', 'memories', 'default_mode_request_user_input'],
  ...['browser_use', 'computer_use', 'image_generation', 'goals', 'tool_suggest', 'skill_mcp_dependency_install'],
];

export const guidance = ({ realHome }: HomeContext) => ({ skills: [join(realHome, 'skills')] });

const configsOf = (context: LaunchContext) => [
  readConfig('/etc/codex/config.toml'),
  userConfig(context),
  profileConfig(context),
];

/** MCP servers must each be turned off by name. */
function withoutServers(context: LaunchContext) {
  const servers = configsOf(context).flatMap(({ mcp_servers = {} }) => Object.keys(mcp_servers));
  return Object.fromEntries(servers.map((name) => [name, { enabled: false }]));
}

/** The variables that the user sets for commands may be secret. Tables merge, so they can only be emptied. */
function withoutVariables(context: LaunchContext) {
  const names = configsOf(context).flatMap((config) => Object.keys(config.shell_environment_policy?.set ?? {}));
  return Object.fromEntries(names.map((name) => [name, name === 'PATH' ? context.env.PATH : '']));
}

/** These two files outrank the command line. */
function refuseIfOverridden(): void {
  for (const path of ['/etc/codex/managed_config.toml', '/etc/codex/requirements.toml']) {
    const { features = {}, ...config } = readConfig(path);
    const feature = disabledFeatures.find((name) => features[name]);
    const isManaged = path.includes('managed');
    const key = ['notify', 'hooks', 'projects', 'shell_environment_policy', ...(isManaged ? ['mcp_servers'] : [])].find(
      (name) => name in config,
    );
    if (key || feature) throw overridden(key ?? `features.${feature}`, path);
  }
}

/** Its commands, patches and file reads are all done by its own `exec-server`, which runs in the sandbox. */
export async function launchConfined(
  context: LaunchContext,
  { folder, shell }: WorkerSandbox,
): Promise<ConfinedLaunch> {
  requireRoot(context);
  refuseIfOverridden();
  const installation = await installationOf(context);
  const program = installation ? join(installation, 'bin', 'codex') : 'codex';
  const environments = stringify({
    default: 'mam',
    include_local: false,
    environments: [{ id: 'mam', program: shell, args: ['-c', 'exec "$@"', 'bash', program, ...execServerArgs] }],
  });
  const own = [...context.args];
  for (const flag of ['--sandbox', '-s', '--ask-for-approval', '-a']) takeFlag(own, flag);
  const settings = overrides({
    ...Object.fromEntries(disabledFeatures.map((feature) => [`features.${feature}`, false])),
    web_search: 'disabled',
    notify: [],
    allow_login_shell: false,
    mcp_servers: withoutServers(context),
    // The folder's own settings could name any file of the user's as instructions.
    projects: { [folder]: { trust_level: 'untrusted' } },
    project_doc_max_bytes: 0,
    'skills.include_instructions': false,
    'shell_environment_policy.inherit': 'all',
    'shell_environment_policy.exclude': [],
    'shell_environment_policy.set': withoutVariables(context),
    'shell_environment_policy.include_only': [],
    'shell_environment_policy.ignore_default_excludes': true,
  });
  // With no local environment, this only keeps it from making a second sandbox inside mam's.
  const inside = ['--sandbox', 'danger-full-access', '--ask-for-approval', 'never'];
  const plain = launch({ ...context, cwd: folder, trust: false, args: [...own, ...inside, ...settings] });
  return {
    ...plain,
    setup: [...(plain.setup ?? []), { kind: 'file', path: 'environments.toml', content: environments }],
    startsInFolder: true,
    readable: installation ? [installation] : [],
  };
}
