import type { LoopView } from '@multi-agent-mux/core';
import type { UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { To } from './navigation.js';
import { Spelt, Words } from './text.js';
import { standingOf, type Tone } from './words.js';

// The small pieces that all views are made of.

export type Children = { children: ComponentChildren };

export const Problem = ({ message, hint = '' }: { message: string; hint?: string }) => (
  <p class="banner bad" role="alert">
    <Words text={`${message} ${hint}`} />
  </p>
);

export const Empty = ({ children }: Children) => <p class="empty">{children}</p>;

/** What was last known stays on the screen beside an error. */
export function Await<T>({ loaded, children }: { loaded: UseQueryResult<T>; children(data: T): ComponentChildren }) {
  const { data, error } = loaded;
  return (
    <>
      {error && <Problem message={error.message} hint={error.hint} />}
      {data !== undefined
        ? children(data)
        : !error && (
            <p class="empty loading" role="status">
              Loading…
            </p>
          )}
    </>
  );
}

export const Badge = ({ word, tone }: { word: string; tone: Tone }) => <span class={`badge ${tone}`}>{word}</span>;

export const LoopBadge = ({ loop }: { loop: LoopView }) => <Badge {...standingOf(loop)} />;

/** With `isEntry` it heads a row of a list. */
export const LoopLink = ({
  loop: { id, title },
  isEntry,
}: {
  loop: Pick<LoopView, 'id' | 'title'>;
  isEntry?: boolean;
}) => (
  <To href={`/loops/${id}`} class={isEntry ? 'entry' : undefined}>
    <Spelt text={title} />
  </To>
);

export const Section = ({ title, children }: Children & { title: string }) => (
  <section aria-label={title}>
    <h2>
      <Spelt text={title} />
    </h2>
    {children}
  </section>
);

/** Its content is made, and so loaded, only once it is open. */
export function Fold({
  title,
  isOpen: atFirst = false,
  children,
}: Children & { title: ComponentChildren; isOpen?: boolean }) {
  const [isOpen, setOpen] = useState(atFirst);
  return (
    <details class="fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

/** Labels with their values. One without a value is left out. */
export const Facts = ({ facts, kind = 'facts' }: { facts: Record<string, ComponentChildren>; kind?: string }) => (
  <dl class={kind}>
    {Object.entries(facts).map(
      ([label, value]) =>
        (value || value === 0) && (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);
