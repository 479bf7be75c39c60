import type { Change, Entry } from './changes.js';
import { isFile } from './changes.js';
import type { Git } from './git.js';
import { readable } from './git.js';

/** The size in bytes of each of these objects. */
export async function sizesOf(git: Git, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const { output } = await git.call(['cat-file', '--batch-check=%(objectsize)'], { input: `${ids.join('\n')}\n` });
  const sizes = output.split('\n');
  return new Map(ids.map((id, index) => [id, Number(sizes[index])]));
}

async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, string>> {
  const { output } = await git.call(['cat-file', '--batch=%(objectsize)'], { input: `${ids.join('\n')}\n` });
  let offset = 0;
  return new Map(
    ids.map((id) => {
      const start = output.indexOf('\n', offset) + 1;
      const end = start + Number(output.slice(offset, start));
      offset = end + 1;
      return [id, readable(output.slice(start, end))];
    }),
  );
}

export interface ChangedText {
  path: string;
  /** Empty for a new file. */
  before: string;
  after: string;
}

/** Both versions of each added or changed file of up to `limit` bytes. Only a few times that is in memory at once. */
export async function* changedTexts(git: Git, changes: readonly Change[], limit: number): AsyncGenerator<ChangedText> {
  const idsOf = ({ before, after }: Change) => [before, after].filter(isFile).map(({ id }) => id);
  const written = changes.filter(({ after }) => isFile(after));
  const sizes = await sizesOf(git, written.flatMap(idsOf));
  const fits = (id = '') => (sizes.get(id) ?? 0) <= limit;

  const batches: Change[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const change of written.filter(({ after }) => fits(after?.id))) {
    if (bytes > limit) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(change);
    for (const id of idsOf(change)) bytes += sizes.get(id) ?? 0;
  }
  for (const batch of batches) {
    const texts = await readBlobs(git, batch.flatMap(idsOf).filter(fits));
    const textOf = (entry: Entry | undefined) => texts.get(entry?.id ?? '') ?? '';
    for (const { path, before, after } of batch) yield { path, before: textOf(before), after: textOf(after) };
  }
}
