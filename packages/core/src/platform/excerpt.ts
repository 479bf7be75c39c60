import { stripVTControlCharacters } from 'node:util';

/** The most characters of each part. */
const maxLength = { start: 2500, failures: 7000, end: 5500, line: 400 };
const wholeLength = maxLength.start + maxLength.failures + maxLength.end;
/** These usually say what was expected, and where. */
const linesAfterFailure = 4;

const failure = /\b(not ok|fail(ed|ure|ing)?|fatal|panic(ked)?|traceback)\b|(error|exception)\b|[✗✘✖×✕]/i;
/** In TAP, a test's name follows a `#`, and may well speak of an error. */
const success = /^\s*(ok\b|pass\b|[✓✔√]|# (?!fail|\w*error:)|=== RUN)|(\.\.\. ok|\bPASSED\b.*)$/i;

const comparison = /\b(expected|actual|received)\b|^\s*[-+] /i;
/** What TAP says around every test, and its counts of nothing. */
const boilerplate = /^\s*(---|\.\.\.|# \w+ 0|(# )?duration_ms\b.*|(failureType|type): .*)$/;

/** Gives a function that says of each line in turn whether it tells of a failure. */
function failureFinder(): (line: string) => boolean {
  let linesToKeep = 0;
  return (line) => {
    if (success.test(line)) linesToKeep = 0;
    else if (failure.test(line) || (linesToKeep > 0 && comparison.test(line))) linesToKeep = 1 + linesAfterFailure;
    return linesToKeep-- > 0;
  };
}

const glance = { lines: 14, failures: 10 };
const failuresHeading = '[The lines that look like failures:]';

/** The few lines of an excerpt that a person reads first: its first failures, and its end. */
export function failingLinesOf(excerpt: string): string {
  const lines = excerpt
    .split('\n')
    .filter((line) => line.trim() && line !== failuresHeading && !boilerplate.test(line));
  const isFailure = failureFinder();
  const failures = lines.flatMap((line, index) => (isFailure(line) ? index : []));
  const kept = new Set(failures.slice(0, glance.failures));
  for (let index = lines.length - 1; index >= 0 && kept.size < glance.lines; index--) kept.add(index);
  return lines
    .flatMap((line, index) => (kept.has(index) ? line.slice(0, maxLength.line) : kept.has(index + 1) ? '…' : []))
    .join('\n');
}

/** What is worth reading of a command's output, kept in constant memory: its start, its end and the lines that look like failures. */
export class Excerpt {
  #start = '';
  #end = '';
  #length = 0;
  #failures = '';
  #unfinishedLine = '';
  readonly #isFailure = failureFinder();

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
    const failures = this.#failures && `${failuresHeading}\n${this.#failures.slice(0, maxLength.failures).trimEnd()}\n`;
    const text =
      this.#length <= wholeLength
        ? this.#end
        : `${this.#start}\n[The output has ${this.#length} characters.]\n${failures}[Its end:]\n${this.#end.slice(-maxLength.end)}`;
    return stripVTControlCharacters(text).trimEnd();
  }

  #consider(line: string): void {
    if (this.#isFailure(line) && this.#failures.length < maxLength.failures) this.#failures += `${line}\n`;
  }
}
