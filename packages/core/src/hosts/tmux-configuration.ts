import { join } from 'node:path';
import { quote } from 'shlex';
import type { Environment } from '../adapter/contract.js';
import { userConfigDir } from '../system/paths.js';

// With the first three, Shift+Enter, an agent's copy to the clipboard and its notifications reach the user's terminal.
const preferences = `set -sq extended-keys on
set -sq terminal-features[90] 'xterm*:extkeys'
set -sq set-clipboard on
set -gq allow-passthrough on
set -gq history-limit 10000
set -gq escape-time 10
set -gq focus-events on
set -gq mouse on
set -gq detach-on-destroy off
set -gq status-left ' #{@mam_name} '
set -gq status-left-length 66
set -gq window-status-current-format ''
set -gq status-right-length 70
set -gq status-right 'C-b then: d leave, s list, ) next (C-b twice inside tmux) '`;

const necessities = `set -gq remain-on-exit on
set -gq remain-on-exit-format ''
set -gq destroy-unattached off
set -sq exit-unattached off
set -gq synchronize-panes off`;

/**
 * mam's servers do not read `~/.tmux.conf`, whose restore plugins would break sessions. They read the user's
 * `mam/tmux.conf` instead, which can change everything but what mam depends on.
 */
export function tmuxConfiguration(env: Environment): string {
  return [preferences, `source-file -q ${quote(join(userConfigDir(env), 'tmux.conf'))}`, necessities, ''].join('\n');
}
