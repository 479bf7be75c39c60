import { describe } from 'vitest';
import type { Subject } from '../subject.js';
import { confiningCases } from './confining.js';
import { deliveryCases } from './delivery.js';
import { forkingCases } from './forking.js';
import { lifecycleCases } from './lifecycle.js';
import { livedInCases } from './lived-in.js';
import { signalCases } from './signals.js';
import { switchingCases } from './switching.js';
import { workingCases } from './working.js';

export { describeScreens, paneShowing } from '../screens/replay.js';
export type { Subject } from '../subject.js';

/** Declares the conformance suite for one adapter. It drives the agent through `mam`, in tmux. */
export function describeConformance(subject: Subject): void {
  describe(`${subject.name} conformance`, { timeout: 900_000 }, () => {
    lifecycleCases(subject);
    switchingCases(subject);
    deliveryCases(subject);
    livedInCases(subject);
    signalCases(subject);
    forkingCases(subject);
    workingCases(subject);
    confiningCases(subject);
  });
}
