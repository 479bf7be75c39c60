import { basename, dirname } from 'node:path';
import type { PaneContext, SessionContext, Typing } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter, keysFrom, MamError } from '@multi-agent-mux/core/adapter';
import { autoApproveArgs, checkLogin, needsAllowMam } from './config.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { conversationsIn, fork } from './fork.js';
import { dataFolder } from './home.js';
import { launch } from './launch.js';
import { activity, capture, holders, reportOf } from './pane.js';
import { purgeArtifacts } from './purge.js';
import { conversationExists, transcript, transcriptEnd } from './transcript.js';

export default class OpenCodeAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'opencode';
  readonly command = 'opencode';
  // An id can be assigned by `opencode import`, but that starts the program twice for each new conversation.
  override readonly testedVersion = '1.19.5';
  override readonly forWorkers = { args: [], env: { OPENCODE_DISABLE_AUTOUPDATE: '1' } };
  readonly idStrategy = 'capture_later';
  readonly isolationLever = 'OPENCODE_DB';
  override readonly idPattern = /^ses_\w{1,64}$/;
  override readonly reservedArgs = [
    { flag: /^(-[sc]|--session|--continue|--fork)$/ },
    {
      flag: /^--prompt$/,
      reason: 'on a resume OpenCode holds it back and sends it to the next new conversation; use `mam send`',
    },
    { flag: /^--(pure|mini)$/, reason: 'it turns off the plugin that tells mam which conversation the pane is in' },
  ];
  override readonly permissiveArgs = autoApproveArgs;
  // Only the database moves, so a root can lack nothing that an update adds to the real home.
  override readonly privateEntries = ['*'];
  override readonly typing: Typing = {
    pasteMarker: /\[Pasted ~\d+ lines\]/,
    // The first one only arms the second.
    interrupt: ['Escape', 'Escape'],
    clear: ['C-c'],
  };

  realHome = dataFolder;
  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  conversationExists = conversationExists;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override dialogOf = dialogOf;
  override digest = digest;
  override fork = fork;
  override launchConfined = launchConfined;
  override guidance = guidance;
  override conversationsIn = conversationsIn;
  override transcriptEnd = transcriptEnd;
  override needsAllowMam = needsAllowMam;
  override checkLogin = checkLogin;

  override homeVariables() {
    return [
      'XDG_DATA_HOME',
      'XDG_CONFIG_HOME',
      'XDG_STATE_HOME',
      'OPENCODE_DB',
      'OPENCODE_CONFIG',
      'OPENCODE_CONFIG_DIR',
    ];
  }

  override environmentFor(home: string) {
    if (basename(home) === 'opencode') return { XDG_DATA_HOME: dirname(home) };
    throw new MamError(
      'usage',
      `A home of OpenCode is a folder named opencode, and ${home} is not.`,
      'Name the folder that holds its auth.json.',
    );
  }

  /** The plugin reports the user's bindings, which can come from several files. */
  override typingFor(context: PaneContext): Typing {
    const { submit, clear } = reportOf(context)?.bindings ?? {};
    const keysOf = (bindings?: string) => (bindings ? keysFrom(bindings.split(',')) : undefined);
    return { ...this.typing, submit: keysOf(submit), clear: keysOf(clear) ?? this.typing.clear };
  }

  override async inUseHints(context: SessionContext, id: string) {
    const all = [...(await super.inUseHints(context, id)).holders, ...(await holders(context, id))];
    return { holders: all, hint: 'Quit that OpenCode with /exit, then run the command again.' };
  }
}
