import { BaseAgentAdapter, type Sent, type SessionContext, type Typing } from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { checkLogin, userConfig } from './config.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { conversationsIn, fork } from './fork.js';
import { credentialFiles, privateEntries, realHome, seedingList } from './home.js';
import { capture, holders } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { continuationsOf, sessionRow, transcript, transcriptEnd } from './store.js';

export default class HermesAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'hermes';
  readonly command = 'hermes';
  override readonly testedVersion = '0.19.0';
  override readonly forWorkers = { args: [], env: { MAM_HERMES_NO_TITLES: '1' } };
  readonly idStrategy = 'capture_later';
  readonly isolationLever = 'HERMES_HOME';
  override readonly idPattern = /^\d{8}_\d{6}_[0-9a-f]{6,8}$/;
  override readonly credentialFiles = credentialFiles;
  override readonly privateEntries = privateEntries;
  override readonly reservedArgs = [
    { flag: /^(-[rc]|--resume|--continue)$/ },
    {
      flag: /^(-p|--profile)$/,
      reason: "it overrides the session's home; set HERMES_HOME to the profile's folder instead",
    },
    { flag: /^(-[qz]|--query|--query-file|--oneshot)$/, reason: 'Hermes would answer and exit; use `mam send`' },
    { flag: /^--tui$/, reason: 'mam can read only the classic prompt' },
  ];
  override readonly permissiveArgs = ['--yolo', '--accept-hooks'];
  override readonly typing: Typing = {
    pasteMarker: /\[Pasted\s*text\s*#\d+:\s*\d+\s*lines\s*→.*?\.txt\]/,
    // While Hermes prints, its terminal turns Ctrl-C into a signal that it ignores. Ctrl-Q stays a key.
    interrupt: ['C-q'],
    clear: ['C-c'],
  };

  realHome = realHome;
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
  override transcriptEnd = transcriptEnd;
  override seedingList = seedingList;
  override checkLogin = checkLogin;

  override homeVariables() {
    return ['HERMES_HOME', 'HERMES_SHARED_AUTH_DIR'];
  }

  conversationExists(context: SessionContext, id: string) {
    return sessionRow(context, id) !== undefined;
  }

  /** A turn that is compressed half-way ends under the new id, which repeats its prompt. */
  override async replyTo(context: SessionContext, sent: Sent) {
    const reply = await super.replyTo(context, sent);
    const latest = reply.finished ? undefined : continuationsOf(context, sent.conversationId).at(-1);
    return latest ? super.replyTo(context, { ...sent, conversationId: latest.id }) : reply;
  }

  override async inUseHints(context: SessionContext, id: string) {
    const all = [...(await super.inUseHints(context, id)).holders, ...(await holders(context, id))];
    return { holders: all, hint: 'Quit that Hermes with /exit, then run the command again.' };
  }

  /** Hermes asks only about commands that look dangerous. But in a container or over ssh there is no mam to run. */
  override needsAllowMam(context: SessionContext) {
    return (userConfig(context).terminal?.backend ?? 'local') !== 'local';
  }

  override expiresAt(context: SessionContext, id: string) {
    const row = sessionRow(context, id);
    if (!row || row.pinned) return undefined;
    // The builds that prune by default are those that record the last activity.
    const { auto_prune = 'last_activity_at' in row, retention_days = 90 } = userConfig(context).sessions ?? {};
    return auto_prune ? ((row.last_activity_at ?? row.started_at) + retention_days * 24 * 3600) * 1000 : undefined;
  }
}
