import { commitAsUser } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { GitError } from '../../git/git.js';
import { refsUnder } from '../../git/refs.js';
import { currentBranch, repositoryAt } from '../../git/repository.js';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { checkWhole, maxCount } from '../../platform/limits.js';
import { portable } from '../../platform/paths.js';
import { folderOf } from '../../sessions/context/adapter-context.js';
import { requireReach } from '../../sessions/context/authority.js';
import { pendingSettings } from '../../sessions/observe/needs-view.js';
import { distinct } from '../../sessions/operations/each.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import { gitIn, requireCheckout, requireWorkplace, usualPathOf } from '../../sessions/worktrees/find.js';
import type { Loop, Policy } from '../../store/loop-row.js';
import { isInquiry, membersOfLoop, workerNamed } from '../../store/loop-row.js';
import type { LoopPlan, Placement } from '../../store/plans.js';
import type { Session } from '../../store/session-row.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { connect, tryForge } from '../forge/connect.js';
import { locateForge } from '../forge/locate.js';
import type { Team } from '../team/file.js';
import { requireSandbox } from './confinement.js';
import { reviewOrder } from './engine/queue.js';
import type { QueueState } from './engine/queue-state.js';
import { checkParallel } from './engine/queue-state.js';
import { baseRefOf } from './folders/folder.js';
import { choicesIn, chosenFrom, policyFrom } from './policy.js';

// What new loops are started with, worked out and tried before any is queued.

async function baseOfWorker(context: WorkContext, wanted: string | undefined, isRemote = false): Promise<string> {
  const git = await repositoryAt(context.paths.workspace, context.env);
  if (!git)
    throw new MamError(
      'refused',
      `${context.paths.workspace} is in no git repository.`,
      'Run `git init` and `git commit` there.',
    );
  const base = wanted ?? (await currentBranch(git));
  if (base === undefined)
    throw new MamError('refused', 'No branch is checked out, so the loop has no base.', 'Name one with --base.');
  if (!isRemote && !(await refsUnder(git, `refs/heads/${base}`)).includes(`refs/heads/${base}`))
    throw new MamError(
      'usage',
      `There is no branch ${JSON.stringify(base)} with a commit.`,
      'Name another with --base, or commit something.',
    );
  return base;
}

function placeOfWorker(context: WorkContext, id: string): Placement {
  const branch = `mam/${id}`;
  return { folder: usualPathOf(context, branch), branch, lane: '', namedBuilder: null };
}

async function placeOfSession(
  context: WorkContext,
  builder: Session,
  merge: boolean,
  wanted: string | undefined,
): Promise<Placement & Pick<Policy, 'base'>> {
  const { name } = builder;
  if (builder.status === 'external' || builder.worker)
    throw new MamError(
      'refused',
      `${name} is ${builder.worker ? "another loop's worker" : 'an outside chat, whose folder mam does not know'}.`,
      'Name another builder.',
    );
  if (pendingSettings(builder).some((setting) => setting.name === 'cwd'))
    throw new MamError(
      'refused',
      `${name} moves to another folder at its next launch.`,
      `Run \`mam restart ${name}\` first.`,
    );
  if (merge) requireReach(context, name, 'merge');
  const folder = portable(folderOf(context, builder), context.paths.workspace);
  if (!merge && builder.settings.worktree === null && wanted === undefined) {
    // A tree holds the whole checkout, so two loops there would each take the other's changes for their own.
    const { path } = await requireCheckout(context, builder);
    return {
      folder,
      branch: null,
      base: null,
      lane: `folder ${portable(path, context.paths.workspace)}`,
      namedBuilder: name,
    };
  }
  const { branch, base } = await requireWorkplace(context, builder);
  if (wanted !== undefined && wanted !== base)
    throw new MamError(
      'refused',
      `The worktree of ${name} has the base ${base}, and not ${wanted}.`,
      'Leave out --base, or name a worker or an agent as the builder.',
    );
  const shown = await currentBranch(gitIn(context));
  if (shown && shown !== base && shown !== branch)
    context.warn(`The loop builds on ${base}, the base of ${branch}. Your checkout is on ${shown}.`);
  return { folder, branch, base, lane: `branch ${branch}`, namedBuilder: name };
}

/** A commit that cannot be made, for want of a name or a key, would otherwise fail only after the reviews. */
async function tryCommit(git: Git, ref: string): Promise<void> {
  await commitAsUser(git, `${ref}^{tree}`, [], 'A trial').catch((error) => {
    if (!(error instanceof GitError) || error.isPassing) throw error;
    throw new MamError(
      'refused',
      `git cannot make a commit here, so the loop could not end: ${error.said.split('\n').at(-1)}`,
      'Set user.name and user.email with `git config`. If commits are signed, check the key.',
    );
  });
}

interface Planning {
  /** The files and folders that the tasks come from. */
  backlogs?: string[];
  /** The tasks are issues. */
  needsForge?: boolean;
  /** The policy that is being revised. */
  earlier?: Policy;
}

export async function planLoops(
  context: WorkContext,
  team: Team,
  given: LoopChoices,
  { backlogs = [], needsForge, earlier }: Planning = {},
): Promise<LoopPlan> {
  const chosen = chosenFrom(context, given, team);
  const policy = await policyFrom(context, chosen, team, backlogs, earlier);
  const named = workerNamed(policy, policy.builder) ? undefined : context.registry.sessions.get(policy.builder);
  const { base: own, ...place } = (named && (await placeOfSession(context, named, policy.merge, given.base))) ?? {};
  const wanted = chosen.base ?? earlier?.base ?? undefined;
  const base = named
    ? (own ?? null)
    : wanted && wanted === earlier?.base
      ? wanted
      : await baseOfWorker(context, wanted, policy.pr);
  const forge = (policy.pr || needsForge) && (await locateForge(context, chosen));
  return {
    policy: { ...policy, base, ...(forge && { forge }) },
    given: choicesIn(given),
    namesRemote: chosen.forgeRemote !== undefined,
    ...(named && { place: place as Placement }),
  };
}

/** Throws if what the loops will need is not there. */
export async function tryPlan(context: WorkContext, { policy, place, namesRemote }: LoopPlan): Promise<void> {
  const { forge, base, merge } = policy;
  const { sessions } = context.registry;
  await requireSandbox(context, policy);
  await refresh(
    context,
    distinct(membersOfLoop({ policy })).map((name) => sessions.get(name)),
  );
  await prepareStateDir(context.paths, context.env);
  // A session's sandbox would allow neither trial.
  if (context.caller) return;
  if (forge) await tryForge(await connect(context, forge), policy, namesRemote);
  if (base !== null && (merge || !place))
    await tryCommit(gitIn(context), baseRefOf(base, policy) ?? `refs/heads/${base}`);
}

/** The limits of the whole queue, as the operator's flags or mam.yaml set them. */
export function queueLimitsOf(context: WorkContext, given: LoopChoices, { loop: file }: Team): Partial<QueueState> {
  const { parallel = file.parallel, parallelChecks = file.parallelChecks, maxOpenPrs = file.maxOpenPrs } = given;
  if (context.actor !== 'operator') return {};
  return {
    ...(parallel !== undefined && { parallel: checkParallel(parallel) }),
    ...(parallelChecks !== undefined && {
      parallelChecks: checkWhole(parallelChecks, 100, `${parallelChecks} checks cannot run at once.`),
    }),
    ...(maxOpenPrs !== undefined && {
      maxOpenPrs: checkWhole(maxOpenPrs, 1000, `${maxOpenPrs} pull requests cannot be the limit.`),
    }),
  };
}

export function placementOf(
  context: WorkContext,
  { place }: LoopPlan,
  { id, kind }: Pick<Loop, 'id' | 'kind'>,
): Placement {
  return isInquiry({ kind })
    ? { folder: '.', branch: null, lane: '', namedBuilder: null }
    : (place ?? placeOfWorker(context, id));
}

/** Throws unless so many more loops of this plan can be queued. The caller holds a transaction. */
export function makeRoom(context: WorkContext, plan: LoopPlan, count: number): void {
  const { loops, sessions, resets } = context.registry;
  for (const name of membersOfLoop(plan)) resets.refuseIfTarget(sessions.get(name).name);
  const open = Object.values(loops.counts()).reduce((sum, each) => sum + each);
  if (open + count > maxCount.openLoops)
    throw new MamError(
      'refused',
      `${open} loops are open, and ${maxCount.openLoops} is the limit.`,
      'Wait for some, or cancel them.',
    );
}

export function addLoop(
  context: WorkContext,
  plan: LoopPlan,
  task: Pick<Loop, 'key' | 'text' | 'priority' | 'after' | 'source' | 'run'> &
    Partial<Pick<Loop, 'undoes' | 'kind' | 'planId' | 'output' | 'issuer'>>,
): string {
  const { loops } = context.registry;
  const [id, { policy, given }] = [loops.unusedId(), plan];
  const issuer = context.caller?.name ?? null;
  reviewOrder(
    context,
    loops.add({
      undoes: null,
      issuer,
      ...task,
      ...placementOf(context, plan, { id, kind: task.kind ?? 'task' }),
      id,
      policy,
      given,
    }),
  );
  return id;
}
