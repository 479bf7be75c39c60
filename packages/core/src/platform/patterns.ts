import ignore from 'ignore';

/** Gives a test for paths from the top of a repository. The patterns have the form of `.gitignore`. */
export function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return (path) => matcher.ignores(path);
}

/** Gives a test for whether a path is one of these, or lies in one. A folder's ends with a slash. */
export function isAmong(paths: Iterable<string>): (path: string) => boolean {
  const known = new Set(paths);
  return (path) =>
    known.has(path) || [...path.matchAll(/\//g)].some(({ index }) => known.has(path.slice(0, index + 1)));
}
