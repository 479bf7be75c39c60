import { join } from 'node:path';
import type { Key, PaneContext, Typing } from '@multi-agent-mux/core/adapter';
import { keysFrom, readJson } from '@multi-agent-mux/core/adapter';

export const typing: Typing = {
  // `--restricted` keeps mentions to the folder too.
  attachesFiles: false,
  pasteMarker: /\[(Pasted text|Image) #\d+[^\]]*\]/,
  clearDraft: ['C-c'],
  trust: ['Down', 'Enter'],
};

interface KeyBindings {
  bindings: { context: string; bindings: Record<string, string | null> }[];
}

/** The keys that the user has given an action, if they have taken its usual key away from it. */
function reboundKeys(
  bindings: Record<string, string | null | undefined>,
  action: string,
  usual: Key,
): Key[] | undefined {
  const isUsual = (binding: string) => keysFrom([binding])?.join() === usual;
  const entries = Object.entries(bindings);
  if (!entries.some(([binding, bound]) => isUsual(binding) && bound !== action)) return undefined;
  return keysFrom(entries.flatMap(([binding, bound]) => (bound === action ? binding : [])));
}

export function typingFor({ home }: PaneContext): Typing {
  const blocks = readJson<KeyBindings>(join(home, 'keybindings.json'))?.bindings;
  const inChat = Object.assign(
    {},
    ...[blocks ?? []].flat().map((block) => (block?.context === 'Chat' ? block.bindings : {})),
  );
  return {
    ...typing,
    submit: reboundKeys(inChat, 'chat:submit', 'Enter'),
    interrupt: reboundKeys(inChat, 'chat:cancel', 'Escape'),
  };
}
