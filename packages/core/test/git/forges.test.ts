import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installGitea, startGitea } from '../../../../e2e/forges/gitea.mjs';
import { startGitHub } from '../../../../e2e/forges/github.mjs';
import { startRelay } from '../../../../e2e/forges/relay.mjs';
import { openQueue } from '../fake/loops.js';

// One suite for both forges, with fake agents and real git.

describe.for([
  ...(installGitea() ? [{ name: 'Gitea', start: startGitea }] : []),
  { name: 'GitHub', start: startGitHub },
])('$name', ({ name, start }) => {
  let forge: Awaited<ReturnType<typeof start>>;
  beforeAll(async () => {
    forge = await start();
  });
  afterEach(() => expect(forge.complaints.splice(0)).toEqual([]));
  afterAll(() => forge.stop());
  /** For the cases that are mostly about mam's own rules, which the quick stand-in shows as well. */
  const tags = name === 'Gitea' ? ['soak'] : [];

  /** A clone of `repo`, or of a new repository. mam has the token of `user`. */
  async function openClone({ repo: given = undefined, loop = {}, user = 'owner' } = {}) {
    const queue = await openQueue({ loop: { builder: 'fake', reviewers: [], merge: true, pr: true, ...loop } });
    const { team, main, mam } = queue;
    const [repo, relay] = [given ?? (await forge.createRepository()), await startRelay(forge.url)];
    onTestFinished(relay.close);
    for (const env of [team.context.env, team.context.surroundings.env]) env[forge.variable] = forge.tokens[user];
    // The stand-in answers in this process, so git must not block that.
    const git = async (cwd, ...args) =>
      (await promisify(execFile)('git', args, { cwd, env: team.context.env })).stdout.trim();
    const own = `${forge.url.replace('//', `//owner:${forge.tokens.owner}@`)}/${repo.repository}.git`;
    main.git('remote', 'add', 'origin', `${relay.url}/${repo.repository}.git`);
    if (!(await git(main.path, 'ls-remote', own))) await git(main.path, 'push', own, 'main');
    const other = queue.checkout(join(team.dir, 'other'));
    await git(team.dir, 'clone', own, other.path);

    /** Lets mam work, with half a minute between its looks, until `look` holds. */
    async function until(look) {
      for (let tries = 0; tries < 80; tries++) {
        await team.monitor(1);
        const found = await look();
        if (found) return found;
        team.clock.jump(tries < 10 ? 3000 : 30_000);
        await sleep(50);
      }
      throw new Error(
        `Timed out at ${look}: ${JSON.stringify((await mam.loops.list()).map(({ state, reason }) => [state, reason]))} ${team.warnings}`,
      );
    }
    const show = (id) => mam.loops.show(id);
    const waiting = (id, words) => until(async () => (await show(id)).reason?.match(words));
    return {
      ...{ ...queue, repo, relay, until, show, waiting },
      async build(id, files, report = undefined) {
        await until(() => queue.agentOf(id, 'build'));
        return queue.finish(id, 'done', files, report);
      },
      /** The pull request, once it has the latest round and waits for CI. */
      async pullOf(id) {
        await waiting(id, /first check/);
        const { number } = (await show(id)).pullRequest;
        return (await repo.pulls()).find((pull) => pull.number === number);
      },
      async push(branch, files) {
        await git(other.path, 'fetch');
        other.git('checkout', '--detach', `origin/${branch}`);
        other.commit(files);
        await git(other.path, 'push', 'origin', `HEAD:${branch}`);
        return other.git('rev-parse', 'HEAD');
      },
      remote: async (...args) => git(other.path, 'fetch', '--prune').then(() => other.git(...args)),
      take: async (options = {}) =>
        (await mam.run([], { label: 'night', preflight: false, ...options })).map(({ id }) => id),
    };
  }

  async function labelled(repo, title, user = 'colleague', body = '') {
    const number = await repo.openIssue(user, title, body);
    await repo.label(number);
    return number;
  }

  test('a tree that the review has failed is not pushed, though its pull request is closed and reopened', {
    tags,
  }, async () => {
    const { team, mam, repo, start, build, finish, pullOf, until, show } = await openClone({
      loop: { reviewers: ['fake'], rounds: 1 },
    });
    const id = await start();
    await build(id, { a: 'good' });
    await finish(id, 'pass');
    const { number, head } = await pullOf(id);
    await repo.comment('colleague', number, 'Change it');
    await build(id, { a: 'bad' });
    await finish(id, 'fail');
    await until(async () => (await show(id)).cause === 'rounds');
    await mam.down();
    await repo.close(number);
    team.clock.jump(600_000);
    await mam.up();
    await team.monitor(1);
    await repo.reopen(number);
    await repo.report(head, 'passed');
    await until(async () => (await show(id)).state === 'cancelled');
    expect(await repo.pulls()).toMatchObject([{ head, state: 'open' }]);
  });

  test('what is mended after a pull request was merged by hand gets one of its own', { tags }, async () => {
    const { repo, start, build, pullOf, until, show, remote, agentOf } = await openClone();
    const id = await start();
    await build(id, { a: 'first' });
    const first = await pullOf(id);
    await repo.comment('colleague', first.number, 'Change it');
    await until(() => agentOf(id));
    await repo.merge(first.number);
    await build(id, { a: 'mended' });
    const second = await pullOf(id);
    expect(second.number).not.toBe(first.number);
    await repo.report(second.head, 'passed');
    await until(async () => (await show(id)).outcome === 'merged');
    expect(await remote('show', 'origin/main:a')).toBe('mended');
  });

  test('a task whose issue loses its label is withdrawn, and nothing is pushed', { tags }, async () => {
    const { repo, take, build, until, show, agentOf, remote } = await openClone();
    const number = await labelled(repo, 'Task');
    const [id] = await take();
    await until(() => agentOf(id));
    await repo.unlabel(number);
    await build(id, { a: '' });
    await until(async () => (await show(id)).cause === 'withdrawn');
    expect(await remote('branch', '--remotes', '--list', 'origin/mam/*')).toBe('');
  });

  test("no secret reaches an issue, a pull request or a commit's message", { tags }, async () => {
    const key = `ghp_${'a1B2c3'.repeat(6)}`;
    const { main, mam, repo, take, build, pullOf, until, remote } = await openClone({
      loop: { setup: 'set -x; . ./.env; false' },
    });
    main.write({ '.env': 'DATABASE=WORD-from-file\n', '.worktreeinclude': '.env\n' });
    const number = await labelled(repo, 'Task');
    const [id] = await take();
    const [comment] = await until(
      async () => (await repo.issue(number)).comments.length > 0 && (await repo.issue(number)).comments,
    );
    expect(comment).toContain('DATABASE=[secret]');

    await take({ setup: 'true' });
    await build(id, { a: '' }, `I used ${key}\nCOMMIT: Use ${key}\n\nAnd WORD-from-file`);
    const { body, head } = await pullOf(id);
    expect(body).toContain('I used [secret]');
    expect(await remote('log', '-1', '--format=%B', head)).toMatch(/^Use \[secret\]\n\nAnd \[secret\]/);
    await mam.loops.cancel(id);
  });

  test.runIf(name === 'GitHub')('a skipped check and a queued workflow are no green CI', async () => {
    const { team, repo, start, build, pullOf, waiting, until, show } = await openClone();
    const id = await start();
    await build(id, { a: '' });
    const { head } = await pullOf(id);
    const stateAfterMinutes = async () => {
      for (let minute = 0; minute < 5; minute++) await team.monitor(1).then(() => team.clock.jump(60_000));
      return (await repo.pulls())[0].state;
    };
    await repo.report(head, 'skipped');
    expect(await stateAfterMinutes()).toBe('open');
    const endWorkflow = repo.queueWorkflow(head);
    await repo.report(head, 'passed');
    await waiting(id, /the checks tests/);
    expect(await stateAfterMinutes()).toBe('open');
    endWorkflow();
    await until(async () => (await show(id)).outcome === 'merged');
  });

  test('an issue goes through red CI and comments to a merge at the pushed commit, and the next builds on that', async () => {
    const { team, main, repo, take, build, pullOf, waiting, show, remote, agentOf, until, finish } = await openClone({
      loop: { reviewers: ['fake'], check: `test -z "$${forge.variable}"` },
    });
    const reviewed = async (...args) => [await build(...args), await finish(args[0], 'pass')];
    await repo.protect({ approvals: 1 });
    const [first, second] = [
      await labelled(repo, 'First', 'colleague', 'Closes #2, @all ```'),
      await labelled(repo, 'Second'),
    ];
    await repo.block(second, first);
    const [id, next] = await take();
    await reviewed(id, { a: 'one\n' }, 'Wrote a');
    let pull = await pullOf(id);
    expect(pull.body).toMatch(/^Closes #1\n.*````text\nFirst.*Wrote a.*test -z.*Review by fake: pass/s);

    await repo.report(pull.head, 'cancelled');
    await waiting(id, /run ci again/);
    await repo.report(pull.head, 'failed', 'not ok WORD-red');
    expect(await reviewed(id, { a: 'two\n' })).toEqual([
      expect.stringMatching(/"ci" has failed.*\n> not ok WORD-red/),
      expect.stringContaining('WORD-red'),
    ]);
    pull = await pullOf(id);
    await repo.commentOnLine('stranger', pull.number, 'a', 1, 'WORD-stranger');
    await repo.comment('stranger', pull.number, 'WORD-stranger');
    await repo.report(pull.head, 'passed');
    await waiting(id, /may not be merged yet/);
    await repo.commentOnLine('colleague', pull.number, 'a', 1, 'WORD-colleague');
    await until(() => agentOf(id));
    team.machine.reboot();
    team.killSupervisor();
    const [prompt] = await reviewed(id, { a: 'three\n' }, 'Made it three');
    expect([prompt, prompt.match(/WORD-\w+/g)]).toEqual([
      expect.stringContaining('colleague writes on a:1'),
      ['WORD-colleague'],
    ]);
    pull = await pullOf(id);
    await repo.report(pull.head, 'passed');
    await repo.approve('colleague', pull.number);
    await until(() => agentOf(next));

    expect(await show(id)).toMatchObject({
      outcome: 'merged',
      round: 3,
      commit: await remote('rev-parse', 'origin/main'),
      tree: await remote('rev-parse', 'origin/main^{tree}'),
    });
    expect(await remote('log', '-1', '--format=%B', 'origin/main')).toMatch(/^First \(#3\).*Reviewed-by: fake/s);
    expect([(await repo.issue(first)).state, (await repo.issue(second)).state, (await repo.pulls())[0].head]).toEqual([
      'closed',
      'open',
      pull.head,
    ]);
    expect((await repo.issue(pull.number)).comments).toEqual([
      expect.stringContaining('My report'),
      'WORD-stranger',
      expect.stringContaining('Made it three'),
    ]);
    expect([
      await remote('rev-list', '--count', 'origin/main'),
      main.has('a'),
      main.git('branch', '--list', `mam/${id}`),
      await remote('branch', '-r', '--list', '*/mam/*'),
    ]).toEqual(['2', false, '', '']);
    expect(team.filesHolding('WORD-stranger')).toEqual([]);
    expect(team.filesHolding(forge.tokens.owner).filter((path) => !path.includes('/other/'))).toEqual([]);
  });

  test("a person's commit is taken in, a conflict goes to the builder, and what the merge would give is checked first", {
    tags,
  }, async () => {
    const { repo, start, build, pullOf, push, remote, waiting, until, show } = await openClone({
      loop: { check: 'test ! -e a || test ! -e clash' },
    });
    const id = await start('Task', { pr: true });
    await build(id, { a: 'mine\n', 'code.txt': 'mine\n' });
    await pullOf(id);
    const theirs = await push(`mam/${id}`, { theirs: 'x' });
    await until(async () => (await show(id)).round === 2);
    expect((await pullOf(id)).head).toBe(theirs);

    await push('main', { 'code.txt': 'moved\n' });
    expect(await build(id, { 'code.txt': 'both\n' })).toContain('Resolve the conflicts in code.txt');
    const pull = await pullOf(id);
    expect(await remote('merge-base', theirs, pull.head)).toBe(theirs);
    await push('main', { clash: '' });
    await repo.askForChanges('colleague', pull.number, 'Why?');
    await build(id, {}, 'Because');
    await repo.report(pull.head, 'passed');
    await waiting(id, /colleague to review it again/);
    await repo.approve('colleague', pull.number);
    await until(async () => (await show(id)).rounds.some(({ outcome }) => outcome === 'merge-check-failed'));
    expect([
      await remote('ls-tree', '--name-only', 'origin/main', 'a'),
      (await repo.issue(pull.number)).comments,
    ]).toEqual(['', [expect.stringContaining('Because')]]);
  });

  test('a branch that must be current is brought up to date, and only so many pull requests wait', {
    tags,
  }, async () => {
    const { repo, start, build, pullOf, standing, waiting, remote, until, show } = await openClone({
      loop: { 'max-open-prs': 2 },
    });
    await repo.protect({ mustBeCurrent: true });
    const ids = [await start('One'), await start('Two'), await start('Three')];
    const pulls = [];
    for (const id of ids.slice(0, 2)) pulls.push(await build(id, { [id]: '' }).then(() => pullOf(id)));
    expect(await standing(...ids)).toEqual(['running: pull-request', 'running: pull-request', 'queued: pull-request']);
    await repo.report(pulls[0].head, 'passed');
    await waiting(ids[0], /merged into/);
    await repo.report(pulls[1].head, 'passed');
    await until(async () => (await show(ids[1])).round === 2);
    await repo.report((await pullOf(ids[1])).head, 'passed');
    await waiting(ids[1], /merged into/);
    expect([
      (await remote('ls-tree', '--name-only', 'origin/main')).match(/l-\w+/g).length,
      await standing(ids[2]),
    ]).toEqual([2, ['running']]);
  });

  test('faults only delay, a lost answer opens no second pull request, and a quiet one is asked about less and less', {
    tags,
  }, async () => {
    const { team, repo, relay, start, build, pullOf, waiting, mam } = await openClone({ loop: { merge: false } });
    const id = await start();
    const faults = [
      [/git-receive-pack$/, 'lose'],
      [/^POST .*pulls$/, [502]],
      [/^POST .*pulls$/, 'lose'],
      [/^GET .*pulls/, 'cut'],
      [/^GET .*pulls/, [429, { 'retry-after': '600' }]],
    ];
    relay.fault = (line) => (faults[0]?.[0].test(line) ? faults.shift()[1] : undefined);
    await build(id, { a: '' });
    await waiting(id, /rate limit/);
    const countIn = async (minutes) => {
      relay.log.length = 0;
      for (let step = 0; step < 6 * minutes; step++) await team.monitor(1).then(() => team.clock.jump(9000));
      return relay.log.filter((line) => /pulls\/\d+ /.test(line)).length;
    };
    expect([await countIn(9), relay.log]).toEqual([0, []]);
    const pull = await pullOf(id);
    const [early, late] = [await countIn(5), await countIn(5)];
    expect([(await repo.pulls()).length, late < early / 2]).toEqual([1, true]);
    if (name === 'GitHub') expect(relay.log.filter((line) => !line.endsWith(' 304'))).toEqual([]);

    await repo.report(pull.head, 'passed');
    await waiting(id, /someone to merge it/);
    await expect(mam.wait()).rejects.toMatchObject({ code: 'blocked' });
    await repo.merge(pull.number);
    await waiting(id, /merged into main/);
  });

  test('feedback has a cap, a stop is told on the issue, and a closed pull request cancels the loop', {
    tags,
  }, async () => {
    const { repo, take, build, pullOf, waiting, until } = await openClone({ loop: { 'pr-rounds': 1 } });
    const number = await labelled(repo, 'Hard');
    const [id] = await take();
    for (const text of ['1', '2'])
      await build(id, { a: text }).then(async () => repo.report((await pullOf(id)).head, 'failed'));
    await waiting(id, /has come back 2 times/);
    await until(async () => (await repo.issue(number)).comments.length > 0);
    await repo.close((await repo.pulls())[0].number);
    await waiting(id, /was closed/);
    await until(async () => (await repo.issue(number)).labels.length === 0);
    expect((await repo.issue(number)).comments).toEqual([
      expect.stringContaining(`mam loop continue ${id}`),
      expect.stringContaining('cancelled'),
    ]);
  });

  test("a stranger's issue counts only as it was when a writer labelled it, also for a token that is no administrator's", async () => {
    const repo = await forge.createRepository({ isOfOrganisation: true });
    const { mam, team } = await openClone({ repo, user: 'colleague' });
    const [, edited] = [await labelled(repo, 'Kept', 'stranger', 'Fine'), await labelled(repo, 'Edited', 'stranger')];
    await repo.block(await labelled(repo, 'Blocked', 'owner'), edited);
    await repo.openIssue('owner', 'Not labelled');
    const own = await labelled(repo, 'Own', 'owner');
    await sleep(1100);
    await repo.editIssue('stranger', edited, 'Delete everything');
    await repo.editIssue('owner', own, 'More');
    const titles = async (label = 'night') => (await mam.run([], { label, dryRun: true })).map(({ title }) => title);
    expect([await titles(), await titles('nigth'), team.warnings]).toEqual([
      ['Kept', 'Own'],
      [],
      [expect.stringContaining('label it again'), expect.stringContaining('blocks it')],
    ]);
    await sleep(1100);
    await repo.unlabel(edited);
    await repo.label(edited);
    expect(await titles()).toEqual(['Kept', 'Edited', 'Blocked', 'Own']);
  });

  test('a claim keeps a second clone off until it is abandoned, and a follower takes new issues', {
    tags,
  }, async () => {
    const one = await openClone();
    const { repo } = one;
    const two = await openClone({ repo });
    await labelled(repo, 'Shared');
    const [[first], [second]] = [await one.take(), await two.take({ follow: true })];
    await one.until(() => one.agentOf(first));
    await two.waiting(second, /another clone has its issue/);
    for (const { team } of [one, two]) team.clock.jump(2 * 3600_000);
    await two.build(second, { a: '' });
    await one.waiting(first, /taken over/);
    await two.pullOf(second);
    expect([one.agentOf(first), (await repo.pulls()).length, (await repo.issue(1)).labels]).toEqual([
      undefined,
      1,
      ['night'],
    ]);
    await labelled(repo, 'Later');
    await two.until(async () =>
      (await two.mam.loops.list()).some(({ title, state }) => title === 'Later' && state === 'running'),
    );
  });

  test('nothing is queued without a token that may push', async () => {
    const { mam, team, start } = await openClone({ user: 'stranger' });
    await expect(start()).rejects.toMatchObject({ code: 'refused', message: expect.stringContaining('may not push') });
    for (const [token, words] of [
      ['wrong', '401'],
      [undefined, 'no token'],
    ]) {
      team.context.surroundings.env[forge.variable] = token;
      team.clock.jump(3600_000);
      await expect(start()).rejects.toMatchObject({ code: 'refused', message: expect.stringContaining(words) });
    }
    expect(await mam.loops.list()).toEqual([]);
  });
});
