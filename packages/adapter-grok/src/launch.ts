import { type Launch, type LaunchContext, takeFlag } from '@multi-agent-mux/core/adapter';
import { relocation } from './relocation.js';

export function launch(context: LaunchContext): Launch {
  const { root, conversationId = '', allowMam } = context;
  const args = [...context.args];
  const rules = [takeFlag(args, '--rules'), takeFlag(args, '--append-system-prompt'), context.instructions]
    .filter(Boolean)
    .join('\n\n');
  return {
    args: [
      ...[context.resume ? '--resume' : '--session-id', conversationId, `--rules=${rules}`],
      // A leader process would outlive the pane, and the minimal screen has no input box to read.
      ...['--no-leader', '--fullscreen'].filter((flag) => !args.includes(flag)),
      ...(allowMam?.commands ?? []).flatMap((command) => ['--allow', `Bash(${command} *)`]),
      ...args,
    ],
    setup: relocation(context),
    env: {
      ...(root && { GROK_HOME: root }),
      // `--trust` would save the grant.
      ...(context.trust && { GROK_FOLDER_TRUST: '0' }),
      // Otherwise a stray Enter at a dialog approves every tool from then on, and saves that in the user's settings.
      GROK_DEFAULT_SELECTED_PERMISSION: context.env.GROK_DEFAULT_SELECTED_PERMISSION ?? 'reject',
    },
  };
}
