import type { AgentCommand, Artifact } from '../../adapter/contract.js';
import { Deadline } from '../../platform/deadline.js';
import { MamError, messageOf } from '../../platform/errors.js';
import { isInside } from '../../platform/paths.js';
import type { Session } from '../../store/session-row.js';
import { isHomeGone } from '../context/account.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { runAgent } from '../context/agent-program.js';
import type { Context } from '../context/context.js';
import { credentialsIn } from '../context/private-root.js';
import { emptyWriteAheadLog, isErasureUnfinished, publish } from '../context/publish.js';
import { refuseIfHeld } from '../observe/holders.js';
import type { Removable } from './artifacts.js';
import { type Removal, removalOf, removalOfDeletedBytes, removalOfFolder } from './artifacts.js';
import { canBeSaved, readUnfinished, saveUnfinished } from './unfinished.js';

export interface Residual {
  path: string;
  reason: string;
}

export interface Erasure {
  removed: string[];
  residuals: Residual[];
}

/** The conversations that may be deleted with a session: those that began in it, and borrowed ones only if asked. */
export function doomedIds({ registry }: Context, { name }: Session, includeBorrowed: boolean): string[] {
  return registry.conversations.of(name).flatMap(({ id, origin }) => (origin === 'born' || includeBorrowed ? id : []));
}

/** The session's adapter, or `undefined` if that is uninstalled and the session has a private root, which can go without it. */
export async function adapterForErasing(context: Context, session: Session): Promise<LoadedAdapter | undefined> {
  const { name, agent, settings } = session;
  if (context.adapters.packages.some((found) => found.name === agent)) return context.adapters.get(agent);
  if (!settings.sharedHome) return undefined;
  throw new MamError(
    'adapter-not-found',
    `Only the adapter for "${agent}" can find the conversations of ${name} in ${session.realHome}, and it is not installed.`,
    `Install it again, or drop the session and leave its conversations with \`mam forget ${name}\`.`,
  );
}

export async function refuseIfDoomedAreHeld(context: Context, session: Session, ids: string[]): Promise<void> {
  const adapter = await adapterForErasing(context, session);
  if (adapter) await refuseIfHeld(context, adapter, session, ids);
}

async function artifactsOf(context: Context, session: Session, ids: string[]): Promise<Artifact[]> {
  const adapter = await adapterForErasing(context, session);
  if (adapter)
    return ids.length > 0 ? adapter.ask((agent) => agent.purgeArtifacts(sessionContext(context, session), ids)) : [];
  const unchecked = `what the agent keeps outside the private root, such as logs and caches, nor whether another process has ${ids.join(', ') || 'a conversation'} open`;
  const reason = `the adapter for "${session.agent}" is not installed, so mam could not check ${unchecked}`;
  return [{ kind: 'residual', path: session.realHome, reason }];
}

async function plan(context: Context, session: Session, ids: string[]) {
  const { root, runDir, cwd, realHome } = sessionContext(context, session);
  const adapter = await adapterForErasing(context, session);
  const credentialFiles = (adapter?.facts ?? session.isolation)?.credentialFiles ?? [];
  const logins = root ? credentialsIn(root, credentialFiles) : [];
  const residuals: Residual[] = logins.map((path) => ({
    path,
    reason: 'a real login file where a link was, and perhaps newer than yours; delete it yourself',
  }));
  if (!root && isHomeGone(session))
    residuals.push({ path: realHome, reason: 'this home is gone; if it was moved, the conversations are still in it' });
  const commands: AgentCommand[] = [];
  const removable: Removable[] = [];
  for (const artifact of await artifactsOf(context, session, ids)) {
    if (artifact.kind === 'command') commands.push(artifact);
    else if (artifact.kind === 'residual') residuals.push({ path: artifact.path, reason: artifact.reason });
    else removable.push(artifact);
  }
  const unfinished = readUnfinished(runDir);
  const removals = [...removable, ...unfinished]
    .map((artifact) => removalOf(context, artifact, cwd, [cwd, realHome, context.paths.state]))
    // The root goes whole. A path inside it could lead through a seeded link into the real home.
    .filter(({ path }) => !root || !isInside(path, root));
  const folders = [...(root ? [root] : []), runDir].map((folder) => removalOfFolder(folder, logins));

  const found = await Promise.all([...removals, ...folders].map((removal) => removal.find()));
  const present = removals.flatMap(({ artifact }, index) => (found[index]?.length ? artifact : []));
  const removed = [...new Set(found.flat())];
  return { adapter, commands, removals, folders, begun: [...unfinished, ...present], removed, residuals, runDir };
}

/** What `erase` would do now. */
export async function planErasure(context: Context, session: Session, ids: string[]): Promise<Erasure> {
  const { removed, residuals } = await plan(context, session, ids);
  return { removed, residuals };
}

/** Deletes a stopped session's conversations and private root, then looks again. It can be killed and repeated. */
export async function erase(context: Context, session: Session, ids: string[]): Promise<Erasure> {
  const { adapter, commands, removals, folders, begun, removed, residuals, runDir } = await plan(context, session, ids);
  const left = new Set<string>();
  const removeAll = async (chosen: Removal[]) => {
    for (const removal of chosen) {
      const failure = await removal.remove().catch(messageOf);
      const remaining = await removal.find();
      for (const found of remaining) left.add(found);
      if (failure || remaining.length > 0)
        residuals.push({ path: removal.path, reason: failure ?? 'it is still there after its deletion' });
    }
  };

  saveUnfinished(runDir, begun);
  // Edits cannot be saved for a repeat, so they are made while all that the adapter derives them from is still there.
  // They are made again below, which reports a failure, because the agent's command may write more lines.
  for (const removal of removals) if (!canBeSaved(removal.artifact)) await removal.remove().catch(() => undefined);
  for (const command of commands) {
    if (adapter)
      await runAgent(context, adapter, sessionContext(context, session), command).catch((error) =>
        context.warn(messageOf(error)),
      );
  }
  await removeAll(removals);
  const databases = new Set(begun.flatMap((artifact) => (artifact.kind === 'rows' ? artifact.database : [])));
  await removeAll([...[...databases].map(removalOfDeletedBytes), ...folders]);
  return { removed: removed.filter((found) => !left.has(found)), residuals };
}

/** Other commands read the registry for a moment at a time, so only another program keeps it for this long. */
const readerPatienceSeconds = 3;

/** Erases the bytes of what has just been deleted from the registry, in its backup and its write-ahead log. */
export async function eraseFromRegistryFiles(context: Context): Promise<Residual[]> {
  const { paths, clock } = context;
  const later = 'a later mam command erases the deleted text there';
  try {
    await publish(context);
  } catch (error) {
    return [{ path: paths.backup, reason: `it could not be written (${messageOf(error)}); ${later}` }];
  }
  if (
    !isErasureUnfinished(context) ||
    (await new Deadline(readerPatienceSeconds, clock).poll(() => emptyWriteAheadLog(context)))
  )
    return [];
  return [
    { path: `${paths.registry}-wal`, reason: `another program is reading the registry; once it has stopped, ${later}` },
  ];
}
