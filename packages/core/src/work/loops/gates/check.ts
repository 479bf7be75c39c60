import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import type { CleanCheckout } from '../../../git/clean-checkout.js';
import { treeOf } from '../../../git/commits.js';
import type { RawPath } from '../../../git/git.js';
import { copyIncluded } from '../../../git/included.js';
import { hookNamed } from '../../../git/repository.js';
import { readText } from '../../../platform/files.js';
import { inspect } from '../../../platform/folders.js';
import { realPaths } from '../../../platform/sandbox/hidden-files.js';
import { withEnvironmentOfAgent } from '../../../sessions/context/operator-environment.js';
import { withCleanCheckout } from '../../../sessions/worktrees/clean-checkouts.js';
import { mainCheckoutOf } from '../../../sessions/worktrees/find.js';
import { endLeftovers, runOperatorCommand } from '../../../sessions/worktrees/operator-command.js';
import type { CheckResult } from '../../../store/evidence.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound, workerNamed } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { withConfinementOfCheck } from '../confinement.js';
import { folderOfLoop, save } from '../engine/record.js';
import type { BuilderPlace } from '../folders/folder.js';
import { readFolder, restoreFolder } from '../folders/folder.js';
import { withLog } from './check-log.js';
import type { Urgency } from './check-slots.js';
import { withCheckSlot } from './check-slots.js';

export const purposeOfCheck = ({ id }: Loop) => `check ${id}`;

/** What is to be checked. */
export interface Candidate {
  /** For the log, such as `the combined tree`. */
  what: string;
  /** `null` if the caller has a slot for it. */
  urgency: Urgency | null;
  commit: string;
  /** For a commit that could land: its parent and message. The hooks run only on such a one. */
  landing?: { onto: string; message: string };
  /** The files that a formatter in the check may rewrite. */
  watched?: RawPath[];
  /** It runs beside the round's own check, whose log it would garble. */
  isUnlogged?: boolean;
}

export interface Checked {
  result: CheckResult;
  /** The tree with the watched files as the check has left them. */
  treeAfter: string;
  /** The message as a `commit-msg` hook has left it, if one has run. */
  message: string | undefined;
}

type Stage = CheckResult['stage'];
type Runner = (command: string, stage?: Stage) => Promise<Omit<CheckResult, 'tree'>>;

/** What a check needs to know of a loop. */
export type CheckedLoop = Pick<Loop, 'id' | 'policy' | 'branch' | 'rounds'> & Partial<Pick<Loop, 'turn'>>;

/** Gives `work` a function that runs commands in a folder, with the builder's variables. */
async function withRunner<T>(
  context: WorkContext,
  loop: CheckedLoop,
  { cwd, purpose, what, isUnlogged }: { cwd: string; purpose: string } & Pick<Candidate, 'what' | 'isUnlogged'>,
  work: (run: Runner) => Promise<T>,
): Promise<T> {
  const { builder, checkTimeout: seconds } = loop.policy;
  const worker = workerNamed(loop.policy, builder);
  const session = worker
    ? { name: `${loop.id}-build`, settings: worker.settings }
    : context.registry.sessions.get(builder);
  try {
    const asBuilder = worker ? context : await withEnvironmentOfAgent(context, builder);
    const shared = { cwd, seconds, session, purpose, variables: { CI: 'true' } };
    return await withConfinementOfCheck(context, loop, cwd, (confinement) =>
      work(async (command, stage) => {
        const run = (onOutput?: (text: string) => void) =>
          runOperatorCommand(asBuilder, {
            ...{ ...shared, confinement, command, onOutput },
            mayLeaveProcesses: stage === 'setup',
            keepsLeftovers: true,
          });
        const { passed, ending, output, isMissing, isTimedOut, refusal } = await (isUnlogged
          ? run()
          : withLog(context, loop, `On ${what}: ${command}`, run));
        return {
          passed,
          ending,
          output,
          ...(!passed && stage && { stage }),
          ...(isMissing && { isMissing }),
          ...(isTimedOut && { isTimedOut }),
          ...(refusal && { refusal }),
        };
      }),
    );
  } finally {
    await endLeftovers(context, purpose);
  }
}

/** The hooks that git would run for a commit in the user's checkout. The builder's versions of them have no part. */
async function hooksOf(context: WorkContext, { policy }: CheckedLoop) {
  if (!policy.hooks) return [];
  const main = await mainCheckoutOf(context);
  const hooks = (['pre-commit', 'commit-msg'] as const).map(async (name) => {
    const path = await hookNamed(main, name);
    return path ? [{ name, path }] : [];
  });
  return (await Promise.all(hooks)).flat();
}

/** What a setup has made is deleted at once, so that only the checks which run have a copy. */
const withCheckout = <T>(
  context: WorkContext,
  loop: CheckedLoop,
  { urgency }: Candidate,
  work: (checkout: CleanCheckout, purpose: string) => Promise<T>,
) =>
  withCheckSlot(context, loop, urgency, () =>
    withCleanCheckout(context, (checkout, purpose) =>
      work(checkout, purpose).finally(() => loop.policy.setup === null || checkout.clean()),
    ),
  );

export async function runInCleanCheckout(
  context: WorkContext,
  loop: CheckedLoop,
  place: Pick<BuilderPlace, 'git'>,
  candidate: Candidate,
): Promise<Checked | undefined> {
  const { commit, landing, watched = [] } = candidate;
  const { check, setup } = loop.policy;
  const hooks = landing ? await hooksOf(context, loop) : [];
  if (check === null && hooks.length === 0) return undefined;
  const [main, tree] = await Promise.all([mainCheckoutOf(context), treeOf(place.git, commit)]);
  return withCheckout(context, loop, candidate, async (checkout, purpose) => {
    const [began, wasBusy] = [context.clock.elapsed(), context.machine.busyMsPerCore()];
    await checkout.reset(commit, [place.git.path, main.path]);
    await copyIncluded(main, checkout.path);
    return withRunner(context, loop, { ...candidate, cwd: checkout.path, purpose }, async (run) => {
      let last = setup === null ? undefined : await run(setup, 'setup');
      // A setup may rewrite a lock file, and that is no part of the change.
      const before = setup !== null && last?.passed ? await checkout.takeChangesTo(watched, commit) : undefined;
      if (check !== null && last?.passed !== false) last = await run(check);
      let message: string | undefined;
      if (landing && hooks.length > 0 && last?.passed !== false) {
        const file = join(checkout.path, '.git', 'COMMIT_EDITMSG');
        await checkout.showHead(landing.onto);
        writeFileSync(file, `${landing.message}\n`);
        for (const { name, path } of hooks) {
          const result = await run([path, ...(name === 'commit-msg' ? [file] : [])].map(quote).join(' '), name);
          if (!result.passed || check === null) last = result;
          if (name === 'commit-msg') message = landing.message;
          if (!result.passed) break;
        }
        // A link in its place would put a file that the sandbox hides into the commit.
        if (
          message !== undefined &&
          realPaths([file])[0] === join(realpathSync.native(checkout.path), '.git', 'COMMIT_EDITMSG') &&
          inspect(file)?.isFile()
        )
          message = readText(file)?.trim() || message;
      }
      const bySetup = new Set(before?.changes.map(({ raw }) => raw));
      const after = await checkout.takeChangesTo(
        watched.filter((path) => !bySetup.has(path)),
        commit,
      );
      const ms = Math.round(context.clock.elapsed() - began);
      const load = Math.min(1, Math.round((100 * (context.machine.busyMsPerCore() - wasBusy)) / (ms || 1)) / 100);
      return { result: { tree, ms, load, ...(last as Omit<CheckResult, 'tree'>) }, treeAfter: after.tree, message };
    });
  });
}

/** A builder without a worktree cannot merge, and its folder may have what a clean checkout would lack. */
async function runInFolder(
  context: WorkContext,
  loop: Loop,
  place: BuilderPlace,
  { what, urgency }: Candidate,
): Promise<Checked | undefined> {
  const { check } = loop.policy;
  if (check === null) return undefined;
  const { tree = '' } = lastRound(loop);
  const where = { cwd: folderOfLoop(context, loop), purpose: purposeOfCheck(loop), what };
  await endLeftovers(context, where.purpose);
  const result = await withCheckSlot(context, loop, urgency, () =>
    withRunner(context, loop, where, (run) => run(check)),
  );
  const found = await readFolder(context, loop, place, tree);
  const created = [...found.changes.filter(({ before }) => !before), ...found.strays].map(({ path }) => [path, null]);
  const saved = save(context, loop, {
    work: { ...loop.work, made: { ...loop.work.made, ...Object.fromEntries(created) } },
  });
  const { tree: treeAfter, changes } = await readFolder(context, saved, place, tree);
  if (changes.some(({ after }) => !after)) await restoreFolder(context, saved, place, tree);
  return { result: { tree, ...result }, treeAfter, message: undefined };
}

/** Gives nothing if the loop has neither a check nor hooks. */
export const runCheck = (context: WorkContext, loop: Loop, place: BuilderPlace, candidate: Candidate) =>
  (place.base === undefined ? runInFolder : runInCleanCheckout)(context, loop, place, candidate);
