import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { type Act, newKey, useAction } from '../connection/actions.js';
import { store, stored, useStored } from '../connection/stored.js';
import type { Children } from './layout.js';
import { Settle } from './settling.js';
import { Words } from './text.js';

interface Control {
  /** Heads what mam says about it. */
  subject: string;
  /** What its card says once it is done. */
  done?: string;
}

interface ActionProps extends Control, Children {
  run(act: Act): Promise<unknown>;
  /** It asks this first. */
  question?: string;
  kind?: 'primary' | 'danger';
  /** It grants something, so it takes no tap that was meant for what was in its place a moment ago. */
  isApproval?: boolean;
}

const armingMs = 600;

/** What an action is at, once it has taken a while. */
const Progress = ({ text }: { text: string | undefined }) =>
  text ? (
    <span class="progress quiet" role="status">
      <Words text={text} />
    </span>
  ) : null;

export function Action({ subject, done, run: work, question, kind, isApproval = false, children }: ActionProps) {
  const [{ run, isBusy, progress }, settle, key] = [useAction(subject), useContext(Settle), useRef(newKey())];
  const [isArmed, setArmed] = useState(!isApproval);
  useEffect(() => {
    const timer = setTimeout(setArmed, armingMs, true);
    return () => clearTimeout(timer);
  }, []);
  async function press({ detail: clicks }: MouseEvent) {
    if (isBusy || clicks > 1 || (question && !confirm(question))) return;
    const ending = await run(work, key.current);
    if (ending && ending !== 'unanswered') key.current = newKey();
    if (ending === 'done' && done) settle(done);
  }
  return (
    <>
      {' '}
      <button type="button" class={kind} disabled={!isArmed} aria-busy={isBusy} onClick={press}>
        {children}
      </button>
      <Progress text={progress} />
    </>
  );
}

/** A text keeps its key until it is changed or answered, so it is taken once even if it is sent again after a reload. */
interface Draft {
  text: string;
  key: string;
}

const draftName = (name: string) => `draft ${name}`;
export const hasDraft = (name: string) => stored(draftName(name)) !== undefined;
export const setDraft = (name: string, text: string) =>
  store(draftName(name), text ? { text, key: newKey() } : undefined);
export const useDraft = (name: string) => useStored<Draft>(draftName(name));

interface TextFormProps extends Control, Partial<Children> {
  /** Names its draft. */
  name: string;
  label: string;
  verb: string;
  /** Its button is not the first choice. */
  isSecondary?: boolean;
  rows?: number;
  /** Its text is edited, and not added to: if that has changed while it was sent, all of it stays. */
  isDocument?: boolean;
  send(act: Act, text: string, key: string): Promise<unknown>;
}

/** A field whose text stays until mam has taken it. Ctrl-Enter sends it too, and nothing sends an empty one. */
export function TextForm({
  name,
  label,
  verb,
  subject,
  done,
  isSecondary,
  isDocument,
  rows = 2,
  send,
  children,
}: TextFormProps) {
  const [draft, { run, isBusy, progress }, settle] = [useDraft(name), useAction(subject), useContext(Settle)];
  async function submit(event: Event) {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).querySelector('textarea') as HTMLTextAreaElement;
    const sent = stored<Draft>(draftName(name));
    if (!sent?.text.trim()) {
      field.setCustomValidity('Write something first.');
      return void field.reportValidity();
    }
    const ending = await run((act) => send(act, sent.text.trim(), sent.key), sent.key);
    if (!ending || ending === 'unanswered') return;
    // What has been typed meanwhile stays.
    const { text = '' } = stored<Draft>(draftName(name)) ?? {};
    const isTaken = ending === 'done' && (isDocument ? text === sent.text : text.startsWith(sent.text));
    setDraft(name, isTaken ? text.slice(sent.text.length).trimStart() : text);
    if (ending === 'done' && done) settle(done);
  }
  return (
    <form onSubmit={submit} noValidate>
      <label>
        {label}
        <textarea
          {...{ rows, value: draft?.text ?? '' }}
          onInput={({ currentTarget }) => {
            currentTarget.setCustomValidity('');
            setDraft(name, currentTarget.value);
          }}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
            key === 'Enter' && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
          }
        />
      </label>
      <div class="buttons">
        <button type="submit" class={isSecondary ? undefined : 'primary'} aria-busy={isBusy}>
          {verb}
        </button>
        {children}
        <Progress text={progress} />
      </div>
    </form>
  );
}
