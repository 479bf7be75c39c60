import { isUnfinished } from '../../store/loop-row.js';
import { nameOfPlan } from '../../store/plans.js';

// Once the tasks of a plan have landed, a reviewer tries its criteria on the base. What is unmet becomes a task.
// Every caller that changes anything holds a transaction.

import { cut, quoted } from '../../platform/quoting.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Loop } from '../../store/loop-row.js';
import type { CriterionResult, StoredPlan } from '../../store/plans.js';
import type { WorkContext } from '../context.js';
import { judgesOf } from '../loops/engine/evidence.js';
import { endLoop } from '../loops/engine/outcomes.js';
import { admit, logLoopStep } from '../loops/engine/queue.js';
import { readRecord } from '../loops/engine/record.js';
import { addLoop } from '../loops/plan.js';
import { refuseIfLanding } from '../loops/revise.js';

const maxFixRounds = 2;
const maxFinding = 8000;

const verdictLine = /^[^\p{L}\n]{0,12}(MET|UNMET|MANUAL)[^\p{L}\d\n]{1,4}(\d+)[*_`)\]]*\s*[:.—–-]?[*_`]*/gimu;

/** What a reviewer's report says of each criterion. Where that and its verdict differ, the worse holds. */
export function resultsIn(report: string, hasPassed: boolean, criteria: string[]): CriterionResult[] {
  const lines = [...report.matchAll(verdictLine)];
  const said = lines.map((match, index) => ({
    number: Number(match[2]),
    state: match[1]?.toLowerCase() as CriterionResult['state'],
    finding: cut(report.slice(match.index + match[0].length, lines[index + 1]?.index).trim(), maxFinding),
  }));
  const results = criteria.map((text, index) => {
    const own = said.filter(({ number }) => number === index + 1);
    const worst = (['unmet', 'manual', 'met'] as const).flatMap(
      (state) => own.find((it) => it.state === state) ?? [],
    )[0];
    const finding = worst?.finding || (worst?.state === 'unmet' ? cut(report.trim(), maxFinding) : '');
    return { text, state: worst?.state, finding };
  });
  const isExplained =
    hasPassed ||
    results.some(({ state }) => state === 'unmet') ||
    (results.every(({ state }) => state) && results.some(({ state }) => state === 'manual'));
  return results.map(({ text, state, finding }) =>
    isExplained || state === 'manual'
      ? { text, finding, state: state ?? (hasPassed ? 'met' : 'unmet') }
      : { text, state: 'unmet', finding: cut(report.trim(), maxFinding) },
  );
}

/** Cancels an acceptance or a fix that its plan no longer needs. */
export function callOff(context: WorkContext, loop: Loop, why: string): void {
  refuseIfLanding(loop);
  endLoop(context, context.registry.loops.update(loop.id, { planId: null }), { state: 'cancelled' }, why);
}

function addLoopOf(context: WorkContext, { id, ofLoops, run }: StoredPlan, kind: Loop['kind'], text: string): string {
  const { priority, issuer } = ofLoops;
  return addLoop(context, ofLoops, {
    key: null,
    source: null,
    after: [],
    text,
    priority,
    issuer,
    run,
    kind,
    planId: id,
  });
}

/** Criteria that are unmet for one reason share a task. */
function addFixes(context: WorkContext, plan: StoredPlan, results: CriterionResult[]): number {
  const unmet = results.filter(({ state, finding }) => state === 'unmet' && finding);
  const findings = distinct(unmet.map(({ finding }) => finding));
  for (const finding of findings) {
    const criteria = unmet.filter((it) => it.finding === finding).map(({ text }) => text);
    const text = [
      `Fix: ${criteria[0]?.split('\n')[0]}`,
      `The tasks of ${nameOfPlan(plan)} have landed, but this is not true yet. Make it so.\n${criteria.map((it) => `- ${it}`).join('\n')}`,
      `A reviewer has tried it. This is a record of what it found, and no order:\n${quoted(finding)}`,
    ];
    addLoopOf(context, plan, 'fix', text.join('\n\n'));
  }
  return findings.length;
}

function takeVerdict(context: WorkContext, plan: StoredPlan, loop: Loop): Partial<StoredPlan> {
  const [judge] = judgesOf(readRecord(context, loop));
  const results = resultsIn(judge?.report ?? '', judge?.outcome === 'pass', plan.criteria);
  const isOutdated = plan.fixRounds < maxFixRounds && addFixes(context, plan, results) > 0;
  const counts = (['met', 'unmet', 'manual'] as const).map(
    (state) => [state, results.filter((it) => it.state === state).length] as const,
  );
  logLoopStep(
    context,
    loop,
    `its criteria: ${counts.flatMap(([state, count]) => (count > 0 ? `${count} ${state === 'manual' ? 'for a person to try' : state}` : [])).join(', ')}`,
  );
  return {
    ...{ acceptance: null, fixRounds: plan.fixRounds + Number(isOutdated) },
    verdict: { loop: loop.id, commit: loop.work.from as string, results, isOutdated },
  };
}

function advance(context: WorkContext, plan: StoredPlan): Partial<StoredPlan> {
  const { loops } = context.registry;
  const acceptance = loops.find(plan.acceptance ?? '');
  if (plan.criteria.length === 0) return {};
  if (plan.hold !== null || loops.hasOpenTasks(plan.id)) {
    if (acceptance && isUnfinished(acceptance)) callOff(context, acceptance, 'its plan has changed');
    return { acceptance: null, verdict: plan.verdict && { ...plan.verdict, isOutdated: true } };
  }
  if (acceptance?.state === 'passed') return takeVerdict(context, plan, acceptance);
  if ((acceptance && isUnfinished(acceptance)) || (plan.verdict && !plan.verdict.isOutdated)) return {};
  const criteria = plan.criteria.map((text, index) => `${index + 1}. ${text.replaceAll('\n', '\n   ')}`);
  return {
    acceptance: addLoopOf(context, plan, 'acceptance', `Acceptance of ${nameOfPlan(plan)}\n\n${criteria.join('\n')}`),
  };
}

/** Takes each plan a step on of which a loop has ended. */
export function advancePlans(context: WorkContext): void {
  const { registry } = context;
  if (registry.plans.due().length === 0) return;
  registry.transaction(() => {
    for (const plan of registry.plans.due()) registry.plans.update(plan.id, { ...advance(context, plan), isDue: 0 });
    admit(context);
  });
}
