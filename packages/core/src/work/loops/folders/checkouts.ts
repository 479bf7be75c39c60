import { join } from 'node:path';
import { changesBetween, treeWithout } from '../../../git/changes.js';
import { CleanCheckout, removeCheckout } from '../../../git/clean-checkout.js';
import { commitAsMam, findId } from '../../../git/commits.js';
import { copyIncluded } from '../../../git/included.js';
import { listNames } from '../../../platform/files.js';
import { removeEmptyFolders } from '../../../platform/folders.js';
import { titleOf } from '../../../platform/quoting.js';
import { mainCheckoutOf } from '../../../sessions/worktrees/find.js';
import { endLeftovers, runOperatorCommand } from '../../../sessions/worktrees/operator-command.js';
import type { Loop, Worker } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { Settings } from '../../../store/settings/table.js';
import type { WorkContext } from '../../context.js';
import type { AgentSeat } from '../agents/seats.js';
import { confinementOfSetup } from '../confinement.js';
import { logLoopStep } from '../engine/queue.js';
import { folderOfLoop } from '../engine/record.js';
import { withCheckSlot } from '../gates/check-slots.js';
import { instructionsAmong } from '../gates/sensitive-files.js';
import { storeOf } from '../read.js';

// The checkouts of the workers that do not build.

const checkoutsOf = ({ paths }: WorkContext, { id }: Loop) => join(paths.worktrees, '.reviews', id);

const indexOf = ({ paths }: WorkContext, { id }: Loop, seat: string) => join(paths.ofLoop(id), `${seat}.index`);

const purposeOf = ({ id }: Loop, seat: string) => `setup ${id} ${seat}`;

/** The setup that a reviewer runs itself, if it turns out to need one. It can do so only where its sandbox is that of the setup. */
export const lazySetupOf = ({ policy }: Pick<Loop, 'policy'>, settings: Settings | undefined) =>
  policy.sandbox?.check && !settings?.setup ? policy.setup : null;

/** Gives a planner or a reviewer a checkout of its own, with the judged change as its last commit. What it does there is thrown away. */
export async function prepareCheckout(
  context: WorkContext,
  loop: Loop,
  { seat, step }: AgentSeat,
  { settings }: Worker,
): Promise<string> {
  const git = storeOf(context, loop);
  const { from = loop.work.from as string, tree } = step === 'review' ? lastRound(loop) : {};
  const parent = (await findId(git, `${from}^{commit}`)) ?? (await commitAsMam(git, from, [], 'Before the task'));
  const commit = tree ? await commitAsMam(git, tree, [parent], titleOf(loop)) : parent;
  // The builder must not write its own reviewer's instructions.
  const instructing = tree ? await instructionsAmong(context, from, await changesBetween(git, from, tree)) : [];
  const shown = instructing.length > 0 ? await treeWithout(git, commit, instructing, { keepsOld: true }) : undefined;
  const [path, purpose, main] = [
    join(checkoutsOf(context, loop), seat),
    purposeOf(loop, seat),
    await mainCheckoutOf(context),
  ];
  await endLeftovers(context, purpose);
  const checkout = await CleanCheckout.open(git, path, indexOf(context, loop, seat));
  await checkout.reset(shown ? await commitAsMam(git, shown, [], titleOf(loop)) : commit, [
    folderOfLoop(context, loop),
    main.path,
  ]);
  if (shown) await checkout.showHead(commit);
  await copyIncluded(main, path);

  const command = step === 'review' && !lazySetupOf(loop, settings) ? (settings.setup ?? loop.policy.setup) : null;
  if (command === null) return path;
  const { passed, ending } = await withCheckSlot(context, loop, 'setup', () =>
    runOperatorCommand(context, {
      ...{ command, cwd: path, purpose, session: { name: `${loop.id}-${seat}`, settings } },
      ...{ seconds: loop.policy.checkTimeout, mayLeaveProcesses: true, confinement: confinementOfSetup(context, loop) },
    }),
  );
  if (!passed)
    logLoopStep(context, loop, `the setup of the reviewer's checkout ${ending}, so it may be unable to run tests`);
  return path;
}

export async function removeCheckouts(context: WorkContext, loop: Loop): Promise<void> {
  const folder = checkoutsOf(context, loop);
  for (const seat of listNames(folder)) {
    await endLeftovers(context, purposeOf(loop, seat));
    await removeCheckout(join(folder, seat), indexOf(context, loop, seat), context.env);
  }
  removeEmptyFolders(folder, context.paths.worktrees);
}
