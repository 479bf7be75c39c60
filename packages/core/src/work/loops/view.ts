import { isoTime } from '../../platform/clock.js';
import type { ErrorView } from '../../platform/errors.js';
import { titleOf } from '../../platform/quoting.js';
import { stallOf } from '../../sessions/ledger/stalls.js';
import type { CheckResult, JobStep, Loop, LoopCause, LoopSetup, LoopState, Round, Verdict } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { firstStopped, idsOfStep } from './jobs.js';
import { lastRound } from './record.js';
export interface VerdictView {
  /** The session that was asked. */
  reviewer: string;
  /** The session that judged, which is another after a fallback, and its agent. */
  judgedBy: string | null;
  agent: string | null;
  verdict: Verdict | null;
  findings: string | null;
  job: string;
}

export interface RoundView {
  round: number;
  /** `null` for a round that only judged a changed tree again. */
  buildJob: string | null;
  builtBy: string | null;
  tree: string | null;
  /** Why the tree went back unchecked. */
  objections: string[];
  /** `command` is `null` if only hooks ran. */
  check: (CheckResult & { command: string | null; flaky: boolean }) | null;
  verdicts: VerdictView[];
  /** The check of the tree combined with a base that had moved. */
  mergeCheck: RoundView['check'];
  conflicts: string[];
  outcome: NonNullable<Round['outcome']> | null;
}

/** `round`, `tree`, `check` and `verdicts` are those of its latest round. */
export interface LoopView
  extends Pick<RoundView, 'round' | 'tree' | 'check' | 'verdicts'>,
    Pick<LoopSetup, 'builder' | 'reviewers' | 'planner' | 'merge'> {
  id: string;
  state: LoopState;
  step: JobStep | 'check' | 'merge';
  /** The builder's branch, and the one that it builds on and merges into. `null` without a worktree. */
  branch: string | null;
  base: string | null;
  /** A fixed word for why it waits or needs a person. */
  cause: LoopCause | null;
  /** Why it has ended, or what keeps it from going on. */
  reason: string | null;
  title: string;
  text: string;
  from: string | null;
  plan: string | null;
  maxRounds: number;
  rounds: RoundView[];
  /** The commit that it has merged. */
  commit: string | null;
  createdAt: string;
  endedAt: string | null;
  /** For a wait: why it has not passed. */
  error: ErrorView | null;
}

function roundView({ registry: { jobs } }: WorkContext, { setup }: Loop, round: Round, index: number): RoundView {
  const checkView = (result: CheckResult | undefined) =>
    result ? { command: result.stage === 'setup' ? setup.setup : setup.check, flaky: false, ...result } : null;
  return {
    round: index + 1,
    buildJob: round.buildJob,
    builtBy: jobs.find(round.buildJob ?? '')?.target ?? null,
    tree: round.tree ?? null,
    objections: round.objections ?? [],
    check: checkView(round.check),
    verdicts: round.reviews.map(({ reviewer, job, judged }) => ({
      reviewer,
      judgedBy: judged?.session ?? null,
      agent: judged?.agent ?? null,
      verdict: judged?.verdict ?? null,
      findings: (judged && jobs.find(job)?.result) ?? null,
      job,
    })),
    mergeCheck: checkView(round.mergeCheck),
    conflicts: round.conflicts ?? [],
    outcome: round.outcome ?? null,
  };
}

/** What a running loop waits for, other than an agent at work. */
function stallOfLoop(context: WorkContext, loop: Loop): string | undefined {
  const { builder, reviewers, planner } = loop.setup;
  const undone = idsOfStep(loop)
    .flatMap((id) => context.registry.jobs.find(id) ?? [])
    .filter(({ state }) => state !== 'done');
  const asked = loop.step === 'review' ? reviewers : [(loop.step === 'plan' && planner) || builder];
  const names = undone.length > 0 ? undone.flatMap(({ target }) => target ?? []) : asked;
  const stopped = firstStopped(context, names);
  if (stopped) return `${stopped} is stopped. Run \`mam up\` or \`mam resume ${stopped}\`, and the loop goes on.`;
  return undone.map(({ target }) => stallOf(context, target)).find(Boolean);
}

export function loopView(context: WorkContext, loop: Loop): LoopView {
  const { id, state, step, text, issuer, maxRounds, planJob, createdAt, endedAt } = loop;
  const { builder, reviewers, planner, merge } = loop.setup;
  const rounds = loop.rounds.map((round, index) => roundView(context, loop, round, index));
  const { tree = null, check = null, verdicts = [], outcome } = rounds.at(-1) ?? {};
  const plan = context.registry.jobs.find(planJob ?? '');
  return {
    ...{
      id,
      state,
      step: step === 'begin' || step === 'prepare' ? 'build' : step,
      round: rounds.length,
      tree,
      check,
      verdicts,
    },
    ...{ branch: loop.setup.worktree?.branch ?? null, base: loop.setup.worktree?.base ?? null, cause: loop.cause },
    reason: loop.reason ?? (state === 'running' ? (stallOfLoop(context, loop) ?? null) : null),
    ...{ title: titleOf(loop), text, from: issuer, builder, reviewers, planner, merge, maxRounds, rounds },
    plan: plan?.state === 'done' ? plan.result : null,
    commit: outcome === 'merged' ? (lastRound(loop).landing?.commit ?? null) : null,
    createdAt: isoTime(createdAt),
    endedAt: endedAt === null ? null : isoTime(endedAt),
    error: null,
  };
}
