import { describe } from 'vitest';
import type { Subject } from '../subject.js';
import { confiningCases, failingClosedCases } from './confining.js';
import { deliveryCases } from './delivery.js';
import { fallingBackCases } from './falling-back.js';
import { forkingCases } from './forking.js';
import { lifecycleCases, ownershipCases } from './lifecycle.js';
import { livedInCases } from './lived-in.js';
import { signalCases } from './signals.js';
import { conflictCases, switchingCases } from './switching.js';
import { workingCases } from './working.js';

export { describeScreens, paneShowing } from '../screens/replay.js';
export type { Subject } from '../subject.js';

const inHome = (flags: string[]) => (subject: Subject) => {
  for (const cases of [lifecycleCases, switchingCases, forkingCases]) cases(subject, flags);
};

const groups = {
  'private root': [inHome([])],
  'shared home': [inHome(['--shared-home']), ownershipCases, conflictCases],
  'lived-in home': [livedInCases],
  delivery: [deliveryCases],
  signals: [signalCases],
  worker: [workingCases],
  'worker at a limit': [fallingBackCases],
  sandbox: [confiningCases],
  'sandbox, failing closed': [failingClosedCases],
};

export type CaseGroup = keyof typeof groups;

export interface ConformanceOptions {
  /** The vitest tags of each group of cases, so that a quick run can leave some out. */
  tagsOf?(group: CaseGroup): string[];
}

/** Declares the conformance suite for one adapter. It drives the agent through `mam`, in tmux. */
export function describeConformance(subject: Subject, { tagsOf }: ConformanceOptions = {}): void {
  for (const group of Object.keys(groups) as CaseGroup[])
    if (!group.startsWith('sandbox') || subject.confinement)
      describe(`${subject.name} conformance, ${group}`, { timeout: 900_000, tags: tagsOf?.(group) }, () => {
        for (const cases of groups[group]) cases(subject);
      });
}
