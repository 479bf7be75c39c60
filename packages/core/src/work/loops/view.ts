import { isoTime } from '../../platform/clock.js';
import type { ErrorView } from '../../platform/errors.js';
import { failingLinesOf } from '../../platform/excerpt.js';
import { someOf, titleOf } from '../../platform/quoting.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { StepAttempt } from '../../store/attempts.js';
import { isDelivery, isResult } from '../../store/attempts.js';
import type { CheckResult, Proof, Survey } from '../../store/evidence.js';
import type { Remark } from '../../store/forge-row.js';
import type { JobStep, Loop, LoopCause, Policy, Revision, Round, Verdict } from '../../store/loop-row.js';
import {
  authorSeatOf,
  etagOf,
  isInquiry,
  isUnfinished,
  lastRound,
  needsDecision,
  notesOf,
} from '../../store/loop-row.js';
import type { Run } from '../../store/runs.js';
import type { ModelTokens, Tokens } from '../../store/tokens.js';
import { sumOfTokens } from '../../store/tokens.js';
import type { WorkContext } from '../context.js';
import { isAt, resultAt, reviewSeatsOf, reviewsIn } from './agents/seats.js';
import { limitOn } from './budget.js';
import type { LoopRecord } from './engine/evidence.js';
import { checksIn, judgesOf, objectionsIn, proofOf, surveyIn } from './engine/evidence.js';
import { haltReason } from './engine/halting.js';
import { type IdleReader, idleReader } from './engine/idle.js';
import { hasLiveLoops } from './engine/liveness.js';
import { hasRoomForPullRequest, occupantsOf } from './engine/queue.js';
import type { QueueState } from './engine/queue-state.js';
import { isHalted, queueStateOf } from './engine/queue-state.js';
import { folderOfLoop } from './engine/record.js';
import { isAtAgentsStep } from './engine/slots.js';
import type { Flag } from './flags.js';
import { flagsOf, riskOf } from './flags.js';
import { reviewLanded } from './landed.js';
import { maxOvertaken } from './landing/local.js';
import { changeOf } from './read.js';
import { remarksOf } from './remarks.js';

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
  /** `command` is `null` if only hooks ran. `failingLines` are the few of a failed check's output that say most. */
  check: (CheckResult & { command: string | null; flaky: boolean; failingLines: string | null }) | null;
  verdicts: VerdictView[];
  /** The check of the tree combined with a base that had moved. */
  mergeCheck: RoundView['check'];
  conflicts: string[];
  /** The failed checks and the comments with which its pull request came back. */
  remarks: Remark[];
  outcome: NonNullable<Round['outcome']> | null;
}

export interface AttemptView
  extends Pick<StepAttempt, 'round' | 'seat' | 'job' | 'session' | 'agent' | 'tree' | 'outcome' | keyof ModelTokens> {
  startedAt: string;
  endedAt: string | null;
  /** The times between those in which nothing worked: a pause, a usage limit, or a machine that slept or was off. */
  idle: { from: string; to: string }[];
  /** What the agent has asked, if it ended with that. */
  question: string | null;
}

/** `round`, `tree`, `check` and `verdicts` are those of its latest round. */
export interface LoopView
  extends Pick<RoundView, 'round' | 'tree' | 'check' | 'verdicts'>,
    Pick<
      Loop,
      | 'id'
      | 'key'
      | 'state'
      | 'outcome'
      | 'after'
      | 'priority'
      | 'position'
      | 'text'
      | 'maxRounds'
      | 'source'
      | 'undoes'
      | 'kind'
      | 'headings'
      | 'output'
    >,
    Pick<Policy, 'builder' | 'reviewers' | 'planner' | 'merge'> {
  notes: string[];
  /** The whole report of a builder that has ended with `answer`, of a planner, or of an acceptance. */
  answer: string | null;
  /** Of its latest tree. `null` until that is known, and where nothing is proved. */
  proof: Proof | null;
  size: Survey['size'] | null;
  /** What a person should look at, the riskiest first. Of two loops, that with the higher `risk` comes first. */
  flags: Flag[];
  risk: number;
  followUps: string[];
  /** For `ifMatch`. It changes with each instruction, and each time that the loop stops or goes on. */
  etag: string;
  /** What `loop diff` shows. */
  change: { round: number; from: string; tree: string } | null;
  /** It has stopped, and `continue --all` leaves it out. */
  needsDecision: boolean;
  /** Each change to what is asked of it, oldest first. */
  revisions: (Omit<Revision, 'at'> & { at: string })[];
  /** While it waits to land on a local base: 1 for the next, and so on. */
  placeInLine: number | null;
  /** The builder's folder, while the loop has begun and not ended. What you edit there while it is stopped is checked and reviewed. */
  folder: string | null;
  step: JobStep | 'check' | 'merge';
  /** The builder's branch, and the one that it builds on and merges into. `null` without a worktree, and the first also if a cancelled loop has left none. */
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

function roundView(record: LoopRecord, round: Round, number: number): RoundView {
  const { loop, attempts, evidence } = record;
  const checkView = (result: CheckResult | null) => {
    const commands = evidence.find(({ detail }) => detail && 'result' in detail && detail.result === result)
      ?.inputs as Policy;
    if (!result) return null;
    const command = result.stage === 'setup' ? commands.setup : commands.check;
    return { command, flaky: false, ...result, failingLines: result.passed ? null : failingLinesOf(result.output) };
  };
  const built = attempts.findLast((it) => it.job && isAt(it, { round: number, seat: authorSeatOf(loop) }));
  const asked = reviewsIn(attempts, number).filter(({ outcome }) => outcome !== 'cancelled');
  // The verdicts that count for the latest tree may be from an earlier round.
  const isJudgedNow = number === loop.rounds.length && [undefined, 'passed', 'merged'].includes(round.outcome);
  const reviews = isJudgedNow
    ? reviewSeatsOf(loop).flatMap(
        (seat) => judgesOf(record).find((it) => it.asked === seat.name) ?? asked.find((it) => isAt(it, seat)) ?? [],
      )
    : asked;
  const verdicts = reviews.map(({ asked: reviewer, session, agent, outcome, report, job }) => ({
    ...{ reviewer: reviewer as string, job: job as string },
    ...(isResult(outcome)
      ? { judgedBy: session, agent, verdict: outcome as Verdict, findings: report }
      : { judgedBy: null, agent: null, verdict: null, findings: null }),
  }));
  const { check, mergeCheck } = checksIn(record, number);
  return {
    ...{ round: number, buildJob: built?.job ?? null, builtBy: built?.session ?? null },
    report: built && isDelivery(built.outcome) ? built.report : null,
    ...{ tree: round.tree ?? null, objections: objectionsIn(record, number), verdicts },
    ...{ check: round.outcome === 'unchanged' ? null : checkView(check), mergeCheck: checkView(mergeCheck) },
    ...{ conflicts: round.conflicts ?? [], remarks: round.remarks ?? [], outcome: round.outcome ?? null },
  };
}

/** What an agent remarks counts once its loop has passed. */
function findingsView(record: LoopRecord) {
  const { loop, attempts } = record;
  const { notes, followUps } = remarksOf(loop, loop.state === 'passed' ? attempts : []);
  const [proof, flags] = [proofOf(record), flagsOf(record, notes)];
  const isTried = loop.kind === 'acceptance' && loop.state === 'passed';
  const answered = isTried ? judgesOf(record)[0] : attempts.find(({ seq }) => seq === loop.rounds.at(-1)?.answer);
  return {
    ...{ answer: answered?.report ?? null, flags, risk: riskOf(flags), followUps },
    proof: proof ? { newTests: proof.newTests, oldTests: proof.oldTests } : null,
    size: surveyIn(record)?.size ?? null,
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
  const detail =
    cause === 'question' ? ' --note "ANSWER"' : cause === 'protected' ? ` --tree ${lastRound(loop).tree}` : '';
  if (state === 'needs-person') return { cause, reason, next: `mam loop continue ${id}${detail}` };
  if (!isUnfinished(loop)) return { cause, reason, next: null };
  if (queue.isPaused) return { cause: 'paused', reason: '`mam down` has paused the queue', next: 'mam up' };
  const overtaken = loop.turn?.overtaken ?? 0;
  if (state === 'running' && !cause && overtaken >= maxOvertaken)
    return {
      cause: 'base',
      reason: `${loop.policy.base} has moved during each of its last ${overtaken} checks`,
      next: null,
    };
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
  if (loop.policy.pr && !loop.hasBegun && !queue.hasRoom)
    return waiting('pull-request', `it waits until fewer than ${queue.maxOpenPrs} pull requests are open`);
  if (lane === '')
    return waiting(
      'queue',
      `it waits for one of the ${queue.parallel} slots, and for the loops before it to be checked and landed`,
    );
  return waiting(
    'builder',
    `the folder of ${loop.namedBuilder} is taken by ${occupants(lane)[0]?.id ?? 'another loop'}`,
  );
}

export const timeView = (ms: number | null) => (ms === null ? null : isoTime(ms));

function attemptView(attempt: StepAttempt, idleOf: IdleReader): AttemptView {
  const { round, seat, job, session, agent, model, tree, outcome, startedAt, endedAt } = attempt;
  return {
    ...{ round, seat, job, session, agent, model, tree, outcome, ...sumOfTokens([attempt]) },
    startedAt: isoTime(startedAt),
    endedAt: timeView(endedAt),
    idle: idleOf(attempt).map(([from, to]) => ({ from: isoTime(from), to: isoTime(to) })),
    question: outcome === 'question' ? attempt.report : null,
  };
}

/** A worker's branch is made when its loop begins, and goes with an answered or a cancelled one that has no work to keep. */
const hasLeftNoBranch = ({ state, outcome, namedBuilder, hasBegun, isDiscarded, work }: Loop) =>
  !namedBuilder &&
  (outcome === 'answered' || (state === 'cancelled' && (!hasBegun || isDiscarded === 1 || work.left === null)));

/** Gives a function that describes loops, having read what they share once. */
export function loopViewer(context: WorkContext): (loop: Loop) => LoopView {
  const queue = {
    ...queueStateOf(context),
    run: context.registry.runs.latest(),
    hasRoom: hasRoomForPullRequest(context),
  };
  const idleOf = idleReader(context);
  const lanes = new Map<string, Loop[]>();
  const occupants = (lane: string) =>
    lanes.get(lane) ?? (lanes.set(lane, occupantsOf(context, lane)).get(lane) as Loop[]);
  return (loop) => {
    const {
      id,
      key,
      state,
      outcome,
      step,
      text,
      issuer,
      maxRounds,
      after,
      priority,
      position,
      source,
      branch,
      undoes,
    } = loop;
    const { builder, reviewers, planner, merge, base, pr } = loop.policy;
    const { registry } = context;
    const attempts = registry.attempts.ofLoop(id);
    const record = {
      loop,
      attempts,
      evidence: loop.hasBegun ? registry.evidence.ofLoop(id) : [],
      awaited: [],
      isSuiteFlaky: false,
    };
    const rounds = loop.rounds.map((round, index) => roundView(record, round, index + 1));
    const { tree = null, check = null, verdicts = [] } = rounds.at(-1) ?? {};
    return {
      ...{
        id,
        key,
        state,
        outcome,
        step,
        round: rounds.length,
        tree,
        check,
        verdicts,
      },
      ...standingOf(context, loop, queue, occupants),
      ...{ ...findingsView(record), kind: loop.kind, headings: loop.headings, output: loop.output },
      ...{ etag: etagOf(loop), change: changeOf(loop), needsDecision: needsDecision(loop) },
      branch: hasLeftNoBranch(loop) ? null : branch,
      ...{ base, after, priority, position, source, undoes, notes: notesOf(loop) },
      revisions: loop.revisions.map((revision) => ({ ...revision, at: isoTime(revision.at) })),
      placeInLine:
        loop.turn && step === 'merge' && !pr
          ? registry.loops.inLineFor(base as string).findIndex((it) => it.id === id) + 1
          : null,
      folder: loop.hasBegun && isUnfinished(loop) && !isInquiry(loop) ? folderOfLoop(context, loop) : null,
      ...{ title: titleOf(loop), text, from: issuer, builder, reviewers, planner, merge, maxRounds, rounds },
      plan: resultAt(attempts, { round: 0, seat: 'plan' })?.report ?? null,
      attempts: attempts.map((attempt) => attemptView(attempt, idleOf)),
      usage: sumOfTokens(attempts),
      needsYou:
        state === 'needs-person' || (state === 'running' && loop.isPersonTold === 1 && loop.cause !== 'claimed'),
      pr,
      pullRequest: loop.pullRequest?.number
        ? { number: loop.pullRequest.number, url: loop.pullRequest.url as string }
        : null,
      commit: outcome === 'merged' || outcome === 'reverted' ? loop.result : null,
      createdAt: isoTime(loop.createdAt),
      endedAt: timeView(loop.endedAt),
      error: null,
    };
  };
}

export const loopView = (context: WorkContext, loop: Loop) => loopViewer(context)(loop);

export interface LoopListOptions {
  /** Of the loops that have ended, only so many. */
  last?: number;
  /** Of the queued loops, only so many: those that begin first. */
  next?: number;
}

export async function listLoops(context: WorkContext, options: LoopListOptions = {}): Promise<LoopView[]> {
  const { loops, sessions } = context.registry;
  if (hasLiveLoops(context)) await refresh(context, sessions.active());
  return loops.all(options).map(loopViewer(context));
}

export async function showLoop(context: WorkContext, name: string): Promise<LoopView> {
  const { loops, sessions } = context.registry;
  if (loops.named(name).state === 'running') await refresh(context, sessions.active());
  const [loop] = await reviewLanded(context, [loops.named(name)]);
  return loopView(context, loop as Loop);
}
