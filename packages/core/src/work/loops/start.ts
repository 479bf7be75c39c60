import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { branchOf } from '../../git/branch.js';
import { commitAsUser } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { GitError } from '../../git/git.js';
import { currentBranch } from '../../git/repository.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { checkSize, checkText, maxBytes } from '../../platform/limits.js';
import { portable } from '../../platform/paths.js';
import { folderOf } from '../../sessions/context/adapter-context.js';
import { asCaller, requireOperator, requireReach } from '../../sessions/context/authority.js';
import { nudger } from '../../sessions/delivery/send.js';
import { requireAdmitting } from '../../sessions/ledger/outbox.js';
import { pendingSettings } from '../../sessions/observe/needs-view.js';
import { distinct } from '../../sessions/operations/each.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { gitIn, requireCheckout, requireWorkplace } from '../../sessions/worktrees/find.js';
import type { Loop } from '../../store/loops.js';
import type { Session } from '../../store/session-row.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { warnIfMute } from '../jobs/issue.js';
import { approvedForLoop } from '../team/commands.js';
import { teamOf } from '../team/up.js';
import { driveLoop } from './steps.js';
import type { LoopView } from './view.js';
import { loopView } from './view.js';
import type { LoopWaitOptions } from './wait.js';
import { refuseWaitOfMember, waitForLoop } from './wait.js';
export interface LoopOptions extends LoopChoices, LoopWaitOptions {
  wait?: boolean;
}

const usualRounds = 3;
const maxRounds = 100;

export function checkRounds(rounds: number): number {
  if (Number.isInteger(rounds) && rounds >= 1 && rounds <= maxRounds) return rounds;
  throw new MamError('usage', `A loop cannot have ${rounds} rounds.`, `Give a whole number from 1 to ${maxRounds}.`);
}

/** Neither a command nor a commit can hold one. */
function refuseNul(text: string, what: string): void {
  if (text.includes('\0')) throw new MamError('usage', `The ${what} holds a NUL character.`, 'Save it as UTF-8 text.');
}

/** Each choice is the caller's, or else that of mam.yaml. An empty planner or check means none. */
async function choicesOf(context: WorkContext, given: LoopChoices) {
  for (const key of ['check', 'setup', 'hooks', 'allow'] as const)
    if (given[key] !== undefined) requireOperator(context, `choose a loop's ${key}`);
  const file = existsSync(context.paths.teamFile) ? (await teamOf(context)).loop : {};
  const builder = given.builder ?? file.builder;
  const reviewers = distinct(given.reviewers ?? file.reviewers ?? []);
  if (!builder || reviewers.length === 0)
    throw new MamError(
      'usage',
      `A loop needs a ${builder ? 'reviewer' : 'builder'}.`,
      `Give --${builder ? 'reviewer' : 'builder'} NAME, or set it under \`loop:\` in mam.yaml. \`mam init\` writes such a file.`,
    );
  if (reviewers.includes(builder))
    throw new MamError('refused', `${builder} cannot review its own work.`, 'Name another session as the reviewer.');
  const checkTimeout = given.checkTimeout ?? file.checkTimeout ?? defaultTimeouts.command;
  if (!(checkTimeout > 0))
    throw new MamError('usage', `A check cannot have ${checkTimeout} seconds.`, 'Give a time above 0.');
  const check = (given.check ?? approvedForLoop(context, file, 'check'))?.trim() || null;
  const setup =
    given.setup ?? approvedForLoop(context, file, 'setup') ?? context.registry.sessions.get(builder).settings.setup;
  checkSize(check ?? '', 'check', maxBytes.word, 'Put it in a script.');
  checkSize(setup ?? '', 'set-up', maxBytes.word, 'Put it in a script.');
  const instructions = Object.fromEntries(
    (['plan', 'build', 'review'] as const).map((step) => [
      step,
      given.instructions?.[step] ?? file.instructions?.[step],
    ]),
  );
  checkSize(Object.values(instructions).join(''), 'text of the instructions', maxBytes.task);
  const [planner, merge, rounds] = [
    (given.planner ?? file.planner) || null,
    given.merge ?? file.merge ?? false,
    checkRounds(given.rounds ?? file.rounds ?? usualRounds),
  ];
  if (merge && check === null && !file.merge) requireOperator(context, 'have a change merged without a check');
  refuseNul([check, setup, ...Object.values(instructions)].join(''), 'check, set-up or text of the instructions');
  return {
    ...{ builder, reviewers, planner, check, checkTimeout, merge, rounds, instructions },
    setup: setup?.trim() || null,
    hooks: given.hooks ?? file.hooks ?? true,
    protect: [...(file.protect ?? []), ...(given.protect ?? [])],
    allow: [...(file.allow ?? []), ...(given.allow ?? [])],
  };
}

async function placeOfBuilder(context: WorkContext, builder: Session, merge: boolean) {
  const { name } = builder;
  if (pendingSettings(builder).some((setting) => setting.name === 'cwd'))
    throw new MamError(
      'refused',
      `${name} moves to another folder at its next launch.`,
      `Run \`mam restart ${name}\` first.`,
    );
  if (merge) requireReach(context, name, 'merge');
  const workplace = merge || builder.settings.worktree !== null ? await requireWorkplace(context, builder) : undefined;
  const git = workplace?.git ?? (await requireCheckout(context, builder));
  if (workplace) await warnOfOtherBranch(context, workplace);
  // A commit that cannot be made, for want of a name or a key, would otherwise fail only after the reviews.
  if (merge) await tryCommit(git);
  return {
    folder: portable(folderOf(context, builder), context.paths.workspace),
    worktree: workplace ? { branch: workplace.branch, base: workplace.base } : null,
  };
}

async function warnOfOtherBranch(context: WorkContext, { branch, base }: Workplace): Promise<void> {
  const shown = await currentBranch(gitIn(context));
  if (shown && shown !== base && shown !== branch)
    context.warn(`The loop builds on ${base}, the base of ${branch}. Your checkout is on ${shown}.`);
}

async function tryCommit(git: Git): Promise<void> {
  await commitAsUser(git, 'HEAD^{tree}', [], 'A trial').catch((error) => {
    if (!(error instanceof GitError) || error.isPassing) throw error;
    throw new MamError(
      'refused',
      `git cannot make a commit here, so the loop could not merge: ${error.said.split('\n').at(-1)}`,
      'Set user.name and user.email with `git config`. If commits are signed, check the key.',
    );
  });
}

/** A tree holds the whole checkout, so two loops there would each take the other's changes for their own. */
function refuseSecondLoop(context: WorkContext, builder: Session): void {
  const branch = builder.settings.worktree;
  const isSamePlace = ({ setup }: Loop) =>
    (setup.worktree?.branch ?? null) === branch &&
    (branch !== null ||
      branchOf(folderOf(context, builder), context.env) ===
        branchOf(resolve(context.paths.workspace, setup.folder), context.env));
  const other = context.registry.loops.unfinished().find(isSamePlace);
  if (other)
    throw new MamError(
      'refused',
      `The loop ${other.id} is unfinished in the checkout of ${builder.name}.`,
      `Wait for it, end it with \`mam loop cancel ${other.id}\`, or use a builder in another worktree.`,
    );
}

/** Records a loop and offers its first job. The monitor does the rest. */
export async function startLoop(context: WorkContext, text: string, options: LoopOptions = {}): Promise<LoopView> {
  checkText(text, 'task');
  refuseNul(text, 'task');
  checkSize(text, 'task', maxBytes.task, 'Put it in a file, and name that in the task.');
  const { sessions, loops } = context.registry;
  const choices = await choicesOf(context, options);
  const members = distinct([choices.builder, ...choices.reviewers, ...(choices.planner ? [choices.planner] : [])]);
  await refresh(
    context,
    members.map((name) => sessions.get(name)),
  );
  const requireFit = () => {
    for (const name of members)
      if (requireAdmitting(context, name).status === 'external' && name === choices.builder)
        throw new MamError(
          'refused',
          `${name} is an outside chat, whose folder mam does not know.`,
          'Name a session as the builder.',
        );
    refuseSecondLoop(context, sessions.get(choices.builder));
  };
  requireFit();
  if (options.wait) refuseWaitOfMember(context, members);
  const setup = { ...choices, ...(await placeOfBuilder(context, sessions.get(choices.builder), choices.merge)) };
  const { id } = asCaller(context, (caller) => {
    requireFit();
    return loops.add({ text, setup, issuer: caller?.name ?? null });
  });
  // It is only advice.
  for (const name of members) await warnIfMute(context, sessions.get(name)).catch(() => undefined);
  for (const name of await driveLoop(context, id)) await nudger(context, name)();
  return options.wait ? waitForLoop(context, id, options) : loopView(context, loops.get(id));
}
