import type { Lenient, PaneContext, Sent, Typing } from '@multi-agent-mux/core/adapter';
import { keysFrom } from '@multi-agent-mux/core/adapter';
import type { Keymap } from './config.js';
import { profileConfig, userConfig } from './config.js';
import { transcript } from './rollouts.js';

export const typing: Typing = {
  attachesFiles: false,
  naming: '/rename',
  pasteMarker: /\[Pasted Content \d+ chars\]( #\d+)?/,
  maxLength: 2 ** 20,
  clear: ['C-c'],
  trust: ['Enter'],
};

export function typingFor(context: PaneContext): Typing {
  const keymaps = [profileConfig(context), userConfig(context)].map(({ tui }) => tui?.keymap);
  const keysOf = (pick: (keymap: Lenient<Keymap>) => Lenient<string | string[]> | undefined) => {
    const [bindings] = keymaps.flatMap((keymap) => (keymap && pick(keymap) ? [pick(keymap)] : []));
    return bindings === undefined ? undefined : keysFrom([bindings].flat());
  };
  return {
    ...typing,
    submit: keysOf(({ composer, global }) => composer?.submit ?? global?.submit),
    interrupt: keysOf(({ chat }) => chat?.interrupt_turn),
  };
}

/** A hook that blocks a message leaves a turn with nothing in it. Its reason is only on the screen. */
export async function refusalOf(context: PaneContext, sent: Sent): Promise<string | undefined> {
  for await (const entry of transcript(context, sent.conversationId, sent.cursor)) {
    if (entry.kind !== 'end' || entry.error) return undefined;
    return (
      [...context.pane.screen.matchAll(/^• Blocked by hook\n((?: .*\n)*)/gm)].at(-1)?.[1]?.replace('└', '') ?? undefined
    );
  }
  return undefined;
}
