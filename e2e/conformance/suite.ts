import type { CaseGroup, Subject } from '@multi-agent-mux/testkit/conformance';
import { describeConformance } from '@multi-agent-mux/testkit/conformance';

/** The whole suite takes too long for ten agents, so `npm test` runs only the case of a worker and these groups. */
export const conformanceOf = (subject: Subject, ...quick: CaseGroup[]) =>
  describeConformance(subject, { tagsOf: (group) => (['worker', ...quick].includes(group) ? [] : ['soak']) });
