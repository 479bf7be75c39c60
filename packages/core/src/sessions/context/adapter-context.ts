import { uptime } from 'node:os';
import { join, resolve } from 'node:path';
import type { RunContext, SessionContext } from '../../adapter/contract.js';
import type { Pane } from '../../platform/hosts/terminal.js';
import type { LaunchRecord, Session } from '../../store/session-row.js';
import { knownVariablesOf, withAccount } from './account.js';
import type { Context } from './context.js';

type Placed = Pick<Session, 'settings'> & Partial<Pick<Session, 'launch'>>;

/** A session that has been moved stays where it is until its next launch. */
export const liveSettings = ({ settings, launch }: Placed) => launch?.settings ?? settings;

export const folderOf = ({ paths }: Context, session: Placed) => resolve(paths.workspace, liveSettings(session).cwd);

/** The one place that gives a root's path: create, resume and purge all derive it here, from the uuid. */
export function privateRootOf(
  { paths }: Context,
  { uuid, settings }: Pick<Session, 'uuid' | 'settings'>,
): string | undefined {
  return settings.sharedHome ? undefined : join(paths.homes, uuid);
}

export type Describable = Pick<
  Session,
  'name' | 'uuid' | 'settings' | 'realHome' | 'homeEnv' | 'conversation' | 'earlier'
>;

export function sessionContext(context: Context, session: Describable): SessionContext {
  const root = privateRootOf(context, session);
  const runDir = join(context.paths.runDirs, session.uuid);
  const conversationId = session.conversation?.id;
  return {
    name: session.name,
    cwd: folderOf(context, session),
    env: withAccount({ ...context.env, ...knownVariablesOf(context, session.settings) }, session),
    realHome: session.realHome,
    root,
    home: root ?? session.realHome,
    runDir,
    hookLog: join(runDir, 'hooks.jsonl'),
    args: session.settings.args,
    conversationId,
    knownIds: conversationId ? [...session.earlier, conversationId] : session.earlier,
    processes: context.processes,
  };
}

export function runContext<P extends Pane | undefined>(
  context: Context,
  session: Session,
  { startedAt, pids }: Pick<LaunchRecord, 'startedAt'> & { pids: number[] },
  pane: P,
): RunContext & { pane: P } {
  const bootedAt = context.clock.now() - uptime() * 1000;
  const aliveUntil = !pane && bootedAt > startedAt ? bootedAt : Number.POSITIVE_INFINITY;
  return { ...sessionContext(context, session), run: { pids, startedAt, aliveUntil }, pane };
}
