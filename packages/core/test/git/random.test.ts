/** @module-tag slow */
import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openLoops } from '../fake/loops.js';

// A builder leaves a random folder, and the user does random things to their checkout. Each file holds a word of its own.

const seed = Number(process.env.SEED ?? 1);
const runs = Number(process.env.RUNS ?? (process.env.SOAK ? 400 : 25));

const tracked = ['code.txt', 'src/one.txt', 'src/two.txt', 'docs/deep/three.txt'];
const names = fc.constantFrom(
  ...tracked,
  ...['new.txt', 'src/new.txt', 'lib/util.js', 'x.log', 'built/out', 'docs', 'code.txt/inner'],
  ...['-rf', ':(top)x', 'a b/c*', 'new\nline', '"q"', '새 파일', 'back\\slash'],
);
const orders = (...kinds) =>
  fc.array(fc.record({ kind: fc.constantFrom(...kinds), name: names, isNeeded: fc.boolean() }), {
    minLength: 1,
    maxLength: 5,
    size: 'max',
  });
const scenario = fc.record({
  builder: orders(
    'write',
    'write',
    'write',
    'write',
    'delete',
    'link',
    'nest',
    'ignore',
    'exclude',
    'ignoreGlobally',
    'assume',
    'skip',
    'stage',
    'commit',
    'branch',
    'executable',
    'bytes',
  ),
  user: orders(
    'nothing',
    'nothing',
    'edit',
    'stage',
    'commit',
    'commit',
    'amend',
    'switch',
    'detach',
    'bisect',
    'gc',
    'exclude',
  ),
});

const attempt = (work) => {
  try {
    work();
    return true;
  } catch {
    return false;
  }
};

/** Writes a file in the place of whatever is there. */
function put(folder, name, text) {
  const path = join(folder, name);
  rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  if (text !== undefined) writeFileSync(path, text);
  return path;
}

const patternFor = (name) => `\n/${name.split('/')[0].replace(/[^\w.]/g, '*')}\n`;

/** The words in the files and links under a folder. */
function wordsUnder(folder) {
  const walk = (path) => {
    const stats = lstatSync(path);
    if (!stats.isDirectory())
      return (stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'latin1')).match(/word-\w+/g) ?? [];
    const entries = readdirSync(path, 'buffer').filter((name) => !['.git', '.mam', '.checks'].includes(`${name}`));
    return entries.flatMap((name) => walk(Buffer.concat([path, Buffer.from('/'), name])));
  };
  return existsSync(folder) ? walk(Buffer.from(folder)) : [];
}

function act(checkout, common, home, { kind, name }, word) {
  const { path, git } = checkout;
  const literal = `:(literal)${name}`;
  const write = () => put(path, name, word);
  const actions = {
    write,
    edit: write,
    nothing() {},
    delete: () => put(path, name),
    link: () => symlinkSync(word, put(path, name)),
    executable: () => chmodSync(write(), 0o755),
    bytes: () => writeFileSync(Buffer.from(`${path}/caf\xe9`, 'latin1'), word),
    nest: () => [git('init', put(path, name)), put(path, `${name}/inside`, word)],
    ignore: () => [write(), appendFileSync(join(path, '.gitignore'), patternFor(name))],
    exclude: () => [write(), appendFileSync(join(common, 'info/exclude'), patternFor(name))],
    ignoreGlobally: () => [write(), put(home, '.config/git/ignore', patternFor(name))],
    assume: () => [git('update-index', '--assume-unchanged', '--', name), write()],
    skip: () => [git('update-index', '--skip-worktree', '--', name), write()],
    stage: () => [write(), git('add', '--force', '--', literal)],
    commit: () => [actions.stage(), git('commit', '-m', 'By hand')],
    amend: () => [actions.stage(), git('commit', '--amend', '-m', 'Amended')],
    branch: () => [git('checkout', '-b', word), actions.commit()],
    switch: () => git('checkout', '-b', word),
    detach: () => git('checkout', '--detach'),
    bisect: () => git('bisect', 'start'),
    gc: () => git('gc', '--prune=now'),
  };
  // Some orders make no sense after others, as a file below a file.
  attempt(actions[kind]);
}

const seen = new Set();

test.for(fc.sample(scenario, { seed, numRuns: runs }).map((it, index) => [index, it]))(
  `with seed ${seed}, folder %i lands proven or is kept whole`,
  async ([, { builder, user }]) => {
    const { team, mam, main, a, report, judge, start } = await openLoops({}, ({ main }) => {
      for (const file of tracked) main.commit({ [file]: 'old\n' });
    });
    const [home, common] = [join(team.dir, 'home'), join(main.path, '.git')];
    const script = join(team.dir, 'check.sh');
    const id = await start({ check: `. ${script}`, rounds: 1 });
    for (const [index, order] of builder.entries()) act(a, common, home, order, `word-b${index}`);
    const written = wordsUnder(a.path);
    // The check needs some of what the builder has written, and passes in its folder. It is green on the base too.
    const needed = written.filter(
      (word) => builder[Number(word.slice(6))].isNeeded && builder[Number(word.slice(6))].kind !== 'link',
    );
    const finds = (word) => `grep -rqs --exclude-dir=.git ${word} .`;
    writeFileSync(script, `! ${finds('word-b')} || { ${[...needed.map(finds), 'true'].join(' && ')}; }`);
    await report('a', 'Built');

    for (const [index, order] of user.entries()) act(main, common, home, order, `word-u${index}`);
    const [before, ofUser] = [main.git('rev-parse', 'main'), wordsUnder(main.path)];
    const committedByUser = spawnSync('git', ['grep', '-aoh', 'word-u.', 'main'], {
      cwd: main.path,
      env: team.context.env,
      encoding: 'utf8',
    }).stdout;
    if ((await mam.loops.show(id)).verdicts.length > 0) await judge('x', 'pass');
    const { state, commit, cause, rounds } = await mam.loops.show(id);
    seen.add(commit ? 'merged' : (rounds[0].outcome ?? cause));
    const story = JSON.stringify({ builder, user, state, cause, reason: (await mam.loops.show(id)).reason });
    expect(['git', 'error'], story).not.toContain(cause);
    expect(wordsUnder(main.path), story).toEqual(
      expect.arrayContaining(ofUser.filter((word) => !committedByUser.includes(word))),
    );

    if (commit) {
      const clone = join(team.dir, 'clone');
      main.git('clone', '--branch', 'main', '.', clone);
      execFileSync('/bin/sh', [script], { cwd: clone, env: team.context.env });
      expect([main.git('rev-parse', 'main'), main.git('rev-parse', 'main^@')], story).toEqual([commit, before]);
      return;
    }
    expect(main.git('rev-parse', 'main'), story).toBe(before);
    await mam.loops.cancel(id);
    // Half of the folders first go to another task.
    if (user[0].isNeeded) await start();
    await mam.purge('all', { yes: true, removeWorktree: true });
    main.git('reflog', 'expire', '--expire=now', '--all');
    main.git('gc', '--prune=now');
    const inGit = main.git('log', '--all', '--patch', '--text', '--diff-merges=separate');
    expect([...wordsUnder(`${main.path}.worktrees`), ...(inGit.match(/word-b\d/g) ?? [])], story).toEqual(
      expect.arrayContaining(written),
    );
  },
);

test('the random folders have met each kind of ending', () => {
  expect([...seen]).toEqual(expect.arrayContaining(['merged', 'refused', 'check-failed', 'conflict', 'checkout']));
});
