import { isoTime } from '../../platform/clock.js';
import type { ErrorView } from '../../platform/errors.js';
import { someOf, titleOf } from '../../platform/quoting.js';
import type { Remark } from '../../store/forge-row.js';
import type { CheckResult, JobStep, Loop, LoopCause, LoopSetup, Round, Verdict } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { StepAttempt, Tokens } from '../../store/step-attempts.js';
import { sumOfTokens } from '../../store/step-attempts.js';
import type { WorkContext } from '../context.js';
import type { Run } from './budget.js';
import { limitOn, runOf } from './budget.js';
import type { QueueState } from './queue.js';
import { haltReason, hasRoomForPullRequest, isAtAgentsStep, isHalted, occupantsOf, queueStateOf } from './queue.js';
import { lastRound } from './record.js';
import { attemptsAt, resultAt, reviewSeatsOf } from './seats.js';

export interface VerdictView {
  /** The session or worker that was asked. */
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
  /** The builder's. */
  report: string | null;
  tree: string | null;
  /** Why the tree went back unchecked. */
  objections: string[];
  /** `command` is `null` if only hooks ran. */
  check: (CheckResult & { command: string | null; flaky: boolean }) | null;
  verdicts: VerdictView[];
  /** The check of the tree combined with a base that had moved. */
  mergeCheck: RoundView['check'];
  conflicts: string[];
  /** The failed checks and the comments with which its pull request came back. */
  remarks: Remark[];
  outcome: NonNullable<Round['outcome']> | null;
}

export interface AttemptView
  extends Pick<StepAttempt, 'round' | 'seat' | 'job' | 'session' | 'agent' | 'tree' | 'outcome' | keyof Tokens> {
  startedAt: string;
  endedAt: string | null;
}

/** `round`, `tree`, `check` and `verdicts` are those of its latest round. */
export interface LoopView
  extends Pick<RoundView, 'round' | 'tree' | 'check' | 'verdicts'>,
    Pick<Loop, 'id' | 'key' | 'state' | 'outcome' | 'after' | 'priority' | 'notes' | 'text' | 'maxRounds' | 'source'>,
    Pick<LoopSetup, 'builder' | 'reviewers' | 'planner' | 'merge'> {
  step: JobStep | 'check' | 'merge';
  /** The builder's branch, and the one that it builds on and merges into. `null` without a worktree. */
  branch: string | null;
  base: string | null;
  /** A fixed word for why it waits or needs a person. */
  cause: LoopCause | null;
  /** Why it has ended, or what keeps it from going on. */
  reason: string | null;
  /** The command that moves it on, if that takes a person. */
  next: string | null;
  title: string;
  from: string | null;
  plan: string | null;
  rounds: RoundView[];
  attempts: AttemptView[];
  /** Over all its attempts, from the agents' own records. */
  usage: Tokens;
  /** It has stopped, or waits for something that only a person can end. */
  needsYou: boolean;
  /** It ends in a pull request. */
  pr: boolean;
  pullRequest: { number: number; url: string } | null;
  /** The commit that it has merged. */
  commit: string | null;
  createdAt: string;
  endedAt: string | null;
  /** For a wait: why it has not passed. */
  error: ErrorView | null;
}

function roundView(loop: Loop, attempts: StepAttempt[], round: Round, number: number): RoundView {
  const { setup } = loop;
  const checkView = (result: CheckResult | undefined) =>
    result ? { command: result.stage === 'setup' ? setup.setup : setup.check, flaky: false, ...result } : null;
  const built = attemptsAt(attempts, { round: number, seat: 'build' }).findLast(({ job }) => job);
  const verdicts = reviewSeatsOf(loop, number).flatMap((seat) => {
    const [job, judged] = [attemptsAt(attempts, seat).findLast((it) => it.job)?.job, resultAt(attempts, seat)];
    const { session: judgedBy = null, agent = null, outcome = null, report: findings = null } = judged ?? {};
    return job ? { reviewer: seat.name, judgedBy, agent, verdict: outcome as Verdict | null, findings, job } : [];
  });
  return {
    ...{ round: number, buildJob: built?.job ?? null, builtBy: built?.session ?? null },
    report: built?.outcome === 'done' ? built.report : null,
    ...{ tree: round.tree ?? null, objections: round.objections ?? [], check: checkView(round.check), verdicts },
    ...{
      mergeCheck: checkView(round.mergeCheck),
      conflicts: round.conflicts ?? [],
      remarks: round.remarks ?? [],
      outcome: round.outcome ?? null,
    },
  };
}

type Standing = Pick<LoopView, 'cause' | 'reason' | 'next'>;

function standingOf(
  context: WorkContext,
  loop: Loop,
  queue: QueueState & { run: Run | undefined; hasRoom: boolean },
  occupants: (lane: string) => Loop[],
): Standing {
  const { id, state, cause, reason, lane } = loop;
  if (state === 'needs-person')
    return { cause, reason, next: `mam loop continue ${id}${cause === 'question' ? ' --note "ANSWER"' : ''}` };
  if (!isUnfinished(loop)) return { cause, reason, next: null };
  if (queue.isPaused) return { cause: 'paused', reason: '`mam down` has paused the queue', next: 'mam up' };
  if (state === 'running') return { cause, reason, next: cause === 'stopped' ? 'mam up' : null };
  const waiting = (why: LoopCause, words: string): Standing => ({ cause: why, reason: words, next: null });
  const limit = isAtAgentsStep(loop) && limitOn(context, loop, queue.run);
  if (limit) return { cause: 'budget', ...limit };
  if (!loop.isReady)
    return waiting(
      'dependency',
      `it comes after ${someOf(loop.after.filter((it) => context.registry.loops.stateOf(it) !== 'passed'))}`,
    );
  if (isHalted(queue)) return { cause: 'halted', reason: haltReason(queue.streak), next: 'mam up' };
  if (loop.setup.pr && !loop.hasBegun && !queue.hasRoom)
    return waiting('queue', `it waits until fewer than ${queue.maxOpenPrs} pull requests are open`);
  if (lane === '') return waiting('queue', `it waits for one of the ${queue.parallel} places`);
  return waiting(
    'builder',
    `the folder of ${loop.namedBuilder} is taken by ${occupants(lane)[0]?.id ?? 'another loop'}`,
  );
}

export const timeView = (ms: number | null) => (ms === null ? null : isoTime(ms));

/** Gives a function that describes loops, having read what they share once. */
export function loopViewer(context: WorkContext): (loop: Loop) => LoopView {
  const queue = { ...queueStateOf(context), run: runOf(context), hasRoom: hasRoomForPullRequest(context) };
  const lanes = new Map<string, Loop[]>();
  const occupants = (lane: string) =>
    lanes.get(lane) ?? (lanes.set(lane, occupantsOf(context, lane)).get(lane) as Loop[]);
  return (loop) => {
    const { id, key, state, outcome, step, text, issuer, maxRounds, after, priority, notes, source } = loop;
    const { builder, reviewers, planner, merge, worktree } = loop.setup;
    const attempts = context.registry.stepAttempts.ofLoop(id);
    const rounds = loop.rounds.map((round, index) => roundView(loop, attempts, round, index + 1));
    const { tree = null, check = null, verdicts = [] } = rounds.at(-1) ?? {};
    return {
      ...{
        id,
        key,
        state,
        outcome,
        step: step === 'begin' ? 'build' : step,
        round: rounds.length,
        tree,
        check,
        verdicts,
      },
      ...standingOf(context, loop, queue, occupants),
      ...{ branch: worktree?.branch ?? null, base: worktree?.base ?? null, after, priority, notes, source },
      ...{ title: titleOf(loop), text, from: issuer, builder, reviewers, planner, merge, maxRounds, rounds },
      plan: resultAt(attempts, { round: 0, seat: 'plan' })?.report ?? null,
      attempts: attempts.map(({ seq, loop: _, worker, report, watch, startedAt, endedAt, ...shown }) => ({
        ...shown,
        startedAt: isoTime(startedAt),
        endedAt: timeView(endedAt),
      })),
      usage: sumOfTokens(attempts),
      needsYou:
        state === 'needs-person' || (state === 'running' && loop.isPersonTold === 1 && loop.cause !== 'claimed'),
      pr: loop.setup.pr ?? false,
      pullRequest: loop.pullRequest?.number
        ? { number: loop.pullRequest.number, url: loop.pullRequest.url as string }
        : null,
      commit: outcome === 'merged' ? (lastRound(loop).landing?.commit ?? null) : null,
      createdAt: isoTime(loop.createdAt),
      endedAt: timeView(loop.endedAt),
      error: null,
    };
  };
}

export const loopView = (context: WorkContext, loop: Loop) => loopViewer(context)(loop);
