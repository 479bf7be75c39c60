import { commitAsUser } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { GitError } from '../../git/git.js';
import { refsUnder } from '../../git/refs.js';
import { currentBranch, repositoryAt } from '../../git/repository.js';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { maxCount } from '../../platform/limits.js';
import { portable } from '../../platform/paths.js';
import { folderOf } from '../../sessions/context/adapter-context.js';
import { requireReach } from '../../sessions/context/authority.js';
import { pendingSettings } from '../../sessions/observe/needs-view.js';
import { distinct } from '../../sessions/operations/each.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import { gitIn, requireCheckout, requireWorkplace, usualPathOf } from '../../sessions/worktrees/find.js';
import type { Loop, LoopSandbox, LoopSetup } from '../../store/loop-row.js';
import { membersOfLoop, workerNamed } from '../../store/loop-row.js';
import type { Session } from '../../store/session-row.js';
import type { BudgetChoices, LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { connect, locateForge, requireRemoteBranch, tryForge } from '../forge/connect.js';
import { choicesOf } from './choices.js';
import { requireSandbox } from './confinement.js';
import { baseRefOf } from './folder.js';
import type { QueueState } from './queue.js';
import { changeQueue, reviewOrder } from './queue.js';
import { refuseWaitOfMember } from './wait.js';

// What new loops are started with, worked out and tried before any is queued.

type Placement = Pick<LoopSetup, 'folder' | 'worktree'> & Pick<Loop, 'lane' | 'namedBuilder'>;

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

export function placeOfWorker(context: WorkContext, id: string, base: string): Placement {
  const branch = `mam/${id}`;
  return { folder: usualPathOf(context, branch), worktree: { branch, base }, lane: '', namedBuilder: null };
}

async function placeOfSession(
  context: WorkContext,
  builder: Session,
  merge: boolean,
  wanted: string | undefined,
): Promise<Placement> {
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
    return { folder, worktree: null, lane: `folder ${portable(path, context.paths.workspace)}`, namedBuilder: name };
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
  return { folder, worktree: { branch, base }, lane: `branch ${branch}`, namedBuilder: name };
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

export interface LoopPlan {
  setup: Omit<LoopSetup, 'folder' | 'worktree'>;
  sandbox: LoopSandbox | null;
  /** What it changes for the whole queue. */
  queue: Partial<QueueState>;
  /** What mam.yaml says of budgets. */
  budget: BudgetChoices;
  /** The branch that they build on, unless their builder has no worktree. */
  base: string | undefined;
  placeOf(id: string): Placement;
}

/** `backlogs` are the files and folders that the tasks come from. */
export async function planLoops(
  context: WorkContext,
  options: LoopChoices & { wait?: boolean; label?: string },
  backlogs: string[] = [],
): Promise<LoopPlan> {
  const { sessions } = context.registry;
  const { base: wanted, forgeChoices, ...chosen } = await choicesOf(context, options, backlogs);
  const { setup, sandbox } = chosen;
  await requireSandbox(context, setup, sandbox);
  await refresh(
    context,
    distinct(membersOfLoop({ setup })).map((name) => sessions.get(name)),
  );
  if (options.wait) refuseWaitOfMember(context, membersOfLoop({ setup }));
  const named = workerNamed(setup, setup.builder)
    ? undefined
    : await placeOfSession(context, sessions.get(setup.builder), setup.merge, wanted);
  const base = named ? named.worktree?.base : await baseOfWorker(context, wanted, setup.pr);
  await prepareStateDir(context.paths, context.env);
  const forge = setup.pr || options.label !== undefined ? await locateForge(context, forgeChoices) : undefined;
  // A session's sandbox would allow neither trial.
  if (forge && !context.caller) {
    const connection = await connect(context, forge);
    await tryForge(connection, forge);
    if (setup.pr) await requireRemoteBranch(connection, base as string);
  }
  if (base !== undefined && (setup.merge || !named) && !context.caller)
    await tryCommit(gitIn(context), baseRefOf(base, setup) ?? `refs/heads/${base}`);
  return {
    ...chosen,
    setup: { ...setup, forge },
    base,
    placeOf: (id) => named ?? placeOfWorker(context, id, base as string),
  };
}

/** Throws unless so many more loops of this plan can be queued. The caller holds a transaction. */
export function makeRoom(context: WorkContext, { setup, queue }: LoopPlan, count: number): void {
  const { loops, sessions, resets } = context.registry;
  for (const name of membersOfLoop({ setup })) resets.refuseIfTarget(sessions.get(name).name);
  const open = Object.values(loops.counts()).reduce((sum, each) => sum + each);
  if (open + count > maxCount.openLoops)
    throw new MamError(
      'refused',
      `${open} loops are open, and ${maxCount.openLoops} is the limit.`,
      'Wait for some, or cancel them.',
    );
  if (!context.caller) changeQueue(context, queue);
}

export function addLoop(
  context: WorkContext,
  { setup, sandbox, placeOf }: LoopPlan,
  task: Pick<Loop, 'key' | 'text' | 'priority' | 'after' | 'source' | 'run'>,
): string {
  const { loops } = context.registry;
  const id = loops.unusedId();
  const { lane, namedBuilder, ...place } = placeOf(id);
  const issuer = context.caller?.name ?? null;
  reviewOrder(context, loops.add({ ...task, id, lane, namedBuilder, setup: { ...setup, ...place }, sandbox, issuer }));
  return id;
}
