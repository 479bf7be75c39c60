import { join } from 'node:path';
import { contains, findId, idOf } from '../../git/commits.js';
import { includeFile } from '../../git/included.js';
import { uncommittedIn } from '../../git/repository.js';
import { allOf } from '../../platform/all-of.js';
import { MamError } from '../../platform/errors.js';
import { removeTree } from '../../platform/folders.js';
import { isInside } from '../../platform/paths.js';
import { someOf } from '../../platform/quoting.js';
import { refusalsIn } from '../../platform/sandbox/refusals.js';
import { trySandbox } from '../../platform/sandbox/trial.js';
import { serviceStatus } from '../../platform/service/service.js';
import { cloudKeysIn, serviceVariables } from '../../platform/service/variables.js';
import { tryInhibitor } from '../../platform/sleep-inhibitor.js';
import type { UserEnvironment } from '../../platform/variables.js';
import { variablesOf, withAccount } from '../../sessions/context/account.js';
import { withoutSandbox } from '../../sessions/context/confinement.js';
import { distinct } from '../../sessions/operations/each.js';
import { gitIn, mainCheckoutOf, requireBase } from '../../sessions/worktrees/find.js';
import type { CheckResult } from '../../store/evidence.js';
import type { Worker } from '../../store/loop-row.js';
import { membersOfLoop } from '../../store/loop-row.js';
import type { LoopPlan } from '../../store/plans.js';
import type { Budget } from '../../store/runs.js';
import type { ModelTokens } from '../../store/tokens.js';
import type { WorkContext } from '../context.js';
import { findToken } from '../forge/connect.js';
import { isAnyConfined } from '../loops/confinement.js';
import { baseRefOf } from '../loops/folders/folder.js';
import { runInCleanCheckout } from '../loops/gates/check.js';
import { logPathOf } from '../loops/gates/check-log.js';
import { tryLogin } from './try-login.js';

// Tries now what would otherwise fail in the night.

const skipping = '--no-preflight starts the run all the same.';
const shownOutputLines = 20;

/** The workers with their fallbacks, and the named sessions, each by its name. */
function teamOf({ registry }: WorkContext, { policy }: LoopPlan): [string, Worker][] {
  const named = distinct(membersOfLoop({ policy })).map((name) => registry.sessions.get(name));
  return [
    ...Object.entries(policy.workers),
    ...named.flatMap((it): [string, Worker][] => (it.agent ? [[it.name, it]] : [])),
  ];
}

/** Why an agent has no login under these variables, as far as its files and the variables show. */
async function loginFault(context: WorkContext, member: Worker, env: UserEnvironment) {
  const account = {
    realHome: member.realHome,
    env: withAccount({ ...env, ...variablesOf(context, member.settings) }, member),
  };
  return (await context.adapters.get(member.agent)).ask((agent) => agent.checkLogin(account));
}

async function tryLogins(context: WorkContext, plan: LoopPlan): Promise<ModelTokens[]> {
  for (const [name, member] of teamOf(context, plan)) {
    const fault = await loginFault(context, member, context.env);
    if (fault) throw new MamError('refused', `${name} cannot work: ${fault.message}.`, fault.hint);
  }
  const { workers, sandbox } = plan.policy;
  return allOf(Object.entries(workers).map(([name, worker]) => tryLogin(context, name, worker, sandbox)));
}

function adviceOn({ output, isMissing }: CheckResult, base: string, isConfined: boolean): string {
  const refusals = refusalsIn(output);
  if (refusals.length > 0) return `It may well fail only in the sandbox. ${refusals.join(' ')}`;
  if (isMissing)
    return 'It ran in a clean checkout. Install the command that it lacks, or have `setup` in mam.yaml do that.';
  const inSandbox =
    ' If it fails only in the sandbox, `sandbox: { check: false }` under `loop:` in mam.yaml lets it run with all your rights.';
  return `Mend ${base}. It ran in a clean checkout, so list the ignored files that it needs in .worktreeinclude.${isConfined ? inSandbox : ''}`;
}

/** The base holds code that agents have written, so it is never run outside the sandbox to compare. */
async function tryCheck(context: WorkContext, { policy }: LoopPlan): Promise<void> {
  const { base, sandbox } = policy;
  if (base === null) return;
  const [git, id] = [gitIn(context), 'preflight'];
  const commit = await requireBase(git, { base, baseRef: baseRefOf(base, policy) });
  // Without a check, the setup would not run either.
  const loop = { id, rounds: [], branch: base, policy: { ...policy, check: policy.check ?? (policy.setup && 'true') } };
  const landing = { onto: commit, message: 'chore: try the hooks' };
  async function check(): Promise<CheckResult | undefined> {
    const { result } =
      (await runInCleanCheckout(context, loop, { git }, { what: base as string, commit, landing, urgency: 'check' })) ??
      {};
    // A later failure on this tree is then known to come from outside.
    const inputs = { check: policy.check, setup: policy.setup, commit };
    if (result?.passed)
      context.registry.evidence.add({
        gate: 'base',
        tree: result.tree,
        inputs,
        passed: true,
        detail: { result: { ...result, output: '' } },
        loop: null,
        round: 0,
        revision: 0,
      });
    return result;
  }
  removeTree(context.paths.ofLoop(id));
  if ((await check())?.passed !== false) return;
  const result = (await check()) as CheckResult;
  const log = `Its output is in ${logPathOf(context, id, 0)}.`;
  if (result.passed) return context.warn(`The check is flaky on ${base}: it failed once, and then passed. ${log}`);
  if (result.stage === 'pre-commit' || result.stage === 'commit-msg')
    return context.warn(
      `The ${result.stage} hook ${result.ending} on ${base}. If it does so for every change, nothing will land. ${log}`,
    );
  const what = result.stage === 'setup' ? `setup \`${policy.setup}\`` : `check \`${policy.check}\``;
  const lines = result.output.split('\n').filter((line) => line.trim() && !line.startsWith('[mam] '));
  throw new MamError(
    'refused',
    [
      `The ${what} ${result.ending} on ${base}, before any task has changed it.`,
      ...lines.slice(-shownOutputLines).map((line) => `  ${line}`),
      log,
    ].join('\n'),
    `${adviceOn(result, base, Boolean(sandbox?.check))} If mending it is a task, ${skipping}`,
  );
}

async function warnOfUncommitted(context: WorkContext, { policy }: LoopPlan, backlogs: string[]): Promise<void> {
  const { base } = policy;
  if (base === null) return;
  const main = await mainCheckoutOf(context);
  const isRead = (path: string) =>
    [...backlogs, context.paths.teamFile, join(main.path, includeFile)].some((own) =>
      isInside(join(main.path, path), own),
    );
  const unseen = (await uncommittedIn(main)).filter((path) => !isRead(path));
  const remoteRef = baseRefOf(base, policy);
  const [local, remote] = remoteRef
    ? await Promise.all([findId(main, `refs/heads/${base}`), idOf(main, remoteRef)])
    : [];
  if (local && remote && !(await contains(main, remote, local)))
    context.warn(
      `The tasks build on ${base} as the forge has it, and will not see the commits that you have not pushed.`,
    );
  if (unseen.length > 0) context.warn(`The tasks will not see your uncommitted changes to ${someOf(unseen)}.`);
}

async function warnOfReboot(context: WorkContext, plan: LoopPlan): Promise<void> {
  const { isEnabled, isRunning, hint } = await serviceStatus(context.env);
  if (!isEnabled)
    context.warn('After a reboot nothing would bring mam back until your next command. `mam service install` does.');
  else if (!isRunning) context.warn(`The service does not run. ${hint}`);
  const refusal = await tryInhibitor(context.env);
  if (refusal) context.warn(refusal);
  const keys = cloudKeysIn(context.env).filter((key) =>
    [...teamOf(context, plan)].some(([, member]) => !(key in variablesOf(context, member.settings))),
  );
  if (keys.length > 0)
    context.warn(
      `After a reboot the service would lack ${keys.join(', ')}. If an agent logs in with that, put it in the worker's \`env-file\`.`,
    );
  const env = serviceVariables(context.env);
  for (const [name, member] of teamOf(context, plan))
    if (await loginFault(context, member, env))
      context.warn(
        `The login of ${name} depends on a variable of this shell, which the service would lack after a reboot. Put it in a file, and name that as its \`env-file\` in mam.yaml.`,
      );
  if (plan.policy.forge && !(await findToken(plan.policy.forge, env, context.paths.workspace)))
    context.warn(
      "The forge's token depends on a variable of this shell, which the service would lack after a reboot. Give it to `gh auth login` or to git's credential helper.",
    );
  const lacking = (plan.policy.sandbox?.env ?? []).filter((name) => context.env[name] !== env[name]);
  if (lacking.length > 0)
    context.warn(
      `After a reboot the service would lack ${lacking.join(', ')}. Put that in the builder's \`env-file\`.`,
    );
}

export async function warnOfUncountedTokens(
  context: WorkContext,
  plan: LoopPlan,
  { maxTokens, maxTaskTokens, maxCost }: Budget,
): Promise<void> {
  if ((maxTokens ?? maxTaskTokens ?? maxCost) === null) return;
  for (const [name, { agent }] of teamOf(context, plan))
    if (!(await context.adapters.get(agent)).facts.digest)
      context.warn(
        `${name} records no tokens, so what it uses does not count against the budget. --until limits it all the same.`,
      );
}

/** Throws with the cause and the remedy if the night cannot work. `backlogs` are the files and folders that hold the tasks. Gives the tokens that it took. */
export async function preflight(context: WorkContext, plan: LoopPlan, backlogs: string[]): Promise<ModelTokens[]> {
  const { policy } = plan;
  context.progress('Trying the sandbox');
  const fault = isAnyConfined(policy) && (await trySandbox(context.machine.sandbox, context.env));
  if (fault) throw new MamError('refused', fault.message, `${fault.hint} ${withoutSandbox}`);
  context.progress(`Trying each login${policy.check ? `, and \`${policy.check}\` on ${policy.base}` : ''}`);
  const failed = new AbortController();
  const checking = context.forOperation(AbortSignal.any([failed.signal, ...(context.signal ? [context.signal] : [])]));
  // A lost login is known within seconds, and need not wait for a long check.
  const logins = tryLogins(context, plan).catch((error) => {
    failed.abort();
    throw error;
  });
  await allOf<unknown>([logins, tryCheck(checking, plan)]);
  await warnOfUncommitted(context, plan, backlogs);
  await warnOfReboot(context, plan);
  return logins;
}
