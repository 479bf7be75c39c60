import { lstatSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { MamError, unlessMissing } from './errors.js';
import type { Environment, UserEnvironment } from './variables.js';

export type Paths = ReturnType<typeof pathsOf>;

/** Every path is derived from the workspace and a uuid, never stored, so that a checkout can move. */
export function pathsOf(workspace: string) {
  const state = join(workspace, '.mam');
  return {
    workspace,
    state,
    teamFile: join(workspace, 'mam.yaml'),
    registry: join(state, 'agent-sessions.db'),
    backup: join(state, 'agent-sessions.backup.db'),
    mirror: join(state, 'agent-sessions.yaml'),
    monitorLog: join(state, 'monitor.log'),
    homes: join(state, 'agent_homes'),
    runDirs: join(state, 'run'),
    bin: join(state, 'bin'),
    /** Beside the checkout: inside it, every search and build there would see the files twice. */
    worktrees: `${workspace}.worktrees`,
    setAside: join(`${workspace}.worktrees`, '.set-aside'),
    checkIndexes: join(state, 'checks'),
    loops: join(state, 'loops'),
    ofLoop: (id: string) => join(state, 'loops', id),
    lock: (name: string) => join(state, 'locks', `${name}.lock`),
  };
}

/** For sockets and launch scripts. It follows tmux's own variable for moving sockets. */
export function runtimeDir(env: Environment): string {
  return join(env.TMUX_TMPDIR || '/tmp', `mam-${process.getuid?.()}`);
}

/** For the user's own settings of mam. */
export function userConfigDir(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(env.HOME ?? '/', '.config'), 'mam');
}

/** For what the workspaces of one user share. */
export function userStateDir(env: UserEnvironment): string {
  return join(env.XDG_STATE_HOME || join(env.HOME, '.local', 'state'), 'mam');
}

/** In a shared temp folder, someone else may have made the folder first. */
export function makePrivateDir(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const stats = lstatSync(path);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || stats.mode & 0o077) {
    throw new MamError('failed', `${path} is not a private folder of yours.`, 'Remove it, or set TMUX_TMPDIR.');
  }
}

/** True if `path` is `folder` or lies below it. */
export function isInside(path: string, folder: string): boolean {
  const step = relative(folder, path);
  return step.split(sep)[0] !== '..' && !isAbsolute(step);
}

/** The form in which a path is stored: relative if it would move with the workspace. */
export function portable(path: string, workspace: string): string {
  return isInside(path, workspace) ? relative(workspace, path) || '.' : path;
}

export function realFolder(path: string, what: string): string {
  if (unlessMissing(() => statSync(path))?.isDirectory()) return realpathSync.native(path);
  throw new MamError('usage', `The ${what} ${path} is not a folder.`, 'Name a folder that exists.');
}

export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...ancestorsOf(parent)];
}
