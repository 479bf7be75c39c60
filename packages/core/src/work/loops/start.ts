import { commitAsUser } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { GitError } from '../../git/git.js';
import { refsUnder } from '../../git/refs.js';
import { currentBranch, repositoryAt } from '../../git/repository.js';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { checkCount, checkSize, checkText, maxBytes, maxCount } from '../../platform/limits.js';
import { portable } from '../../platform/paths.js';
import { folderOf } from '../../sessions/context/adapter-context.js';
import { asCaller, requireReach } from '../../sessions/context/authority.js';
import { nudger } from '../../sessions/delivery/send.js';
import { pendingSettings } from '../../sessions/observe/needs-view.js';
import { distinct } from '../../sessions/operations/each.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import { gitIn, requireCheckout, requireWorkplace, usualPathOf } from '../../sessions/worktrees/find.js';
import type { Loop, LoopSetup } from '../../store/loop-row.js';
import { membersOfLoop, workerNamed } from '../../store/loop-row.js';
import type { Session } from '../../store/session-row.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { warnIfMute } from '../jobs/issue.js';
import { choicesOf, refuseNul } from './choices.js';
import { requireSandbox } from './confinement.js';
import { driveLoop } from './drive.js';
import { admit, changeQueue, reviewOrder } from './queue.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { refuseWaitOfMember, waitForLoop } from './wait.js';

export interface LoopOptions extends LoopChoices, LoopWaitOptions {
  /** Loops that must land before this one begins. */
  after?: string[];
  /** If a loop that is not cancelled has this key, that one is the result, and none is made. */
  key?: string;
  /** A higher one leaves the queue sooner. The default is 0. */
  priority?: number;
  wait?: boolean;
}

type Placement = Pick<LoopSetup, 'folder' | 'worktree'> & Pick<Loop, 'lane' | 'namedBuilder'>;

async function placeOfWorker(context: WorkContext, id: string, wanted: string | undefined): Promise<Placement> {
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
  if (!(await refsUnder(git, `refs/heads/${base}`)).includes(`refs/heads/${base}`))
    throw new MamError(
      'usage',
      `There is no branch ${JSON.stringify(base)} with a commit.`,
      'Name another with --base, or commit something.',
    );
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
async function tryCommit(git: Git, base: string): Promise<void> {
  await commitAsUser(git, `refs/heads/${base}^{tree}`, [], 'A trial').catch((error) => {
    if (!(error instanceof GitError) || error.isPassing) throw error;
    throw new MamError(
      'refused',
      `git cannot make a commit here, so the loop could not end: ${error.said.split('\n').at(-1)}`,
      'Set user.name and user.email with `git config`. If commits are signed, check the key.',
    );
  });
}

function checkPlaceInQueue({ registry }: WorkContext, { key, priority = 0, after = [] }: LoopOptions): void {
  if (key?.trim() === '') throw new MamError('usage', 'The key is empty.', 'Give some text, or leave it out.');
  checkSize(key ?? '', 'key', maxBytes.word);
  if (!Number.isSafeInteger(priority))
    throw new MamError('usage', `The priority ${priority} is not a whole number.`, 'Give one, such as 1 or -1.');
  checkCount(
    after.length,
    'loops that one comes after',
    maxCount.awaitedByLoop,
    'Let it come after a loop that comes after the others.',
  );
  const cancelled = after.find((id) => registry.loops.get(id).state === 'cancelled');
  if (cancelled)
    throw new MamError(
      'refused',
      `The loop ${cancelled} was cancelled, and will never land.`,
      'Leave it out of --after.',
    );
}

async function addLoop(context: WorkContext, text: string, options: LoopOptions): Promise<string> {
  const { key = null, priority = 0, after = [] } = options;
  checkPlaceInQueue(context, options);
  const { setup, sandbox, base, parallel } = await choicesOf(context, options);
  await requireSandbox(context, setup, sandbox);
  const members = distinct(membersOfLoop({ setup })).map((name) => context.registry.sessions.get(name));
  await refresh(context, members);
  if (options.wait) refuseWaitOfMember(context, membersOfLoop({ setup }));
  const id = context.registry.loops.unusedId();
  const { lane, namedBuilder, ...place } = workerNamed(setup, setup.builder)
    ? await placeOfWorker(context, id, base)
    : await placeOfSession(context, context.registry.sessions.get(setup.builder), setup.merge, base);
  // A session's sandbox would not allow that.
  if (place.worktree && (setup.merge || !namedBuilder) && !context.caller)
    await tryCommit(gitIn(context), place.worktree.base);
  await prepareStateDir(context.paths, context.env);

  const { loops, sessions, resets } = context.registry;
  return asCaller(context, (caller) => {
    const twin = key !== null && loops.withKey(key);
    if (twin) return twin.id;
    for (const { name } of members) resets.refuseIfTarget(sessions.get(name).name);
    if (Object.values(loops.counts()).reduce((sum, count) => sum + count) >= maxCount.openLoops)
      throw new MamError(
        'refused',
        `${maxCount.openLoops} loops are open, which is the limit.`,
        'Wait for some, or cancel them.',
      );
    if (parallel !== undefined && !caller) changeQueue(context, { parallel });
    reviewOrder(
      context,
      loops.add({
        id,
        key,
        text,
        priority,
        after,
        lane,
        namedBuilder,
        setup: { ...setup, ...place },
        sandbox,
        issuer: caller?.name ?? null,
      }),
    );
    admit(context);
    return id;
  });
}

/** Queues a loop. The supervisor does the rest. */
export async function startLoop(context: WorkContext, text: string, options: LoopOptions = {}): Promise<LoopView> {
  checkText(text, 'task');
  refuseNul(text, 'task');
  checkSize(text, 'task', maxBytes.task, 'Put it in a file, and name that in the task.');
  const twin = options.key === undefined ? undefined : context.registry.loops.withKey(options.key);
  const id = twin?.id ?? (await addLoop(context, text, options));
  const { loops, sessions } = context.registry;
  const loop = loops.get(id);
  // It is only advice. A named reviewer reads the change with mam.
  for (const name of twin ? [] : membersOfLoop(loop).filter((it) => loop.setup.reviewers.includes(it)))
    await warnIfMute(context, sessions.get(name)).catch(() => undefined);
  // This tells the operator at once of work that is set aside. Starting a session is left to the supervisor.
  const isQuick = loop.namedBuilder && sessions.find(loop.setup.planner ?? loop.namedBuilder)?.status === 'running';
  if (isQuick && !twin && !context.caller)
    for (const name of await driveLoop(context, id)) await nudger(context, name)();
  return options.wait ? waitForLoop(context, id, options) : loopView(context, loops.get(id));
}
