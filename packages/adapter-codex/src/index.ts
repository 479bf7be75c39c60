import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { HomeContext, SessionContext, UserEnvironment } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter, fileSize, findPaths, linksTo, uuidPattern } from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { namedEntries, userConfig } from './config.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { conversationsIn, fork } from './fork.js';
import { capture, lockPath } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { rolloutPath, transcript } from './rollouts.js';
import { refusalOf, typing, typingFor } from './typing.js';

// Codex writes through a link and keeps it, so the login can be linked too.
const shared = [
  'auth.json',
  'config.toml',
  'AGENTS.md',
  'AGENTS.override.md',
  'skills',
  'rules',
  'hooks.json',
  'hooks',
  'plugins',
  'agents',
  'prompts',
  'themes',
  '.credentials.json',
  '.env',
];
const unsandboxed = ['--dangerously-bypass-approvals-and-sandbox', '--yolo', 'danger-full-access'];

export default class CodexAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'codex';
  readonly command = 'codex';
  override readonly testedVersion = '0.177.3';
  override readonly forWorkers = { args: ['-c', 'check_for_update_on_startup=false', '-c', 'tui.auto_recap=false'] };
  readonly idStrategy = 'capture_later';
  readonly isolationLever = 'CODEX_HOME';
  override readonly idPattern = uuidPattern;
  override readonly credentialFiles = ['auth.json', '.credentials.json'];
  override readonly reservedArgs = [
    { flag: /^(resume|fork|--last)$/ },
    { flag: /^(-C|--cd)$/, reason: 'mam sets the folder from --cwd' },
    { flag: /^--remote$/, reason: 'the conversation would run outside the pane' },
  ];
  override readonly permissiveArgs = [...unsandboxed, '--dangerously-bypass-hook-trust', '--full-auto', '--add-dir'];
  override readonly typing = typing;
  override readonly privateEntries = [
    ...[
      'sessions',
      'archived_sessions',
      'history.jsonl',
      'session_index.jsonl',
      '*.sqlite*',
      '*.lock',
      'shell_snapshots',
      'memories',
      'log',
    ],
    ...[
      'thread-writer-locks',
      'tui-thread-reference-capabilities',
      'app-server-*',
      'packages',
      'tmp',
      '.tmp',
      'cache',
      '.*_migration',
    ],
    ...['installation_id', 'version.json', 'models_cache.json', 'slash_command_usage.json'],
  ];

  launch = launch;
  override launchConfined = launchConfined;
  override guidance = guidance;
  captureActiveSessionId = capture;
  activity = activity;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override typingFor = typingFor;
  override refusalOf = refusalOf;
  override dialogOf = dialogOf;
  override digest = digest;
  override fork = fork;
  override conversationsIn = conversationsIn;

  realHome(env: UserEnvironment) {
    return resolve(env.CODEX_HOME || join(env.HOME, '.codex'));
  }

  override homeVariables() {
    return ['CODEX_HOME', 'CODEX_SQLITE_HOME'];
  }

  override seedingList(context: HomeContext) {
    const configs = findPaths(context.realHome, /(^|\.)config\.toml$/).map((path) => basename(path));
    const named = configs.flatMap((file) => namedEntries(userConfig(context, file)));
    return linksTo(context.realHome, [...new Set([...shared, ...configs, ...named])]);
  }

  conversationExists(context: SessionContext, id: string) {
    return rolloutPath(context, id) !== undefined;
  }

  override transcriptEnd(context: SessionContext, id: string) {
    return fileSize(rolloutPath(context, id));
  }

  override async inUseHints(context: SessionContext, id: string) {
    const holders = await context.processes.holding(
      [lockPath(context.home, id), rolloutPath(context, id) ?? []].flat(),
    );
    const hint = holders.some(({ command }) => command.includes('app-server'))
      ? `A codex daemon keeps a thread for a minute after its window has closed. Wait, or run \`codex app-server daemon stop\` with CODEX_HOME set to ${context.home}.`
      : 'End that process (in codex, /quit), then run the command again.';
    return { holders, hint };
  }

  override needsAllowMam(context: SessionContext) {
    const modes = [...context.args, userConfig(context).sandbox_mode ?? ''];
    // The sandbox can write the registry only if that lies under the session's folder.
    const canWrite = context.runDir.startsWith(`${context.cwd}/`) && !modes.includes('read-only');
    return !canWrite && !modes.some((mode) => unsandboxed.includes(mode));
  }

  override checkLogin(context: HomeContext) {
    const { cli_auth_credentials_store: store = 'file', model_provider = '', model_providers } = userConfig(context);
    const provider = model_providers?.[model_provider];
    if (provider?.env_key && !context.env[provider.env_key])
      return {
        message: `codex has no ${provider.env_key}`,
        hint: `Set that variable, which its provider ${model_provider} names.`,
      };
    const needsNone = provider && (provider.env_key || !provider.requires_openai_auth);
    if (needsNone || store !== 'file' || existsSync(join(context.realHome, 'auth.json'))) return undefined;
    return { message: 'codex has no login', hint: 'Run `codex login`.' };
  }
}
