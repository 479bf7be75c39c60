import { join } from 'node:path';
import { quote } from 'shlex';
import { userConfigDir } from '../paths.js';
import type { Environment } from '../variables.js';
import type { AttachKeys } from './host.js';

// The first five let Shift+Enter, an agent's copy to the clipboard and its notifications through. tmux itself passes that key on only to
// a program that has asked for it in xterm's way, and most agents ask in kitty's.
const preferences = `set -sq extended-keys on
set -sq terminal-features[90] 'xterm*:extkeys'
bind -n S-Enter send-keys Escape '[13;2u'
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
set -gq status-style 'bg=default,fg=default,reverse'
set -gq status-right-length 200
set -gq status-right '#{?@mam_needy,#[bold]! needs you: #{=/40/…:@mam_needy}#[nobold]  #{@mam_next} next  ,}#{@mam_back} back '`;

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

export const attachExits = { next: 70, back: 71 };

/**
 * The keys need no prefix, so they also work inside the user's own tmux. Each ends the client with a status of its own,
 * and `mam attach` decides where to go. `earlier` are the keys that were bound last time.
 */
export function attachBindings({ next, back }: AttachKeys, earlier: readonly string[]): string {
  const leave = (status: number) => `detach-client -E 'exit ${status}'`;
  return [
    ...earlier.map((key) => `unbind -qn '${key}'`),
    `set -g @mam_next '${next}'`,
    `set -g @mam_back '${back}'`,
    `bind -n '${next}' if -F '#{@mam_needy}' "${leave(attachExits.next)}" "display 'Nobody needs you.'"`,
    `bind -n '${back}' ${leave(attachExits.back)}`,
    '',
  ].join('\n');
}
