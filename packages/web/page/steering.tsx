import type { LoopView } from '@multi-agent-mux/core';
import { call } from './connection.js';
import { Action, TextForm } from './parts.js';

function verbFor({ state, cause }: LoopView, note: string): string {
  if (cause === 'question') return 'Answer';
  if (cause === 'protected') return note ? 'Send it back' : 'Let it land';
  if (cause === 'budget') return 'Go on past the budget';
  return state === 'needs-person' || cause === 'base' ? 'Continue' : 'Send the note';
}

const labels: Partial<Record<string, string>> = {
  question: 'Your answer',
  protected: 'Or a note, to send it back to the builder',
};

/** Continues an unfinished loop, with or without a note, or cancels it. */
export function Steering({ loop }: { loop: LoopView }) {
  const { id, title, cause } = loop;
  const isRequired = ['Answer', 'Send the note'].includes(verbFor(loop, ''));
  return (
    <TextForm
      label={labels[cause ?? ''] ?? `A note for the builder and the reviewers${isRequired ? '' : ', if you have one'}`}
      verb={(note) => verbFor(loop, note)}
      isRequired={isRequired}
      send={(note) => call('loops.continue', id, note ? { note } : {})}
    >
      <Action run={() => call('loops.cancel', id)} question={`Cancel "${title}"? Its work stays on its branch.`}>
        Cancel the task
      </Action>
    </TextForm>
  );
}
