import type { Launch, LaunchContext } from '@multi-agent-mux/core/adapter';

/** Grok refuses a repeated `--rules`, so the user's is taken out of `args` and merged with ours. */
function takeRules(args: string[]): string[] {
  const index = args.findIndex((arg) => /^--(rules|append-system-prompt)(=|$)/.test(arg));
  const flag = args[index];
  if (!flag) return [];
  if (!flag.includes('=')) return args.splice(index, 2).slice(1);
  args.splice(index, 1);
  return [flag.slice(flag.indexOf('=') + 1)];
}

export function launch(context: LaunchContext): Launch {
  const { root, conversationId = '', allowMam } = context;
  const args = [...context.args];
  const rules = [...takeRules(args), context.instructions].join('\n\n');
  return {
    args: [
      ...[context.resume ? '--resume' : '--session-id', conversationId, `--rules=${rules}`],
      // A leader process would outlive the pane, and the minimal screen has no input box to read.
      ...['--no-leader', '--fullscreen'].filter((flag) => !args.includes(flag)),
      ...(allowMam?.commands ?? []).flatMap((command) => ['--allow', `Bash(${command} *)`]),
      ...args,
    ],
    env: {
      ...(root && { GROK_HOME: root }),
      // `--trust` would save the grant.
      ...(context.trust && { GROK_FOLDER_TRUST: '0' }),
      // Otherwise a stray Enter at a dialog approves every tool from then on, and saves that in the user's settings.
      GROK_DEFAULT_SELECTED_PERMISSION: context.env.GROK_DEFAULT_SELECTED_PERMISSION ?? 'reject',
    },
  };
}
