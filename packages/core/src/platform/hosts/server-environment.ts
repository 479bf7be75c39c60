import type { Environment } from '../variables.js';

// A server keeps the environment that it was started with, and gives it to each terminal that a user opens in it.
// So it gets what makes such a terminal usable, and nothing that could be a secret or belong to one agent.
const forTerminals =
  /^(PATH|HOME|SHELL|USER|LOGNAME|TMPDIR|LANG|LANGUAGE|LC_\w+|TZ|TERMINFO(_DIRS)?|XDG_\w+_(HOME|DIRS?)|EDITOR|VISUAL|PAGER|BROWSER|SSH_AUTH_SOCK|(WAYLAND_)?DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|HERDR_CONFIG_PATH)$/;

export function serverEnvironment(env: Environment): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => forTerminals.test(name)));
}
