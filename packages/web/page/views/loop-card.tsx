import type { LoopView } from '@multi-agent-mux/core';
import type { Act } from '../connection/actions.js';
import { useLoop } from '../connection/queries.js';
import { Diff, type Shown, usePatches } from '../diff/diff.js';
import { Action, TextForm, useDraft } from '../parts/controls.js';
import { Badge, LoopLink } from '../parts/layout.js';
import { Reason } from '../parts/reason.js';
import { Decision } from '../parts/settling.js';
import { Quote, visible, Words } from '../parts/text.js';
import { safeUrl, standingOf } from '../parts/words.js';
import { Flags } from './outcome.js';
import { Log } from './rounds.js';

type Props = { loop: LoopView };

export const awaitsApproval = (loop: LoopView): loop is LoopView & { change: Shown } =>
  loop.cause === 'protected' && loop.change !== null;

/** Why a loop has stopped or waits, in the words of whoever stopped it. */
function Explanation({ loop }: Props) {
  const { state, cause, reason, rounds, attempts } = loop;
  if (cause === 'question') return <Quote text={attempts.findLast((it) => it.question)?.question ?? reason ?? ''} />;
  if (cause === 'answer') return <Quote text={loop.answer ?? ''} />;
  if (cause === 'failed') return <Quote text={reason ?? ''} />;
  const hasFailed = state === 'needs-person' && !['protected', 'paused', 'withdrawn'].includes(cause ?? '');
  const judged = hasFailed ? rounds.findLast(({ outcome }) => outcome !== 'unchanged') : undefined;
  const failed = [judged?.mergeCheck, judged?.check].find((check) => check && !check.passed);
  const report = hasFailed && rounds.findLast((it) => it.report)?.report;
  return (
    <>
      {reason && (
        <p>
          <Reason text={reason} />
        </p>
      )}
      {awaitsApproval(loop) && <Flags loop={loop} />}
      {awaitsApproval(loop) && <Diff isForApproval loop={loop} shown={loop.change} />}
      {judged &&
        failed && [
          <h3 key="check">The check says</h3>,
          <Quote key="lines" isCode text={failed.failingLines || `It ${failed.ending}.`} />,
          <Log key="log" id={loop.id} round={judged} />,
        ]}
      {judged?.verdicts.map(
        ({ job, reviewer, verdict, findings }) =>
          verdict === 'fail' && [
            <h3 key={reviewer}>{reviewer} finds</h3>,
            <Quote key={job} folds text={findings ?? ''} />,
          ],
      )}
      {report && [<h3 key="builder">The builder says</h3>, <Quote key="report" folds text={report} />]}
    </>
  );
}

/** It is offered only once the protected files are on the page, whole. */
function Approval({ loop: { id, title, etag, change } }: { loop: LoopView & { change: Shown } }) {
  const { data: files } = usePatches(id, change);
  const hasNote = useDraft(id)?.text.trim();
  if (!files) return null;
  if (files.some(({ isProtected, omitted }) => isProtected && omitted))
    return (
      <p class="banner warn">
        <Words
          text={`The page cannot show all of a protected file. Read \`mam loop diff ${id}\`, and approve it with \`mam loop continue ${id} --tree ${change.tree}\`.`}
        />
      </p>
    );
  return (
    <div class="buttons">
      <Action
        isApproval
        kind="primary"
        subject={`Letting "${title}" land`}
        done="You let it land."
        question={hasNote && 'Let it land as it is? Your note is not sent.'}
        run={(act) => act('loops.continue', id, { tree: change.tree, ifMatch: [etag] })}
      >
        Let it land
      </Action>
    </div>
  );
}

function wordsOfNote({ state, cause }: LoopView) {
  if (cause === 'question') return { label: 'Your answer', verb: 'Answer', done: 'You answered.' };
  if (cause === 'protected' || cause === 'answer')
    return { label: 'Or say what must change', verb: 'Send it back', done: 'You sent it back.' };
  const label = 'A note for the builder and the reviewers';
  return {
    label,
    verb: state === 'needs-person' ? 'Continue with the note' : 'Send the note',
    done: 'You sent a note.',
  };
}

function Steering({ loop }: Props) {
  const { id, title, state, cause, etag, branch, attempts } = loop;
  const [seen, hasNote] = [{ ifMatch: [etag] }, useDraft(id)?.text.trim()];
  const isHeld = cause === 'budget' && state === 'queued';
  const mayContinue =
    (state === 'needs-person' && !['question', 'protected', 'answer'].includes(cause ?? '')) ||
    cause === 'base' ||
    isHeld;
  const work = branch && attempts.length > 0 ? ` Any work of its stays on ${branch}.` : '';
  const goOn = (act: Act, note?: string) => act('loops.continue', id, { ...seen, note });
  return (
    <>
      {awaitsApproval(loop) && <Approval loop={loop} />}
      {cause === 'answer' && (
        <div class="buttons">
          <Action
            isApproval
            kind="primary"
            subject={`Accepting the answer to "${title}"`}
            done="You accepted it."
            run={goOn}
          >
            Accept the answer
          </Action>
        </div>
      )}
      <TextForm
        name={id}
        subject={`Your note on "${title}"`}
        {...wordsOfNote(loop)}
        isSecondary={(mayContinue || cause === 'protected' || cause === 'answer') && !hasNote}
        send={goOn}
      >
        {mayContinue && (
          <Action
            kind={hasNote ? undefined : 'primary'}
            subject={`Continuing "${title}"`}
            done="You let it go on."
            question={hasNote && 'Go on without your note?'}
            run={goOn}
          >
            {isHeld ? 'Go on past the budget' : 'Continue'}
          </Action>
        )}
        {state !== 'needs-person' && (
          <Action subject={`Pausing "${title}"`} done="You paused it." run={(act) => act('loops.pause', id, seen)}>
            Pause the task
          </Action>
        )}
        {state === 'queued' && <Promote loop={loop} />}
        <Action
          kind="danger"
          subject={`Cancelling "${title}"`}
          done="You cancelled it."
          question={`Cancel "${visible(title)}"?${work}`}
          run={(act) => act('loops.cancel', id, seen)}
        >
          Cancel the task
        </Action>
      </TextForm>
    </>
  );
}

export const Promote = ({ loop: { id, title } }: Props) => (
  <Action subject={`Moving "${title}" to the front`} run={(act) => act('loops.promote', id)}>
    Move to the front
  </Action>
);

function Sequel({ loop: { id, etag } }: Props) {
  const { data: now } = useLoop(id);
  if (!now || now.etag === etag) return null;
  if (now.needsYou) return <>It has stopped again, and has a new card below.</>;
  return <>It is {now.state === 'cancelled' ? 'over' : standingOf(now).word} now.</>;
}

const kinds: Partial<Record<string, string>> = {
  question: 'a question',
  protected: 'a protected change',
  answer: 'an answer',
  'pull-request': 'a pull request',
  paused: 'paused',
  withdrawn: 'withdrawn',
};

/** What a person can tell an unfinished loop. Each control names the loop as it is shown here. */
export function LoopCard({ loop, isGone, hasTitle }: Props & { isGone: boolean; hasTitle?: boolean }) {
  const { title, state, cause, needsYou, pullRequest } = loop;
  const word = kinds[cause ?? ''] ?? (state === 'running' ? 'waiting' : 'set aside');
  const tone = cause && cause in kinds ? 'warn' : 'bad';
  return (
    <Decision
      label={visible(title)}
      kind={needsYou ? `of-${tone}` : ''}
      isGone={isGone}
      controls={<Steering loop={loop} />}
      sequel={<Sequel loop={loop} />}
    >
      {(hasTitle || needsYou) && (
        <header>
          <h2>{hasTitle ? <LoopLink loop={loop} /> : 'It needs you'}</h2>
          <Badge word={word} tone={tone} />
        </header>
      )}
      <Explanation loop={loop} />
      {pullRequest && (
        <p>
          <a class="button" href={safeUrl(pullRequest.url)}>
            Open pull request #{pullRequest.number}
          </a>
        </p>
      )}
    </Decision>
  );
}
