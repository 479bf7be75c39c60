import { existsSync, writeFileSync } from 'node:fs';
import { findId } from '../../git/commits.js';
import { repositoryAt } from '../../git/repository.js';
import { MamError, systemCode } from '../../platform/errors.js';
import { findProgram } from '../../platform/run.js';
import type { LoadedAdapter } from '../../sessions/context/adapters.js';
import { requireProgram } from '../../sessions/context/agent-program.js';
import { distinct } from '../../sessions/operations/each.js';
import type { WorkContext } from '../context.js';
import type { ProjectCommands } from './project-commands.js';
import { suggestCommands } from './project-commands.js';
export interface InitOptions {
  /** The agent that builds. */
  builder?: string;
  /** Otherwise the first of these that is installed builds, and the next ones review. */
  prefer?: readonly string[];
}

export interface InitResult {
  path: string;
  text: string;
}

const maxReviewers = 2;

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

function teamText(
  { setup, check }: ProjectCommands,
  builder: LoadedAdapter,
  others: LoadedAdapter[],
  hasCommit: boolean,
): string {
  const { name: agent, editingArgs } = builder.facts;
  const reviewers = (others.length > 0 ? others : [builder]).map(({ facts }) => facts.name);
  const grants = ['    trust: true', '    allow-mam: true'];
  return [
    '# Your team. `mam up` starts it, and `mam loop start "TASK"` takes a task from plan to merge.',
    '# Each key of a session is a flag of `mam create`. `trust` answers the question whether to trust the folder,',
    '# and `allow-mam` lets the agent report on its jobs without a permission dialog.',
    'sessions:',
    '  builder:',
    `    agent: ${agent}`,
    '    role: Write the code and its tests',
    '    # It works on a branch and in a folder of its own. List ignored files that it needs, such as .env, in .worktreeinclude.',
    hasCommit
      ? '    worktree: mam/builder'
      : '    # worktree: mam/builder  (this needs a git repository with a commit)',
    '    # This runs once in the new worktree, and in the clean checkout before each check.',
    setup ? `    setup: ${asYaml(setup)}` : '    # setup: npm ci',
    ...grants,
    "    # The agent's own arguments. For whatever they do not allow, it stops and asks you.",
    editingArgs.length > 0 ? `    args: ${asYaml(editingArgs).replaceAll('","', '", "')}` : '    # args: []',
    ...(others.length > 0 ? [] : ['  # An agent of another vendor would find more than a second copy of the builder.']),
    ...reviewers.flatMap((name) => [
      `  ${name}-reviewer:`,
      `    agent: ${name}`,
      '    role: Review changes',
      ...grants,
    ]),
    '',
    '# The defaults of `mam loop start`.',
    'loop:',
    '  builder: builder',
    `  reviewers: [${reviewers.map((name) => `${name}-reviewer`).join(', ')}]`,
    "  # Each tree must pass this before it is reviewed. It runs the builder's code, outside any sandbox.",
    check ? `  check: ${asYaml(check)}` : '  # check: make test',
    '  rounds: 3',
    '  # Merge a tree that has passed into the branch that is checked out at the first `mam up`.',
    ...(check ? [] : ['  # No check was found, so nothing is merged until you write one or allow it here.']),
    `  merge: ${hasCommit && Boolean(check)}`,
    '  # instructions:',
    '  #   review: Look hardest at error handling.',
    '',
  ].join('\n');
}

export async function init(
  context: WorkContext,
  { builder: wanted, prefer = [] }: InitOptions = {},
): Promise<InitResult> {
  const { teamFile: path, workspace } = context.paths;
  const exists = new MamError('refused', `${path} exists, and was left as it is.`, 'Edit it, or move it away first.');
  if (existsSync(path)) throw exists;
  const agents = await usableAgents(context, prefer);
  const builder = wanted === undefined ? (agents[0] as LoadedAdapter) : await context.adapters.get(wanted);
  await requireProgram(context, builder);
  const others = agents.filter(({ facts }) => facts.name !== builder.facts.name).slice(0, maxReviewers);
  const git = await repositoryAt(workspace, context.env);
  const text = teamText(
    await suggestCommands(workspace, context.env),
    builder,
    others,
    Boolean(git && (await findId(git, 'HEAD'))),
  );
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    throw systemCode(error) === 'EEXIST' ? exists : error;
  }
  return { path, text };
}
