import { existsSync } from 'node:fs';
import type { AgentCommand } from '../adapter/contract.js';
import { messageOf } from '../base/errors.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import { runAgent } from '../context/agent-program.js';
import type { Context } from '../context/context.js';
import type { Session } from '../registry/sessions.js';
import { isInside } from '../system/paths.js';
import { credentialsIn, removeTree } from '../system/private-root.js';
import { type Removal, removalOf } from './artifacts.js';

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

async function plan(context: Context, adapter: LoadedAdapter, session: Session, ids: string[]) {
  const described = sessionContext(context, session);
  const { root, runDir, cwd, realHome } = described;
  const artifacts = ids.length > 0 ? await adapter.ask((agent) => agent.purgeArtifacts(described, ids)) : [];
  const logins = root ? credentialsIn(root, adapter.facts.credentialFiles) : [];
  const residuals: Residual[] = logins.map((path) => ({
    path,
    reason: 'a real login file where a link was, and perhaps newer than yours; delete it yourself',
  }));
  const commands: AgentCommand[] = [];
  const removals: Removal[] = [];
  for (const artifact of artifacts) {
    if (artifact.kind === 'command') commands.push(artifact);
    else if (artifact.kind === 'residual') residuals.push({ path: artifact.path, reason: artifact.reason });
    else removals.push(removalOf(context, artifact, cwd, [cwd, realHome, context.paths.state]));
  }
  for (const folder of root ? [root, runDir] : [runDir]) {
    const isKept = logins.some((login) => isInside(login, folder));
    removals.push({
      path: folder,
      find: async () => (existsSync(folder) && !isKept ? [folder] : []),
      remove: async () => removeTree(folder, logins),
    });
  }
  // The root goes whole. A path inside it could lead through a seeded link into the real home.
  const outside = removals.filter(({ path }) => !root || path === root || !isInside(path, root));
  const removed = (await Promise.all(outside.map((removal) => removal.find()))).flat();
  return { commands, removals: outside, removed, residuals, cwd };
}

/** What `erase` would do now. */
export async function planErasure(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  ids: string[],
): Promise<Erasure> {
  const { removed, residuals } = await plan(context, adapter, session, ids);
  return { removed, residuals };
}

/** Deletes a stopped session's conversations and root, then looks again. It can be repeated. */
export async function erase(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  ids: string[],
): Promise<Erasure> {
  const { commands, removals, removed, residuals, cwd } = await plan(context, adapter, session, ids);
  for (const command of commands) {
    await runAgent(context, adapter, cwd, command).catch((error) => context.warn(messageOf(error)));
  }
  const left = new Set<string>();
  for (const removal of removals) {
    const failure = await removal.remove().catch(messageOf);
    const remaining = await removal.find();
    for (const found of remaining) left.add(found);
    if (failure || remaining.length > 0)
      residuals.push({ path: removal.path, reason: failure ?? 'it is still there after its deletion' });
  }
  return { removed: [...new Set(removed)].filter((found) => !left.has(found)), residuals };
}

/** Erases the bytes of messages that have just been deleted from the registry. */
export function eraseRegistryLog({ registry, paths }: Context): Residual[] {
  return registry.eraseLog()
    ? []
    : [{ path: `${paths.registry}-wal`, reason: 'another program is reading the registry' }];
}
