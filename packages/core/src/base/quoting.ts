/** A text without its middle, if it is longer than `length`. */
export function cut(text: string, length: number): string {
  const half = Math.floor(length / 2);
  return text.length <= length
    ? text
    : `${text.slice(0, half)}\n[${text.length - length} characters left out]\n${text.slice(-half)}`;
}

/** Marks each line as someone else's words. */
export const quoted = (text: string) => text.trim().replace(/^/gm, '> ');
