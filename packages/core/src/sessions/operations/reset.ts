import pMap from 'p-map';
import type { WaitOptions } from '../../platform/deadline.js';
import { type ErrorView, MamError, messageOf } from '../../platform/errors.js';
import { waitForLock, withLock } from '../../platform/lock.js';
import type { ResetTarget } from '../../store/resets.js';
import type { Session } from '../../store/session-row.js';
import type { StoredSettings } from '../../store/settings/stored-form.js';
import { toStoredForm } from '../../store/settings/stored-form.js';
import { requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { noteErasure } from '../context/publish.js';
import { doomedIds, erase, eraseFromRegistryFiles, planErasure, type Residual } from '../erase/erase.js';
import { requireLaunchable, start } from '../launch/start.js';
import { HeldError, type Holders } from '../observe/holders.js';
import { refresh } from '../reconcile/refresh.js';
import { type Settled, withSession } from '../reconcile/settle.js';
import { atOnce, distinct } from './each.js';
import { dropDeadHolds } from './hold.js';
import { stopUnlessHeld } from './purge.js';
import { chooseTargets, objectionTo, refuseIfOccupied } from './reset-plan.js';

export interface ResetOptions extends WaitOptions {
  yes?: boolean;
  dryRun?: boolean;
  abandon?: boolean;
  includeStopped?: boolean;
}

export interface ResetResult {
  name: string;
  outcome: 'reset' | 'skipped' | 'failed' | 'planned';
  before: string | null;
  after: string | null;
  holders: Holders;
  /** What stays of the old conversations, such as memory that the agent shares across a workspace. */
  residuals: Residual[];
  /** What the session is rebuilt with, or `null` if it could not be a target. */
  settings: (StoredSettings & { agent: string }) | null;
  error: ErrorView | null;
}

function resultOf(
  context: Context,
  target: ResetTarget,
  outcome: ResetResult['outcome'],
  residuals: Residual[] = [],
  error?: unknown,
): ResetResult {
  const { name, before, agent, settings, uuid } = target;
  const session = context.registry.sessions.find(name);
  const after = (session?.uuid !== uuid && session?.conversation?.id) || null;
  const holders = error instanceof HeldError ? error.holders : [];
  return {
    name,
    outcome,
    before,
    after,
    holders,
    residuals,
    settings: { agent, ...toStoredForm(settings) },
    error: error ? MamError.from(error).toJSON() : null,
  };
}

/** Deletes the old conversations and gives the row a new uuid, which is the record that it has been reset. */
async function wipe(context: Context, settled: Settled, target: ResetTarget, timeout?: number): Promise<Residual[]> {
  const { registry } = context;
  await context.adapters.get(target.agent);
  if (target.wasRunning) await requireLaunchable(context, settled.session);
  let session: Session;
  try {
    session = await stopUnlessHeld(context, settled, false);
  } catch (error) {
    const now = registry.sessions.get(target.name);
    // `start` refuses by itself if the holder has the current conversation.
    if (error instanceof HeldError && target.wasRunning && now.status === 'stopped') {
      await start(context, now, { timeout }).catch((cause) =>
        context.warn(`${target.name} stays stopped: ${messageOf(cause)}`),
      );
    }
    throw error;
  }
  const { residuals } = await erase(context, session, doomedIds(context, session, false));
  registry.transaction(() => {
    registry.envelopes.erase(session.name, { keepUnreadReplies: true });
    registry.events.eraseWords(session.name);
    context.work.wasReset(session.name);
    noteErasure(context);
    registry.conversations.release(session, doomedIds(context, session, true));
    registry.events.addToHistory('session-reset', session);
    registry.sessions.update(session, {
      uuid: crypto.randomUUID(),
      noIdReason: 'it has not run since it was reset',
      ended: null,
      digest: null,
      isUnread: 0,
    });
  });
  return residuals;
}

async function resetOne(context: Context, target: ResetTarget, timeout?: number): Promise<ResetResult> {
  if (target.isReleased) return resultOf(context, target, 'reset');
  const residuals: Residual[] = [];
  try {
    await withSession(context, target.name, context.deadline(timeout), async (settled) => {
      if (settled.session.uuid === target.uuid) residuals.push(...(await wipe(context, settled, target, timeout)));
      const session = context.registry.sessions.get(target.name);
      if (target.wasRunning && session.status === 'stopped') await start(context, session, { timeout });
    });
    return resultOf(context, target, 'reset', residuals);
  } catch (error) {
    return resultOf(context, target, error instanceof HeldError ? 'skipped' : 'failed', residuals, error);
  }
}

async function run(
  context: Context,
  names: readonly string[],
  { includeStopped = false, timeout }: ResetOptions,
): Promise<ResetResult[]> {
  const { registry } = context;
  const targets = chooseTargets(context, names, includeStopped);
  registry.transaction(() => {
    refuseIfOccupied(context, targets);
    registry.resets.store(targets);
  });
  const results = await pMap(targets, (target) => resetOne(context, target, timeout), atOnce);
  const isFinished = results.every(({ outcome }) => outcome === 'reset');
  registry.resets.store(
    isFinished ? [] : targets.map((target, index) => ({ ...target, isReleased: results[index]?.outcome !== 'failed' })),
  );
  results[0]?.residuals.push(...(await eraseFromRegistryFiles(context)));
  return results;
}

async function preview(context: Context, names: readonly string[], includeStopped = false): Promise<ResetResult[]> {
  const targets = chooseTargets(context, names, includeStopped);
  try {
    refuseIfOccupied(context, targets);
  } catch (error) {
    context.warn(`This reset would be refused now. ${messageOf(error)}`);
  }
  return Promise.all(
    targets.map(async (target) => {
      const session = context.registry.sessions.get(target.name);
      const { residuals } = await planErasure(context, session, doomedIds(context, session, false));
      return resultOf(context, target, 'planned', residuals);
    }),
  );
}

function abandon(context: Context): ResetResult[] {
  const { resets } = context.registry;
  const results = resets
    .targets()
    .map((target) =>
      resultOf(context, target, requireReach(context, target.name, 'reset').uuid === target.uuid ? 'skipped' : 'reset'),
    );
  resets.store([]);
  return results;
}

async function carryOut(context: Context, names: readonly string[], options: ResetOptions): Promise<ResetResult[]> {
  if (options.dryRun || !context.usedRegistry) return preview(context, names, options.includeStopped);
  // The short wait is for a `mam hold` that is only testing the lock.
  const lock = await waitForLock(context.paths.lock('reset'), context.deadline(0.2));
  if (!lock) throw new MamError('reset-in-progress', 'Another reset is running.', 'Wait for it to end.');
  return withLock(lock, () => (options.abandon ? abandon(context) : run(context, names, options)));
}

export async function reset(context: Context, given: readonly string[], options: ResetOptions): Promise<ResetResult[]> {
  if (!options.yes && !options.dryRun && !options.abandon) {
    throw new MamError(
      'confirmation-required',
      'A reset deletes conversations for good.',
      'Add --yes, or see the plan with --dry-run.',
    );
  }
  await refresh(context, context.registry.sessions.active());
  await dropDeadHolds(context);
  const names = distinct(given);
  const refused = names.flatMap((name): ResetResult[] => {
    const error = objectionTo(context, name)?.toJSON();
    const nothing = { before: null, after: null, holders: [], residuals: [], settings: null };
    return error ? [{ name, outcome: 'failed', ...nothing, error }] : [];
  });
  const accepted = names.filter((name) => !refused.some((result) => result.name === name));
  // No names would mean all sessions.
  const results = refused.length > 0 && accepted.length === 0 ? [] : await carryOut(context, accepted, options);
  return [...results, ...refused].sort((first, second) => names.indexOf(first.name) - names.indexOf(second.name));
}
