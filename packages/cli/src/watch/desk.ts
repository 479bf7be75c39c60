import { matchesKey } from '@earendil-works/pi-tui';
import { MamError } from '@multi-agent-mux/core';
import type { Place } from '../places.js';
import { errorsIn } from '../print/carried-errors.js';
import { oneLine } from '../print/table.js';
import type { Display } from './display.js';
import type { Prompt } from './prompts.js';
import { choicePrompt, readerPrompt, textPrompt, yesOrNoPrompt } from './prompts.js';
import type { Action, Desk } from './rows.js';
import { styled, wrapped } from './style.js';

/** Ends an action whose question the user has cancelled. */
const cancelled = new Error('cancelled');

const noticeMs = 15_000;

/** Asks the user what an action needs, and tells them how it has ended. */
export class FrontDesk implements Desk {
  prompt: Prompt | undefined;
  /** An action lasts through its questions, and through an attach. */
  actionsUnderWay = 0;
  readonly #display: Display;
  /** A message that was cancelled or could not be sent is there again the next time. */
  readonly #drafts = new Map<string, string>();
  #lastDraft: { label: string; text: string } | undefined;
  #cancel: (() => void) | undefined;
  #notice = { text: '', isError: false, until: 0 };

  constructor(display: Display) {
    this.#display = display;
  }

  noticeLines(width: number): string[] {
    const { text, isError, until } = this.#notice;
    if (Date.now() > until) return [];
    return wrapped(oneLine(text), width - 2)
      .slice(0, 3)
      .map((line) => ` ${styled(isError ? 'red' : undefined, line)}`);
  }

  tell(text: string, { isError = false, forMs = noticeMs } = {}): void {
    this.#notice = { text, isError, until: Date.now() + forMs };
    this.#display.requestRender();
  }

  /** Runs an action, and shows whatever goes wrong in it. */
  perform(action: Action['run']): void {
    this.#lastDraft = undefined;
    this.actionsUnderWay++;
    action(this)
      .finally(() => this.actionsUnderWay--)
      .catch((error) => {
        const { message, hint } = MamError.from(error);
        if (error !== cancelled) this.tell(`${message} ${hint}`, { isError: true });
      });
  }

  onInput(data: string): void {
    if (matchesKey(data, 'escape') || matchesKey(data, 'ctrl+c')) this.#cancel?.();
    else this.prompt?.onInput(data);
  }

  #open<T>(make: (done: (answer: T) => void) => Prompt): Promise<T> {
    this.#cancel?.();
    return new Promise<T>((resolve, reject) => {
      const closing =
        <Value>(settle: (value: Value) => void) =>
        (value: Value) => {
          this.prompt = this.#cancel = undefined;
          this.#display.requestRender();
          settle(value);
        };
      this.prompt = make(closing(resolve));
      this.#cancel = () => closing(reject)(cancelled);
      this.#display.requestRender();
    });
  }

  async ask(label: string, { isLong = false, onChange = (_: string) => {} } = {}): Promise<string> {
    const keep = (text: string) => (isLong ? void this.#drafts.set(label, text) : onChange(text));
    const text = await this.#open<string>((done) =>
      textPrompt(this.#display, label, { isLong, text: this.#drafts.get(label), onChange: keep }, done),
    );
    this.#drafts.delete(label);
    this.#lastDraft = isLong ? { label, text } : undefined;
    return text;
  }

  choose(label: string, choices: string[]): Promise<string> {
    return this.#open((done) => choicePrompt(label, choices, done));
  }

  async confirm(question: string): Promise<void> {
    if (!(await this.#open<boolean>((done) => yesOrNoPrompt(question, done)))) throw cancelled;
  }

  read(title: string, text: string, keys: Record<string, string>): Promise<string> {
    return this.#open((done) => readerPrompt(title, text, keys, done));
  }

  async report<T>(doing: string, work: Promise<T>, done: string | ((result: T) => string)): Promise<void> {
    const draft = this.#lastDraft;
    this.tell(`${doing}…`, { forMs: Number.POSITIVE_INFINITY });
    const result = await work.catch((error) => {
      if (draft) this.#drafts.set(draft.label, draft.text);
      throw error;
    });
    const [error] = errorsIn(result);
    if (error) throw new MamError(error.code, error.message, error.hint);
    this.tell(typeof done === 'string' ? done : done(result));
  }

  async attach(place: Place, name: string): Promise<void> {
    await this.#display.terminal.drainInput(200, 20);
    this.#display.stop();
    await place.attach(name).finally(() => this.#display.start());
  }
}
