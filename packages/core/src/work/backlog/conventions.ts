// The words and numbers with which people, and the tools that write plans, give a list its structure.

/** Without emphasis, emoji and the punctuation around it. */
const bare = (text: string) =>
  text
    .slice(0, 300)
    .replace(/[*_`]/g, '')
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$/gu, '');

/** Such as `T012`, `1.2` or the `1` of `1.`. A count, as in "3 retries", is none. */
export const numberOf = (title: string) =>
  /^[\s*_\\[]*(T\d+[a-z]?(?:\.\d+)*|\d+(?:\.\d+)+[a-z]?|\d+(?=[.)]))[.):\]*_]*\s/.exec(title)?.[1];

const numbering =
  /^(?:(?:phase|stage|step|part|milestone|wave|priority|sprint|week|day|iteration|task)\s*(?:\d+(?:\.\d+)*[a-z]?|[IVX]+|[A-H](?=\s*(?:[:.–—-]|$)))\b|[PMT]\d+(?=\s*[:–—-])|\d+(?:\.\d+)+(?=[\s.:])|\d+(?=[.):]\s))[\s.):–—-]*/i;

export const isNumbered = (heading: string) => numbering.test(bare(heading));

/** Its boxes are the steps of one task. */
export const isTaskHeading = (heading: string) => /^(task|iteration)\s*\d|^T\d+\s*[:–—-]/i.test(bare(heading));

const criteria =
  /^(done when|(acceptance|success|exit|completion) criteria|acceptance|criteria|definition of done|dod)$/i;
const later =
  /^((maybe|for) later|later|maybe|future|someday(\/maybe)?|out[ -]of[ -]scope|not (in scope|now|doing|planned)|non-?goals?|nice[ -]to[ -]haves?|optional|icebox|deferred|postponed|won['’]?t (do|fix|have)|ideas|stretch|parking lot|post-(mvp|completion))( (work|enhancements?|improvements?|ideas|features?|tasks|items|goals?|considerations|phases?|versions?|releases?|plans|extras|for later))?$/i;

/** What the boxes under a heading are, if they are no tasks for now. */
export function roleOf(heading: string): 'criteria' | 'later' | undefined {
  const parts = bare(heading)
    .replace(numbering, '')
    .split(/[():/]|\s[–—-]\s/)
    .map(bare);
  if (criteria.test(parts[0] ?? '')) return 'criteria';
  return parts.some((part) => later.test(part)) ? 'later' : undefined;
}

/** A line such as `**Done when**` or `Later:` serves as a heading. */
export const isLabel = (line: string) => /^(\*\*[^*]+\*\*:?|\p{L}[^:]*:)\s*$/u.test(line) && roleOf(line) !== undefined;

/** Why a box is left out by the look of its own line, if it is. */
export function reasonToSkip(title: string, sign: string): string | undefined {
  const text = title.trim();
  if (/^(\S+\s+)?~~.+~~(\s*[(–—-].*)?$/.test(text) && (text.startsWith('~~') || numberOf(text)))
    return 'it is struck out';
  if (
    /^\\?\*\s/.test(title) ||
    /^(\S*\d\S*\s+)?[*_]*(\(optional\)|\[optional\]|optional:)|[([]optional[)\]][*_]*$/i.test(text)
  )
    return 'it is optional';
  // A numbered plan marks a task that has begun in this way, and a plain list one that is dropped.
  return /[~/-]/.test(sign) && !numberOf(title) ? `its box is marked "${sign}"` : undefined;
}

/** The numbers in `(depends on T012, T014-T016)`. A range is a pair. */
export function dependenciesIn(title: string): string[][] {
  const lists = [...title.matchAll(/\((?:[^()]*[,;] *)?depends on:? ([^()]*)\)/gi)].map(([, list]) => list);
  const range = /(?<![\w.-])(T\d+[a-z]?|\d+(?:\.\d+)+)(?:\s*[-–]\s*(T\d+[a-z]?|\d+(?:\.\d+)+))?/g;
  return [...lists.join(' ').matchAll(range)].map((match) => match.slice(1).filter(Boolean));
}
