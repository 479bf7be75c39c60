import { join } from 'node:path';
import { CleanCheckout, removeCheckout } from '../../git/clean-checkout.js';
import { commitAsMam, findId } from '../../git/commits.js';
import { copyIncluded } from '../../git/included.js';
import { listNames } from '../../platform/files.js';
import { removeEmptyFolders } from '../../platform/folders.js';
import { titleOf } from '../../platform/quoting.js';
import { start } from '../../sessions/launch/start.js';
import { catchUp } from '../../sessions/observe/digest.js';
import { resumeLocked } from '../../sessions/operations/resume.js';
import { stopLocked } from '../../sessions/operations/stop.js';
import { exclusively } from '../../sessions/reconcile/exclusive.js';
import { settle, withSession } from '../../sessions/reconcile/settle.js';
import { mainCheckoutOf } from '../../sessions/worktrees/find.js';
import { endLeftovers, runOperatorCommand } from '../../sessions/worktrees/operator-command.js';
import type { Loop, Worker } from '../../store/loop-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { Session } from '../../store/session-row.js';
import type { Seat } from '../../store/step-attempts.js';
import type { WorkContext } from '../context.js';
import { countTokens } from './attempts.js';
import { confinementOfSetup } from './confinement.js';
import { logLoopStep } from './queue.js';
import { storeOf } from './read.js';
import { folderOfLoop, lastRound, whileRunning } from './record.js';
import type { AgentSeat } from './seats.js';

// The sessions that a loop makes, and the checkouts of those that do not build.

const checkoutsOf = ({ paths }: WorkContext, { id }: Loop) => join(paths.worktrees, '.reviews', id);
const indexOf = ({ paths }: WorkContext, { id }: Loop, seat: string) => join(paths.ofLoop(id), `${seat}.index`);
const purposeOf = ({ id }: Loop, seat: string) => `setup ${id} ${seat}`;

/** Gives a planner or a reviewer a checkout of its own, with the judged change as its last commit. What it does there is thrown away. */
async function prepareCheckout(
  context: WorkContext,
  loop: Loop,
  { seat, step }: AgentSeat,
  { settings }: Worker,
): Promise<string> {
  const git = storeOf(context, loop);
  const { from = loop.known.from as string, tree } = step === 'review' ? lastRound(loop) : {};
  const parent = (await findId(git, `${from}^{commit}`)) ?? (await commitAsMam(git, from, [], 'Before the task'));
  const commit = tree ? await commitAsMam(git, tree, [parent], titleOf(loop)) : parent;
  const [path, purpose, main] = [
    join(checkoutsOf(context, loop), seat),
    purposeOf(loop, seat),
    await mainCheckoutOf(context),
  ];
  await endLeftovers(context, purpose);
  await (await CleanCheckout.open(git, path, indexOf(context, loop, seat))).reset(commit, [
    folderOfLoop(context, loop),
    main.path,
  ]);
  await copyIncluded(main, path);
  const command = step === 'review' ? (settings.setup ?? loop.setup.setup) : null;
  if (command === null) return path;
  const session = { name: `${loop.id}-${seat}`, settings };
  const { passed, ending } = await runOperatorCommand(context, {
    command,
    cwd: path,
    session,
    purpose,
    seconds: loop.setup.checkTimeout,
    mayLeaveProcesses: true,
    confinement: confinementOfSetup(context, loop),
  });
  if (!passed)
    logLoopStep(context, loop, `the set-up of the reviewer's checkout ${ending}, so it may be unable to run tests`);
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

function unusedName({ registry }: WorkContext, { id }: Loop, seat: Seat): string {
  for (let number = 1; ; number++) {
    const name = `${id}-${seat}${number > 1 ? `-${number}` : ''}`;
    // A launch that has failed leaves no row, and its name can be taken again.
    if (!registry.sessions.find(name)) return name;
  }
}

/** Starts a stopped session in its conversation. */
export async function revive(context: WorkContext, name: string): Promise<void> {
  await withSession(context, name, context.deadline(), (settled) => resumeLocked(context, settled, {}));
}

/** Starts a session for a seat: `earlier` again if there is one, and else a new one of the worker `name`. */
export async function startWorker(
  context: WorkContext,
  loop: Loop,
  seat: AgentSeat,
  name: string,
  earlier: Session | undefined,
): Promise<Session> {
  const { sessions } = context.registry;
  const recipe = workerNamed(loop.setup, name) as Worker;
  if (earlier?.status === 'running') return earlier;
  const isBuilder = seat.step === 'build';
  const cwd = isBuilder ? loop.setup.folder : await prepareCheckout(context, loop, seat, recipe);
  if (earlier) await revive(context, earlier.name);
  if (earlier) return sessions.get(earlier.name);

  const { editingArgs } = (await context.adapters.get(recipe.agent)).facts;
  const args =
    isBuilder && !loop.sandbox && recipe.settings.args.length === 0 ? [...editingArgs] : recipe.settings.args;
  const settings = {
    ...recipe.settings,
    cwd,
    args,
    worktree: isBuilder ? (loop.setup.worktree?.branch ?? null) : null,
  };
  const own = unusedName(context, loop, seat.seat);
  await exclusively(context, own, context.deadline(), async () => {
    const fields = { name: own, uuid: crypto.randomUUID(), createdBy: loop.issuer, worker: { loop: loop.id, name } };
    const row = whileRunning(context, loop, () =>
      sessions.add({ ...recipe, ...fields, settings, status: 'stopped', intent: 'create' }),
    );
    await start(context, row, {});
  });
  return sessions.get(own);
}

/** Stops the sessions of a loop's workers, with all that they have started, unless they are to go on. */
export async function stopWorkers(
  context: WorkContext,
  { id }: Loop,
  staying: (session: Session) => boolean = () => false,
): Promise<void> {
  const { sessions, stepAttempts } = context.registry;
  const leaving = sessions
    .ofLoop(id)
    .filter((session) => (session.status === 'running' || session.intent) && !staying(session));
  await Promise.all(
    leaving.map(({ name, agent }) =>
      exclusively(context, name, context.deadline(), async () => {
        const settled = await settle(context, name);
        if (settled?.presence.is === 'unknown') throw settled.presence.error;
        if (!settled) return;
        // It is only for the count of tokens.
        await context.adapters
          .get(agent)
          .then((adapter) => catchUp(context, adapter, name))
          .catch(() => undefined);
        const attempt = stepAttempts.latestOfSession(name);
        if (attempt) countTokens(context, attempt);
        await stopLocked(context, settled);
      }),
    ),
  );
}
