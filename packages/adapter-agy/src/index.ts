import type { PaneContext } from '@multi-agent-mux/core/adapter';
import {
  BaseAgentAdapter,
  fileSize,
  type HomeContext,
  keysFrom,
  readJson,
  type SessionContext,
  type Typing,
  uuidPattern,
} from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { dialogOf } from './dialog.js';
import { capture } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { credentialFiles, privateEntries, seedingList, userSettings } from './seeds.js';
import { appPath, databasePath, defaultHome, isStored, lockPath } from './store.js';
import { transcript } from './transcript.js';

const skipsPermissions = '--dangerously-skip-permissions';

export default class AgyAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'agy';
  readonly command = 'agy';
  readonly idStrategy = 'capture_later';
  readonly isolationLever = '--gemini_dir';
  override readonly idPattern = uuidPattern;
  override readonly credentialFiles = credentialFiles;
  override readonly privateEntries = privateEntries;
  override readonly reservedArgs = [
    // Go takes a flag with one dash or two.
    { flag: /^--?(c|continue|conversation)$/ },
    { flag: /^--?(gemini_dir|app_data_dir|log-file)$/, reason: 'it moves what proves the conversation' },
    { flag: /^--?(p|print)$/, reason: 'agy would answer and exit; use `mam send`' },
    { flag: /^--?remote-agent$/, reason: 'the conversation would run outside the pane' },
  ];
  override readonly permissiveArgs = [skipsPermissions, 'accept-edits', 'auto', '--add-dir'];
  override readonly typing: Typing = {
    // An Enter soon after a paste becomes a newline.
    enterDelayMs: 1500,
    pasteMarker: /\[Pasted text #\d+[^\]]*\]/,
    trust: ['Enter'],
  };

  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  transcript = transcript;
  purgeArtifacts = purgeArtifacts;
  override dialogOf = dialogOf;
  override seedingList = seedingList;

  realHome = defaultHome;

  /** In vim mode Enter adds a line, but Ctrl-S submits from both of its modes. */
  override typingFor(context: PaneContext): Typing {
    const bindings = readJson<Record<string, string[]>>(appPath(context.realHome, 'keybindings.json')) ?? {};
    const keysOf = (action: string) =>
      keysFrom([bindings[action] ?? []].flat().filter((binding) => binding !== 'ctrl+enter'));
    const isVim = userSettings(context).editorMode === 'vim';
    return { ...this.typing, submit: isVim ? (keysOf('vim.insert.submit') ?? ['C-s']) : keysOf('prompt.submit') };
  }

  conversationExists({ home }: SessionContext, id: string) {
    return isStored(home, id);
  }

  override async inUseHints({ home, processes }: SessionContext, id: string) {
    return {
      holders: await processes.holding([lockPath(home, id), databasePath(home, id)]),
      hint: 'Quit that agy with /exit, then run the command again.',
    };
  }

  override needsAllowMam({ args }: SessionContext) {
    return !args.includes(skipsPermissions);
  }

  /** The token may be in the keyring, so only the first-run wizard, which signs the user in, leaves a sure trace. */
  override checkLogin(context: HomeContext) {
    const hasKey = userSettings(context).modelProvider === 'gemini' && context.env.GEMINI_API_KEY;
    if (hasKey || fileSize(appPath(context.realHome, 'cache', 'onboarding.json')) > 0) return undefined;
    return { message: 'agy has not been set up', hint: 'Run `agy` once, and sign in.' };
  }
}
