import { someOf } from '../../platform/quoting.js';
import type { GateDetails } from '../../store/evidence.js';
import type { LoopRecord } from './engine/evidence.js';
import { proofOf, surveyIn } from './engine/evidence.js';

/** Something about a change that a person should look at. */
export interface Flag {
  kind: keyof typeof risks;
  text: string;
}

/** `pass-without`, `fail` and `unknown` come from the proofs, and a `note` from an agent. */
const risks = {
  fail: 8,
  tests: 7,
  'pass-without': 6,
  check: 5,
  note: 4,
  flaky: 3,
  dependencies: 3,
  unknown: 2,
  large: 2,
};

const large = { lines: 1000, files: 40 };

/** The worst flag counts most. */
export const riskOf = (flags: Flag[]) =>
  flags.reduce((most, { kind }) => Math.max(most, risks[kind]), 0) * 100 + Math.min(99, flags.length);

/** The riskiest first. */
export function flagsOf(record: LoopRecord, notes: string[]): Flag[] {
  const { loop, evidence } = record;
  const [proof, survey] = [proofOf(record), loop.undoes ? undefined : surveyIn(record)];
  const { files = 0, added = 0, removed = 0 } = survey?.size ?? {};
  const naming = (what: string, paths: string[] = []) => paths.length > 0 && `${what}: ${someOf(paths)}.`;
  const isFlaky = evidence.some(
    ({ gate, detail }) => gate === 'check' && (detail as GateDetails['check']).result?.flaky,
  );
  const unknown = (['newTests', 'oldTests'] as const).find((key) => proof?.[key] === 'unknown');
  const texts: Record<Exclude<Flag['kind'], 'note'>, string | false | undefined> = {
    fail:
      proof?.oldTests === 'fail' &&
      naming('It changes behaviour that was tested. The earlier tests fail with it', survey?.alteredTests),
    tests: naming('It skips or removes tests', survey?.droppedTests),
    'pass-without':
      proof?.newTests === 'pass-without' && 'Its tests pass without its code, so they do not show that it works.',
    check: naming('It changes what defines the check', survey?.definitions),
    flaky: isFlaky && 'The check failed on it, and passed when it was run again.',
    dependencies: naming('It changes dependencies', survey?.dependencies),
    unknown: unknown && `What its tests prove is unknown. ${proof?.lines[unknown]}`,
    large:
      (added + removed > large.lines || files > large.files) &&
      `It is very large: ${added + removed} lines in ${files} files.`,
  };
  const own = Object.entries(texts).flatMap(([kind, text]) => (text ? { kind: kind as Flag['kind'], text } : []));
  return [...own, ...notes.map((text): Flag => ({ kind: 'note', text }))].sort((a, b) => risks[b.kind] - risks[a.kind]);
}
