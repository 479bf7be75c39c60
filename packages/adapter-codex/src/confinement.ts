import { join } from 'node:path';
import { type Launch, type LaunchContext, type Profile, takeFlag } from '@multi-agent-mux/core/adapter';
import { overrides, profileConfig, readConfig, userConfig } from './config.js';
import { launch } from './launch.js';

/** Each runs programs outside the sandbox, or asks a person. A shell's snapshot would bring back the variables of the user's profile. */
const disabledFeatures = [
  'apps',
  'plugins',
  'multi_agent',
  'hooks',
  'shell_snapshot',
  'memories',
  'default_mode_request_user_input',
];

const each = (keys: string[], value: string) => Object.fromEntries(keys.map((key) => [key, value]));

function permissionsFor({ writable, readOnly, secrets, hosts }: Profile) {
  return {
    filesystem: { ':root': 'read', ...each(writable, 'write'), ...each(readOnly, 'read'), ...each(secrets, 'deny') },
    // Its proxy knows no ports. So it gets none of this machine's, which would open them all.
    network: {
      enabled: true,
      allow_local_binding: true,
      domains: each(
        hosts.map((host) => host.replace(/:\d+$/, '')),
        'allow',
      ),
    },
  };
}

/** MCP servers start outside the sandbox, and each must be turned off by its name. */
function withoutServers(context: LaunchContext) {
  const configs = [
    readConfig('/etc/codex/config.toml'),
    userConfig(context),
    profileConfig(context),
    readConfig(join(context.cwd, '.codex', 'config.toml')),
  ];
  const servers = configs.flatMap(({ mcp_servers = {} }) => Object.entries(mcp_servers));
  // codex reads its settings once without the project's, and refuses a server that has neither key.
  return Object.fromEntries(
    servers.map(([name, server]) => [
      name,
      { ...(server?.url ? { url: 'http://localhost' } : { command: 'false' }), enabled: false },
    ]),
  );
}

export function launchConfined(context: LaunchContext, profile: Profile): Launch {
  const own = [...context.args];
  // `--sandbox` would take the place of the profile.
  for (const flag of ['--sandbox', '-s', '--ask-for-approval', '-a']) takeFlag(own, flag);
  // Profiles of one name merge, so a file in the folder must be unable to guess it.
  const name = `mam_${crypto.randomUUID().replaceAll('-', '')}`;
  const settings = overrides({
    default_permissions: name,
    [`permissions.${name}`]: permissionsFor(profile),
    'features.network_proxy': true,
    ...Object.fromEntries(disabledFeatures.map((feature) => [`features.${feature}`, false])),
    web_search: 'disabled',
    notify: [],
    allow_login_shell: false,
    mcp_servers: withoutServers(context),
    'shell_environment_policy.inherit': 'all',
    'shell_environment_policy.exclude': [],
    'shell_environment_policy.ignore_default_excludes': true,
    'shell_environment_policy.set': profile.variables,
    'shell_environment_policy.include_only': [
      ...profile.inherited,
      ...Object.keys({ ...context.identity, ...profile.variables }),
    ],
  });
  const ofPorts =
    profile.ports.length > 0 &&
    `Your commands cannot reach this machine's ports ${profile.ports.join(', ')}. Only the check can, so leave the tests that need them to it.`;
  return launch({
    ...context,
    instructions: [context.instructions, ofPorts].filter(Boolean).join('\n'),
    args: [...own, '--ask-for-approval', 'never', ...settings],
  });
}
