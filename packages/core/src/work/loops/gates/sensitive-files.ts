import { realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Change } from '../../../git/changes.js';
import { pathInTree } from '../../../git/changes.js';
import type { Git } from '../../../git/git.js';
import { readable } from '../../../git/git.js';
import { includeFile } from '../../../git/included.js';
import { hooksDirOf } from '../../../git/repository.js';
import { unlessMissing } from '../../../platform/errors.js';
import { listNames } from '../../../platform/files.js';
import { fullHash } from '../../../platform/hashes.js';
import { isAmong, matcherOf } from '../../../platform/patterns.js';
import { gitIn, mainCheckoutOf } from '../../../sessions/worktrees/find.js';
import type { Loop } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';

// The files whose change someone must be told of. Patterns have the form of `.gitignore`.

const ofHooks = ['.husky/', '.githooks/', '.pre-commit-config.y*ml', 'lefthook*.y*ml', '.lefthook*'];

const ofCi = [
  ...['.github', '.gitea', '.forgejo'].flatMap((folder) => [`${folder}/workflows/`, `${folder}/actions/`]),
  ...['.gitlab-ci.yml', '.gitlab/ci/', '.circleci/', '.buildkite/', '.woodpecker*', '.travis.yml', '.drone.yml'],
  ...['Jenkinsfile', 'azure-pipelines.y*ml', 'bitbucket-pipelines.yml'],
];

const maxImports = 50;

/** The tracked files that this repository's hooks are, wherever its settings or a link put them. */
async function hookFilesOf(main: Git): Promise<string[]> {
  const folder = await hooksDirOf(main);
  const targets = listNames(folder).flatMap(
    (name) => unlessMissing(() => realpathSync.native(join(folder, name))) ?? [],
  );
  return [`${relative(main.path, folder)}/`, ...targets.map((path) => relative(main.path, path))];
}

/** A link in the place of a folder is a change to everything in it. */
const matching = (patterns: string[]) => {
  const isMatch = matcherOf(patterns);
  return (path: string) => isMatch(path) || isMatch(`${path}/`) || patterns.some((it) => it.startsWith(`${path}/`));
};

/** The changes to what instructs or configures an agent. That includes what the base's instructions link to or import. */
export async function instructionsAmong(context: WorkContext, from: string, changes: Change[]): Promise<Change[]> {
  const patterns = [
    'AGENTS*.md',
    '.agents/',
    ...context.adapters.packages.flatMap(({ projectSettings }) => projectSettings),
  ];
  const [git, isOfAgent] = [gitIn(context), matching(patterns)];
  const reached = new Set(
    (await git.records(['ls-tree', '-z', '--name-only', from]))
      .map(readable)
      .filter((name) => name.endsWith('.md') && isOfAgent(name)),
  );
  for (const path of reached) {
    // The content of a link is its target.
    const { output } = await git.call(['cat-file', 'blob', `${from}:${path}`], { statuses: [0, 128] });
    for (const [, link, imported] of readable(output).matchAll(
      /^(\S+)$(?<=^\S+\.\w+)(?![\s\S])|(?:^|\s)@([\w./-]+\.\w+)/g,
    ))
      if (reached.size < maxImports) reached.add(pathInTree(join(dirname(path), link ?? imported ?? '')));
  }
  return changes.filter(({ path }) => isOfAgent(path) || reached.has(path));
}

/** The changes that alter what mam, git, CI or an agent will do. */
export async function protectedAmong(
  context: WorkContext,
  { policy }: Loop,
  from: string,
  changes: Change[],
): Promise<Change[]> {
  const [hooks, instructions] = await Promise.all([
    mainCheckoutOf(context).then(hookFilesOf),
    instructionsAmong(context, from, changes),
  ]);
  const tests = [matching(['mam.yaml', includeFile, ...ofHooks, ...ofCi]), matching(policy.protect), isAmong(hooks)];
  const ofAgents = new Set(instructions);
  return changes.filter(
    (change) => ofAgents.has(change) || tests.some((test) => test(change.path) || test(`${change.path}/`)),
  );
}

/** An approval holds for exactly these contents. */
export const fingerprintOf = (changes: Change[]) =>
  fullHash(JSON.stringify(changes.map(({ raw, after }) => [raw, after])));
