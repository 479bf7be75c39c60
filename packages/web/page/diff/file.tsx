import type { FilePatch, LoopView } from '@multi-agent-mux/core';
import { useQuery } from '@tanstack/preact-query';
import { useMemo } from 'preact/hooks';
import { Badge } from '../parts/layout.js';
import { Spelt, Words } from '../parts/text.js';
import { counted } from '../parts/words.js';
import { commentingOn } from './comment.js';
import { Lines } from './lines.js';
import { fateOf, isGenerated, type Row } from './rows.js';

const mebibyte = 1024 * 1024;

/** git also counts no lines of a very large text, so a large file has its size, and is not called binary. */
export const Counts = ({ added, removed, bytes }: Pick<FilePatch, 'added' | 'removed'> & { bytes?: number | null }) =>
  added === null ? (
    <span class="counts quiet">{bytes && bytes > mebibyte ? `${(bytes / mebibyte).toFixed(1)} MiB` : 'binary'}</span>
  ) : (
    <span class="counts">
      <span class="added">+{added}</span> <span class="removed">−{removed}</span>
    </span>
  );

/** A long one breaks after a slash. */
export const Path = ({ path }: { path: string }) => (
  <code class="path">
    {path
      .split(/(?<=\/)/)
      .map((part, index) => [index > 0 && <wbr key="break" />, <Spelt key={index} kind="name" text={part} />])}
  </code>
);

interface Props {
  file: FilePatch;
  rows: Row[];
  loop(): LoopView;
  sought: RegExp | undefined;
  showBinary(): void;
}

function Content({ file, rows, loop, sought, showBinary }: Props) {
  const { path, omitted, bytes, isProtected } = file;
  // The grammars are most of the page's code, and the lines can be read without them.
  const { data: colours } = useQuery({
    queryKey: ['colours'],
    queryFn: () => import('./colours.js'),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const drawing = useMemo(
    () => ({ colour: (line: string) => colours?.coloursOf(path, line) ?? [], sought, foldsLongLines: !isProtected }),
    [colours, path, sought, isProtected],
  );
  const commenting = useMemo(() => (loop().state === 'cancelled' ? undefined : commentingOn(loop, path)), [loop, path]);
  if (omitted === 'large')
    return (
      <p class="absent">
        <Words text={`It is too large for the page. Read it with \`mam loop diff ${loop().id}\`.`} />
      </p>
    );
  if (omitted === 'binary')
    return (
      <p class="absent">
        A binary file of {counted(bytes ?? 0, 'byte')}.{' '}
        <button type="button" class="more" onClick={showBinary}>
          Show its bytes
        </button>
      </p>
    );
  if (rows.length === 0) return <p class="absent">{sought ? 'Only its name matches.' : 'No line has changed.'}</p>;
  return <Lines key={sought} {...{ rows, drawing, commenting }} />;
}

export function File({
  id,
  isOpen,
  setOpen,
  ...props
}: Props & { id: string; isOpen: boolean; setOpen(to: boolean): void }) {
  const { file } = props;
  const fate = fateOf(file);
  return (
    <details
      id={id}
      class={file.isProtected ? 'file protected' : 'file'}
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setOpen(currentTarget.open)}
    >
      <summary>
        <span class="name">
          {file.oldPath !== null && [<Path key="old" path={file.oldPath} />, ' → ']}
          <Path path={file.path} /> {file.isProtected && <Badge word="protected" tone="warn" />}{' '}
          {fate && <Badge word={fate} tone="plain" />} {isGenerated(file) && <Badge word="generated" tone="plain" />}
        </span>
        <Counts {...file} />
      </summary>
      {isOpen && <Content {...props} />}
    </details>
  );
}
