import { delimiter, join } from 'node:path';
import type { Launch, LaunchContext, SetupStep } from '@multi-agent-mux/core/adapter';
import { userConfig } from './config.js';
import { realHome } from './home.js';
import { observerSource } from './observer.js';
import { databasePath, query } from './store.js';

/**
 * Hermes takes its tools' PATH from a login shell, where /etc/profile may drop `mam`. Bash reads this afterwards.
 * Hermes then reads ~/.profile once more, and only the function outlasts a PATH that is set there.
 */
const restoreMam = `case ":$PATH:" in *":$MAM_HERMES_BIN:"*) ;; *) export PATH="$MAM_HERMES_BIN:$PATH" ;; esac
if [ -x "$MAM_HERMES_BIN/mam" ]; then mam() { "$MAM_HERMES_BIN/mam" "$@"; }; fi
if [ -r "\${MAM_HERMES_USER_RC-}" ]; then . "$MAM_HERMES_USER_RC"; fi
`;

/** Even with --no-restore-cwd, Hermes goes back to the folder that a conversation has on record, if that still exists. */
function relocation(context: LaunchContext): SetupStep[] {
  const { cwd, conversationId: id } = context;
  const [row] = query<{ cwd?: string }>(context, 'SELECT * FROM sessions WHERE id = ?', id ?? '');
  if (!row?.cwd || row.cwd === cwd) return [];
  return [
    {
      kind: 'sql',
      database: databasePath(context),
      statement: 'UPDATE sessions SET cwd = ? WHERE id = ?',
      params: [cwd, id],
    },
  ];
}

export function launch(context: LaunchContext): Launch {
  const { env, home, runDir, args, resume, conversationId = '' } = context;
  // The variable replaces the user's own prompt, so that goes in first.
  const ownPrompt = env.HERMES_EPHEMERAL_SYSTEM_PROMPT || userConfig(context).agent?.system_prompt;
  // Hermes would follow a later `hermes profile use` out of the session's home, and so to another account.
  const ownProfile = realHome({ ...env, HERMES_HOME: home }) === home ? [] : ['--profile', 'default'];
  const observer = join(runDir, 'python');
  return {
    args: [
      ...ownProfile,
      'chat',
      '--cli',
      ...(resume ? ['--resume', conversationId, '--no-restore-cwd'] : []),
      ...args,
    ],
    env: {
      HERMES_HOME: home,
      HERMES_EPHEMERAL_SYSTEM_PROMPT: [ownPrompt, context.instructions].filter(Boolean).join('\n\n'),
      // PYTHONPATH cannot quote its separator.
      ...(!observer.includes(delimiter) && { PYTHONPATH: [observer, env.PYTHONPATH].filter(Boolean).join(delimiter) }),
      // Bash expands this value, so a path in it could run a command.
      BASH_ENV: '$MAM_HERMES_RC',
      MAM_HERMES_RC: join(runDir, 'path.sh'),
      MAM_HERMES_USER_RC: env.BASH_ENV,
      MAM_HERMES_BIN: context.path.split(delimiter)[0],
    },
    setup: resume ? relocation(context) : [],
    files: { 'python/sitecustomize.py': observerSource(context.hookLog), 'path.sh': restoreMam },
  };
}
