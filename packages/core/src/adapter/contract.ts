import type { Key, Pane } from '../platform/hosts/terminal.js';
import type { Processes } from '../platform/processes/process-table.js';
import type { Environment, UserEnvironment } from '../platform/variables.js';

/** The user's own installation of the agent. */
export interface HomeContext {
  env: UserEnvironment;
  /** What `realHome` returned. */
  realHome: string;
}

/** One session, running or not. */
export interface SessionContext extends HomeContext {
  name: string;
  /** The real path of the folder that the agent works in. */
  cwd: string;
  /** The session's private root, or `undefined` in a shared home. */
  root: string | undefined;
  /** Where the agent keeps this session's state: the root, else the real home. */
  home: string;
  /** A folder of the session's own, also in a shared home, for generated files. A purge removes it. */
  runDir: string;
  /** A file in `runDir` for the hooks of the current launch: see `hookCommand` and `readHookLog`. */
  hookLog: string;
  /** The arguments that the user gave for the agent. */
  args: readonly string[];
  /** The recorded conversation, or in `launch` the one to open. */
  conversationId: string | undefined;
  /** The session's current and earlier conversations. */
  knownIds: readonly string[];
  processes: Processes;
}

export interface LaunchContext extends SessionContext {
  /** True if `conversationId` exists and must be resumed. Otherwise it is the id to assign, if there is one. */
  resume: boolean;
  /** The session's name and role, for the agent's system prompt. Mam also sends them as the first message. */
  instructions: string;
  /** The user trusts `cwd` for this session. Pass that on without saving it in their settings. */
  trust: boolean;
  /**
   * Set if the agent may run `commands` unasked, with any arguments, and write in `stateDir` from its sandbox. That sandbox
   * must keep it from writing in `readOnly`, which are the folders in there that hold programs and other sessions' state.
   */
  allowMam: { commands: readonly string[]; stateDir: string; readOnly: readonly string[] } | undefined;
  /** The session has `--handover-at`. For an agent that records the size of its context window only if it is asked to. */
  needsContextWindow?: boolean;
  /** It is a worker in the sandbox, whose root must not share the user's hooks, plugins and MCP servers. */
  isConfined: boolean;
  /** The pane's PATH, which holds `mam`. */
  path: string;
  /** The pane's variables that tell `mam` who calls. An agent that filters its tools' environment must keep them. */
  identity: Readonly<Record<string, string>>;
}

export type SeedContext = HomeContext & Partial<Pick<LaunchContext, 'isConfined'>>;

/** A session's latest launch. */
export interface RunContext extends SessionContext {
  run: {
    /** The pane's process and the descendants it had once ready, parents first. Nested runs start later. */
    pids: readonly number[];
    /** Milliseconds since the epoch. */
    startedAt: number;
    /** A record of one of `pids` that is dated after this comes from another process. */
    aliveUntil: number;
  };
  /** `undefined` once the agent is gone: then only what it wrote can prove anything. */
  pane: Pane | undefined;
}

export interface PaneContext extends RunContext {
  pane: Pane;
}

/** An entry of a root. Paths are relative to the root, and targets absolute. */
export type Seed =
  /** A link into the real home, made if the target exists. */
  | { kind: 'link'; path: string; target: string }
  /** A variable that points the agent at the real file, for one that it would replace if it were linked. */
  | { kind: 'redirect'; path: string; variable: string; value: string }
  /** A generated file, written at each launch. It must hold no secret. */
  | { kind: 'file'; path: string; content: string };

/** A run of the agent's own program. */
export interface AgentCommand {
  args: string[];
  env?: Environment;
}

export interface Launch extends AgentCommand {
  /** Files to write in `runDir` first, by relative path. They must hold no secret. One that starts with `#!` can be run. */
  files?: Record<string, string>;
  /** Changes to the stopped session's own state, made in order before the agent starts. */
  setup?: SetupStep[];
}

export type SetupStep =
  | ({ kind: 'command' } & AgentCommand)
  /** Writes a file in the session's `home`. */
  | { kind: 'file'; path: string; content: string }
  /** The same, for a text that is too large to hold at once. */
  | { kind: 'stream'; path: string; pieces: AsyncIterable<string | Uint8Array> }
  /** Renames a file or folder within the session's `home`. Skipped if `to` exists. */
  | { kind: 'move'; from: string; to: string }
  /** Deletes a file in the session's `home`, such as a lock that a crash has left. Skipped if it does not exist. */
  | { kind: 'remove'; path: string }
  /** A change to one of the agent's databases, skipped if the file does not exist. `attach` is readable as `source`. */
  | { kind: 'sql'; database: string; statement: string; params: unknown[]; attach?: string };

/** How to store a copy of a conversation. It must depend on none of the original's files or rows. */
export interface Fork extends Required<Pick<Launch, 'setup'>>, Pick<Launch, 'files'> {
  /** A new id, which `launch` is then told to resume. */
  id: string;
}

/** How an id is known. `assigned`, `receipt` and `manual` are mam's to record. */
export type Evidence = 'assigned' | 'process' | 'receipt' | 'isolated' | 'manual';

export interface Sighting {
  id: string;
  /** True only with proof that this launch began the conversation. Purge spares the others in a shared home. */
  born?: boolean;
}

export type Capture =
  | (Sighting & {
      evidence: 'process' | 'isolated';
      /** Conversations that the pane went through before this one. */
      earlier?: Sighting[];
      /** When the agent wrote the proof. Without a pane, proof older than what mam saw itself changes nothing. */
      at?: number;
    })
  | {
      id?: undefined;
      /** Why nothing is proven. The recorded id, if any, stays. */
      reason: string;
      /** Conversations that the pane may be in. The one that received mam's last message is then recorded. */
      candidates?: string[];
    };

export type ActivityState = 'starting' | 'idle' | 'busy' | 'blocked' | 'unknown';

export interface Activity {
  state: ActivityState;
  /** The text in the input box, `''` if it is empty. Leave it out only if the screen cannot show it. */
  draft?: string;
  /**
   * What a blocked agent waits for. `permission` and `question` come in the middle of a turn, which `interrupt` can end.
   * Under `--trust`, mam answers `trust` with `typing.trust`.
   */
  dialog?: 'trust' | 'permission' | 'question' | 'other';
  /**
   * The agent's words, while it has met a usage limit and means to try again by itself. If it is `busy`, mam lets it.
   * If it is `idle` and has work of mam's, mam calls that off with `typing.interrupt`, and carries the work on itself.
   * If it is `blocked`, it asks whether to try again, and for a worker mam says no with the same keys.
   */
  retryAfterLimit?: string;
  /** The agent is idle, but a command that it has started runs on. A loop waits for that before it reminds the agent. */
  hasBackgroundWork?: boolean;
}

/** Arguments that mam refuses for an agent. */
export interface ReservedArg {
  /** Matches one argument, without any `=value`. */
  flag: RegExp;
  /** Why. The default is that mam chooses the conversation. */
  reason?: string;
}

export interface Typing {
  /** Sends what is in the input box. The default is Enter. */
  submit?: Key[];
  /** The most characters that the agent takes in one message. A longer one fails without being typed. */
  maxLength?: number;
  /** False if a confined worker never reads a file that a message names as `@PATH`. Otherwise mam types `＠` for such an `@`. */
  attachesFiles?: boolean;
  /** The least time between a paste and Enter. */
  enterDelayMs?: number;
  /** What the input box shows in place of a long paste, or of a line that it turns into an attachment. */
  pasteMarker?: RegExp;
  /** Cancels the current turn. The default is Escape, pressed once more if the first has no effect. */
  interrupt?: Key[];
  /** Empties the input box, for agents that put an interrupted prompt back there. */
  clearDraft?: Key[];
  /**
   * Removes mam's own text from the input box, and is pressed only while that holds some. It is pressed again for as long
   * as the text gets shorter. The default is `clearDraft`, or else Ctrl-U and Backspace.
   */
  clear?: Key[];
  /** Drops a refused message, for an agent that keeps it in a dialog. */
  discardRefused?: Key[];
  /** It forgets a message whose first request fails, so mam repeats a job when it carries that on after a limit or a lost login. */
  forgetsFailedMessages?: boolean;
  /** The command that names a conversation. mam types it for a new worker, if only that keeps the agent from asking its model for a title. */
  naming?: string;
  /** Accepts the trust dialog, for agents whose launch cannot carry trust. */
  trust?: Key[];
}

/**
 * One record of a conversation. `text` is what was said, without the agent's own reminders and its tools' output, and `at`
 * is in milliseconds since the epoch. `end` closes a turn, with the agent's error if it failed.
 */
export type TranscriptEntry =
  { kind: 'user' | 'assistant'; text: string; at?: number } | { kind: 'end'; error?: string };

/** A message that mam typed. */
export interface Sent {
  conversationId: string;
  /** A word that only this message holds. */
  nonce: string;
  /** What `transcriptEnd` returned just before it was typed. */
  cursor: number;
}

export interface Reply {
  text: string;
  /** False while the turn goes on. */
  finished: boolean;
  error?: string;
}

/** Something that carries a conversation. Core skips what does not exist, and never follows a link. */
export type Artifact =
  /** A file, or a folder with all that is in it. */
  | { kind: 'path'; path: string }
  /** The lines of a shared file that `matches` selects. */
  | { kind: 'lines'; path: string; matches(line: string): boolean }
  /** A shared file, from whose text `edit` removes the conversation. */
  | { kind: 'edit'; path: string; edit(text: string): string }
  /** Rows of a shared SQLite database. Their bytes are erased too, also if a `command` deleted the rows first. */
  | { kind: 'rows'; database: string; table: string; where: string; params: unknown[] }
  /** The refs that start with `prefix`, in the repository that holds the session's folder. */
  | { kind: 'gitRefs'; prefix: string }
  /** The agent's own delete command. It runs before paths and rows go, and its status is not trusted: list what it removes as well. */
  | ({ kind: 'command' } & AgentCommand)
  /** What cannot be removed, and why. */
  | { kind: 'residual'; path: string; reason: string };

export interface InUse {
  holders: { pid: number; command: string }[];
  /** What the operator can do about them. */
  hint: string;
}

/** A problem with the user's installation of the agent. */
export interface Problem {
  message: string;
  hint: string;
}
