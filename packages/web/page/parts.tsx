import type { LoopView } from '@multi-agent-mux/core';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Failure, type Loaded, refresh } from './connection.js';
import { standingOf, visible, withoutColours } from './words.js';

// The small pieces that all views are made of.

type Children = { children: ComponentChildren };

/** One of mam's sentences, whose commands stand between backticks. */
export const Words = ({ text }: { text: string }) => (
  <>
    {visible(text)
      .split(/`([^`\n]+)`/)
      .map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}
  </>
);

/** The words of an agent or a program, as they are. */
export const Quote = ({ text, isCode }: { text: string; isCode?: boolean }) => (
  <pre class={isCode ? 'quote code' : 'quote'}>{withoutColours(text).trim()}</pre>
);

export const Problem = ({ message, hint }: Failure) => (
  <p class="problem" role="alert">
    <Words text={`${message} ${hint}`} />
  </p>
);

export const Empty = ({ children }: Children) => <p class="empty">{children}</p>;

export function Await<T>({ loaded, children }: { loaded: Loaded<T>; children(data: T): ComponentChildren }) {
  if (loaded.data !== undefined) return <>{children(loaded.data)}</>;
  return loaded.failure ? (
    <Problem {...loaded.failure} />
  ) : (
    <p class="empty loading" role="status">
      Loading. If this lasts, check that <code>mam web</code> runs.
    </p>
  );
}

export const Badge = ({ word, tone }: { word: string; tone: string }) => <span class={`badge ${tone}`}>{word}</span>;

export const LoopBadge = ({ loop }: { loop: LoopView }) => <Badge {...standingOf(loop)} />;

/** Its content is made, and so loaded, only once it is open. */
export function Fold({
  title,
  isOpen: atFirst = false,
  children,
}: Children & { title: ComponentChildren; isOpen?: boolean }) {
  const [isOpen, setOpen] = useState(atFirst);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

/** Runs one action at a time, and keeps its failure. An operation on several sessions carries its errors in its result. */
function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; failure?: Failure }>({});
  async function act(action: () => Promise<unknown>): Promise<boolean> {
    if (state.isBusy) return false;
    setState({ isBusy: true });
    const failure = await action().then(
      (result) =>
        [result]
          .flat()
          .map((it) => Object(it).error)
          .find(Boolean),
      (error) => error,
    );
    setState({ failure });
    refresh();
    return !failure;
  }
  return { act, isBusy: state.isBusy, problem: state.failure && <Problem {...state.failure} /> };
}

/** With `question`, it asks first. */
export function Action({
  run,
  question,
  kind,
  children,
}: Children & { run(): Promise<unknown>; question?: string; kind?: string }) {
  const { act, isBusy, problem } = useAction();
  return (
    <>
      <button
        type="button"
        class={kind}
        aria-disabled={isBusy}
        onClick={() => (!question || confirm(question)) && act(run)}
      >
        {children}
      </button>
      {problem}
    </>
  );
}

interface TextFormProps extends Partial<Children> {
  label: string;
  /** The button's label for the text so far. */
  verb(text: string): string;
  isRequired?: boolean;
  rows?: number;
  send(text: string): Promise<unknown>;
}

/** A field for text, which stays there until it has been taken. Ctrl-Enter sends it too. */
export function TextForm({ label, verb, isRequired, rows = 2, send, children }: TextFormProps) {
  const [text, setText] = useState('');
  const { act, isBusy, problem } = useAction();
  async function submit(event: Event) {
    event.preventDefault();
    if (await act(() => send(text.trim()))) setText('');
  }
  return (
    <form onSubmit={submit}>
      <label>
        {label}
        <textarea
          {...{ rows, required: isRequired, value: text }}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
            key === 'Enter' && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
          }
        />
      </label>
      <div class="buttons">
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {verb(text.trim())}
        </button>
        {children}
      </div>
      {problem}
    </form>
  );
}
