import type { LoopView } from '@multi-agent-mux/core';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Act } from '../connection/actions.js';
import { useLoop } from '../connection/queries.js';
import { hasDraft, setDraft, TextForm } from '../parts/controls.js';
import { LoopLink } from '../parts/layout.js';
import { Quote, visible } from '../parts/text.js';
import { isUnfinished } from '../parts/words.js';
import type { Commenting } from './lines.js';
import type { Row } from './rows.js';

const quotedLength = 300;

/** A task of its own, which says where it comes from. Its first line is its title. */
export const followUpText = ({ id, title, commit }: LoopView, text: string) =>
  `${text}\n\nThis follows up on "${title}" (${commit ? `commit ${commit.slice(0, 12)}` : `loop ${id}`}).`;

interface Props {
  /** The loop as it was when its diff was shown. */
  seen: LoopView;
  name: string;
  path: string;
  row: Row;
  close(): void;
}

function Comment({ seen, name, path, row: { kind, number, text: line }, close }: Props) {
  const { data: loop = seen } = useLoop(seen.id);
  const [sent, setSent] = useState<{ text: string; followUp?: LoopView }>();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (hasDraft(name) || element.current?.querySelector('textarea')?.focus()), [name]);
  const place = `${visible(path, 'name')}, ${kind === 'delete' ? 'deleted ' : ''}line ${number}`;
  const quoted = `${place}:\n> ${visible(line.slice(0, quotedLength), 'code')}`;

  async function send(act: Act, text: string, key: string) {
    if (!isUnfinished(loop))
      return setSent({ text, followUp: await act('loops.start', followUpText(loop, `${text}\n\n${quoted}`), { key }) });
    // A second comment follows the first, but none may pass for the answer to a stop that nobody has seen.
    const { etag } = loop.state === 'needs-person' ? seen : loop;
    await act('loops.continue', loop.id, { note: `On ${quoted}\n\n${text}`, ifMatch: [etag] });
    setSent({ text });
  }

  function discard() {
    setDraft(name, '');
    close();
  }

  return (
    <div class="comment" ref={element}>
      {sent && (
        <div role="status">
          <Quote text={sent.text} />
          <p class="quiet">
            {sent.followUp
              ? ['Queued as a follow-up: ', <LoopLink key="link" loop={sent.followUp} />]
              : 'Sent to the builder as a note.'}
          </p>
        </div>
      )}
      {(!sent || hasDraft(name) || undefined) && (
        <TextForm
          {...{ name, send }}
          subject={`Your comment on ${place}`}
          label={`Your comment on line ${number}`}
          verb={isUnfinished(loop) ? 'Send it as a note' : 'Queue it as a follow-up'}
          done="You sent it back with a comment."
        >
          <button type="button" onClick={discard}>
            Discard
          </button>
        </TextForm>
      )}
    </div>
  );
}

export function commentingOn(seen: () => LoopView, path: string): Commenting {
  const nameOf = ({ kind, number }: Row) => `${seen().id} ${path} ${kind} ${number}`;
  return {
    isBegun: (row) => hasDraft(nameOf(row)),
    form: (row, close) => <Comment seen={seen()} name={nameOf(row)} {...{ path, row, close }} />,
  };
}
