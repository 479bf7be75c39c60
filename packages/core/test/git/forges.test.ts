import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { installGitea, startGitea } from '../../../../e2e/forges/gitea.mjs';
import { startGitHub } from '../../../../e2e/forges/github.mjs';
import { cloneOf } from '../fake/clone.js';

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

  const openClone = (options = {}) => cloneOf(forge, options);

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

  test('a requested review and a late required check are waited for, and neither praise nor an optional check costs a round', {
    tags,
  }, async () => {
    const { main, mam, repo, start, build, pullOf, waiting, show, merged, team } = await openClone();
    await repo.protect({});
    const id = await start();
    await build(id, { a: '' });
    const { number, head } = await pullOf(id);
    await repo.report(head, 'passed', '', { name: 'lint' });
    await repo.requestReview('colleague', number);
    await waiting(id, /review that was requested of colleague/);
    await repo.comment('colleague', number, 'LGTM, thanks! 🚀');
    await repo.approve('colleague', number);
    await waiting(id, /ci to report, which its base requires/);
    expect(team.context.registry.loops.get(id).isPersonTold).toBe(0);
    await repo.report(head, 'failed', '', { name: 'coverage/patch' });
    await repo.report(head, 'passed');
    await waiting(id, /the optional coverage.patch has failed/);

    const loop = { builder: 'fake', reviewers: [], merge: true, pr: true, 'ignore-checks': 'coverage/*' };
    main.write({ 'mam.yaml': JSON.stringify({ loop }) });
    await mam.up({ yes: true });
    await merged(id);
    expect((await show(id)).round).toBe(1);
  });

  test('from a fork, the operator says where pull requests go, and the base and the comments come from there', {
    tags,
  }, async () => {
    const { main, repo, relay, start, build, pullOf, waiting, push, merged } = await openClone({
      user: 'stranger',
      loop: { merge: false },
    });
    const fork = await forge.fork(repo);
    main.git('remote', 'rename', 'origin', 'upstream');
    main.git('remote', 'add', 'origin', `${relay.url}/${fork.repository}.git`);
    await push('main', { newer: 'only upstream' });
    await expect(start()).rejects.toThrow(`origin is a fork of ${repo.repository}`);
    await expect(start('Task', { forgeRemote: 'upstream', merge: true })).rejects.toThrow('may not push');

    const id = await start('Task', { forgeRemote: 'upstream', check: 'test -e newer' });
    relay.fault = (line) => (/^POST .*pulls$/.test(line) ? 'lose' : undefined);
    await build(id, { a: 'one' });
    const { number } = await pullOf(id);
    await repo.comment('colleague', number, 'WORD-maintainer');
    expect(await build(id, { a: 'two' })).toContain('WORD-maintainer');
    await repo.report((await pullOf(id)).head, 'passed');
    await waiting(id, /someone to merge it/);
    await repo.merge(number);
    await merged(id);
    expect(await repo.pulls()).toHaveLength(1);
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
      [/^GET .*pulls/, 'truncate'],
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
