import type { LoopView } from '@multi-agent-mux/core';
import { useState } from 'preact/hooks';
import { followUpText } from '../diff/comment.js';
import { Action } from '../parts/controls.js';
import { Badge } from '../parts/layout.js';
import { go, To } from '../parts/navigation.js';
import { Spelt, visible, Words } from '../parts/text.js';
import type { Tone } from '../parts/words.js';

// What is known of a task that has passed. The report and the loop's own view both show it.

type Props = { loop: LoopView };
type Proof = NonNullable<LoopView['proof']>;

const proofs: { [Part in keyof Proof]: Partial<Record<Proof[Part], [string, Tone]>> } = {
  newTests: {
    'fail-without': ['its tests fail without it', 'good'],
    'pass-without': ['its tests pass without it', 'warn'],
    none: ['no new tests', 'plain'],
    unknown: ['new tests unproven', 'warn'],
  },
  oldTests: {
    pass: ['the earlier tests pass', 'good'],
    fail: ['the earlier tests fail', 'bad'],
    unknown: ['earlier tests unproven', 'warn'],
  },
};

export const ProofBadges = ({ loop: { proof } }: Props) => (
  <>
    {proof &&
      [proofs.newTests[proof.newTests], proofs.oldTests[proof.oldTests]].map(
        (it) => it && <Badge key={it[0]} word={it[0]} tone={it[1]} />,
      )}
  </>
);

export const Flags = ({ loop: { flags } }: Props) => (
  <ul class="flags">
    {flags.map(({ kind, text }) => (
      <li key={text}>
        {kind === 'note' && <b>An agent notes: </b>}
        <Words text={text} />
      </li>
    ))}
  </ul>
);

export const Undo = ({ loop: { id, title, base } }: Props) => (
  <Action
    kind="danger"
    subject={`Undoing "${title}"`}
    question={`Revert "${visible(title)}" on ${base}? The revert goes through the check first.`}
    run={async (act) => go(`/loops/${(await act('loops.undo', id)).id}`)}
  >
    Undo
  </Action>
);

/** Its key is made from its place, so it is queued once from whichever browser. */
function FollowUp({ loop, index, others }: Props & { index: number; others?: LoopView[] }) {
  const [text, key] = [loop.followUps[index] as string, `${loop.id}-follow-up-${index + 1}`];
  const [started, setStarted] = useState<LoopView>();
  const queued = others?.find((it) => it.key === key && it.state !== 'cancelled') ?? started;
  return (
    <li>
      <p>
        <Words text={text} />
        {others && (
          <span class="detail">
            From “<Spelt text={loop.title} />”
          </span>
        )}
      </p>
      {queued ? (
        <To class="button" href={`/loops/${queued.id}`}>
          {queued.state === 'passed' ? 'Done' : 'Queued'}
        </To>
      ) : (
        <Action
          subject={`Queueing "${text}"`}
          run={async (act) => setStarted(await act('loops.start', followUpText(loop, text), { key }))}
        >
          Queue it
        </Action>
      )}
    </li>
  );
}

/** Among `others`, as in the report, each says which task it is from. */
export const FollowUps = ({ loops, others }: { loops: LoopView[]; others?: LoopView[] }) => (
  <ul class="rows card">
    {loops.flatMap((loop) =>
      loop.followUps.map((_, index) => <FollowUp key={`${loop.id}${index}`} {...{ loop, index, others }} />),
    )}
  </ul>
);
