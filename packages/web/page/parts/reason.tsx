import type { LoopView } from '@multi-agent-mux/core';
import { useLoop } from '../connection/queries.js';
import { LoopLink } from './layout.js';
import { Words } from './text.js';
import { sentence, withFewIds } from './words.js';

/** A link to a loop of which only the id is known. */
export const LinkById = ({ id, isEntry }: { id: string; isEntry?: boolean }) => (
  <LoopLink isEntry={isEntry} loop={useLoop(id).data ?? { id, title: id }} />
);

/** A command, or an id that is no part of a branch's or a session's name. */
const commandOrId = /(`[^`\n]+`|(?<![\w/-])l-[0-9a-f]{8}(?![\w-]))/;

/** Why a loop waits or has stopped, with titles for the loops that this names. A list gives `known`, so that no row costs a request. */
export function Reason({ text, known }: { text: string; known?: Map<string, LoopView> }) {
  const link = (id: string) =>
    known ? <LoopLink key={id} loop={known.get(id) ?? { id, title: id }} /> : <LinkById key={id} id={id} />;
  return (
    <>
      {sentence(withFewIds(text))
        .split(commandOrId)
        .map((part, index) => (index % 2 && part.startsWith('l-') ? link(part) : <Words key={index} text={part} />))}
    </>
  );
}
