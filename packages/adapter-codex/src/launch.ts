import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import {
  findPaths,
  hookCommand,
  type Launch,
  type LaunchContext,
  type Lenient,
  MamError,
  type SetupStep,
} from '@multi-agent-mux/core/adapter';
import { type Config, overrides, profileConfig, takeOverride, userConfig } from './config.js';

/** A keyring login is keyed by the home's path, so a root would be logged out. */
function requirePortableLogin(
  { root, realHome }: LaunchContext,
  { cli_auth_credentials_store: store }: Lenient<Config>,
): void {
  if (!root || (store !== 'keyring' && (store !== 'auto' || existsSync(join(realHome, 'auth.json'))))) return;
  throw new MamError(
    'login-unavailable',
    'Your codex login is in the system keyring, where a private root cannot reach it.',
    `Create the session with --shared-home, or set cli_auth_credentials_store = "file" in ${join(realHome, 'config.toml')} and run \`codex login\`.`,
  );
}

/** Our hooks, with the hashes by which codex knows that they need no review. */
function hookSettings(context: LaunchContext, config: Lenient<Config>) {
  const { root, realHome } = context;
  const command = hookCommand(context);
  const ours = ['session_start', 'user_prompt_submit'].map((event_name) => {
    const identity = JSON.stringify({ event_name, hooks: [{ async: false, command, timeout: 600, type: 'command' }] });
    return [
      `/<session-flags>/config.toml:${event_name}:0:0`,
      { trusted_hash: `sha256:${createHash('sha256').update(identity).digest('hex')}` },
    ];
  });
  // Trust is keyed by path, so what the user has reviewed in the real home is repeated for its links in the root.
  const reviewed = Object.entries(config.hooks?.state ?? {}).flatMap(([key, state]) =>
    root && key.startsWith(`${realHome}/`) ? [[join(root, relative(realHome, key)), state]] : [],
  );
  const hook = [{ hooks: [{ type: 'command', command }] }];
  return {
    'hooks.SessionStart': hook,
    'hooks.UserPromptSubmit': hook,
    'hooks.state': Object.fromEntries([...ours, ...reviewed]),
  };
}

/** The thread index holds absolute paths, which go stale when a checkout moves. */
function repairPaths(root: string): SetupStep[] {
  const marker = `${root.slice(root.lastIndexOf('/'))}/`;
  const statement = `UPDATE threads SET rollout_path = ? || substr(rollout_path, instr(rollout_path, ?) + ?) WHERE instr(rollout_path, ?) > 0`;
  return findPaths(root, /^state_\d+\.sqlite$/).map((database) => ({
    kind: 'sql',
    database,
    statement,
    params: [`${root}/`, marker, marker.length, marker],
  }));
}

/** Commands run in a login shell, whose variables the user's policy may also filter. `mam` must work there. */
function shellSettings({ path, identity }: LaunchContext, { shell_environment_policy: policy }: Lenient<Config>) {
  const variables = { ...identity, PATH: [path.split(':')[0], policy?.set?.PATH ?? path].join(':') };
  const kept = policy?.include_only ?? [];
  return {
    ...Object.fromEntries(
      Object.entries(variables).map(([name, value]) => [`shell_environment_policy.set.${name}`, value]),
    ),
    'shell_environment_policy.include_only': kept.length > 0 ? [...kept, ...Object.keys(variables)] : undefined,
  };
}

/** Ours would replace the user's, so they are joined. */
function instructionsFor(context: LaunchContext, config: Lenient<Config>, args: string[]): string {
  const own =
    takeOverride(args, 'developer_instructions') ??
    profileConfig(context).developer_instructions ??
    config.developer_instructions;
  return [own, context.instructions].filter(Boolean).join('\n\n');
}

/**
 * `workspace-write` has no setting that keeps a folder read-only inside a writable one. But it does so for
 * the folder to which a writable root's `.git` points. Gives such a root for each, by its name in the run folder.
 */
const guardsFor = ({ allowMam }: LaunchContext) =>
  (allowMam?.readOnly ?? []).map((path, index) => ({ name: `guard-${index}`, path }));

export function launch(context: LaunchContext): Launch {
  const { root, cwd, resume, conversationId, allowMam } = context;
  const config = userConfig(context);
  requirePortableLogin(context, config);
  const args = context.args.filter((arg) => arg !== '--no-daemon');
  const guards = guardsFor(context);
  const settings = overrides({
    // The update dialog's default is to run `npm install -g`.
    check_for_update_on_startup: false,
    'tui.terminal_title': ['activity', 'run-state', 'thread-id'],
    developer_instructions: instructionsFor(context, config, args),
    ...(!context.isConfined && shellSettings(context, config)),
    sqlite_home: root,
    projects: context.trust ? { [cwd]: { trust_level: 'trusted' } } : undefined,
    'sandbox_workspace_write.writable_roots': allowMam && [
      ...(config.sandbox_workspace_write?.writable_roots ?? []),
      allowMam.stateDir,
      ...guards.map(({ name }) => join(context.runDir, name)),
    ],
    ...hookSettings(context, config),
  });
  return {
    // A daemon would outlive the pane, and give one session's commands another's environment.
    args: [
      ...(resume && conversationId ? ['resume', conversationId] : []),
      '--no-daemon',
      '-C',
      cwd,
      ...settings,
      ...args,
    ],
    env: root ? { CODEX_HOME: root, CODEX_SQLITE_HOME: undefined } : {},
    files: Object.fromEntries(guards.map(({ name, path }) => [`${name}/.git`, `gitdir: ${path}\n`])),
    setup: root && resume ? repairPaths(root) : [],
  };
}
