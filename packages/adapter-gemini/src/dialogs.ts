import { type Activity, type Dialog, numberedChoices, type Pane, withMeanings } from '@multi-agent-mux/core/adapter';

type Kind = NonNullable<Activity['dialog']>;

export interface Box {
  /** Its lines without their borders. */
  lines: string[];
  hasTop: boolean;
}

/** The last box on the screen, if no answer or message has followed it. */
export function lastBox(pane: Pane): Box | undefined {
  const texts = pane.lines.map(({ text }) => text);
  const bottom = texts.findLastIndex((text) => /^ ?[│╰]/.test(text));
  if (bottom < 0 || texts.slice(bottom).some((text) => /^(✦| [>*] )/.test(text))) return undefined;
  const top = texts.slice(0, bottom).findLastIndex((text) => !/^ ?│/.test(text));
  const lines = texts
    .slice(top + 1, bottom + 1)
    .filter((text) => !/^[ │]*[╭╰]─/.test(text))
    .map((text) => text.replace(/^ ?│ ?(│ )?|\s*(│ ?)?│$/g, ''));
  return { lines, hasTop: /^ ?╭/.test(texts[top] ?? '') };
}

const wordsOf = ({ lines }: Box) => lines.join(' ').replace(/\s+/g, ' ');

/** At a spent quota Gemini CLI asks, in the middle of the turn, whether to try again, take another model or stop. */
export const isAtQuota = (box: Box) => /\d\. (Keep trying|Switch to ).* \d\. Stop\b/.test(wordsOf(box));

/** Its words there. It offers the same choices when the service is busy, or lacks the model. */
export function quotaNotice(box: Box): string | undefined {
  const [words = ''] = wordsOf(box).split(/ (?:● )?1\. /);
  return isAtQuota(box) && /Usage limit reached|\bspend(ing)? cap\b/i.test(words) ? words.trim() : undefined;
}

export function kindOf(box: Box): Kind {
  const words = wordsOf(box);
  if (/Answer Questions|Enter a custom value/.test(words) || isAtQuota(box)) return 'question';
  if (/1\. Allow once|Allow execution of|Apply this change\?/.test(words)) return 'permission';
  return /Do you trust the files in this folder|1\. Trust folder \(/.test(words) ? 'trust' : 'other';
}

const meanings = {
  permission: { yes: /^Allow once$/, no: /^No, suggest changes/ },
  trust: { yes: /^Trust folder \(/, no: /^Don't trust/ },
  question: { needsText: /^Enter a custom value/ },
  other: {},
};

export function dialogIn(box: Box): Dialog {
  const kind = kindOf(box);
  const list = numberedChoices(
    box.lines.map((line) => line.replace(/^(\s*)●/, '$1>').replace(/^([ >]*\d\.) +/, '$1 ')),
  );
  const text = box.lines.slice(0, list?.row).join('\n').trim();
  // A digit only ticks a box, and a list that scrolls hides some of its choices.
  const isSure = list && kind !== 'other' && !/\d\. +\[[ x✓]\]|[▲▼]/.test(wordsOf(box));
  return {
    text,
    choices: isSure ? withMeanings(list.choices, meanings[kind]) : [],
    isCut: !box.hasTop || /\.\.\. (first |last )?\d+ (lines? )?hidden/.test(text),
  };
}
