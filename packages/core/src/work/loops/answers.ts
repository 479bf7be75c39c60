import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { treeOf } from '../../git/commits.js';
import { MamError } from '../../platform/errors.js';
import { readText } from '../../platform/files.js';
import { inspect } from '../../platform/folders.js';
import { portable } from '../../platform/paths.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import type { Loop } from '../../store/loop-row.js';
import { lastRound } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import type { LoopRecord } from './engine/evidence.js';
import { latestWorkIn, questions } from './engine/evidence.js';
import { endLoop } from './engine/outcomes.js';
import { addEvidence, save, whileCurrent, withRound } from './engine/record.js';
import { latestOfBase } from './folders/base.js';
import { stopIfWithdrawn } from './issues/claims.js';

// The steps of loops that end in words, and not in a change: an answer to a task, a plan, and the acceptance of one.

/** Fixes the commit that an inquiry reads. An acceptance that has stopped goes on with the base as it is then. */
export async function prepareInquiry(context: WorkContext, loop: Loop): Promise<Loop> {
  const from = await latestOfBase(context, loop);
  const round = { revision: 0, hasNoBuild: true, from, tree: await treeOf(gitIn(context), from) };
  const changes = { hasBegun: 1, isPrepared: 1, retries: 0, work: { origin: from, from } } as const;
  const news = `it reads ${loop.policy.base}, at ${from.slice(0, 12)}`;
  return save(context, loop, { ...changes, ...(loop.kind === 'acceptance' && { rounds: [round] }) }, news);
}

/** A plan may have fences of its own, so it runs to the last one that closes. */
const planIn = (report: string | null | undefined) =>
  /^ {0,3}(`{3,}|~{3,}) *(?:markdown|md) *\n(.*\n) {0,3}\1[`~]* *$/ims.exec(report ?? '')?.[2];

async function objectionsToPlan(text: string | undefined): Promise<string[]> {
  if (text === undefined) return ['Your reply has no plan in a `markdown` fence.'];
  const [{ readChecklist }, { arrange }] = await Promise.all([
    import('../backlog/checklist.js'),
    import('../backlog/arrange.js'),
  ]);
  const found: string[] = [];
  try {
    const plan = readChecklist(text, 'The plan, line ', (message) => found.push(message));
    const tasks = plan.tasks.filter(({ isDone, leftOut }) => !isDone && !leftOut);
    if (!plan.goal) found.push('The plan does not say its goal above the first task.');
    if (!plan.criteria?.length) found.push('The plan has no criteria. Put them in boxes under "## Done when".');
    if (tasks.length === 0)
      found.push('The plan has no open task. Write each on a line such as: - [ ] Add a logout button');
    for (const { where, obstacle } of arrange([plan], tasks)) if (obstacle) found.push(`${where}: ${obstacle}.`);
  } catch (error) {
    const { message, hint } = MamError.from(error);
    found.push(`${message} ${hint}`);
  }
  return found.map((it) => it.replaceAll('line :', 'line '));
}

/** Records whether a planner's reply holds a plan that `run` would take. */
export async function scanPlan(context: WorkContext, record: LoopRecord): Promise<Loop> {
  const [given, written] = [record.loop, latestWorkIn(record)];
  const from = given.work.from as string;
  const [tree, objections] = await Promise.all([
    treeOf(gitIn(context), from),
    objectionsToPlan(planIn(written?.report)),
  ]);
  const answer = objections.length === 0 ? written?.seq : undefined;
  return whileCurrent(context, given, () => {
    const loop = save(context, given, { rounds: withRound(given, { from, tree, answer }) });
    addEvidence(context, loop, questions.scan(loop), false, { objections, isEmpty: true, guarded: null });
    return loop;
  });
}

/** Never overwrites a file. If one has taken the name meanwhile, the plan gets the loop's id in its own. */
function writePlan({ paths }: WorkContext, { id, output }: Loop, text: string): string {
  const wanted = resolve(paths.workspace, output as string);
  // It may have been written just before a kill.
  const path = !inspect(wanted) || readText(wanted) === text ? wanted : wanted.replace(/(\.\w+)$/, `-${id}$1`);
  mkdirSync(dirname(path), { recursive: true });
  if (readText(path) !== text) writeFileSync(path, text, { flag: 'wx' });
  return portable(path, paths.workspace);
}

export async function endWithAnswer(context: WorkContext, record: LoopRecord): Promise<Loop> {
  const { loop } = record;
  const withdrawn = await stopIfWithdrawn(context, loop);
  if (withdrawn) return withdrawn;
  return whileCurrent(context, loop, () => {
    const output =
      loop.kind === 'plan' ? writePlan(context, loop, planIn(latestWorkIn(record)?.report) as string) : null;
    const tried = `its criteria were tried on ${lastRound(loop).from?.slice(0, 12)}`;
    const reason = output
      ? `the plan is in ${output}`
      : loop.kind === 'acceptance'
        ? tried
        : 'it has an answer, and needs no change';
    const answered = save(context, loop, { output, rounds: withRound(loop, { outcome: 'passed' }) });
    return endLoop(context, answered, { state: 'passed', outcome: 'answered' }, reason);
  });
}
