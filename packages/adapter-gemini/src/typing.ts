import { join } from 'node:path';
import { keysFrom, type PaneContext, type Typing } from '@multi-agent-mux/core/adapter';
import { dialogIn, isAtQuota, lastBox } from './dialogs.js';
import { readCommented, stateOf } from './home.js';

export const typing: Typing = {
  forgetsFailedMessages: true,
  // An Enter within 40 ms of a paste is taken for a line break.
  enterDelayMs: 150,
  pasteMarker: /\[Pasted Text: \d+ (?:lines|chars)(?: #\d+)?\]/,
};

/** The user's keys for a command come before its default, which a binding for `-COMMAND` removes. */
function submitKeys(context: PaneContext): Typing['submit'] {
  const bindings = readCommented<{ command: string; key: string }[]>(join(stateOf(context), 'keybindings.json'));
  if (!Array.isArray(bindings)) return undefined;
  const keysOf = (name: string) => bindings.flatMap(({ command, key }) => (command === name && key) || []);
  const removed = keysOf('-input.submit');
  return keysFrom(['enter', ...keysOf('input.submit')].filter((key) => !removed.includes(key)));
}

export function typingFor(context: PaneContext): Typing {
  const box = lastBox(context.pane);
  // Escape leaves that dialog on the screen.
  const stop = box && isAtQuota(box) ? dialogIn(box).choices.find(({ label }) => label === 'Stop') : undefined;
  return { ...typing, submit: submitKeys(context), interrupt: stop?.keys };
}
