import type { Launch, LaunchContext } from '@multi-agent-mux/core/adapter';
import { logPath } from './log.js';

export function launch(context: LaunchContext): Launch {
  const { root, resume, conversationId, args } = context;
  return {
    args: [
      ...(root ? [`--gemini_dir=${root}`] : []),
      `--log-file=${logPath(context)}`,
      ...(resume ? [`--conversation=${conversationId}`] : []),
      ...args,
    ],
  };
}
