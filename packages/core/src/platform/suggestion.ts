import { closest, distance } from 'fastest-levenshtein';

const lettersOf = (word: string) => [...word.toLowerCase().replace(/[-_]/g, '')].sort().join('');

/** The start of a hint for a mistyped name, or nothing if no known one is near. A wrong guess is worse than none. */
export function didYouMean(given: string, known: readonly string[]): string {
  if (known.length === 0 || given.length > 100) return '';
  const swapped = known.find((name) => lettersOf(name) === lettersOf(given));
  const nearest = swapped ?? closest(given.toLowerCase(), known);
  const isNear = swapped || distance(given.toLowerCase(), nearest.toLowerCase()) <= Math.min(2, given.length / 3);
  return isNear ? `Did you mean "${nearest}"? ` : '';
}
