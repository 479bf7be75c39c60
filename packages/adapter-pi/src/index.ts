import type { PaneContext, Typing } from '@multi-agent-mux/core/adapter';
import { BaseAgentAdapter } from '@multi-agent-mux/core/adapter';
import { agentFolder, boundKeys, checkLogin } from './config.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogOf } from './dialog.js';
import { digest } from './digest.js';
import { fork } from './fork.js';
import { launch } from './launch.js';
import { activity, capture, inUseHints } from './pane.js';
import { purgeArtifacts } from './purge.js';
import { conversationExists, conversationsIn } from './store.js';
import { transcript, transcriptEnd } from './transcript.js';

export default class PiAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'pi';
  readonly command = 'pi';
  readonly idStrategy = 'pre_assigned';
  readonly isolationLever = 'PI_CODING_AGENT_SESSION_DIR';
  override readonly testedVersion = '1.10.0';
  override readonly forWorkers = { args: [], env: { PI_SKIP_VERSION_CHECK: '1' } };
  override readonly reservedArgs = [
    { flag: /^(-[cr]|--continue|--resume|--session|--session-id|--fork|--no-session)$/ },
    { flag: /^--session-dir$/, reason: 'mam must know where the conversations are kept' },
    { flag: /^--agent-dir$/, reason: 'mam must know the home; use `--home`' },
    { flag: /^(-p|--print|--mode|--export)$/, reason: 'mam needs the interactive interface' },
  ];
  // Pi asks for permission only through extensions, so turning them off widens what it may do, as loading one does.
  override readonly permissiveArgs = ['--approve', '-a', '--no-extensions', '-ne', '--extension', '-e'];
  // Only the conversations move, so a root can lack nothing that an update adds to the real home.
  override readonly privateEntries = ['*'];

  realHome = agentFolder;
  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  conversationExists = conversationExists;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override transcriptEnd = transcriptEnd;
  override dialogOf = dialogOf;
  override digest = digest;
  override fork = fork;
  override launchConfined = launchConfined;
  override guidance = guidance;
  override conversationsIn = conversationsIn;
  override inUseHints = inUseHints;
  override checkLogin = checkLogin;

  override homeVariables() {
    return ['PI_CODING_AGENT_DIR', this.isolationLever];
  }

  override needsAllowMam() {
    return false;
  }

  override typingFor(context: PaneContext): Typing {
    return {
      attachesFiles: false,
      submit: boundKeys(context, 'tui.input.submit'),
      interrupt: boundKeys(context, 'app.interrupt'),
    };
  }
}
