import { someOf } from '../../../platform/quoting.js';
import type { Check } from '../../forge/forge.js';

// What a pull request's checks and reviews amount to. Everything here is a pure function.

export interface Standing {
  /** Without those that the user ignores. */
  checks: Check[];
  /** The names that the base requires. If there are any, the other checks are optional. */
  required: string[];
  /** The names of the checks that fail on the base too. */
  redOnBase: string[];
  /** The token may not read every kind of check, and whether the forge says that one has not passed. */
  isPartial: boolean;
  isUnstable: boolean;
  objectors: string[];
  requested: string[];
}

export interface Hold {
  what: string;
  /** After so long without a change, a person is told. */
  patienceMs: number;
}

export const patienceMs = { none: 0, firstCheck: 10 * 60_000, anything: 3 * 3600_000 };

/** Names of checks are full of brackets and slashes, so only `*` is special. */
const matches = (pattern: string, name: string) =>
  new RegExp(`^${pattern.replace(/[\\^$.|?+()[\]{}]/g, '\\$&').replaceAll('*', '.*')}$`, 'is').test(name);

export const withoutIgnored = (checks: Check[], patterns: string[] = []) =>
  checks.filter(({ name, workflow = name }) => !patterns.some((it) => matches(it, name) || matches(it, workflow)));

const isRequired = (required: string[], { name }: Check) =>
  required.length === 0 || required.some((it) => matches(it, name));

/** The failures for the builder. A required job may only sum up optional ones, so those go with it. */
export function failuresToMend({ checks, required }: Pick<Standing, 'checks' | 'required'>): Check[] {
  const failed = checks.filter(({ state }) => state === 'failed');
  return failed.some((check) => isRequired(required, check)) ? failed : [];
}

/** A required check may come from a service that takes minutes to report at all. */
export function holdForMissing(required: string[], reported: Check[]): Hold | undefined {
  const missing = required.filter((it) => !reported.some(({ name }) => matches(it, name)));
  if (missing.length === 0) return undefined;
  return { what: `${someOf(missing)} to report, which its base requires`, patienceMs: patienceMs.firstCheck };
}

/** What it waits for, once the builder has had every failure and comment that is meant for it. */
export function holdOf(standing: Standing): Hold | undefined {
  const { checks, redOnBase, isPartial, isUnstable, objectors, requested } = standing;
  const named = (state: Check['state']) => checks.flatMap((check) => (check.state === state ? check.name : []));
  const { none, firstCheck, anything } = patienceMs;
  const optional = named('failed').filter((name) => !redOnBase.includes(name));
  const unread = 'the token may read only Actions and commit statuses';
  const holds: [applies: unknown, what: string, patienceMs: number][] = [
    [
      failuresToMend(standing).length,
      `you: ${someOf(named('failed'))} has failed, and the builder has found nothing to change`,
      none,
    ],
    [named('pending').length, `the checks ${someOf(named('pending'))}`, anything],
    [
      named('cancelled').length,
      `someone to run ${someOf(named('cancelled'))} again, which was cancelled or needs approval`,
      firstCheck,
    ],
    [
      optional.length,
      `you: the optional ${someOf(optional)} has failed. Merge it yourself, send a note, or list that under ignore-checks`,
      none,
    ],
    [
      !named('passed').length,
      `its first check${isPartial ? ` (${unread})` : ''}. If it has no CI, merge it yourself`,
      firstCheck,
    ],
    [isPartial && isUnstable, `a check that has not passed (${unread})`, firstCheck],
    [objectors.length, `${someOf(objectors)} to review it again`, none],
    [requested.length, `the review that was requested of ${someOf(requested)}`, anything],
  ];
  const found = holds.find(([applies]) => applies);
  return found && { what: found[1], patienceMs: found[2] };
}

const praise =
  /\b(lgtm|sgtm|looks? (good|great|fine)( to me)?|ship ?it|approved?|thanks?( you)?|thx|(nice|great|good)( work| job| catch| one)?|perfect)\b|:?\+1:?|:(shipit|tada|rocket):|[👍🚀🎉✅🙏💯👌👏❤](\ufe0f|\p{Emoji_Modifier})?/giu;

/** Whether a comment is more than praise, or than a command to a bot such as `/retest`. */
export const asksForWork = (text: string) =>
  !/^\/[a-z][\w-]*( +[\w@/-]+)?$/i.test(text.trim()) && /[^\s.,!]/.test(text.replace(praise, ''));
