import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, codex, gitIn, human, matching, open, parrot, signal, untrusting } from '../support/scratch.js';
import { directNight } from '../support/scripted-night.mjs';

async function openNight(agents, loop = {}) {
  const scratch = await open(agents.map(untrusting));
  scratch.write('repo/mam.yaml', { loop: { builder: agents[0].name, reviewers: [], merge: true, ...loop } });
  await scratch.mam('up');
  return scratch;
}

const requestsWith = (scratch, text) => scratch.model.requests.filter(({ newest }) => newest.includes(text));

/** What the builder does in each round. The last goes for every later one. */
const tasks = {
  chain1: ['echo 1 > chain1'],
  chain2: ['cp chain1 chain2'],
  chain3: ['cp chain2 chain3'],
  conflict1: ['echo one > shared', 'printf "one\\ntwo\\n" > shared'],
  conflict2: ['echo two > shared', 'printf "one\\ntwo\\n" > shared'],
  left: ['touch left', 'mv left left-aside'],
  right: ['touch right', 'mv right right-aside'],
  hopeless: ['date +%N$$ > broken'],
  asking: ['echo blue > colour'],
  committing: ['touch committed && git add . && git commit -qm Mine && touch more'],
  forgetful: ['touch remembered'],
  messy: ['touch wanted && echo KEY=1 > .env', 'rm .env'],
};

test('twelve loops run three at a time on claude and codex, and each lands once or says why not', {
  tags: 'soak',
}, async () => {
  const check = 'test ! -e broken && ! { test -e left && test -e right; }';
  const scratch = await openNight([claude, codex], { check });
  // These pairs must build on the same commit, so the model answers neither before the other has begun.
  // A command cannot do the waiting: codex goes on after ten seconds, and the step would end with nothing written.
  const begun = new Set();
  const partners = { conflict1: 'conflict2', conflict2: 'conflict1', left: 'right', right: 'left' };
  async function play({ userTexts, newest }) {
    const job = userTexts.findLast((text) => text.includes('Job j-'));
    const [, id, kind, round = 1, name] =
      /Job (j-\w+):\n(Build|Review|Round)(?: (\d+))?[^:]*: Task (\w+)/.exec(job ?? '') ?? [];
    if (!id) return undefined;
    if (kind === 'Review') return `${id} END-pass`;
    if (name === 'asking' && !job.includes('Take blue')) return `${id} END-question`;
    if (!newest.includes('Job j-'))
      return name === 'forgetful' && !newest.includes('without a report') ? 'Nothing' : `${id} END-done`;
    begun.add(name);
    await until(
      `a full wave and the partner of ${name}`,
      () => begun.size >= 3 && begun.has(partners[name] ?? name),
      600_000,
    );
    return `RUN{{${tasks[name][Math.min(round, tasks[name].length) - 1]}}}`;
  }
  const [inHand, counts] = [new Set(), []];
  scratch.model.direct = async (request) => {
    const id = /.*Job (j-\w+):/s.exec(request.userTexts.join())?.[1];
    if (id) counts.push(inHand.add(id).size);
    const order = await play(request);
    if (order?.includes('END-')) inHand.delete(id);
    return order;
  };
  const ids = {};
  for (const [index, name] of Object.keys(tasks).entries()) {
    const [builder, reviewer] = index % 2 ? ['codex', 'claude'] : ['claude', 'codex'];
    const after = { chain2: ['--after', ids.chain1], chain3: ['--after', ids.chain2] }[name] ?? [];
    ids[name] = (
      await scratch.mam(
        'loop',
        'start',
        `Task ${name}\nWORD-${name}`,
        '--builder',
        builder,
        '--reviewer',
        reviewer,
        ...after,
      )
    ).id;
  }
  const { status, stderr } = await human(scratch, ['wait', '--timeout', '900']);
  const table = (await human(scratch, ['loop', 'list'])).stdout;
  expect([status, stderr, table], table).toEqual([
    6,
    expect.stringContaining('2 needing a person'),
    expect.stringMatching(/needs you: rounds.*needs you: question.*--note/s),
  ]);
  await scratch.mam('loop', 'continue', ids.asking, '--note', 'Take blue', '--wait');

  const git = (...args) => gitIn(scratch, scratch.repo, ...args);
  const commits = (await git('rev-list', 'main')).split('\n');
  expect((await git('log', '--format=%s', 'main')).split('\n').sort()).toEqual(
    [
      'Start',
      ...Object.keys(tasks)
        .filter((name) => name !== 'hopeless')
        .map((name) => `Task ${name}`),
    ].sort(),
  );
  for (const commit of commits)
    expect(await git('ls-tree', '--name-only', commit)).not.toMatch(/^(broken|\.env)$|^left$.*^right$/ms);
  expect([
    await git('show', 'main:chain3'),
    await git('show', 'main:shared'),
    await git('branch', '--format=%(refname:short)'),
  ]).toEqual(['1', 'one\ntwo', `main\nmam/${ids.hopeless}`]);

  const loops = await scratch.mam('loop', 'list');
  expect(loops.flatMap(({ rounds }) => rounds.map(({ outcome }) => outcome))).toEqual(
    expect.arrayContaining(['conflict', 'merge-check-failed', 'refused']),
  );
  expect(loops.every(({ usage }) => usage.inputTokens > 0)).toBe(true);
  expect(Math.max(...counts), 'the most jobs that the model has had at once').toBe(3);
  // A task gets the report of the one that it comes after.
  const isMixed = ({ words }) => words.length > 1 && !words.every((word) => word.startsWith('WORD-chain'));
  expect(scratch.model.requests.filter(isMixed), 'requests with the words of several tasks').toEqual([]);
});

test('a killed supervisor is back within ten seconds, ends the check that it left, and a reboot needs only a wait', async () => {
  const scratch = await openNight([parrot], { sandbox: false });
  const check = `test -e ${scratch.dir}/go || { (env -i HOME="$HOME" setsid sleep 602 &); sleep 601; }`;
  const { id } = await scratch.mam(
    'loop',
    'start',
    'Task',
    '--build-instructions',
    'END-done RUN{{touch made}}',
    '--check',
    check,
  );
  const sleepers = async () => (await matching(scratch, /^sleep 60[12]/)).map(({ pid }) => pid);
  const first = await until('the check', async () => (await sleepers()).length === 2 && sleepers());
  const [{ pid }] = await matching(scratch, /monitor\.js/);
  signal(pid, 'SIGKILL');
  await until(
    'another monitor',
    async () => (await matching(scratch, /monitor\.js \//)).some((it) => it.pid !== pid),
    10_000,
  );
  await until(
    'the check to begin anew',
    async () => (await sleepers()).filter((it) => !first.includes(it)).length === 2,
  );
  expect((await sleepers()).filter((it) => first.includes(it))).toEqual([]);

  await scratch.powerCut();
  scratch.write('go', '');
  await scratch.mam('wait');
  expect([(await scratch.mam('loop', 'show', id)).outcome, existsSync(join(scratch.repo, 'made'))]).toEqual([
    'merged',
    true,
  ]);
  await until(
    'the supervisor and its watchdog to leave',
    async () => (await matching(scratch, /monitor\.js|mam-watchdog/)).length === 0,
  );
});

test('a monitor whose Node is deleted gives way to one on the PATH', { tags: 'soak' }, async () => {
  const scratch = await open([codex]);
  const oldNode = join(scratch.dir, 'old-node');
  copyFileSync(process.execPath, oldNode);
  directNight(scratch, {
    build: ({ title }) => {
      rmSync(oldNode, { force: true });
      return `touch ${title}`;
    },
  });
  scratch.write('repo/TODO.md', '- [ ] First\n- [ ] Second\n');
  const flags = [
    '--builder',
    'codex',
    '--no-review',
    '--merge',
    '--parallel',
    '1',
    '--check',
    'true',
    '--no-preflight',
  ];
  await scratch.run(oldNode, [scratch.executable, 'run', 'TODO.md', ...flags]);
  // Any command of mam's would start a new monitor.
  await until('both to land', async () => (await gitIn(scratch, scratch.repo, 'ls-tree', 'main', 'Second')) !== '');
});

test.for([claude, codex])(
  'a worker of $name outlasts an overload and a death, and its server ends with its step',
  { tags: 'soak' },
  async (agent) => {
    const scratch = await openNight([agent], {
      check: `! ps -e -o args= | grep -q '^sleep 603${agent.name.length}'`,
      sandbox: { check: false },
    });
    scratch.model.outage = { kind: 'overload' };
    const { id } = await scratch.mam(
      'loop',
      'start',
      'Task',
      '--build-instructions',
      `END-done RUN{{touch made; (setsid sleep 603${agent.name.length} >/dev/null 2>&1 &)}}`,
    );
    const attempts = async () => (await scratch.mam('loop', 'show', id)).attempts.map(({ outcome }) => outcome);
    await until('an attempt to fail', async () => (await attempts()).includes('model'), 300_000);
    Object.assign(scratch.model, { outage: undefined, isPaused: true });
    await until('the next attempt', () => requestsWith(scratch, 'Job j-').length > 0);
    signal((await scratch.mam('show', `${id}-build`)).pid, 'SIGKILL');
    scratch.model.isPaused = false;
    expect(await scratch.mam('loop', 'wait', id, '--timeout', '200')).toMatchObject({ outcome: 'merged', round: 1 });
    expect(await attempts()).toEqual(expect.arrayContaining(['model', 'died', 'done']));
  },
);

const inBackground = {
  claude: (command) => `CALL{{Bash ${JSON.stringify({ command, description: 'Tests', run_in_background: true })} }}`,
  codex: (cmd) => `CALL{{exec_command ${JSON.stringify({ cmd, yield_time_ms: 300 })} }}`,
};

test.for([claude, codex])(
  '$name is not reminded while its tests run in the background',
  { tags: 'soak' },
  async (agent) => {
    const scratch = await openNight([agent]);
    const { id } = await scratch.mam(
      'loop',
      'start',
      'Task',
      '--build-instructions',
      inBackground[agent.name]('until test -e go; do sleep 0.2; done; touch tested'),
    );
    await until('its turn to end', async () => (await scratch.mam('job', 'list'))[0]?.lastWords);
    const { status } = await scratch.attempt(['wait', '--timeout', '10']);
    expect([status, requestsWith(scratch, 'without a report')]).toEqual([6, []]);
    const [{ id: job }] = await scratch.mam('job', 'list');
    scratch.model.direct = () => `${job} END-done`;
    // The sandbox hides the rest of the scratch folder.
    scratch.write(`repo.worktrees/mam/${id}/go`, '');
    await scratch.mam('loop', 'wait', id, '--timeout', '120');
    expect(existsSync(join(scratch.repo, 'tested'))).toBe(true);
  },
);

test("a person is told of codex's unpaid quota, and its limit ends by its own clock", { tags: 'soak' }, async () => {
  const scratch = await open([codex]);
  await scratch.mam('create', 'a', '--agent', 'codex', '--env', 'TZ=Asia/Tokyo');
  await scratch.waitForSession('a');
  const end = Date.now() + 3600_000;
  scratch.model.outage = { kind: 'limit', until: end };
  await scratch.mam('job', 'add', 'Work', '--to', 'a');
  const { limit } = await scratch.waitForSession('a', (session) => session.limit);
  expect(Math.abs(Date.parse(limit.until) - end)).toBeLessThan(120_000);
  scratch.model.outage = { kind: 'unpaid' };
  await scratch.mam('release', 'a');
  const { attention } = await scratch.waitForSession('a', (session) => session.attention);
  expect(attention).toMatchObject({ reason: 'limit', detail: expect.stringContaining('payment') });
});
