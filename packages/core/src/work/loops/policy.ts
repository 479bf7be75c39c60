import { relative } from 'node:path';
import { repositoryAt, topOf } from '../../git/repository.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { checkSize, checkWhole, maxBytes } from '../../platform/limits.js';
import { isInside } from '../../platform/paths.js';
import { someOf } from '../../platform/quoting.js';
import { realPaths } from '../../platform/sandbox/hidden-files.js';
import { didYouMean } from '../../platform/suggestion.js';
import { requireOperator } from '../../sessions/context/authority.js';
import { requireFitAgent } from '../../sessions/operations/create.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Policy, Worker } from '../../store/loop-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { GateKey } from '../../store/settings/gates.js';
import { gateKeys, operatorsChoices, weakens } from '../../store/settings/gates.js';
import { settingsFrom } from '../../store/settings/given.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { approvedChoices, approvedOptions, approveIfAsSuggested, isMergeApproved } from '../team/approval.js';
import type { Team } from '../team/file.js';
import { sandboxFrom } from './confinement.js';

// Makes a loop's policy from the caller's choices and mam.yaml.

const usual = { rounds: 3, prRounds: 5 };

const maxRounds = 100;

export const checkRounds = (rounds: number) => checkWhole(rounds, maxRounds, `A loop cannot have ${rounds} rounds.`);

function checkSeconds(seconds: number, what: string): number {
  if (seconds > 0) return seconds;
  throw new MamError('usage', `A ${what} cannot have ${seconds} seconds.`, 'Give a time above 0.');
}

/** Neither a command nor a commit can hold one. */
export function refuseNul(text: string, what: string): void {
  if (text.includes('\0')) throw new MamError('usage', `The ${what} holds a NUL character.`, 'Save it as UTF-8 text.');
}

const policyKeys = [
  ...gateKeys,
  ...(['builder', 'planner', 'base', 'rounds', 'prRounds', 'checkTimeout', 'stepTimeout'] as const),
];

/** The choices for one loop among a command's options. */
export const choicesIn = (options: LoopChoices): LoopChoices =>
  JSON.parse(JSON.stringify(Object.fromEntries(policyKeys.map((key) => [key, options[key]]))));

/** `earlier` is the worker of that name that the loop has had so far. It keeps its account. */
async function workerFrom(
  context: WorkContext,
  name: string,
  team: Team,
  earlier: Worker | undefined,
): Promise<Worker> {
  const written = team.workers.get(name);
  const agents = context.adapters.packages.map((it) => it.name);
  if (!written && !agents.includes(name)) {
    if (earlier) return earlier;
    const sessions = context.registry.sessions.all().flatMap((it) => (it.worker ? [] : it.name));
    const known = [...sessions, ...team.workers.keys(), ...agents];
    throw new MamError(
      'session-not-found',
      `There is no session, worker or agent named "${name}".`,
      `${didYouMean(name, known)}The names are: ${someOf(known)}.`,
    );
  }
  const options = written ? approvedOptions(context, team, 'workers', name) : { agent: name };
  // Its folder is one that mam has made from the operator's own repository.
  const settings = settingsFrom({ ...options, trust: options.trust ?? true }, context.surroundings);
  if (earlier?.agent === options.agent && earlier.settings.home === settings.home) return { ...earlier, settings };
  const { adapter, account } = await requireFitAgent(context, options.agent, settings);
  return { agent: adapter.facts.name, settings, ...account };
}

/** The workers among these names and their fallbacks. A name is first that of a session, then of a worker, then of an agent. */
async function workersAmong(context: WorkContext, names: string[], team: Team, earlier: Policy['workers'] = {}) {
  const isSession = (name: string) =>
    !Object.hasOwn(earlier, name) && (context.registry.sessions.find(name) || team.members.has(name));
  const wanted = new Set(names.filter((name) => !isSession(name)));
  const workers = { ...earlier };
  for (const name of wanted) {
    const { escalate: before, ...worker } = await workerFrom(context, name, team, workerNamed({ workers }, name));
    const escalate = team.workers.has(name) ? team.escalations.get(name) : before;
    if (escalate === name)
      throw new MamError('usage', `The worker ${name} cannot escalate to itself.`, 'Name another worker.');
    workers[name] = { ...worker, ...(escalate && { escalate }) };
    for (const next of [...worker.settings.fallback, ...(escalate ? [escalate] : [])]) {
      if (names.includes(next) && isSession(next))
        throw new MamError(
          'usage',
          `The worker ${name} cannot hand its task to ${next}, which is a session of this loop.`,
          'Name a worker or an agent.',
        );
      wanted.add(next);
    }
  }
  return workers;
}

/** The patterns that match just these files and folders, of those that are in the repository. */
async function patternsOf(context: WorkContext, paths: string[]): Promise<string[]> {
  const git = paths.length > 0 ? await repositoryAt(context.paths.workspace, context.env) : undefined;
  const top = git && (await topOf(git));
  const inside = top ? distinct(realPaths(paths)).filter((path) => isInside(path, top)) : [];
  return inside.map((path) => `/${relative(top as string, path).replace(/[\\*?[ ]/g, '\\$&')}`);
}

/** An agent may add to a gate, and may never weaken one. */
function refuseWeakening(context: WorkContext, given: LoopChoices, file: LoopChoices): void {
  for (const key of operatorsChoices) if (given[key] !== undefined) requireOperator(context, `choose a loop's ${key}`);
  const merge = given.merge ?? file.merge;
  // What is only kept on its branch has yet to pass a person.
  if (!merge && !file.pr) return;
  if (merge && !file.check && !isMergeApproved(context))
    requireOperator(context, 'have a change merged without a check');
  const deeds = {
    reviewers: 'leave out a reviewer',
    merge: 'have a change merged',
    instructions: 'instruct the reviewers',
  };
  for (const [key, deed] of Object.entries(deeds) as [keyof typeof deeds, string][]) {
    const wanted = key === 'instructions' ? given.instructions?.review && given.instructions : given[key];
    if (wanted !== undefined && weakens(key, wanted, file[key])) requireOperator(context, deed);
  }
}

/** Each choice is the caller's, or else that of mam.yaml as far as the operator has approved it. */
export function chosenFrom(context: WorkContext, given: LoopChoices, team: Team): LoopChoices {
  approveIfAsSuggested(context, team);
  const isOverridden = (key: GateKey) =>
    context.actor === 'operator' &&
    !['protect', 'allow', 'instructions'].includes(key) &&
    given[key] !== undefined &&
    given[key] !== (key === 'sandbox' || undefined);
  const file = approvedChoices(context, team.loop, isOverridden);
  if (context.actor !== 'operator') refuseWeakening(context, given, file);
  return {
    ...{ ...file, ...choicesIn(given) },
    sandbox: given.sandbox === true ? file.sandbox : (given.sandbox ?? file.sandbox),
    protect: [...(file.protect ?? []), ...(given.protect ?? [])],
    allow: [...(file.allow ?? []), ...(given.allow ?? [])],
    instructions: { ...file.instructions, ...choicesIn(given).instructions },
  };
}

/** An empty planner or check means none. `earlier` is the policy that this one revises, and fills in what nobody has chosen. */
export async function policyFrom(
  context: WorkContext,
  chosen: LoopChoices,
  team: Team,
  backlogs: string[],
  earlier?: Policy,
): Promise<Policy> {
  const { builder = earlier?.builder, reviewers = earlier?.reviewers, instructions = {}, pr = false } = chosen;
  if (!builder || !reviewers)
    throw new MamError(
      'usage',
      `A loop needs a ${builder ? 'reviewer' : 'builder'}.`,
      `Give ${builder ? '--reviewer NAME or --no-review' : '--builder NAME'}, or set it under \`loop:\` in mam.yaml. \`mam init\` writes such a file.`,
    );
  const planner = chosen.planner || null;
  const workers = await workersAmong(
    context,
    [builder, ...reviewers, ...(planner ? [planner] : [])],
    team,
    earlier?.workers,
  );
  const worker = workerNamed({ workers }, builder);
  if (!worker && reviewers.includes(builder))
    throw new MamError('refused', `${builder} cannot review its own work.`, 'Name another session as the reviewer.');
  if (pr && !worker)
    throw new MamError(
      'refused',
      `A pull request needs a branch of its own, and ${builder} is a named session.`,
      'Name a worker or an agent as the builder.',
    );

  const check = chosen.check?.trim() || null;
  const setup = (chosen.setup ?? (worker ?? context.registry.sessions.get(builder)).settings.setup)?.trim() || null;
  checkSize(check ?? '', 'check', maxBytes.word, 'Put it in a script.');
  checkSize(setup ?? '', 'setup', maxBytes.word, 'Put it in a script.');
  checkSize(Object.values(instructions).join(''), 'text of the instructions', maxBytes.task);
  refuseNul([check, setup, ...Object.values(instructions)].join(''), 'check, setup or text of the instructions');
  return {
    ...{ builder, reviewers: distinct(reviewers), planner, workers, check, setup, pr },
    ...{ merge: chosen.merge ?? false, hooks: chosen.hooks ?? true, sandbox: sandboxFrom(chosen.sandbox), base: null },
    instructions: JSON.parse(JSON.stringify(instructions)),
    checkTimeout: checkSeconds(chosen.checkTimeout ?? defaultTimeouts.command, 'check'),
    stepTimeout: checkSeconds(chosen.stepTimeout ?? defaultTimeouts.job, 'step'),
    rounds: checkRounds(chosen.rounds ?? usual.rounds),
    prRounds: checkRounds(chosen.prRounds ?? usual.prRounds),
    ...(chosen.ignoreChecks?.length && { ignoreChecks: distinct(chosen.ignoreChecks) }),
    ...(chosen.trustBots?.length && { trustBots: distinct(chosen.trustBots) }),
    protect: distinct([...(chosen.protect ?? []), ...(await patternsOf(context, [...team.backlog, ...backlogs]))]),
    allow: distinct(chosen.allow ?? []),
    prove: chosen.prove ?? true,
    tests: distinct(chosen.tests ?? []),
  };
}
