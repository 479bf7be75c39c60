import type { Launch, LaunchContext } from '@multi-agent-mux/core/adapter';
import { logPath } from './log.js';
import { defaultHome } from './store.js';

export function launch(context: LaunchContext): Launch {
  const { home, env, resume, conversationId, args } = context;
  return {
    args: [
      ...(home === defaultHome(env) ? [] : [`--gemini_dir=${home}`]),
      `--log-file=${logPath(context)}`,
      ...(resume ? [`--conversation=${conversationId}`] : []),
      ...args,
    ],
  };
}
