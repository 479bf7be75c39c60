import { type Launch, type LaunchContext, MamError } from '@multi-agent-mux/core/adapter';
import { logPath } from './log.js';

/** They would choose another conversation, or move what proves the id. Go takes a flag with one dash or two. */
const reservedFlag = /^--?(c|continue|conversation|gemini_dir|app_data_dir|log-file)(=|$)/;

export function launch(context: LaunchContext): Launch {
  const { root, resume, conversationId, args } = context;
  const reserved = args.find((arg) => reservedFlag.test(arg));
  if (reserved) {
    throw new MamError(
      'usage',
      `mam chooses agy's conversation, home and log, so ${reserved} cannot be among its arguments.`,
      'Leave it out. To adopt a conversation, use `mam create --conversation ID`.',
    );
  }
  return {
    args: [
      ...(root ? [`--gemini_dir=${root}`] : []),
      `--log-file=${logPath(context)}`,
      ...(resume ? [`--conversation=${conversationId}`] : []),
      ...args,
    ],
  };
}
