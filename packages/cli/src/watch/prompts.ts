import { CURSOR_MARKER, Editor, type KeyId, matchesKey, SelectList, type TUI } from '@earendil-works/pi-tui';
import { oneLine } from '../print/table.js';
import { Scroller } from './scroller.js';
import { rule, styled, wrapped } from './style.js';

/** A question that has the keyboard until it is answered. The dashboard cancels it at Escape. */
export interface Prompt {
  /** It takes the place of the list and the preview. */
  isWhole?: boolean;
  draw(width: number, height: number): string[];
  footer(): string;
  onInput(data: string): void;
}

const unchanged = (text: string) => text;
const listTheme = {
  selectedPrefix: unchanged,
  selectedText: (text: string) => styled('bold', text),
  description: unchanged,
  scrollInfo: unchanged,
  noMatch: unchanged,
};

interface TextOptions {
  text?: string;
  isLong?: boolean;
  onChange?(text: string): void;
}

export function textPrompt(
  display: TUI,
  label: string,
  { text = '', isLong, onChange }: TextOptions,
  done: (text: string) => void,
): Prompt {
  const editor = new Editor(
    display,
    { borderColor: (line) => styled('dim', line), selectList: listTheme },
    { paddingX: 1 },
  );
  editor.setText(text);
  editor.onSubmit = done;
  editor.onChange = () => onChange?.(editor.getExpandedText());
  return {
    // The editor draws a rule above and below itself.
    draw: (width) => [
      rule(styled('bold', oneLine(label)), width),
      ...editor
        .render(width)
        .slice(1, -1)
        .map((line) => line.replace(CURSOR_MARKER, '')),
    ],
    footer: () => (isLong ? 'Enter send  Alt-Enter new line  Esc cancel' : 'Enter done  Esc cancel'),
    onInput: (data) => (matchesKey(data, 'alt+enter') ? editor.insertTextAtCursor('\n') : editor.handleInput(data)),
  };
}

export function choicePrompt(label: string, choices: string[], done: (choice: string) => void): Prompt {
  const list = new SelectList(
    choices.map((value) => ({ value, label: oneLine(value) })),
    10,
    listTheme,
  );
  list.onSelect = ({ value }) => done(value);
  return {
    draw: (width) => [rule(styled('bold', oneLine(label)), width), ...list.render(width)],
    footer: () => '↑↓ select  Enter choose  Esc cancel',
    onInput: (data) => list.handleInput(data),
  };
}

export function yesOrNoPrompt(question: string, done: (isYes: boolean) => void): Prompt {
  return {
    draw: () => [` ${styled('bold', oneLine(question))}`],
    footer: () => 'y yes  n no',
    onInput: (data) => done(matchesKey(data, 'y')),
  };
}

/** `keys` maps each key that ends it to its label in the footer. */
export function readerPrompt(
  title: string,
  text: string,
  keys: Record<string, string>,
  done: (key: string) => void,
): Prompt {
  const window = new Scroller();
  const digits = Object.keys(keys).filter((key) => keys[key] === '');
  return {
    isWhole: true,
    draw(width, height) {
      const lines = window.show({ lines: wrapped(text, width - 2) }, height - 1);
      return [rule(styled('bold', title), width, window.position), ...lines.map((line) => ` ${line}`)];
    },
    footer: () =>
      [
        ...(window.position ? ['↑↓ scroll'] : []),
        ...Object.entries(keys).flatMap(([key, label]) => (label ? `${key} ${label}` : [])),
        ...(digits.length > 0 ? [`${digits[0]}-${digits.at(-1)} choose`] : []),
        'Esc back',
      ].join('  '),
    onInput(data) {
      const key = Object.keys(keys).find((candidate) => matchesKey(data, candidate as KeyId));
      if (key) done(key);
      else if (matchesKey(data, 'up') || matchesKey(data, 'down')) window.moveBy(matchesKey(data, 'up') ? -1 : 1);
      else window.onInput(data);
    },
  };
}
