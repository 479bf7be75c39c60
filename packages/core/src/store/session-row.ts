import type { Activity, Evidence } from '../adapter/contract.js';
import type { HostAddress } from '../platform/hosts/host.js';
import type { Descendant, Place, ProcessIdentity } from '../platform/processes/process-table.js';
import type { Attention, StoredDialog, StoredDigest, StoredFailure } from './session-needs.js';
import type { StoredSettings } from './settings/stored-form.js';
import { fromStoredForm } from './settings/stored-form.js';
import type { Settings } from './settings/table.js';
import type { Encoded } from './store.js';
import { decode } from './store.js';

/** Recorded before the pane starts, and filled in as its facts become known. */
export interface LaunchRecord {
  id: string;
  startedAt: number;
  /** The workspace's path then, which tells a copied checkout from the original. */
  workspace: string;
  script: string;
  /** Whether the agent was started with it. A later `set` does not reach a running agent. */
  allowMam: boolean;
  /** The settings that it was started with. */
  settings: Settings;
  place: Place;
  address: HostAddress;
  pane: string | null;
  process: ProcessIdentity | null;
  /** The pane's processes when the agent was first ready. */
  pids: number[] | null;
  /** The conversation that the agent was told to resume, until it is proven to have done so. */
  expected: string | null;
  /** The conversation that it opened in place of `expected`. The session is then stopped. */
  openedInstead: string | null;
}

/** How a private root was made at the last launch. */
export interface Isolation {
  lever: string;
  seeded: string[];
  /** Kept so that a purge can spare a login even if the adapter has been uninstalled. */
  credentialFiles: readonly string[];
  /** Whether the real home existed then. */
  hadHome: boolean;
}

/**
 * What a command has begun and not finished. `adopt` is the create that launches an outside chat,
 * and `handover` the stop that comes before the launch of a fresh conversation.
 */
export type Intent = 'create' | 'adopt' | 'launch' | 'stop' | 'handover' | 'purge';

/** A session as one generation knows it. Every write for a session names one. */
export interface Incarnation {
  name: string;
  generation: number;
}

export interface Session extends Incarnation {
  uuid: string;
  /** Empty for an external session. */
  agent: string;
  settings: Settings;
  status: 'running' | 'stopped' | 'external';
  createdBy: string | null;
  createdAt: number;
  /** Set if a loop has made it: that loop, and the name of the worker that it is made from. */
  worker: { loop: string; name: string } | null;
  /** The agent's own home, and so its account. Only `set --home` changes it. */
  realHome: string;
  /** The variables that led to `realHome`, with `null` for one that was unset. An older row has none until its next launch. */
  homeEnv: Record<string, string | null> | null;
  /** Processes that were seen under its agent, on a system that can hide the variable that marks them. */
  descendants: Descendant[];
  isolation: Isolation | null;
  intent: Intent | null;
  launch: LaunchRecord | null;
  /** A draft is kept only as the fact that there is one. */
  activity: (Omit<Activity, 'draft'> & { hasDraft?: boolean }) | null;
  activitySince: number;
  lookedAt: number;
  /** A turn has begun whose end is not yet in the event log. It is 2 once mam has the turn's reply. */
  isInTurn: 0 | 1 | 2;
  /** A turn has ended that no person has looked at. */
  isUnread: 0 | 1;
  attention: Attention | null;
  dialog: StoredDialog | null;
  digest: StoredDigest | null;
  failure: StoredFailure | null;
  /** What other sessions send to it is held, until the operator releases it. */
  isRunaway: 0 | 1;
  /** When the operator last wrote to it, answered it or released it. */
  personAt: number;
  /** It has been given no work since a hand-over to a fresh conversation was begun. */
  isJustHandedOver: 0 | 1;
  noIdReason: string | null;
  conflict: { id: string; session: string } | null;
  /** Why it is not running, if nobody stopped it. */
  ended: string | null;
  /** The instructions that the agent last confirmed having received. */
  briefing: string | null;
  conversation: { id: string; evidence: Evidence; wasStored: 0 | 1; recordedAt: number } | null;
  earlier: string[];
}

type JsonColumn =
  | 'settings'
  | 'worker'
  | 'homeEnv'
  | 'descendants'
  | 'isolation'
  | 'launch'
  | 'activity'
  | 'attention'
  | 'dialog'
  | 'digest'
  | 'failure'
  | 'conflict'
  | 'conversation'
  | 'earlier';
export type EncodedSession = Encoded<Session, JsonColumn>;

/** The one reader of a session's JSON columns. */
export function decodeSession(row: EncodedSession): Session {
  return {
    ...row,
    settings: fromStoredForm(decode(row.settings) as StoredSettings),
    isolation: decode(row.isolation),
    launch: decode(row.launch),
    worker: decode(row.worker),
    homeEnv: decode(row.homeEnv),
    descendants: decode(row.descendants) ?? [],
    activity: decode(row.activity),
    attention: decode(row.attention),
    dialog: decode(row.dialog),
    digest: decode(row.digest),
    failure: decode(row.failure),
    conflict: decode(row.conflict),
    conversation: decode(row.conversation),
    earlier: decode(row.earlier) ?? [],
  };
}
