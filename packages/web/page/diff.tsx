import { parse } from 'diff2html/lib-esm/diff-parser.js';
import type { DiffFile } from 'diff2html/lib-esm/types.js';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { call, useData } from './connection.js';
import { Await, Empty, Fold } from './parts.js';
import { counted, visible } from './words.js';

interface Row {
  kind: string;
  text: string;
  number?: number;
}

const rowsInChunk = 100;
const rowHeightPx = 19;

/** It draws its rows once they come near the screen, so that a diff of any length opens at once. */
function Chunk({ rows }: { rows: Row[] }) {
  const [isNear, setNear] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && setNear(true), {
      rootMargin: '1500px',
    });
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);
  const drawn = useMemo(
    () =>
      isNear &&
      rows.map(({ kind, text, number }) => (
        <div class={`line ${kind}`}>
          <span>{number}</span>
          <code>{visible(text)}</code>
        </div>
      )),
    [isNear, rows],
  );
  return (
    <div ref={element} class="chunk" style={{ minHeight: rows.length * rowHeightPx }}>
      {drawn}
    </div>
  );
}

function Lines({ file }: { file: DiffFile }) {
  const chunks = useMemo(() => {
    const rows = file.blocks.flatMap(({ header, lines }): Row[] => [
      { kind: 'header', text: header },
      ...lines.map(({ type, content, newNumber, oldNumber }) => ({
        kind: type,
        text: content,
        number: newNumber ?? oldNumber,
      })),
    ]);
    return Array.from({ length: Math.ceil(rows.length / rowsInChunk) }, (_, index) =>
      rows.slice(index * rowsInChunk, (index + 1) * rowsInChunk),
    );
  }, [file]);
  if (file.isBinary || chunks.length === 0)
    return <Empty>{file.isBinary ? 'A binary file.' : 'No line has changed.'}</Empty>;
  return (
    <>
      {chunks.map((rows) => (
        <Chunk key={rows} rows={rows} />
      ))}
    </>
  );
}

function nameOf({ oldName, newName, isNew, isDeleted, oldMode, newMode, newFileMode }: DiffFile): string {
  if (isDeleted) return `${oldName} (deleted)`;
  if (isNew) return `${newName} (new${{ '120000': ' link', '100755': ', executable' }[newFileMode ?? ''] ?? ''})`;
  const mode = oldMode && newMode ? ` (mode ${oldMode} → ${newMode})` : '';
  return (oldName === newName ? newName : `${oldName} → ${newName}`) + mode;
}

/** The change in one round's tree, by file. A tree never changes, so it is loaded once. */
export function Diff({ id, round, tree }: { id: string; round: number; tree: string }) {
  const loaded = useData(async () => parse((await call('loops.diff', id, { round })).patch ?? ''), tree, {
    isFinal: true,
  });
  return (
    <Await loaded={loaded}>
      {(files) => (
        <div class="diff">
          <p class="quiet">{counted(files.length, 'file')} changed</p>
          {files.map((file) => (
            <Fold
              key={file}
              isOpen
              title={
                <>
                  <code>{visible(nameOf(file))}</code> <span class="added">+{file.addedLines}</span>{' '}
                  <span class="removed">−{file.deletedLines}</span>
                </>
              }
            >
              <Lines file={file} />
            </Fold>
          ))}
        </div>
      )}
    </Await>
  );
}
