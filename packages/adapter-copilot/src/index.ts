import { join, resolve } from 'node:path';
import type { SessionContext, Typing, UserEnvironment } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter, fileSize, findPaths, uuidPattern } from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { guidance, launchConfined } from './confinement.js';
import { conversationsIn, eventsPath, folderOf } from './conversations.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { fork } from './fork.js';
import { capture } from './identity.js';
import { launch } from './launch.js';
import { checkLogin } from './login.js';
import { purgeArtifacts } from './purge.js';
import { privateEntries, seedingList } from './seeds.js';
import { refusalOf, transcript } from './transcript.js';

const allowsEveryTool = ['--allow-all', '--yolo', '--allow-all-tools'];

export default class CopilotAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'copilot';
  readonly command = 'copilot';
  readonly idStrategy = 'pre_assigned';
  readonly isolationLever = 'COPILOT_HOME';
  override readonly testedVersion = '1.0.102';
  override readonly forWorkers = { args: [], env: { COPILOT_AUTO_UPDATE: 'false' } };
  override readonly idPattern = uuidPattern;
  override readonly privateEntries = privateEntries;
  override readonly reservedArgs = [
    { flag: /^(-r.*|--resume|--continue|--session-id|--connect)$/ },
    { flag: /^(-p.*|--prompt|--acp|--server|--headless|--screen-reader)$/, reason: 'mam needs the usual input box' },
    { flag: /^(-C.*|-w.*|--worktree)$/, reason: 'mam chooses the folder' },
    { flag: /^--config-dir$/, reason: 'mam chooses the home' },
    { flag: /^--log-dir$/, reason: 'mam reads the log to know which conversation is open' },
  ];
  override readonly editingArgs = ['--allow-tool=write'];
  override readonly permissiveArgs = [
    ...allowsEveryTool,
    ...['--allow-all-paths', '--allow-all-urls', '--allow-tool', '--allow-url', '--add-dir', '--assisted-approval'],
    ...['--autopilot', 'autopilot', '--plugin-dir', '--additional-mcp-config'],
  ];
  override readonly typing: Typing = {
    pasteMarker: /\[(Paste #\d+|Saved pasted content)[^\]]*\]/,
    // Escape must come twice within a short time, and may then take the message back.
    interrupt: ['C-c'],
    // This choice lasts until copilot exits, and saves nothing.
    trust: ['1'],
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
  override checkLogin = checkLogin;

  realHome(env: UserEnvironment) {
    return resolve(env.COPILOT_HOME || join(env.HOME, '.copilot'));
  }

  conversationExists(context: SessionContext, id: string) {
    return fileSize(eventsPath(context, id)) > 0;
  }

  override transcriptEnd(context: SessionContext, id: string) {
    return fileSize(eventsPath(context, id));
  }

  override async inUseHints(context: SessionContext, id: string) {
    const holders = await context.processes.holding(findPaths(folderOf(context, id), /^inuse\.\d+\.hold$/));
    return {
      holders: holders.length > 0 ? holders : (await super.inUseHints(context, id)).holders,
      hint: 'Quit that copilot with /exit, then run the command again. It keeps a conversation open even after /new.',
    };
  }

  override needsAllowMam({ args, env }: SessionContext) {
    const allowsMam = (arg: string, index: number) =>
      /^--allow-tool[= ]shell(\(mam(:\*)?\))?$/.test(arg === '--allow-tool' ? `${arg} ${args[index + 1]}` : arg);
    return (
      !/^(true|1|yes|on|y)$/i.test(env.COPILOT_ALLOW_ALL?.trim() ?? '') &&
      !args.some((arg, index) => allowsEveryTool.includes(arg) || allowsMam(arg, index))
    );
  }
}
