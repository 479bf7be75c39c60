import type { Launch, LaunchContext } from '@multi-agent-mux/core/adapter';
import { relocation } from './store.js';

export function launch({ home, root, conversationId = '', args }: LaunchContext): Launch {
  return {
    // Also in a shared home: without --data-dir the conversation may run in a hub daemon that outlives the pane.
    args: ['--data-dir', home, '--id', conversationId, ...args],
    setup: root ? [relocation(root)] : [],
    env: {
      // Cline overwrites it for its children. Set here, the user's own value comes back in sessions that they create.
      CLINE_DATA_DIR: home,
      // A promotion would cover the input box.
      CLINE_DISABLE_CLINE_PASS_NOTICE: '1',
    },
  };
}
