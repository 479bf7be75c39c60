import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Drawing, LineText } from './line.js';
import type { Row } from './rows.js';

export interface Commenting {
  isBegun(row: Row): boolean;
  form(row: Row, close: () => void): ComponentChildren;
}

interface Props {
  drawing: Drawing;
  commenting: Commenting | undefined;
}

const rowsInChunk = 50;
const rowHeightRem = 1.25;
const prefixes = { insert: '+', delete: '−', context: '', gap: '' };

/** The Tab key stops once in a file, and the arrows go from line to line. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const own = event.currentTarget as HTMLElement;
  if (!step) return;
  const all = [...(own.closest('.lines') as Element).querySelectorAll<HTMLElement>('button.number')];
  all[all.indexOf(own) + step]?.focus();
  event.preventDefault();
}

function Line({ row, isFirst, drawing, commenting }: Props & { row: Row; isFirst: boolean }) {
  const { kind, number, text } = row;
  const [isOpen, setOpen] = useState(() => commenting?.isBegun(row) ?? false);
  if (kind === 'gap') return <div class="gap">{text}</div>;
  return (
    <>
      <div class={`line ${kind}`}>
        {commenting ? (
          <button
            type="button"
            class="number"
            aria-label={`Comment on ${kind === 'delete' ? 'old ' : ''}line ${number}`}
            aria-expanded={isOpen}
            tabIndex={isFirst ? 0 : -1}
            onClick={() => setOpen(!isOpen)}
            onKeyDown={moveFocus}
          >
            {number}
          </button>
        ) : (
          <span class="number">{number}</span>
        )}
        <span class="prefix">{prefixes[kind]}</span>
        <LineText {...{ row, drawing }} />
      </div>
      {isOpen && commenting?.form(row, () => setOpen(false))}
    </>
  );
}

/** It draws its rows once they come near the screen, so that a diff of any length opens at once. */
function Chunk({ rows, first, ...props }: Props & { rows: Row[]; first: Row | undefined }) {
  const [isNear, setNear] = useState(first !== undefined && rows.includes(first));
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && setNear(true), {
      rootMargin: '1500px',
    });
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element} class="chunk" style={{ minHeight: `${rows.length * rowHeightRem}rem` }}>
      {isNear &&
        rows.map((row, index) => (
          <Line key={`${row.kind}${row.number ?? index}`} {...{ row, ...props }} isFirst={row === first} />
        ))}
    </div>
  );
}

export function Lines({ rows, drawing, commenting }: Props & { rows: Row[] }) {
  const chunks = useMemo(() => {
    const first = rows.find(({ kind }) => kind !== 'gap');
    return Array.from({ length: Math.ceil(rows.length / rowsInChunk) }, (_, index) => (
      <Chunk
        key={index}
        rows={rows.slice(index * rowsInChunk, (index + 1) * rowsInChunk)}
        {...{ first, drawing, commenting }}
      />
    ));
  }, [rows, drawing, commenting]);
  return <div class="lines">{chunks}</div>;
}
