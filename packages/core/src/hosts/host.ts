import type { Key } from '../adapter/contract.js';
import type { ProcessIdentity } from '../system/process-table.js';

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

export interface HostPane extends PaneRef {
  pid: number;
  title: string;
  /** No output came after this time, in milliseconds since the epoch. `undefined` if the host cannot tell. */
  quietSince: number | undefined;
  /** Set once the program has ended, such as `status 1` or `signal 9`. */
  exit: string | undefined;
  /** As `screens` gives it. */
  styledScreen?: string;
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
}

/** A terminal multiplexer. Every method throws `host-unreachable` rather than guess. */
export interface Host {
  /** Starts the server if need be. The pane and its screen stay after the program ends, until `close`. */
  start(spec: PaneSpec): Promise<void>;
  /** The panes that mam started on this server. A host that can do so in the same call adds the screen of `alsoRead`. */
  list(alsoRead?: PaneRef): Promise<Listing>;
  /** The visible screen of each pane, with colour sequences; `undefined` for one that is gone. */
  screens(panes: PaneRef[]): Promise<(string | undefined)[]>;
  /** The plain text that a pane has shown, scrolled lines included. */
  output(pane: PaneRef): Promise<string>;
  /** Sends one bracketed paste. False if the pane cannot take it, in which case nothing was sent. */
  paste(pane: PaneRef, text: string): Promise<boolean>;
  press(pane: PaneRef, keys: readonly Key[]): Promise<boolean>;
  /** Removes a pane whose program has ended. */
  close(pane: PaneRef): Promise<void>;
  /** The command that shows the pane in the caller's terminal, and a line on how to leave it. */
  attachment(pane: PaneRef): Promise<{ command: string[]; help: string }>;
}
