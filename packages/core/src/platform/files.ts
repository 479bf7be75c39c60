import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { unlessMissing } from './errors.js';

/** An agent's formats are internal to it, so any field may be absent. */
export type Lenient<T> = T extends (infer Item)[]
  ? Lenient<Item>[]
  : T extends object
    ? { [K in keyof T]?: Lenient<T[K]> }
    : T;

/** The file's text without a byte-order mark, or `undefined` if there is no such file. */
export function readText(path: string): string | undefined {
  return unlessMissing(() => readFileSync(path, 'utf8'))?.replace(/^\ufeff/, '');
}

/** The object or array in `text`, or `undefined` if it holds none, as when the agent is half-way through writing it. */
export function parseJson<T>(text: string | undefined): Lenient<T> | undefined {
  try {
    const value = JSON.parse(text ?? '');
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

export function readJson<T>(path: string): Lenient<T> | undefined {
  return parseJson<T>(readText(path));
}

/** The records of a JSON Lines file from byte `offset` on, in constant memory. Broken lines are skipped. */
export async function* readJsonLines<T>(path: string | undefined, offset = 0): AsyncGenerator<Lenient<T>> {
  if (!path || fileSize(path) <= offset) return;
  const input = createReadStream(path, { start: offset });
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      const record = parseJson<T>(line);
      if (record) yield record;
    }
  } finally {
    input.destroy();
  }
}

/** The size in bytes, or 0 if there is no such file. */
export function fileSize(path: string | undefined): number {
  return (path && unlessMissing(() => statSync(path).size)) || 0;
}

/** The names in a folder, or none if it does not exist. */
export function listNames(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** The existing paths under `base` that match one step per level. A string is a literal name. */
export function findPaths(base: string, ...steps: (string | RegExp)[]): string[] {
  return steps.reduce<string[]>(
    (folders, step) =>
      folders.flatMap((folder) =>
        typeof step === 'string'
          ? [join(folder, step)].filter((path) => existsSync(path))
          : listNames(folder)
              .filter((name) => step.test(name))
              .map((name) => join(folder, name)),
      ),
    [base],
  );
}
