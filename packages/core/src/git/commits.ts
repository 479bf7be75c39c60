import type { Git } from './git.js';
import { GitError, rawOf, readable } from './git.js';

/** The id that a name such as `HEAD` stands for, if it exists. */
export const findId = (git: Git, name: string) => git.find('rev-parse', '--quiet', '--verify', name);

export const idOf = (git: Git, name: string) => git.run('rev-parse', '--verify', name);

const maxRemembered = 200;
/** By commit. A landing asks for the same few again and again, and a commit's tree never changes. */
const trees = new Map<string, string>();

function rememberTree(commit: string, tree: string): void {
  if (trees.size >= maxRemembered) trees.clear();
  if (isFullId(commit) && isFullId(tree)) trees.set(commit, tree).set(tree, tree);
}

const isFullId = (name: string) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(name);

export async function treeOf(git: Git, commit: string): Promise<string> {
  const tree = trees.get(commit) ?? (await idOf(git, `${commit}^{tree}`));
  rememberTree(commit, tree);
  return tree;
}

export const tipOf = (git: Git, branch: string) => idOf(git, `refs/heads/${branch}`);

/** `HEAD` if it has a commit, and the other side of a merge that is under way. */
export async function headsOf(git: Git): Promise<string[]> {
  return (await Promise.all([findId(git, 'HEAD'), findId(git, 'MERGE_HEAD')])).flatMap((id) => id ?? []);
}

export async function contains(git: Git, commit: string, ancestor: string): Promise<boolean> {
  return commit === ancestor || (await git.find('merge-base', '--is-ancestor', ancestor, commit)) !== undefined;
}

async function commitTree(git: Git, tree: string, parents: string[], message: string, isSigned: boolean) {
  const flags = [isSigned ? '-S' : '--no-gpg-sign', ...[...new Set(parents)].flatMap((parent) => ['-p', parent])];
  const { output } = await git.call(['commit-tree', ...flags, tree], { input: rawOf(`${message.trimEnd()}\n`) });
  const commit = output.trim();
  rememberTree(commit, tree);
  return commit;
}

/** Makes a commit in the user's name, signed if theirs are. No branch has it yet. */
export async function commitAsUser(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const isSigned = (await git.find('config', '--type=bool', 'commit.gpgSign')) === 'true';
  return commitTree(git, tree, parents, message, isSigned);
}

/** Makes a commit for mam's own use, which needs no identity or key of the user's. */
export function commitAsMam(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const [name, email] = ['mam', 'mam@localhost'];
  const variables = {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  };
  return commitTree(git.with({ variables }), tree, parents, message, false);
}

export interface Combination {
  /** If there are conflicts, it has their markers. */
  tree: string;
  conflicts: string[];
}

/** What a merge of two commits would give, worked out without touching any file. */
export async function mergeCommits(git: Git, ours: string, theirs: string): Promise<Combination> {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const { status, output } = await git.call(args, { statuses: [0, 1] });
  const [tree, ...paths] = readable(output).split('\0').filter(Boolean);
  if (!tree) throw new GitError('merge-tree', git.path, { status, stderr: 'it gave no tree' });
  return { tree, conflicts: status === 1 && paths.length === 0 ? ['.'] : paths };
}

/** Makes the change between `from` and `to` in `onto` as well. Each is a tree or a commit, whose history plays no part. */
export async function applyChange(git: Git, change: { from: string; to: string }, onto: string): Promise<Combination> {
  const [from, to, target] = await Promise.all([treeOf(git, change.from), treeOf(git, change.to), treeOf(git, onto)]);
  if (from === target) return { tree: to, conflicts: [] };
  if (from === to) return { tree: target, conflicts: [] };
  // Before 2.40, git cannot be told the common ancestor, so this makes a history that has only that one.
  const root = await commitAsMam(git, from, [], 'Before');
  const [ours, theirs] = await Promise.all([
    commitAsMam(git, target, [root], 'Base'),
    commitAsMam(git, to, [root], 'Change'),
  ]);
  return mergeCommits(git, ours, theirs);
}
