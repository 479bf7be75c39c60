import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { grok } from '../agents/grok.mjs';
import { claude, codex, gitIn, human, matching, open, parrot } from '../support/scratch.js';

const scripts = {
  // Holds a step for as long as the test keeps a file of its name.
  'gate.sh': 'if [ -f "$DIR/hold-$1" ]; then touch "$DIR/at-$1"; sleep 600; exit 1; fi',
  'build.sh': `round=$(mam loop list --json | sed -n 's/^    "round": \\([0-9]*\\),/\\1/p')
    sh $DIR/gate.sh build$round && echo "version $round" > code.txt && mam job report $1 "Wrote version $round"`,
  'check.sh': `sh $DIR/gate.sh check$(tr -dc 0-9 < code.txt)$(ls | grep moved) && ! grep 'version 1' code.txt`,
  'review.sh': `seen=$(mam loop file $(mam job show $1 | grep -o 'l-[0-9a-f]\\{8\\}' | head -1) code.txt)
    [ $MAM_SESSION = codex ] || sh $DIR/gate.sh review\${seen#version } || exit
    mam job report $1 "code.txt:1 says $seen" --verdict $([ "$MAM_SESSION $seen" = 'codex version 2' ] && echo fail || echo pass)`,
};

/** Codex reviews from the main checkout, in its sandbox. */
async function openTeam() {
  const scratch = await open([claude, codex, grok]);
  for (const [name, script] of Object.entries(scripts)) scratch.write(name, `export DIR=${scratch.dir}\n${script}\n`);
  const order = (name) => `RUN{{sh ${scratch.dir}/${name}.sh THE_JOB}}`;
  const member = ({ name, unattendedArgs }) => ({ agent: name, trust: true, 'allow-mam': true, args: unattendedArgs });
  scratch.write('repo/mam.yaml', {
    sessions: {
      claude: { ...member(claude), worktree: 'work' },
      codex: { ...member(codex), args: ['--sandbox', 'workspace-write'] },
      grok: member(grok),
    },
    loop: {
      builder: 'claude',
      reviewers: ['codex', 'grok'],
      check: `sh ${scratch.dir}/check.sh`,
      sandbox: { write: [scratch.dir] },
      merge: true,
      instructions: { build: order('build'), review: order('review') },
    },
  });
  await scratch.mam('up');
  return scratch;
}

const threeRounds = [
  { outcome: 'check-failed', check: { output: 'version 1' }, verdicts: [] },
  {
    outcome: 'review-failed',
    verdicts: [
      { agent: 'codex', verdict: 'fail', findings: 'code.txt:1 says version 2' },
      { agent: 'grok', verdict: 'pass' },
    ],
  },
  { outcome: 'merged', verdicts: Array(2).fill({ verdict: 'pass', findings: 'code.txt:1 says version 3' }) },
];

test('claude builds, codex and grok review, and the base gets the tree of the third round', {
  tags: 'soak',
}, async () => {
  const scratch = await openTeam();
  const { status, stdout, stderr } = await human(scratch, [
    'loop',
    'start',
    'Write the code',
    '--wait',
    '--timeout',
    '300',
  ]);
  expect([status, stdout], stderr).toEqual([0, expect.stringMatching(/has passed: merged into main/)]);
  expect(stderr).toMatch(/round 1 +claude builds.*the check failed.*codex: fail.*round 3 +it is merged into main/s);
  const [loop] = await scratch.mam('loop', 'list');
  expect(loop).toMatchObject({ state: 'passed', rounds: threeRounds });
  expect([
    await gitIn(scratch, scratch.repo, 'rev-parse', 'main^{tree}'),
    readFileSync(join(scratch.repo, 'code.txt'), 'utf8'),
  ]).toEqual([loop.tree, 'version 3\n']);
  const told = (text) => scratch.model.requests.find(({ newest }) => newest.includes(text)).newest;
  expect(told('Round 2: Write the code')).toContain('> version 1');
  for (const prompt of ['Round 3: Write', 'Review, round 3'])
    expect(told(prompt)).toContain('codex (fail):\n> code.txt:1 says version 2');
  expect((await human(scratch, ['loop', 'show', loop.id])).stdout).toMatch(
    /Round 2 +review failed.*fail from codex \(codex\)\s+code.txt:1/s,
  );
});

test('the same ends correctly after a reboot at each step', { tags: 'soak' }, async () => {
  const scratch = await openTeam();
  const steps = ['build1', 'check1', 'build2', 'check2', 'review2', 'build3', 'check3', 'review3', 'check3moved'];
  for (const step of steps) scratch.write(`hold-${step}`, '');
  const { id } = await scratch.mam('loop', 'start', 'Write the code');
  for (const step of steps) {
    await until(
      async () => `${step} in ${(await human(scratch, ['loop', 'show', id])).stdout}`,
      () => existsSync(join(scratch.dir, `at-${step}`)),
    );
    await scratch.powerCut();
    rmSync(join(scratch.dir, `hold-${step}`));
    if (step === 'review3') {
      scratch.write('repo/moved', '');
      await gitIn(scratch, scratch.repo, 'add', 'moved');
      await gitIn(scratch, scratch.repo, 'commit', '-m', 'Move the base');
    }
    await scratch.mam('up');
  }
  const { rounds } = await scratch.mam('loop', 'wait', id, '--timeout', '300');
  expect(rounds).toMatchObject(threeRounds);
  expect(await gitIn(scratch, scratch.repo, 'diff', '--name-only', rounds[2].tree, 'main')).toBe('moved');
  expect(await gitIn(scratch, scratch.repo, 'rev-parse', 'main^{tree}')).toBe(rounds[2].mergeCheck.tree);
});

test.for(['--sandbox', '--no-sandbox'])(
  'a check that hangs, or whose loop is cancelled, is ended with the children that have detached: %s',
  async (flag) => {
    const scratch = await open([parrot]);
    await Promise.all(['a', 'x'].map((name) => scratch.mam('create', name, '--agent', 'parrot')));
    const check = `export HOME=${scratch.home}; node -e "child_process.spawn('sleep', ['601'], { detached: true, stdio: 'ignore' }).unref()"; trap '' TERM; env -i HOME="$HOME" sleep 601`;
    const start = [
      'loop',
      'start',
      'Task',
      '--builder',
      'a',
      '--reviewer',
      'x',
      '--check',
      check,
      flag,
      '--rounds',
      '1',
      '--build-instructions',
      'RUN{{echo THE_JOB > work && mam job report THE_JOB done}}',
    ];
    const sleepers = (count) =>
      until(`${count} sleepers`, async () => (await matching(scratch, /^sleep 601/)).length === count);
    const { id } = await scratch.mam(...start);
    await sleepers(2);
    await scratch.mam('loop', 'cancel', id);
    await sleepers(0);
    const { status, json } = await scratch.attempt([...start, '--check-timeout', '2', '--wait']);
    expect([status, json.state, json.check.ending, await matching(scratch, /^sleep 601/)]).toEqual([
      6,
      'needs-person',
      'was ended after 2 s',
      [],
    ]);
  },
);
