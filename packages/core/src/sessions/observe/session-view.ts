import { resolve } from 'node:path';
import type { ActivityState, Evidence } from '../../adapter/contract.js';
import { branchOf } from '../../git/branch.js';
import type { ErrorView, MamError } from '../../platform/errors.js';
import type { HostChoice } from '../../platform/hosts/host.js';
import { titleOf } from '../../platform/quoting.js';
import type { Session } from '../../store/session-row.js';
import type { StoredSettings } from '../../store/settings/stored-form.js';
import { toStoredForm } from '../../store/settings/stored-form.js';
import { folderOf, privateRootOf } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import type { NeedsView } from './needs-view.js';
import { needsView } from './needs-view.js';
import { isHostOutOfReach } from './presence.js';

export interface SessionView extends Omit<StoredSettings, 'host'>, NeedsView {
  name: string;
  agent: string | null;
  /** Its agent's real home, which holds the account. */
  home: string | null;
  /** The absolute path of its folder. */
  cwd: string;
  /** The git branch that is checked out there. */
  branch: string | null;
  status: Session['status'] | 'unknown';
  activity: ActivityState | null;
  generation: number;
  pid: number | null;
  conversation: { id: string; evidence: Evidence } | null;
  earlierConversations: string[];
  isolation: { uuid: string; root: string; lever: string | null; seeded: string[] } | null;
  host: (HostChoice & { socket: string | null; pane: string | null }) | null;
  createdBy: string | null;
  /** The loop that has made it, if it is a worker's. */
  loop: string | null;
  /** Why `conversation` is null. */
  noIdReason: string | null;
  /** The pane is in another session's conversation. */
  conflict: { id: string; session: string } | null;
  /** Why it stopped, if nobody stopped it. */
  ended: string | null;
  /** The number of envelopes that wait. */
  queued: number;
  /** The id of its oldest open job. */
  job: string | null;
  jobTitle: string | null;
  /** It is a target of a reset that has not finished. */
  resetting: boolean;
  error: ErrorView | null;
}

/** A command that was merely refused says nothing about what the agent is doing. */
const hidesActivity = (trouble: MamError | undefined) =>
  isHostOutOfReach(trouble) || ['adapter-failed', 'adapter-not-found', 'failed'].includes(trouble?.code ?? '');

/** Gives a function that describes rows, having read what they share once. */
export function viewer(context: Context): (session: Session, trouble?: MamError) => SessionView {
  const { envelopes, resets } = context.registry;
  const counts = envelopes.counts();
  const openJobs = context.work.currentBySession();
  const resetting = resets.unfinished();
  const branches = new Map<string, string | null>();

  return (session, trouble) => {
    const { name, uuid, launch, conversation, isolation } = session;
    const { host, ...settings } = toStoredForm(session.settings);
    const root = privateRootOf(context, session);
    const isExternal = session.status === 'external';
    const isUnknown = session.status === 'running' && isHostOutOfReach(trouble);
    const cwd = folderOf(context, session);
    if (!branches.has(cwd)) branches.set(cwd, branchOf(cwd, context.env));
    const job = openJobs.get(name);
    return {
      name,
      agent: isExternal ? null : session.agent,
      ...settings,
      home: isExternal ? null : session.realHome,
      envFile: settings.envFile && resolve(context.paths.workspace, settings.envFile),
      cwd,
      branch: branches.get(cwd) ?? null,
      status: isUnknown ? 'unknown' : session.status,
      activity:
        session.status !== 'running'
          ? null
          : hidesActivity(trouble)
            ? 'unknown'
            : (session.activity?.state ?? 'starting'),
      ...needsView(session),
      generation: session.generation,
      pid: launch?.process?.pid ?? null,
      conversation: conversation && { id: conversation.id, evidence: conversation.evidence },
      earlierConversations: session.earlier,
      isolation: root ? { uuid, root, lever: isolation?.lever ?? null, seeded: isolation?.seeded ?? [] } : null,
      host: isExternal ? null : { ...host, socket: launch?.address.socket ?? null, pane: launch?.pane ?? null },
      createdBy: session.createdBy,
      loop: session.worker?.loop ?? null,
      noIdReason: conversation ? null : session.noIdReason,
      conflict: session.conflict,
      ended: session.ended,
      queued: counts.get(name) ?? 0,
      job: job?.id ?? null,
      jobTitle: job ? titleOf(job) : null,
      resetting: resetting.includes(name),
      error: trouble?.toJSON() ?? null,
    };
  };
}

export const viewOf = (context: Context, name: string) => viewer(context)(context.registry.sessions.get(name));
