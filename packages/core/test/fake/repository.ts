import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { openTeam } from './team.js';

/** A fake team in a real git repository. `main` is its checkout, and `at(name)` a session's. */
export async function openRepository() {
  const team = await openTeam();
  for (const tool of ['git', 'sleep', 'seq', 'sed', 'basename', 'uname', 'chmod', 'mkdir', 'rm', 'grep', 'cat'])
    symlinkSync(which.sync(tool), join(team.dir, 'bin', tool));
  const settings = '[user]\nname = test\nemail = test@example.invalid\n[protocol "file"]\nallow = always\n';
  writeFileSync(join(team.dir, 'home/.gitconfig'), settings);
  const checkout = (path) => ({
    path,
    git: (...args) =>
      execFileSync('git', args, { cwd: path, env: team.context.env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    read: (file) => readFileSync(join(path, file), 'utf8'),
    write(files) {
      for (const [file, text] of Object.entries(files)) {
        mkdirSync(dirname(join(path, file)), { recursive: true });
        writeFileSync(join(path, file), text);
      }
    },
    has: (file) => Boolean(lstatSync(join(path, file), { throwIfNoEntry: false })),
    remove: (file) => rmSync(join(path, file), { force: true }),
    commit(files) {
      this.write(files);
      this.git('add', '--force', '--', ...Object.keys(files));
      this.git('commit', '-m', `Change ${Object.keys(files)}`);
    },
  });
  const main = checkout(team.mam.root);
  main.git('init', '-b', 'main');
  main.commit({ 'code.txt': 'start\n', '.gitignore': '.env\nbuilt/\n' });
  const at = (branch) => checkout(`${main.path}.worktrees/${branch}`);
  /** Creates a session in a worktree of the same name. */
  const inWorktree = async (name, options = {}) => {
    await team.mam.create(name, { agent: 'fake', worktree: name, ...options });
    return at(name);
  };
  return { team, mam: team.mam, main, at, checkout, inWorktree };
}
