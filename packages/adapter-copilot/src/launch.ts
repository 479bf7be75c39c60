import { join } from 'node:path';
import {
  findPaths,
  type Launch,
  type LaunchContext,
  MamError,
  type SetupStep,
  takeFlag,
} from '@multi-agent-mux/core/adapter';
import { approvingPlugin } from './allow-mam.js';
import { folderOf } from './conversations.js';
import { logFolder } from './identity.js';
import { hasOnlyPlainTextLogin } from './login.js';

/**
 * Copilot believes a lock whenever some process has its pid, as one often has after a reboot, and then asks whether to
 * resume anyway. mam resumes only a conversation that no process holds, so these locks were left by a crash.
 */
const staleLocks = (context: LaunchContext, id: string): SetupStep[] =>
  findPaths(folderOf(context, id), /^inuse\.\d+\.(lock|hold)$/).map((path) => ({ kind: 'remove', path }));

export function launch(context: LaunchContext): Launch {
  const { root, runDir, conversationId = '', allowMam, env } = context;
  if (root && hasOnlyPlainTextLogin(context)) {
    throw new MamError(
      'login-unavailable',
      'copilot keeps your login as plain text in its config.json, which a private root cannot share',
      'Create the session with --shared-home, or set COPILOT_GITHUB_TOKEN.',
    );
  }
  const args = [...context.args];
  // The proof of a conversation is logged at `info`.
  const logLevel = /^(debug|all)$/.exec(takeFlag(args, '--log-level') ?? '')?.[0] ?? 'info';
  const plugin = join(runDir, 'plugin');
  const pluginFiles = Object.entries(allowMam ? approvingPlugin(plugin, allowMam.commands) : {});
  return {
    args: [
      // `--session-id` would also resume, but it begins a lost conversation anew in silence.
      `${context.resume ? '--resume' : '--session-id'}=${conversationId}`,
      ...['--log-dir', logFolder(context), '--log-level', logLevel],
      ...(allowMam ? ['--plugin-dir', plugin] : []),
      ...args,
    ],
    setup: context.resume ? staleLocks(context, conversationId) : [],
    files: {
      'role/mam.instructions.md': context.instructions,
      ...Object.fromEntries(pluginFiles.map(([name, content]) => [`plugin/${name}`, content])),
    },
    env: {
      ...(root && { COPILOT_HOME: root }),
      COPILOT_CUSTOM_INSTRUCTIONS_DIRS: [env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS, join(runDir, 'role')]
        .filter(Boolean)
        .join(),
      // Otherwise a resumed conversation goes back to the folder that it began in.
      COPILOT_DISABLE_RESUME_AUTO_CD: '1',
      // The input box is then the same on every terminal.
      COPILOT_PROMPT_FRAME: '0',
      // Its offer to change the terminal's key bindings would hold up the start.
      COPILOT_SETUP_TERMINAL: 'false',
    },
  };
}
