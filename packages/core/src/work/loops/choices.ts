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
import type { LoopSetup, Worker } from '../../store/loop-row.js';
import { workerNamed } from '../../store/loop-row.js';
import { settingsFrom } from '../../store/settings/given.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { approvedForLoop, approvedOptions, approveIfAsSuggested, protectedPatterns } from '../team/approval.js';
import type { Team } from '../team/file.js';
import { teamIfAny } from '../team/up.js';
import { sandboxFrom } from './confinement.js';
import { checkParallel } from './queue.js';

const usualRounds = 3;
const usualPrRounds = 5;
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

async function workerFrom(context: WorkContext, name: string, team: Team): Promise<Worker> {
  const { workers } = team;
  const written = workers.get(name);
  const agents = context.adapters.packages.map((it) => it.name);
  if (!written && !agents.includes(name)) {
    const known = [
      ...context.registry.sessions.all().flatMap((it) => (it.worker ? [] : it.name)),
      ...workers.keys(),
      ...agents,
    ];
    throw new MamError(
      'session-not-found',
      `There is no session, worker or agent named "${name}".`,
      `${didYouMean(name, known)}The names are: ${someOf(known)}.`,
    );
  }
  const options = written ? approvedOptions(context, team, 'workers', name) : { agent: name };
  // Its folder is one that mam has made from the operator's own repository.
  const settings = settingsFrom({ ...options, trust: options.trust ?? true }, context.surroundings);
  const { adapter, account } = await requireFitAgent(context, options.agent, settings);
  return { agent: adapter.facts.name, settings, ...account };
}

/** The workers among these names and their fallbacks. A name is first that of a session, then of a worker, then of an agent. */
async function workersAmong(context: WorkContext, names: string[], team: Team): Promise<LoopSetup['workers']> {
  const isSession = (name: string) => context.registry.sessions.find(name) || team.members.has(name);
  const wanted = new Set(names.filter((name) => !isSession(name)));
  const workers: LoopSetup['workers'] = {};
  for (const name of wanted) {
    workers[name] = await workerFrom(context, name, team);
    for (const next of workers[name].settings.fallback) {
      if (names.includes(next) && isSession(next))
        throw new MamError(
          'usage',
          `The worker ${name} cannot fall back to ${next}, which is a session of this loop.`,
          'Name a worker or an agent.',
        );
      wanted.add(next);
    }
  }
  return workers;
}

function membersFrom(given: LoopChoices, file: LoopChoices) {
  const builder = given.builder ?? file.builder;
  const reviewers = given.reviewers ?? file.reviewers;
  if (!builder || !reviewers)
    throw new MamError(
      'usage',
      `A loop needs a ${builder ? 'reviewer' : 'builder'}.`,
      `Give ${builder ? '--reviewer NAME or --no-review' : '--builder NAME'}, or set it under \`loop:\` in mam.yaml. \`mam init\` writes such a file.`,
    );
  return { builder, reviewers: distinct(reviewers), planner: (given.planner ?? file.planner) || null };
}

/** The patterns that match just these files and folders, of those that are in the repository. */
async function patternsOf(context: WorkContext, paths: string[]): Promise<string[]> {
  const git = paths.length > 0 ? await repositoryAt(context.paths.workspace, context.env) : undefined;
  const top = git && (await topOf(git));
  const inside = top ? distinct(realPaths(paths)).filter((path) => isInside(path, top)) : [];
  return inside.map((path) => `/${relative(top as string, path).replace(/[\\*?[ ]/g, '\\$&')}`);
}

export const forgeChoicesOf = (context: WorkContext, given: LoopChoices, file: LoopChoices) => ({
  forge: given.forge ?? approvedForLoop(context, file, 'forge'),
  forgeUrl: given.forgeUrl ?? approvedForLoop(context, file, 'forgeUrl'),
});

/** Each choice is the caller's, or else that of mam.yaml. An empty planner or check means none. */
export async function choicesOf(context: WorkContext, given: LoopChoices, backlogs: string[]) {
  for (const key of [
    'check',
    'setup',
    'hooks',
    'allow',
    'parallel',
    'sandbox',
    'pr',
    'forge',
    'forgeUrl',
    'maxOpenPrs',
    'prRounds',
  ] as const)
    if (given[key] !== undefined) requireOperator(context, `choose a loop's ${key}`);
  const team = await teamIfAny(context);
  approveIfAsSuggested(context, team);
  const file = team.loop;
  const { builder, reviewers, planner } = membersFrom(given, file);
  const workers = await workersAmong(context, [builder, ...reviewers, ...(planner ? [planner] : [])], team);
  const worker = workerNamed({ workers }, builder);
  if (!worker && reviewers.includes(builder))
    throw new MamError('refused', `${builder} cannot review its own work.`, 'Name another session as the reviewer.');

  const check = (given.check ?? approvedForLoop(context, file, 'check'))?.trim() || null;
  const setup =
    (
      given.setup ??
      approvedForLoop(context, file, 'setup') ??
      (worker ?? context.registry.sessions.get(builder)).settings.setup
    )?.trim() || null;
  const instructions = Object.fromEntries(
    (['plan', 'build', 'review'] as const).map((step) => [
      step,
      given.instructions?.[step] ?? file.instructions?.[step],
    ]),
  );
  checkSize(check ?? '', 'check', maxBytes.word, 'Put it in a script.');
  checkSize(setup ?? '', 'set-up', maxBytes.word, 'Put it in a script.');
  checkSize(Object.values(instructions).join(''), 'text of the instructions', maxBytes.task);
  refuseNul([check, setup, ...Object.values(instructions)].join(''), 'check, set-up or text of the instructions');
  const merge = given.merge ?? file.merge ?? false;
  if (merge && check === null && !file.merge) requireOperator(context, 'have a change merged without a check');
  if (merge && reviewers.length === 0 && file.reviewers?.length !== 0)
    requireOperator(context, 'have a change merged without a review');
  const pr = given.pr ?? approvedForLoop(context, file, 'pr') ?? false;
  if (pr && !worker)
    throw new MamError(
      'refused',
      `A pull request needs a branch of its own, and ${builder} is a named session.`,
      'Name a worker or an agent as the builder.',
    );
  const [parallel, maxOpenPrs] = [given.parallel ?? file.parallel, given.maxOpenPrs ?? file.maxOpenPrs];
  return {
    sandbox: sandboxFrom(
      given.sandbox === false || typeof given.sandbox === 'object'
        ? given.sandbox
        : approvedForLoop(context, file, 'sandbox'),
    ),
    budget: team.budget,
    base: given.base ?? (worker && file.base),
    forgeChoices: forgeChoicesOf(context, given, file),
    queue: {
      ...(parallel !== undefined && { parallel: checkParallel(parallel) }),
      ...(maxOpenPrs !== undefined && {
        maxOpenPrs: checkWhole(maxOpenPrs, 1000, `${maxOpenPrs} pull requests cannot be the limit.`),
      }),
    },
    setup: {
      ...{ builder, reviewers, planner, workers, check, setup, merge, instructions },
      checkTimeout: checkSeconds(given.checkTimeout ?? file.checkTimeout ?? defaultTimeouts.command, 'check'),
      stepTimeout: checkSeconds(given.stepTimeout ?? file.stepTimeout ?? defaultTimeouts.job, 'step'),
      rounds: checkRounds(given.rounds ?? file.rounds ?? usualRounds),
      ...(pr && { pr, prRounds: checkRounds(given.prRounds ?? file.prRounds ?? usualPrRounds) }),
      hooks: given.hooks ?? approvedForLoop(context, file, 'hooks') ?? true,
      protect: [
        ...protectedPatterns(context, file),
        ...(given.protect ?? []),
        ...(await patternsOf(context, [...team.backlog, ...backlogs])),
      ],
      allow: [...(approvedForLoop(context, file, 'allow') ?? []), ...(given.allow ?? [])],
    },
  };
}
