import { join, resolve } from 'node:path';
import type { HomeContext, PaneContext, SessionContext, Typing, UserEnvironment } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter, fileSize, readJson, uuidPattern } from '@multi-agent-mux/core/adapter';
import { activity, composerOf } from './activity.js';
import { userConfig } from './config.js';
import { guidance, launchConfined } from './confinement.js';
import { foldersOf, refusalOf, transcript, updatesPath } from './conversations.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { conversationsIn, fork } from './fork.js';
import { capture } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { loginPath, privateEntries, seedingList } from './seeds.js';

const skipsPermissions = ['--always-approve', '--yolo', '--dangerously-skip-permissions', 'bypassPermissions'];

export default class GrokAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'grok';
  readonly command = 'grok';
  override readonly testedVersion = '1.0.41';
  override readonly forWorkers = {
    args: [],
    env: {
      GROK_DISABLE_AUTOUPDATER: '1',
      GROK_TITLE_REFRESH: '0',
      GROK_TURN_SUMMARY: '0',
      GROK_SESSION_RECAP: '0',
      GROK_PROMPT_SUGGESTIONS: '0',
    },
  };
  readonly idStrategy = 'pre_assigned';
  readonly isolationLever = 'GROK_HOME';
  override readonly idPattern = uuidPattern;
  override readonly credentialFiles = ['auth.json', 'mcp_credentials.json'];
  override readonly privateEntries = privateEntries;
  override readonly reservedArgs = [{ flag: /^(-[rcs]|--resume|--continue|--session-id|--fork-session)$/ }];
  override readonly editingArgs = ['--permission-mode', 'acceptEdits'];
  override readonly permissiveArgs = [
    ...skipsPermissions,
    ...['acceptEdits', 'auto', '--allow', '--allowedTools', '--trust', '--sandbox'],
  ];
  override readonly typing: Typing = {
    pasteMarker: /\[Pasted: [^\]]+\]/,
    interrupt: ['C-c'],
    clearDraft: ['C-c'],
    // The third choice of the dialog that a blocking hook opens is "Discard".
    discardRefused: ['3'],
  };

  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override seedingList = seedingList;
  override refusalOf = refusalOf;
  override dialogOf = dialogOf;
  override digest = digest;
  override fork = fork;
  override launchConfined = launchConfined;
  override guidance = guidance;
  override conversationsIn = conversationsIn;

  realHome(env: UserEnvironment) {
    return resolve(env.GROK_HOME || join(env.HOME, '.grok'));
  }

  override homeVariables() {
    return ['GROK_HOME', 'GROK_AUTH_PATH'];
  }

  /** After `/multiline`, Enter adds a line. Other keys cannot be changed. */
  override typingFor({ pane }: PaneContext): Typing {
    return /multiline/.test(composerOf(pane)?.edge ?? '') ? { ...this.typing, submit: ['M-Enter'] } : this.typing;
  }

  conversationExists(context: SessionContext, id: string) {
    return foldersOf(context, id).length > 0;
  }

  override transcriptEnd(context: SessionContext, id: string) {
    return fileSize(updatesPath(context, id));
  }

  override async inUseHints(context: SessionContext, id: string) {
    const eventLogs = foldersOf(context, id).map((folder) => join(folder, 'events.jsonl'));
    return {
      holders: await context.processes.holding(eventLogs),
      hint: 'Quit that grok with /quit, then run the command again. It keeps a conversation open even after /new.',
    };
  }

  override needsAllowMam(context: SessionContext) {
    const { ui, permission } = userConfig(context);
    const words = context.args.flatMap((arg) => arg.split('='));
    return (
      ui?.permission_mode !== 'always-approve' &&
      !words.some((word) => skipsPermissions.includes(word)) &&
      ![...words, ...(permission?.allow ?? [])].some((rule) => /^Bash($|\((mam\b|\*\)))/.test(rule))
    );
  }

  override checkLogin(context: HomeContext) {
    const { auth, model = {} } = userConfig(context);
    const isLoggedIn =
      Object.keys(readJson<object>(loginPath(context)) ?? {}).length > 0 ||
      context.env.XAI_API_KEY ||
      auth?.auth_provider_command ||
      Object.values(model).some((entry) => entry?.api_key || entry?.env_key);
    return isLoggedIn ? undefined : { message: 'grok has no login', hint: 'Run `grok login`.' };
  }
}
