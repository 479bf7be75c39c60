import { stripVTControlCharacters } from 'node:util';

/** The most characters of each part. */
const maxLength = { start: 2500, failures: 7000, end: 5500, line: 400 };
const wholeLength = maxLength.start + maxLength.failures + maxLength.end;
/** These usually say what was expected, and where. */
const linesAfterFailure = 4;

const failure = /\b(not ok|fail(ed|ure|ing)?|fatal|panic(ked)?|traceback)\b|(error|exception)\b|[✗✘✖×✕]/i;
const success = /^\s*(ok\b|pass\b|[✓✔√]|# Subtest|=== RUN)|(\.\.\. ok|\bPASSED\b.*)$/i;

/** What is worth reading of a command's output, kept in constant memory: its start, its end and the lines that look like failures. */
export class Excerpt {
  #start = '';
  #end = '';
  #length = 0;
  #failures = '';
  #unfinishedLine = '';
  #linesToKeep = 0;

  add(text: string): void {
    this.#length += text.length;
    this.#start += text.slice(0, maxLength.start - this.#start.length);
    this.#end = (this.#end + text).slice(-wholeLength);
    if (this.#failures.length >= maxLength.failures) return;
    const lines = (this.#unfinishedLine + text).split('\n');
    this.#unfinishedLine = lines.pop()?.slice(0, maxLength.line) ?? '';
    for (const line of lines) this.#consider(stripVTControlCharacters(line.slice(0, maxLength.line)));
  }

  /** Counts output that is not looked at. */
  skip(length: number): void {
    this.#length += length;
  }

  get lastLine(): string {
    return (
      this.#end
        .trimEnd()
        .split(/[\r\n]/)
        .at(-1) ?? ''
    );
  }

  toString(): string {
    const failures =
      this.#failures &&
      `[The lines that look like failures:]\n${this.#failures.slice(0, maxLength.failures).trimEnd()}\n`;
    const text =
      this.#length <= wholeLength
        ? this.#end
        : `${this.#start}\n[The output has ${this.#length} characters.]\n${failures}[Its end:]\n${this.#end.slice(-maxLength.end)}`;
    return stripVTControlCharacters(text).trimEnd();
  }

  #consider(line: string): void {
    if (success.test(line)) this.#linesToKeep = 0;
    else if (failure.test(line)) this.#linesToKeep = 1 + linesAfterFailure;
    if (this.#linesToKeep === 0 || this.#failures.length >= maxLength.failures) return;
    this.#linesToKeep--;
    this.#failures += `${line}\n`;
  }
}
