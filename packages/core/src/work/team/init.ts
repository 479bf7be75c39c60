import { existsSync, writeFileSync } from 'node:fs';
import { findId } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { readable } from '../../git/git.js';
import { repositoryAt } from '../../git/repository.js';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError, systemCode } from '../../platform/errors.js';
import { listNames } from '../../platform/files.js';
import { findProgram } from '../../platform/run.js';
import type { LoadedAdapter } from '../../sessions/context/adapters.js';
import { requireProgram } from '../../sessions/context/agent-program.js';
import { distinct } from '../../sessions/operations/each.js';
import type { WorkContext } from '../context.js';
import { noteSuggestion } from './approval.js';
import type { LeftOut, Suggestion } from './project/suggest.js';
import { teamOf } from './read.js';

export interface InitOptions {
  /** The agent that builds. */
  builder?: string;
  /** Otherwise the first of these that is installed builds, and the next reviews. */
  prefer?: readonly string[];
}

export interface InitResult {
  path: string;
  text: string;
  /** Otherwise the team has named sessions, which `up` must start. */
  hasWorkers: boolean;
  /** What the project's CI runs, and the check does not. */
  leftOut: LeftOut[];
}

/** The installed agents, without those that seem not to be logged in, unless that is all of them. */
async function usableAgents(context: WorkContext, prefer: readonly string[]): Promise<LoadedAdapter[]> {
  const { adapters, env } = context;
  const names = distinct([...prefer, ...adapters.packages.map(({ name }) => name)]);
  const loaded = await Promise.all(names.map((name) => adapters.get(name).catch(() => undefined)));
  const installed: LoadedAdapter[] = [];
  const loggedIn: LoadedAdapter[] = [];
  for (const adapter of loaded) {
    if (!adapter || !(await findProgram(adapter.facts.command, env))) continue;
    installed.push(adapter);
    if (!(await adapter.ask((agent) => agent.checkLogin({ env, realHome: agent.realHome(env) }))))
      loggedIn.push(adapter);
  }
  if (installed.length > 0) return loggedIn.length > 0 ? loggedIn : installed;
  throw new MamError(
    'program-not-found',
    'No coding agent was found on PATH.',
    'Install one of those that `mam adapters` lists, and log in to it.',
  );
}

/** JSON is YAML, and needs no thought about which text must be quoted. */
const asYaml = (value: unknown) => JSON.stringify(value);

/** One command a line. YAML folds them into one text. */
const commandList = (key: string, commands: string[], indent: string) =>
  commands.length === 1
    ? [`${indent}${key}: ${asYaml(commands[0])}`]
    : [`${indent}${key}: >-`, commands.map((command) => `${indent}  ${command}`).join(' &&\n')];

const commandLines = ({ setup }: Suggestion, indent: string) => [
  `${indent}# Prepares each new checkout. List ignored files that it needs, such as .env, in .worktreeinclude.`,
  ...(setup.length > 0 ? commandList('setup', setup, indent) : [`${indent}# setup: npm ci`]),
];

function leftOutLines(leftOut: LeftOut[]): string[] {
  const groups = new Map<string, Set<string>>();
  for (const { command, source, reason } of leftOut)
    groups.set(reason, (groups.get(reason) ?? new Set<string>()).add(command ? `${command}  (${source})` : source));
  return [...groups]
    .flatMap(([reason, commands]) => [`Left out, because ${reason}:`, ...[...commands].map((it) => `  ${it}`)])
    .map((line) => `  # ${line.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}`);
}

const landingLines = ({ check, leftOut, hasTests }: Suggestion, canMerge: boolean) => [
  '  # Each tree must pass this before it is reviewed.',
  ...(check.length > 0 ? commandList('check', check, '  ') : ['  # check: make test']),
  ...leftOutLines(leftOut),
  ...(hasTests ? [] : ['  # The check lacks tests, so nothing is merged until you add them or allow it here.']),
  `  merge: ${canMerge && hasTests}`,
];

async function suggestionFor({ paths, env }: WorkContext, git: Git | undefined): Promise<Suggestion> {
  const listed = await git?.records(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const files = listed?.map(readable) ?? listNames(paths.workspace);
  const [{ suggestCommands }, versions, { which }] = await Promise.all([
    import('./project/suggest.js'),
    import('./project/ask-versions.js').then(({ askVersions }) => askVersions(files, env)),
    import('../../platform/which.js'),
  ]);
  return suggestCommands({
    top: paths.workspace,
    files,
    versions,
    isInstalled: (program) => which.sync(program, { path: env.PATH, nothrow: true }) !== null,
  });
}

const workerLines = (commands: Suggestion, builder: string, reviewer = builder) => [
  '# `mam run` takes each task of a plan or a checklist through building, the check and a review to a merge.',
  '# Each gets its own worktree and conversations, in a sandbox, so nothing stops to ask you.',
  'loop:',
  `  builder: ${builder}`,
  ...(reviewer === builder
    ? ['  # An agent of another vendor would find more than a second copy of the builder.']
    : []),
  `  reviewers: [${reviewer}]`,
  ...commandLines(commands, '  '),
  ...landingLines(commands, true),
  '  # The sandbox reaches only the package registries, and writes only its own folder. To allow more:',
  '  # sandbox: { network: [github.com], ports: [5432] }',
  '  # From this time on, or after so many tokens, a run starts no new step:',
  '  # until: "07:00"',
  '  # max-tokens: 50M',
];

/** Why the team has no workers. Without a sandbox on the machine, its check has none either. */
interface Obstacle {
  reason: string;
  hasNoSandbox: boolean;
}

function sessionLines(
  commands: Suggestion,
  [builder, reviewer = builder]: [LoadedAdapter, LoadedAdapter?],
  hasCommit: boolean,
  obstacle: Obstacle,
): string[] {
  const { name: agent, editingArgs } = builder.facts;
  const grants = ['    trust: true', '    allow-mam: true'];
  return [
    `# ${obstacle.reason}`,
    '# So these are named sessions, which keep their own permissions and can stop to ask you.',
    '# `mam up` starts them, and `mam loop start "TASK"` takes a task to a merge. Each key is a flag of `mam create`.',
    'sessions:',
    '  builder:',
    `    agent: ${agent}`,
    '    role: Write the code and its tests',
    hasCommit
      ? '    worktree: mam/builder'
      : '    # worktree: mam/builder  (this needs a git repository with a commit)',
    ...commandLines(commands, '    '),
    ...grants,
    "    # The agent's own arguments. For whatever they do not allow, it stops and asks you.",
    editingArgs.length > 0 ? `    args: ${asYaml(editingArgs).replaceAll('","', '", "')}` : '    # args: []',
    '  reviewer:',
    `    agent: ${reviewer.facts.name}`,
    '    role: Review changes',
    ...grants,
    '',
    'loop:',
    '  builder: builder',
    '  reviewers: [reviewer]',
    ...landingLines(commands, hasCommit),
    ...(obstacle.hasNoSandbox
      ? [
          "  # Without a sandbox, no loop starts until you allow the check to run the builder's code with all your rights:",
          '  # sandbox: false',
        ]
      : []),
  ];
}

const canBeConfined = ({ facts }: LoadedAdapter) => Boolean(facts.launchConfined);

async function obstacleTo(
  context: WorkContext,
  builder: LoadedAdapter,
  hasCommit: boolean,
): Promise<Obstacle | undefined> {
  const fault = await context.machine.sandbox.findFault(context.env);
  if (fault) return { reason: `${fault.message} ${fault.hint}`, hasNoSandbox: true };
  if (!canBeConfined(builder)) return { reason: `${builder.facts.name} cannot be confined.`, hasNoSandbox: false };
  return hasCommit ? undefined : { reason: 'Workers need a git repository with a commit.', hasNoSandbox: false };
}

export async function init(
  context: WorkContext,
  { builder: wanted, prefer = [] }: InitOptions = {},
): Promise<InitResult> {
  const { teamFile: path, workspace } = context.paths;
  const exists = new MamError('refused', `${path} exists, and was left as it is.`, 'Edit it, or move it away first.');
  if (existsSync(path)) throw exists;
  const agents = await usableAgents(context, prefer);
  const builder =
    wanted === undefined
      ? ((agents.find(canBeConfined) ?? agents[0]) as LoadedAdapter)
      : await context.adapters.get(wanted);
  await requireProgram(context, builder);
  const others = agents.filter(({ facts }) => facts.name !== builder.facts.name);
  const git = await repositoryAt(workspace, context.env);
  const hasCommit = Boolean(git && (await findId(git, 'HEAD')));
  const [commands, obstacle] = await Promise.all([
    suggestionFor(context, git),
    obstacleTo(context, builder, hasCommit),
  ]);
  const lines = obstacle
    ? sessionLines(commands, [builder, others[0]], hasCommit, obstacle)
    : workerLines(commands, builder.facts.name, others.find(canBeConfined)?.facts.name);
  const text = `${lines.join('\n')}\n`;
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    throw systemCode(error) === 'EEXIST' ? exists : error;
  }
  if (obstacle) context.warn(`${obstacle.reason} So the team has named sessions, which are not confined.`);
  await prepareStateDir(context.paths, context.env);
  if (!context.caller) noteSuggestion(context, await teamOf(context));
  return { path, text, hasWorkers: !obstacle, leftOut: commands.leftOut };
}
