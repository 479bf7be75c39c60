import { useState } from 'preact/hooks';

// Text from agents, diffs, logs and issues. Each character that could hide or reorder some is spelt out.

const unseen = String.raw`\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}`;
/** A pile of accents would cover the line above. */
const piled = String.raw`(?<=\p{M}{3})\p{M}`;
const inLine = String.raw`[${unseen}\p{Zs}\u2800\ufffc\u{1d159}]`;

export const signs = {
  /** Emoji and some scripts need joiners. */
  prose: new RegExp(String.raw`((?![\t\n\u200c\u200d\ufe0e\ufe0f])[${unseen}]|${piled})`, 'u'),
  code: new RegExp(String.raw`((?![\t ])${inLine}|${piled})`, 'u'),
  name: new RegExp(`((?! )${inLine}|${piled}|(?<=^|[ /]) | (?=$|/))`, 'u'),
};

const names: Partial<Record<string, string>> = { '\0': 'NUL', '\t': 'TAB', '\n': 'LF', '\r': 'CR', '\u001b': 'ESC' };

function nameOf(sign: string): string {
  const code = sign.codePointAt(0) as number;
  const hex = (value: number) => value.toString(16).toUpperCase();
  // That is how core gives a byte which is not UTF-8.
  if (code >= 0xdc80 && code <= 0xdcff) return `0x${hex(code - 0xdc00)}`;
  return names[sign] ?? `U+${hex(code).padStart(4, '0')}`;
}

/** For where there can be no markup. */
export const visible = (text: string, kind: keyof typeof signs = 'prose') =>
  text
    .split(signs[kind])
    .map((part, index) => (index % 2 ? `‹${nameOf(part)}›` : part))
    .join('');

/** A sign is drawn in a frame, so that no text can pass for one. */
export const Spelt = ({ text, kind = 'prose' }: { text: string; kind?: keyof typeof signs }) => (
  <>{text.split(signs[kind]).map((part, index) => (index % 2 ? <span class="sign">{nameOf(part)}</span> : part))}</>
);

/** Prose, in which commands and names stand between backticks. */
export const Words = ({ text }: { text: string }) => (
  <>
    {text.split(/`([^`\n]+)`/).map((part, index) =>
      index % 2 ? (
        <code key={index}>
          <Spelt text={part} />
        </code>
      ) : (
        <Spelt key={index} text={part} />
      ),
    )}
  </>
);

// biome-ignore lint/suspicious/noControlCharactersInRegex: it removes the colours of a terminal
const colours = /\u001b\[[\d;?]*[a-zA-Z]/g;

export const withoutColours = (text: string) => text.replace(colours, '').replaceAll('\r\n', '\n');

/** About what a phone shows in half a screen. */
const opening = /^(?:[^\n]{1,60}\n?|\n){1,10}/u;

/** The words of an agent or a program. With `folds`, a long text shows its start until it is asked for. */
export function Quote({ text, isCode, folds }: { text: string; isCode?: boolean; folds?: boolean }) {
  const [isAsked, setAsked] = useState(false);
  const whole = withoutColours(text).replace(/^\s*\n|\s+$/g, '');
  const start = opening.exec(whole)?.[0] ?? '';
  const isFolded = folds && !isAsked && whole.length > 1.5 * start.length;
  // In a fenced block, a backtick belongs to the code.
  const Text = isCode || whole.includes('```') ? Spelt : Words;
  return (
    <pre class={isCode ? 'quote code' : 'quote'}>
      <Text text={isFolded ? `${start.trimEnd()}…` : whole} />
      {isFolded && (
        <button type="button" class="more" onClick={() => setAsked(true)}>
          Show all
        </button>
      )}
    </pre>
  );
}
