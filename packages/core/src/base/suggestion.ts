import { closest, distance } from 'fastest-levenshtein';

/** The start of a hint for a mistyped name, or nothing if no known one is near. */
export function didYouMean(given: string, known: readonly string[]): string {
  const nearest = closest(given.toLowerCase(), known);
  const isNear =
    known.length > 0 && distance(given.toLowerCase(), nearest.toLowerCase()) <= Math.min(2, given.length / 3);
  return isNear ? `Did you mean "${nearest}"? ` : '';
}
