import type { ProcessIdentity } from '../processes/process-table.js';
import type { Key, Pane } from './terminal.js';

/** A host that takes longer counts as not answering. */
export const answerTimeoutMs = 10_000;

export const hostKinds = ['tmux', 'herdr'] as const;
export type HostKind = (typeof hostKinds)[number];

/** The host that a session's settings ask for. */
export interface HostChoice {
  kind: HostKind;
  herdrSession?: string;
  herdrWorkspace?: string;
}

/** One host server. */
export interface HostAddress extends HostChoice {
  socket: string;
  /** The server that was last seen there. */
  server?: ProcessIdentity;
}

/** A pane. Hosts reuse their own ids, so every call acts only if the pane still carries `launchId`. */
export interface PaneRef {
  id: string;
  launchId: string;
}

/** The size of a pane that nobody is looking at. */
export const paneSize = { columns: 150, rows: 45 };

/** A pane's live screen, also while a person has scrolled back. */
export interface Snapshot {
  /** Its lines, with their colour sequences. */
  styled: string;
  rows: number;
  cursor: Pane['cursor'];
}

export interface HostPane extends PaneRef {
  pid: number;
  title: string;
  /** No output came after this time, in milliseconds since the epoch. `undefined` if the host cannot tell. */
  quietSince: number | undefined;
  /** Set once the program has ended, such as `status 1` or `signal 9`. */
  exit: string | undefined;
  snapshot?: Snapshot;
}

export type Listing =
  | { answer: 'panes'; serverPid: number | undefined; panes: HostPane[] }
  /** The socket is there and nobody listens, so the server is gone. */
  | { answer: 'refused' }
  /** There is no socket: no server, or one that this process cannot see. */
  | { answer: 'missing' };

export interface PaneSpec {
  launchId: string;
  /** The session's name, for people. */
  name: string;
  /** Run as `/bin/sh SCRIPT "$TERM"` in an empty environment. It sets the folder and variables, then `exec`s. */
  script: string;
  /** Where a terminal that the user opens beside it starts. */
  cwd: string;
}

/** A pane that takes no keys from people. */
export interface LockedKeyboard {
  /** False if the hold has ended, in which case nothing was sent. */
  press(keys: readonly Key[]): Promise<boolean>;
  release(): Promise<void>;
}

export interface AttachKeys {
  next: string;
  back: string;
}

export interface Attachment {
  /** Shows the pane in the caller's terminal. */
  command: string[];
  /** A line on how to leave it. */
  help: string;
  /** The command's exit status when the user asks for the next session that needs them, or to go back. `null` if the host has no such keys. */
  exits: { next: number; back: number } | null;
}

/** A terminal multiplexer. Every method throws `host-unreachable` rather than guess. */
export interface Host {
  /** Starts the server if need be. The pane and its screen stay after the program ends, until `close`. */
  start(spec: PaneSpec): Promise<void>;
  /** Starts the server if need be, and gives the conversations that it is about to resume by itself. */
  restoredConversations(): Promise<string[]>;
  /** The panes that mam started on this server. A host that can do so in the same call adds the screen of `alsoRead`. */
  list(alsoRead?: PaneRef): Promise<Listing>;
  /** The screen of each pane; `undefined` for one that is gone. */
  screens(panes: PaneRef[]): Promise<(Snapshot | undefined)[]>;
  /** The plain text that a pane has shown, scrolled lines included. */
  output(pane: PaneRef): Promise<string>;
  /** Sends one bracketed paste. False if the pane cannot take it, in which case nothing was sent. */
  paste(pane: PaneRef, text: string): Promise<boolean>;
  press(pane: PaneRef, keys: readonly Key[]): Promise<boolean>;
  /** Drops what people type into the pane for a few seconds at most, if the host can do that. */
  lockKeyboard(pane: PaneRef): Promise<LockedKeyboard>;
  /** Removes a pane whose program has ended. */
  close(pane: PaneRef): Promise<void>;
  attachment(pane: PaneRef, keys: AttachKeys): Promise<Attachment>;
  /** Names these sessions in the status bar of each attached terminal, if the host has one. */
  showNeedy(names: readonly string[]): Promise<void>;
}
