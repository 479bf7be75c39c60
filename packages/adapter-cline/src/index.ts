import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { HomeContext, Sent, SessionContext, Typing, UserEnvironment } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter, linksTo, readJson } from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { conversationsIn, fork } from './fork.js';
import { beginnerOf, capture } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { isBeingAnswered, messagesOf, messagesPath, transcript } from './transcript.js';

export default class ClineAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'cline';
  readonly command = 'cline';
  override readonly testedVersion = '3.0.76';
  override readonly forWorkers = { args: [], env: { CLINE_NO_AUTO_UPDATE: '1' } };
  readonly idStrategy = 'pre_assigned';
  readonly isolationLever = '--data-dir';
  override readonly credentialFiles = ['settings/providers.json', 'secrets.json'];
  override readonly privateEntries = [
    ...['sessions', 'db', 'logs', 'cache', 'checkpoint-scratch', 'teams', 'connectors', 'locks'],
    // What versions before 3 kept.
    ...['globalState.json', 'secrets.json', 'state', 'tasks', 'workspaces', 'checkpoints'],
  ];
  override readonly reservedArgs = [
    { flag: /^--id$/ },
    { flag: /^--data-dir$/, reason: "it overrides the session's home" },
  ];
  override readonly permissiveArgs = ['--yolo', '-y', '--auto-approve', '--autoapprove', '--config'];
  override readonly typing: Typing = {
    enterDelayMs: 50,
    clear: ['C-c'],
    // The marker starts with the first words of the paste, and those may hold brackets.
    pasteMarker: /\[[\s\S]*Pasted\s+\+\d+\s+lines?(?: #\d+)?\]/,
  };

  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override dialogOf = dialogOf;
  override digest = digest;
  override fork = fork;
  override launchConfined = launchConfined;
  override guidance = guidance;
  override conversationsIn = conversationsIn;

  realHome(env: UserEnvironment) {
    return resolve(env.CLINE_DATA_DIR || join(env.CLINE_DIR || join(env.HOME, '.cline'), 'data'));
  }

  override homeVariables() {
    return ['CLINE_DATA_DIR', 'CLINE_DIR'];
  }

  /** The folder is linked, because each launch would replace a linked `providers.json` with a copy of the login. */
  override seedingList({ realHome }: HomeContext) {
    return linksTo(realHome, ['settings']);
  }

  /** One that was killed before its first answer is empty, and would resume without its role. */
  conversationExists(context: SessionContext, id: string) {
    return existsSync(messagesPath(context.home, id)) && messagesOf(context, id)?.length !== 0;
  }

  override transcriptEnd(context: SessionContext, id: string) {
    return messagesOf(context, id)?.length ?? 0;
  }

  override async hasReceived(context: SessionContext, sent: Sent) {
    return isBeingAnswered(context, sent) || super.hasReceived(context, sent);
  }

  override async inUseHints(context: SessionContext, id: string) {
    const { holders } = await super.inUseHints(context, id);
    return {
      holders: [...holders, ...(await beginnerOf(context, id))],
      hint: 'Quit that Cline with /quit, or its hub with `cline hub stop`, then run the command again.',
    };
  }

  override needsAllowMam({ args, realHome }: SessionContext) {
    const words = args.flatMap((arg) => arg.split('='));
    const flag = words.findLastIndex((word) => /^--auto-?approve$/.test(word));
    if (flag >= 0) return words[flag + 1] === 'false';
    const settings = readJson<{ toolAutoApprove: boolean }>(join(realHome, 'settings', 'global-settings.json'));
    return settings?.toolAutoApprove === false;
  }

  override checkLogin({ realHome, env }: HomeContext) {
    const { providers = {} } = readJson<{ providers: object }>(join(realHome, 'settings', 'providers.json')) ?? {};
    return Object.keys(providers).length > 0 || env.CLINE_API_KEY
      ? undefined
      : { message: 'Cline has no model provider', hint: 'Run `cline auth`.' };
  }
}
