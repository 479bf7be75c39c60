/** A text without its middle, if it is longer than `length`. */
export function cut(text: string, length: number): string {
  const half = Math.floor(length / 2);
  return text.length <= length
    ? text
    : `${text.slice(0, half)}\n[${text.length - length} characters left out]\n${text.slice(-half)}`;
}

/** Marks each line as someone else's words. */
export const quoted = (text: string) => text.trim().replace(/^/gm, '> ');

const titleLength = 80;

export function titleOf({ text }: { text: string }): string {
  const letters = [...(text.trim().split('\n', 1)[0] ?? '').slice(0, 2 * titleLength).trim()];
  return letters.length > titleLength ? `${letters.slice(0, titleLength - 1).join('')}…` : letters.join('');
}

export const someOf = (paths: readonly string[]) =>
  `${paths.slice(0, 10).join(', ')}${paths.length > 10 ? ` and ${paths.length - 10} more` : ''}`;
