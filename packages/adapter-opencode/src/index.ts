import { BaseAgentAdapter, type SessionContext, type Typing } from '@multi-agent-mux/core/adapter';
import { autoApproveArgs, checkLogin, needsAllowMam } from './config.js';
import { dataFolder } from './home.js';
import { launch } from './launch.js';
import { activity, capture, holders } from './pane.js';
import { purgeArtifacts } from './purge.js';
import { conversationExists, transcript, transcriptEnd } from './transcript.js';

export default class OpenCodeAdapter extends BaseAgentAdapter {
  readonly name = 'opencode';
  readonly command = 'opencode';
  // An id can be assigned by `opencode import`, but that starts the program twice for each new conversation.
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
  };

  realHome = dataFolder;
  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  conversationExists = conversationExists;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override transcriptEnd = transcriptEnd;
  override needsAllowMam = needsAllowMam;
  override checkLogin = checkLogin;

  override async inUseHints(context: SessionContext, id: string) {
    const all = [...(await super.inUseHints(context, id)).holders, ...(await holders(context, id))];
    return { holders: all, hint: 'Quit that OpenCode with /exit, then run the command again.' };
  }
}
