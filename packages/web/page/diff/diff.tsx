import type { FilePatch, LoopView } from '@multi-agent-mux/core';
import { useCallback, useId, useMemo, useRef, useState } from 'preact/hooks';
import { useData } from '../connection/queries.js';
import { Await, Badge } from '../parts/layout.js';
import { counted } from '../parts/words.js';
import { Counts, File, Path } from './file.js';
import { isGenerated, rowsOf } from './rows.js';

/** A loop's tree. Without a round, its latest. */
export interface Shown {
  tree: string;
  from?: string;
  round?: number;
}

export const usePatches = (id: string, { tree, from, round }: Shown, withBinary = false) =>
  useData(['patches', id, from, tree, withBinary], (read) => read('loops.patches', id, { tree, round, withBinary }), {
    isFinal: true,
    keepsLast: withBinary,
  });

/** A change of more lines opens as a list of its files. */
const fewLines = 400;
/** A search opens only so many files by itself. */
const fewFiles = 30;

const total = (files: FilePatch[], side: 'added' | 'removed') => files.reduce((sum, it) => sum + (it[side] ?? 0), 0);

function openAtFirst(files: FilePatch[], isForApproval: boolean): boolean[] {
  const written = files.filter((file) => !isGenerated(file));
  const lines = written.flatMap(({ patches }) => patches).reduce((sum, patch) => sum + patch.split('\n').length, 0);
  const isSmall = !isForApproval && (written.length === 1 || lines <= fewLines);
  return files.map((file) => file.isProtected || (isSmall && !isGenerated(file)));
}

interface Props {
  loop: LoopView;
  /** Only the protected files are open at first. */
  isForApproval?: boolean;
}

function Files({
  files,
  loop: latest,
  isForApproval = false,
  showBinary,
}: Props & { files: FilePatch[]; showBinary(): void }) {
  const [prefix, current] = [useId(), useRef(latest)];
  current.current = latest;
  // Thousands of lines must not be drawn again each time that the loop is read.
  const loop = useCallback(() => current.current, []);
  const [search, setSearch] = useState('');
  const [opened, setOpened] = useState(() => openAtFirst(files, isForApproval));
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const sought = useMemo(
    () => (search ? new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu') : undefined),
    [search],
  );
  const all = useMemo(() => files.map((file, index) => ({ file, index, rows: rowsOf(file) })), [files]);
  const shown = useMemo(() => {
    if (!sought) return all;
    const has = (text: string | null) => text !== null && text.search(sought) >= 0;
    return all
      .map((it) => ({ ...it, rows: it.rows.filter(({ kind, text }) => kind !== 'gap' && has(text)) }))
      .filter(({ file, rows }) => rows.length > 0 || has(file.path) || has(file.oldPath));
  }, [all, sought]);
  const setOpen = (index: number, to: boolean) =>
    sought ? setToggled({ ...toggled, [index]: to }) : setOpened((last) => last.with(index, to));
  const isAllOpen = opened.every(Boolean);
  const unsearched = files.filter(({ omitted }) => omitted).length;
  const found = shown.reduce((sum, { rows }) => sum + rows.length, 0);

  return (
    <div class="diff">
      <div class="tools">
        <p role="status">
          {sought ? (
            `${counted(found, 'line')} in ${counted(shown.length, 'file')}${unsearched > 0 ? `; ${unsearched} binary or too large, and not searched` : ''}`
          ) : (
            <>
              {counted(files.length, 'file')} <Counts added={total(files, 'added')} removed={total(files, 'removed')} />
            </>
          )}
        </p>
        {files.length > 1 && !sought && (
          <button type="button" onClick={() => setOpened(files.map((it) => it.isProtected || !isAllOpen))}>
            {isAllOpen ? 'Fold all' : 'Open all'}
          </button>
        )}
        <input
          type="search"
          aria-label="Search the change"
          placeholder="Search the change"
          value={search}
          onInput={({ currentTarget }) => {
            setSearch(currentTarget.value);
            setToggled({});
          }}
        />
      </div>
      {files.length > 2 && (
        <details class="index" open={matchMedia('(min-width: 60rem)').matches || undefined}>
          <summary>Go to a file</summary>
          <ol>
            {shown.map(({ file, index }) => (
              <li key={index}>
                <button
                  type="button"
                  onClick={() => {
                    setOpen(index, true);
                    // Once it is open, the page is long enough to bring it to the top.
                    requestAnimationFrame(() => document.getElementById(`${prefix}-${index}`)?.scrollIntoView());
                  }}
                >
                  <span>
                    <Path path={file.path} /> {file.isProtected && <Badge word="protected" tone="warn" />}
                  </span>
                  <Counts {...file} />
                </button>
              </li>
            ))}
          </ol>
        </details>
      )}
      <p class="hint">Tap the number of a line to comment on it.</p>
      <div class="files">
        {shown.map(({ file, index, rows }, place) => (
          <File
            key={index}
            id={`${prefix}-${index}`}
            {...{ file, rows, loop, sought, showBinary }}
            isOpen={sought ? (toggled[index] ?? place < fewFiles) : opened[index] === true}
            setOpen={(to) => setOpen(index, to)}
          />
        ))}
      </div>
    </div>
  );
}

export function Diff({ shown, ...props }: Props & { shown: Shown }) {
  const [withBinary, setWithBinary] = useState(false);
  return (
    <Await loaded={usePatches(props.loop.id, shown, withBinary)}>
      {(files) =>
        files.length === 0 ? (
          <p class="quiet">No file has changed.</p>
        ) : (
          <Files {...{ files, ...props }} showBinary={() => setWithBinary(true)} />
        )
      }
    </Await>
  );
}
