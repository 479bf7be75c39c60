import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Environment, HomeContext, Sent, SessionContext, UserEnvironment } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter, fileSize, readJson, uuidPattern } from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { conversationsIn, fork } from './fork.js';
import { stateFile } from './home.js';
import { capture, holders } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { privateEntries, seedingList } from './seeds.js';
import { carriesOutPlan, refusalOf, transcript, transcriptPath } from './transcript.js';
import { typing, typingFor } from './typing.js';

interface UserSettings {
  cleanupPeriodDays: number;
  apiKeyHelper: string;
  env: Environment;
  permissions: { allow: string[]; defaultMode: string };
}

const settingsOf = ({ realHome }: HomeContext) => readJson<UserSettings>(join(realHome, 'settings.json')) ?? {};
const skipsPermissions = ['--dangerously-skip-permissions', 'bypassPermissions'];

export default class ClaudeAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'claude';
  readonly command = 'claude';
  override readonly testedVersion = '2.1.358';
  override readonly forWorkers = {
    // With the folder in the first message, the system prompt is the same for every task.
    args: ['--exclude-dynamic-system-prompt-sections'],
    env: {
      DISABLE_AUTOUPDATER: '1',
      CLAUDE_CODE_DISABLE_TERMINAL_TITLE: '1',
      CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
    },
  };
  readonly idStrategy = 'pre_assigned';
  readonly isolationLever = 'CLAUDE_CONFIG_DIR';
  override readonly idPattern = uuidPattern;
  override readonly credentialFiles = ['.credentials.json'];
  override readonly privateEntries = privateEntries;
  override readonly reservedArgs = [
    { flag: /^(-[rc]|--resume|--continue|--session-id|--fork-session|--from-pr|--teleport)$/ },
    {
      flag: /^(-p|--print|--bg|--background|--no-session-persistence)$/,
      reason: 'it would leave no conversation in the pane',
    },
    { flag: /^--ax-screen-reader$/, reason: 'that mode has no input box for mam to check' },
  ];
  override readonly editingArgs = ['--permission-mode', 'acceptEdits'];
  override readonly permissiveArgs = [
    ...skipsPermissions,
    '--allow-dangerously-skip-permissions',
    'acceptEdits',
    '--allowedTools',
    '--allowed-tools',
    '--add-dir',
    '--settings',
    '--mcp-config',
    '--plugin-dir',
  ];
  override readonly typing = typing;

  launch = launch;
  override launchConfined = launchConfined;
  override guidance = guidance;
  captureActiveSessionId = capture;
  activity = activity;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override seedingList = seedingList;
  override typingFor = typingFor;
  override refusalOf = refusalOf;
  override dialogOf = dialogOf;
  override digest = digest;
  override fork = fork;
  override conversationsIn = conversationsIn;

  realHome(env: UserEnvironment) {
    return resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME, '.claude'));
  }

  override homeVariables() {
    return ['CLAUDE_CONFIG_DIR', 'CLAUDE_SECURESTORAGE_CONFIG_DIR'];
  }

  /** Approving a plan with "clear context" carries the turn on in a new conversation, and closes nothing in the old one. */
  override async replyTo(context: SessionContext, sent: Sent) {
    const reply = await super.replyTo(context, sent);
    const { conversationId: current } = context;
    if (reply.finished || !current || current === sent.conversationId || !(await carriesOutPlan(context, current)))
      return reply;
    const rest = await super.replyTo(context, { conversationId: current, cursor: 0, nonce: '' });
    return { ...rest, text: [reply.text, rest.text].filter(Boolean).join('\n\n') };
  }

  conversationExists(context: SessionContext, id: string) {
    return transcriptPath(context, id) !== undefined;
  }

  override transcriptEnd(context: SessionContext, id: string) {
    return fileSize(transcriptPath(context, id));
  }

  override async inUseHints(context: SessionContext, id: string) {
    return {
      holders: await holders(context, id),
      hint: 'Quit that Claude Code with /exit, then run the command again.',
    };
  }

  override needsAllowMam(context: SessionContext) {
    const { allow = [], defaultMode = '' } = settingsOf(context).permissions ?? {};
    return (
      ![...context.args, defaultMode].some((arg) => skipsPermissions.includes(arg)) &&
      !allow.some((rule) => /^Bash($|\(mam\b)/.test(rule))
    );
  }

  override checkLogin(context: HomeContext) {
    const settings = settingsOf(context);
    const variables = Object.keys({ ...context.env, ...settings.env });
    const isLoggedIn =
      fileSize(join(context.realHome, '.credentials.json')) > 0 ||
      variables.some((name) => /^(ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_(OAUTH_TOKEN|USE_\w+))$/.test(name)) ||
      settings.apiKeyHelper ||
      // On macOS the login is in the keychain, and only the account is in a file.
      (process.platform === 'darwin' && readJson<{ oauthAccount: object }>(stateFile(context))?.oauthAccount);
    return isLoggedIn ? undefined : { message: 'Claude Code has no login', hint: 'Run `claude auth login`.' };
  }

  override expiresAt(context: SessionContext, id: string) {
    const path = transcriptPath(context, id);
    return path ? statSync(path).mtimeMs + (settingsOf(context).cleanupPeriodDays ?? 30) * 24 * 3600 * 1000 : undefined;
  }
}
