import { isUtf8 } from 'node:buffer';
import { MamError } from '../platform/errors.js';
import { maxBytes } from '../platform/limits.js';
import { sizesOf } from './blobs.js';
import { type Comparison, comparing, countOf, type Entry, entryOf, isFile } from './changes.js';
import { type Git, type RawPath, readable } from './git.js';

// A change file by file, for a person who decides from it. Nothing here is read from a patch's headers, whose names are ambiguous.

/** In every text, a byte that is not UTF-8 is the lone surrogate U+DC00 plus that byte, so that none is lost. */
export interface FilePatch {
  path: string;
  /** Only if it was renamed. */
  oldPath: string | null;
  /** As git has them, such as `100644`. `null` before a new file, and after a deleted one. */
  oldMode: string | null;
  newMode: string | null;
  /** `null` if git takes it for binary. */
  added: number | null;
  removed: number | null;
  /** Of its new content, or of the old one if it was deleted. `null` for a link or a submodule. */
  bytes: number | null;
  isProtected: boolean;
  /** Its hunks, without a header. A file that has become a link, or the like, has two such patches. */
  patches: string[];
  /** Why it has no patch though its content has changed. */
  omitted: 'binary' | 'large' | null;
}

const beyondAscii = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const isText = (raw: string) => isUtf8(Buffer.from(raw, 'latin1'));
const escaped = (raw: string) => [...raw].map((byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0))).join('');

const lossless = (raw: string) =>
  isText(raw) ? readable(raw) : raw.replace(beyondAscii, (bytes) => (isText(bytes) ? readable(bytes) : escaped(bytes)));

interface Listed extends Pick<FilePatch, 'added' | 'removed'> {
  /** The old name comes first. */
  names: RawPath[];
  before: Entry | undefined;
  after: Entry | undefined;
  /** How many parts of the patch are about it. */
  sections: number;
}

async function listFiles(git: Git, comparison: Comparison): Promise<Listed[]> {
  const records = await git.records(comparing(comparison, '--raw', '--numstat', '-z', '--no-abbrev', '--find-renames'));
  const take = (count: number) => records.splice(0, count);
  const files: Omit<Listed, 'added' | 'removed'>[] = [];
  while (records[0]?.startsWith(':')) {
    const [oldMode, newMode, oldId, newId, status = ''] = `${take(1)}`.slice(1).split(' ');
    files.push({
      names: take(status.startsWith('R') ? 2 : 1),
      ...{ before: entryOf(oldMode, oldId), after: entryOf(newMode, newId) },
      sections: status === 'T' ? 2 : 1,
    });
  }
  return files.map((file) => {
    const [added, removed] = `${take(file.names.length === 2 ? 3 : 1)[0]}`.split('\t');
    return { ...file, added: countOf(added), removed: countOf(removed) };
  });
}

/** No line of a file can be taken for it, because each has a sign before it. */
const sectionStart = '\ndiff --git ';

/** The patch in pieces, each with the number of the section that it is from. */
async function* piecesOf(output: AsyncIterable<Buffer>): AsyncGenerator<[number, string]> {
  let [section, rest] = [-1, '\n'];
  for await (const bytes of output) {
    const pieces = (rest + bytes.toString('latin1')).split(sectionStart);
    const last = pieces.pop() as string;
    for (const piece of pieces) yield [section++, piece];
    rest = last.slice(-sectionStart.length);
    yield [section, last.slice(0, -sectionStart.length)];
  }
  yield [section, rest.slice(0, -1)];
}

export interface PatchOptions {
  isProtected(path: string): boolean;
  /** Also gives the bytes of binary files. Those of a protected one, and of one that is valid UTF-8, are always given. */
  withBinary?: boolean;
}

/** Protected files come first. They have room of their own, so that no other file can push them out. */
export async function filePatches(git: Git, comparison: Comparison, options: PatchOptions): Promise<FilePatch[]> {
  const listed = await listFiles(git, comparison);
  const blobOf = ({ before, after }: Listed) => [after ?? before].filter(isFile).map(({ id }) => id);
  const sizes = await sizesOf(git, listed.flatMap(blobOf));
  const files = listed.map((file): FilePatch => {
    const { names, before, after, added, removed } = file;
    const [path = '', oldPath = null] = names.map(lossless).reverse();
    return {
      ...{ path, oldPath, oldMode: before?.mode ?? null, newMode: after?.mode ?? null, added, removed },
      bytes: sizes.get(blobOf(file)[0] ?? '') ?? null,
      isProtected: names.map(readable).some(options.isProtected),
      ...{ patches: [], omitted: null },
    };
  });
  const owners = listed.flatMap(({ sections }, index) => Array<FilePatch>(sections).fill(files[index] as FilePatch));
  const room = { protected: maxBytes.inOnePiece / 2, other: maxBytes.inOnePiece / 2 };
  const shareOf = ({ isProtected }: FilePatch) => (isProtected ? 'protected' : 'other');
  let [current, text] = [-1, ''];

  function keepSection(): void {
    const file = owners[current];
    const start = text.indexOf('\n@@ ');
    if (!file || file.omitted || start < 0) return;
    const isWanted = file.added !== null || file.isProtected || options.withBinary || isText(text);
    if (!isWanted) return void Object.assign(file, { omitted: 'binary', patches: [] });
    room[shareOf(file)] -= text.length;
    file.patches.push(`${lossless(text.slice(start + 1))}\n`);
  }

  const patch = git
    .with({ settings: { 'diff.suppressBlankEmpty': 'false' } })
    .stream(...comparing(comparison, '--patch', '--text', '--find-renames'));
  for await (const [section, piece] of piecesOf(patch)) {
    if (section !== current) {
      keepSection();
      [current, text] = [section, ''];
    }
    const file = owners[section];
    if (!file || file.omitted) continue;
    text += piece;
    if (text.length > room[shareOf(file)]) Object.assign(file, { omitted: 'large', patches: [] });
  }
  keepSection();
  if (current !== owners.length - 1)
    throw new MamError('failed', "git's patch does not match its list of files.", 'Read the change with `git diff`.');
  return files.toSorted((a, b) => Number(b.isProtected) - Number(a.isProtected));
}
