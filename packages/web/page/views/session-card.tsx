import type { SessionView } from '@multi-agent-mux/core';
import { Action } from '../parts/controls.js';
import { Badge, Problem } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { Decision } from '../parts/settling.js';
import { Quote, Spelt, visible } from '../parts/text.js';
import { sentence } from '../parts/words.js';

type Props = { session: SessionView };

export const idOfNeed = ({ name, dialog, attention, generation }: SessionView) =>
  `${name} ${generation} ${dialog?.id ?? attention?.reason}`;

export const Resume = ({ session: { name } }: Props) => (
  <Action kind="primary" subject={`Resuming ${name}`} done="You resumed it." run={(act) => act('resume', [name])}>
    Resume it
  </Action>
);

/** An answer names its dialog, so it cannot reach one that has opened since. */
export function SessionCard({ session, isGone }: Props & { isGone: boolean }) {
  const { name, attention, dialog, status } = session;
  const controls = (
    <div class={dialog ? 'buttons choices' : 'buttons'}>
      {dialog?.choices.map(({ number, label }) => (
        <Action
          key={number}
          isApproval
          subject={`Your answer to ${name}`}
          done={`You answered "${visible(label)}".`}
          run={(act) => act('answer', name, number, { dialog: dialog.id })}
        >
          <Spelt text={label} />
        </Action>
      ))}
      {dialog?.doubt && <Problem message={sentence(dialog.doubt)} hint={`See to it with \`mam attach ${name}\`.`} />}
      {status === 'stopped' && <Resume session={session} />}
    </div>
  );
  return (
    <Decision label={name} kind="of-warn" {...{ isGone, controls }}>
      <header>
        <h2>
          <To href={`/sessions/${name}`}>{name}</To>
        </h2>
        <Badge word={dialog ? 'a dialog' : (attention?.reason ?? '')} tone="warn" />
      </header>
      <Quote isCode={dialog !== null} text={dialog?.text ?? attention?.detail ?? ''} />
    </Decision>
  );
}
