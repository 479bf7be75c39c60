import { collect } from '../platform/collect.js';
import type { WaitOptions } from '../platform/deadline.js';
import type { Attachment } from '../platform/hosts/host.js';
import type { ForkOptions } from '../sessions/carry/fork.js';
import { fork } from '../sessions/carry/fork.js';
import type { SearchHit, SearchOptions } from '../sessions/carry/search.js';
import { search } from '../sessions/carry/search.js';
import { type AdapterView, describeAdapters } from '../sessions/context/describe-adapters.js';
import type { Answer, AnswerOptions } from '../sessions/delivery/answer.js';
import { answer } from '../sessions/delivery/answer.js';
import { sendCommand } from '../sessions/delivery/command.js';
import { interrupt } from '../sessions/delivery/interrupt.js';
import { cancelQueued, type EnvelopeView, queue } from '../sessions/delivery/queue.js';
import type { ConversationOptions } from '../sessions/delivery/read.js';
import { attachment, markRead, readConversation, readScreen, readTurns, showNeedy } from '../sessions/delivery/read.js';
import { type SendOptions, type SendResult, send } from '../sessions/delivery/send.js';
import type { SendOutcome } from '../sessions/delivery/send-each.js';
import { sendEach } from '../sessions/delivery/send-each.js';
import type { StartOptions } from '../sessions/launch/start.js';
import type { SessionView } from '../sessions/observe/session-view.js';
import type { Turn } from '../sessions/observe/turns.js';
import { create } from '../sessions/operations/create.js';
import type { SessionOutcome } from '../sessions/operations/each.js';
import { followSessions } from '../sessions/operations/follow.js';
import { forget } from '../sessions/operations/forget.js';
import { hold } from '../sessions/operations/hold.js';
import { list, type SessionDetails, show } from '../sessions/operations/list.js';
import { pin } from '../sessions/operations/pin.js';
import { type PurgeOptions, type PurgeResult, purge } from '../sessions/operations/purge.js';
import { release } from '../sessions/operations/release.js';
import { type ResetOptions, type ResetResult, reset } from '../sessions/operations/reset.js';
import { restart } from '../sessions/operations/restart.js';
import { resume } from '../sessions/operations/resume.js';
import { set } from '../sessions/operations/set.js';
import { type StopOptions, stop } from '../sessions/operations/stop.js';
import type { DiffOptions, DiffResult } from '../sessions/worktrees/diff.js';
import { diff, streamDiff } from '../sessions/worktrees/diff.js';
import type { CreateOptions, SetOptions } from '../store/settings/table.js';
import { doctor } from '../supervisor/doctor/doctor.js';
import type { DoctorOptions, Finding } from '../supervisor/doctor/finding.js';
import type { WorkContext } from '../work/context.js';
import type { Notice } from '../work/events/notices.js';
import type { EventOptions, EventStreamOptions } from '../work/events/stream.js';
import { streamEvents, streamNotices } from '../work/events/stream.js';
import type { EventView } from '../work/events/view.js';
import type { HandoverOptions, HandoverResult } from '../work/jobs/handover.js';
import { handover } from '../work/jobs/handover.js';
import type { MergeOptions, MergeResult } from '../work/merge.js';
import { merge } from '../work/merge.js';
import type { InitOptions, InitResult } from '../work/team/init.js';
import { init } from '../work/team/init.js';
import type { UpOptions } from '../work/team/up.js';
import { down, up } from '../work/team/up.js';
import { waitForSessions } from '../work/wait-for-team.js';
import { type Jobs, jobsOf } from './jobs.js';
import type { Loops } from './loops.js';
import { loopsOf } from './loops.js';
import type { WorkspaceOptions } from './open.js';
import { openContext } from './open.js';
import { binderFor, bindStream, launching } from './operations.js';

/** The commands of `mam`. Each gives what the command prints under `--json`, or throws a `MamError`. */
export interface Workspace {
  /** The workspace's real path. */
  readonly root: string;
  readonly jobs: Jobs;
  readonly loops: Loops;
  create(name: string, options: CreateOptions): Promise<SessionView>;
  list(): Promise<SessionView[]>;
  /** What `list` gives, now, after each change and at least every five seconds, until `signal` is aborted. */
  follow(options?: Pick<WaitOptions, 'signal'>): AsyncIterable<SessionView[]>;
  show(name: string): Promise<SessionDetails>;
  send(name: string, text: string, options?: SendOptions): Promise<SendResult>;
  /** `all` is every running session but the caller. With `isCommand`, it does what `sendCommand` does. */
  sendEach(
    names: readonly string[] | 'all',
    text: string,
    options?: SendOptions & { isCommand?: boolean },
  ): Promise<SendOutcome[]>;
  /** Types one of the agent's own commands, such as `/compact`. */
  sendCommand(name: string, command: string, options?: SendOptions): Promise<SendResult>;
  /** Without names, it waits for every running session. One that needs a person, or is not done in time, has an `error`. */
  wait(names?: readonly string[], options?: WaitOptions): Promise<SessionView[]>;
  answer(name: string, answer: Answer, options?: AnswerOptions): Promise<SessionView>;
  release(names: readonly string[] | 'all'): Promise<SessionOutcome[]>;
  /** Clears `unread`. For a program that has shown the session to a person. */
  markRead(name: string): Promise<void>;
  queue(name: string, options?: { all?: boolean }): Promise<EnvelopeView[]>;
  cancelQueued(name: string, id: string): Promise<EnvelopeView>;
  interrupt(name: string, options?: WaitOptions): Promise<SessionView>;
  turns(name: string, count?: number, options?: ConversationOptions): Promise<Pick<Turn, 'role' | 'text'>[]>;
  /** A whole conversation with its times. Read `turns` before the workspace is closed. */
  conversation(name: string, options?: ConversationOptions): Promise<{ id: string | null; turns: AsyncIterable<Turn> }>;
  search(text?: string, options?: SearchOptions): AsyncIterable<SearchHit>;
  screen(name: string): Promise<string>;
  /** The command that shows a session in the caller's terminal, and a line on how to leave it. */
  attachment(name: string): Promise<Attachment>;
  /** Names sessions in the status bar that someone who is attached to `name` sees. */
  showNeedy(name: string, names: readonly string[]): Promise<void>;
  stop(names: readonly string[] | 'all', options?: StopOptions): Promise<SessionOutcome[]>;
  resume(names: readonly string[] | 'all', options?: StartOptions): Promise<SessionOutcome[]>;
  restart(names: readonly string[] | 'all', options?: WaitOptions): Promise<SessionOutcome[]>;
  fork(name: string, newName: string, options?: ForkOptions): Promise<SessionView>;
  handover(name: string, options?: HandoverOptions): Promise<HandoverResult>;
  diff(name: string, options?: DiffOptions): Promise<DiffResult>;
  /** The patch of `diff` piece by piece, whatever its size. */
  streamDiff(name: string, options?: DiffOptions): AsyncIterable<Uint8Array>;
  merge(name: string, options?: MergeOptions): Promise<MergeResult>;
  /** Writes a `mam.yaml` for the installed agents, unless there is one. */
  init(options?: InitOptions): Promise<InitResult>;
  set(name: string, options: SetOptions): Promise<SessionView>;
  pin(name: string, id: string, options?: WaitOptions): Promise<SessionView>;
  forget(name: string, options?: WaitOptions): Promise<SessionView>;
  /** `all` is every running session, as for `stop`. */
  purge(names: readonly string[] | 'all', options: PurgeOptions): Promise<PurgeResult[]>;
  reset(names: readonly string[], options: ResetOptions): Promise<ResetResult[]>;
  /** Blocks resets while `work` runs, and while a process that it names to `started` lives. */
  hold<T>(reason: string, work: (started: (pid: number) => Promise<void>) => Promise<T>): Promise<T>;
  up(options?: UpOptions): Promise<SessionOutcome[]>;
  down(options?: WaitOptions): Promise<SessionOutcome[]>;
  events(options?: EventOptions): Promise<EventView[]>;
  /** What `events` gives, one at a time, and with `follow` also each new one. */
  streamEvents(options?: EventStreamOptions): AsyncIterable<EventView>;
  /** From now on, each thing that a person should hear of, until `signal` is aborted. */
  notices(options?: Pick<WaitOptions, 'signal'>): AsyncIterable<Notice>;
  adapters(): Promise<AdapterView[]>;
  doctor(options?: DoctorOptions): Promise<Finding[]>;
  /** Closes the registry. Sessions run on. */
  close(): void;
}

export async function openWorkspace(given: WorkspaceOptions = {}): Promise<Workspace> {
  return workspaceOf(await openContext(given));
}

export function workspaceOf(context: WorkContext): Workspace {
  const bind = binderFor(context);
  const events = bindStream(context, streamEvents);
  return {
    root: context.paths.workspace,
    jobs: jobsOf(context),
    loops: loopsOf(context),
    create: bind(launching(create)),
    list: bind(list),
    follow: bindStream(context, followSessions),
    show: bind(show),
    send: bind(send),
    sendEach: bind(sendEach),
    sendCommand: bind(sendCommand),
    wait: bind(waitForSessions),
    answer: bind(answer),
    release: bind(release),
    markRead: bind(markRead),
    queue: bind(queue),
    cancelQueued: bind(cancelQueued),
    interrupt: bind(interrupt),
    turns: bind(readTurns),
    conversation: bind(readConversation),
    search: bindStream(context, search),
    screen: bind(readScreen),
    attachment: bind(attachment),
    showNeedy: bind(showNeedy),
    stop: bind(stop),
    resume: bind(launching(resume)),
    restart: bind(launching(restart)),
    fork: bind(launching(fork)),
    handover: bind(launching(handover)),
    diff: bind(diff),
    streamDiff: bindStream(context, streamDiff),
    merge: bind(merge),
    init: bind(init),
    set: bind(launching(set)),
    pin: bind(pin),
    forget: bind(forget),
    purge: bind(purge),
    reset: bind(launching(reset)),
    hold: bind(hold),
    up: bind(launching(up)),
    down: bind(down),
    events: (options) => collect(events({ ...options, follow: false })),
    streamEvents: events,
    notices: bindStream(context, streamNotices),
    adapters: bind(describeAdapters),
    doctor: bind(doctor),
    close: () => context.close(),
  };
}
