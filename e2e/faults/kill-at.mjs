// Loaded with `node --import`, this kills mam just after its KILL_AT-th effect: a commit, a change to a file,
// a signal, or the start of a tmux, git or shell command that acts. So every step is reached with no switch in mam itself.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Database } from '../support/sqlite.mjs';

const kill = process.kill.bind(process);
// With KILL_IN, only the program of this name is killed.
let remaining = process.argv[1].endsWith(process.env.KILL_IN ?? '') ? Number(process.env.KILL_AT) : -1;
// With KILL_AFTER, only the statements that match this pattern count.
const onlyAfter = process.env.KILL_AFTER && new RegExp(process.env.KILL_AFTER);

const children = [];

function killAfter(owner, name, isEffect = () => true) {
  const original = owner[name];
  owner[name] = function (...args) {
    const counts = onlyAfter ? onlyAfter.test(this?.source ?? '') : isEffect.apply(this, args);
    const result = original.apply(this, args);
    if (result instanceof childProcess.ChildProcess) children.push(result);
    if (counts && --remaining === 0) {
      // With KILL_GIT, its git goes down with it, as when the machine dies.
      for (const child of children) if (process.env.KILL_GIT && child.spawnfile === 'git') child.kill('SIGKILL');
      kill(process.pid, 'SIGKILL');
    }
    return result;
  };
}

const statement = Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1'));
let committedChanges = 0;
killAfter(statement, 'run', function () {
  if (this.source !== 'COMMIT') return !this.database.inTransaction && /^(INSERT|UPDATE|DELETE)/.test(this.source);
  const before = committedChanges;
  committedChanges = this.database.prepare('SELECT total_changes()').pluck().get();
  return committedChanges !== before;
});
for (const name of ['writeFileSync', 'appendFileSync', 'renameSync', 'symlinkSync']) killAfter(fs, name);
killAfter(fs, 'rmSync', (path) => fs.existsSync(path));
killAfter(process, 'kill', (_, signal) => signal !== 'SIGCONT');
for (const name of ['spawn', 'execFile'])
  killAfter(childProcess, name, (_, args) =>
    /new-session|paste-buffer|send-keys|kill-pane|\b(delete|commit-tree|reset|update-ref|read-tree|checkout-index|worktree (add|remove))|exec \/bin\/sh/.test(
      args.join(' '),
    ),
  );
syncBuiltinESMExports();
