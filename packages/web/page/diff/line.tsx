import { diffWordsWithSpace } from 'diff';
import { useState } from 'preact/hooks';
import { Spelt, signs } from '../parts/text.js';
import { counted } from '../parts/words.js';
import type { Mark } from './colours.js';
import type { Row } from './rows.js';

const longLine = 500;
const foldedLength = 160;

/** The words in which a line differs from its partner, unless those are most of it. */
function changedWords({ kind, text, partner }: Row): Mark[] {
  if (partner === undefined || partner.length > longLine) return [];
  const parts = kind === 'delete' ? diffWordsWithSpace(text, partner) : diffWordsWithSpace(partner, text);
  const marks: Mark[] = [];
  let from = 0;
  for (const { value, added, removed } of parts) {
    if (kind === 'delete' ? added : removed) continue;
    if (added || removed) marks.push({ from, to: from + value.length, name: 'changed' });
    from += value.length;
  }
  return marks.reduce((sum, mark) => sum + mark.to - mark.from, 0) > 0.7 * text.length ? [] : marks;
}

function trailingBlanks({ kind, text }: Row): Mark[] {
  const from = text.trimEnd().length;
  return kind !== 'context' && /[ \t]/.test(text.slice(from)) ? [{ from, to: text.length, name: 'blank' }] : [];
}

export interface Drawing {
  colour(line: string): Mark[];
  /** What is searched for. */
  sought: RegExp | undefined;
  foldsLongLines: boolean;
}

export function LineText({ row, drawing }: { row: Row; drawing: Drawing }) {
  const [isAsked, setAsked] = useState(false);
  const { text, lacksNewline } = row;
  const isLong = text.length > longLine;
  const hits = drawing.sought ? [...text.matchAll(drawing.sought)].slice(0, 50) : [];
  // What follows a hidden line break in a comment is no comment.
  const isPlain = isLong || signs.code.test(text.replace(/\r$/, ''));
  const marks = [
    ...(isPlain ? [] : drawing.colour(text)),
    ...(isLong ? [] : changedWords(row)),
    ...trailingBlanks(row),
    ...hits.map(({ index, 0: found }) => ({ from: index, to: index + found.length, name: 'found' })),
  ];
  const isFolded = isLong && drawing.foldsLongLines && !isAsked;
  const start = isFolded ? Math.max(0, (hits[0]?.index ?? 0) - foldedLength / 4) : 0;
  const end = isFolded ? Math.min(text.length, start + foldedLength) : text.length;
  const cuts = [...new Set([start, end, ...marks.flatMap(({ from, to }) => [from, to])])]
    .filter((at) => at >= start && at <= end)
    // Half of a surrogate pair would be taken for a byte.
    .map((at) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at))
    .sort((a, b) => a - b);
  return (
    <code>
      {start > 0 && <span class="remark">…</span>}
      {cuts.slice(1).map((to, index) => {
        const from = cuts[index] as number;
        const names = marks.flatMap((mark) => (mark.from <= from && from < mark.to ? mark.name : []));
        return (
          <span key={index} class={names.join(' ') || undefined}>
            <Spelt kind="code" text={text.slice(from, to)} />
          </span>
        );
      })}
      {isFolded && (
        <button type="button" class="more" onClick={() => setAsked(true)}>
          Show all {counted(text.length, 'character')}
        </button>
      )}
      {lacksNewline && <span class="remark">no newline at the end</span>}
    </code>
  );
}
