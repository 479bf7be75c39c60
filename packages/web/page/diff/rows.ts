import type { FilePatch } from '@multi-agent-mux/core';
import { parsePatch, type StructuredPatchHunk } from 'diff';

export interface Row {
  kind: 'gap' | 'context' | 'insert' | 'delete';
  text: string;
  /** In the old file for a deleted line, and else in the new one. */
  number?: number;
  lacksNewline?: boolean;
  /** The line that it replaces, or is replaced by. */
  partner?: string;
}

/** Pairs the lines of each run of deleted ones with those of a run of as many inserted ones after it. */
function pair(rows: Row[]): void {
  const kinds = rows.map(({ kind }) => kind[0]).join('');
  for (const { index, 1: deleted = '', 2: inserted = '' } of kinds.matchAll(/(d+)(i*)/g))
    for (let offset = 0; deleted.length === inserted.length && offset < deleted.length; offset++) {
      const [before, after] = [rows[index + offset], rows[index + deleted.length + offset]] as [Row, Row];
      [before.partner, after.partner] = [after.text, before.text];
    }
}

function rowsOfHunk({ oldStart, newStart, lines }: StructuredPatchHunk): Row[] {
  const rows: Row[] = newStart > 1 ? [{ kind: 'gap', text: `From line ${newStart}` }] : [];
  let [before, after] = [oldStart, newStart];
  for (const line of lines) {
    const text = line.slice(1);
    if (line[0] === '\\') (rows.at(-1) as Row).lacksNewline = true;
    else if (line[0] === '-') rows.push({ kind: 'delete', text, number: before++ });
    else rows.push({ kind: line[0] === '+' ? 'insert' : 'context', text, number: after++ });
    if (line[0] === ' ') before++;
  }
  pair(rows);
  return rows;
}

export const rowsOf = ({ patches }: FilePatch): Row[] =>
  patches.flatMap((patch) => parsePatch(patch).flatMap(({ hunks }) => hunks.flatMap(rowsOfHunk)));

const generated = /(^|\/)(.*[.-]lock\.(json|ya?ml)|.*\.lockb?|npm-shrinkwrap\.json|go\.sum|.*\.min\.(js|css)|.*\.map)$/;

/** A protected file is never folded, since it is what a person approves. */
export const isGenerated = ({ path, isProtected }: FilePatch) => !isProtected && generated.test(path);

const kinds: Partial<Record<string, string>> = {
  '100644': 'file',
  '100755': 'executable',
  '120000': 'link',
  '160000': 'submodule',
};

/** What has happened to a file besides its lines. */
export function fateOf({ oldMode, newMode }: FilePatch): string | undefined {
  const [before, after] = [oldMode, newMode].map((mode) => mode && (kinds[mode] ?? mode));
  if (!before) return after === 'file' ? 'new' : `new ${after}`;
  if (!after) return before === 'file' ? 'deleted' : `deleted ${before}`;
  if (before !== after) return `${before} → ${after}`;
  return after === 'link' || after === 'submodule' ? after : undefined;
}
