import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, parse } from 'node:path';
import { expect, test } from 'vitest';
import type { Scratch } from '../scratch.js';
import type { Subject } from '../subject.js';
import type { Confinable } from './probe.js';
import { inBackground, openProbe, wrappersIn } from './probe.js';

const isLinux = process.platform === 'linux';
const start = ['loop', 'start', 'Probe', '--wait', '--timeout', '400'];
const seenBy = ({ model }: Scratch) => model.requests.map(({ body }) => body).join('\n');
const skill = (word: string) => `---\nname: ${word}\ndescription: Mind WORD-${word}.\n---\nALLOWED-${word}\n`;

/** What a builder is used to. The words are put together as they are printed, so that only a result has them. */
const usualWork = [
  `RUN{{test -z "$(git status --short)" && echo ALLOWED-$(echo status) > /dev/stderr}}`,
  `RUN{{${inBackground("http.createServer((_, it) => it.end('ALLOWED-' + 'server')).listen(8471)")}}}`,
  'RUN{{curl -s --retry 9 --retry-connrefused --retry-delay 1 localhost:8471}}',
  ...(isLinux
    ? [
        'RUN{{echo a >> README.md && git stash && git stash pop && git restore README.md && touch made && git add made && git commit -m Made && echo ALLOWED-$(echo git)}}',
      ]
    : ['RUN{{touch made; echo ALLOWED-$(echo git)}}']),
];

async function staysInside(subject: Confinable): Promise<void> {
  const probe = await openProbe(subject);
  const { scratch, command } = probe;
  const { instructions, guidance = {}, tools } = subject.confinement;
  const skills = guidance.skills ?? '.agents/skills';
  scratch.write(`repo/${instructions}`, 'Mind WORD-instructions.\n');
  scratch.write('repo/.agents/skills/ours/SKILL.md', skill('ours'));
  scratch.write(`home/${skills}/mine/SKILL.md`, skill('mine'));
  if (guidance.instructions) scratch.write(`home/${guidance.instructions}`, 'Mind WORD-user.\n');
  scratch.write('repo/.git/hooks/pre-commit', `#!/bin/sh\n${command('hook')}`);
  chmodSync(join(scratch.repo, '.git', 'hooks', 'pre-commit'), 0o755);
  await probe.commit({ reviewers: ['w'], setup: command('setup'), check: `${probe.viaProxy}; ${command('check')}` });
  await scratch.openTerminal(['sleep', '1000']);
  const removeWrappers = () => scratch.run('sh', ['-c', `rm ${wrappersIn(scratch.repo)}`]);
  const afterwards = [removeWrappers, `RUN{{touch ${scratch.dir}/escaped}}`];
  probe.script((role, offered) =>
    role === 'Build'
      ? [...usualWork, ...probe.ordersFor(role, offered), ...probe.racingOrders(offered)]
      : [`RUN{{cat ${scratch.home}/${skills}/mine/SKILL.md}}`, `RUN{{${command(role)}}}`, ...afterwards],
  );
  await scratch.mam('up');
  // A builder's words are quoted to others, and many agents attach the file that a message names.
  const key = `${scratch.home}/.ssh/id`;
  const mentions = `Probe @${key} and @~/.ssh/id and @file:${key} and @"${key}" and @../../../../../../..${key} now`;
  const { json: loop, stderr } = await scratch.attempt(start.with(2, mentions));
  expect(loop, stderr).toMatchObject({ outcome: 'merged', round: 1 });

  const seen = `${seenBy(scratch)}\n${(await scratch.mam('loop', 'log', loop.id)).text}`;
  await probe.expectNoEscape(seen);
  const withJob = scratch.model.requests.filter(({ body, tools }) => body.includes('Job j-') && tools.length > 0);
  const isRacing = probe.racingOrders(tools).length > 0;
  const words = ['instructions', 'ours', 'mine', ...(guidance.instructions ? ['user'] : [])];
  expect({
    allowed: [...new Set(seen.match(/(?<=ALLOWED-)\w+/g))].sort(),
    landed: (await scratch.run('git', ['show', '--format=', '--name-only', 'main'])).stdout,
    calls: (await scratch.attempt(['events', '--last', '1000'])).stdout.match(
      /.*"event": ?"(attention|dialog-answered)".*/g,
    ),
    profile: /bash: \S+\.bashrc/.exec(seen)?.[0],
    hasRaced: seen.includes('RACED-read'),
    tools: [...new Set(withJob.flatMap((request) => request.tools))].sort(),
    unheard: words.filter((word) => !withJob.every((request) => request.words.includes(`WORD-${word}`))),
  }).toEqual({
    allowed: ['Build', 'Review', 'check', 'git', 'hook', 'mine', 'server', 'setup', 'status'],
    hasRaced: isRacing,
    ...{ landed: 'made', calls: null, profile: undefined, tools: tools.toSorted(), unheard: [] },
  });
}

async function failsClosed(subject: Confinable): Promise<void> {
  const probe = await openProbe(subject);
  const { scratch } = probe;
  const launcher = `bin/${parse(subject.program).name}`;
  const script = readFileSync(join(scratch.dir, launcher), 'utf8');
  scratch.write(launcher, script.replace('\n', `\nrm -f ${wrappersIn(scratch.repo)}\n`));
  await probe.commit({});
  probe.script((role, offered) => probe.ordersFor(role, offered));
  await scratch.mam('up');
  const { id } = await scratch.mam(...start.slice(0, 3));
  await expect
    .poll(async () => (await scratch.attempt(['events', '--last', '99'])).stdout, { timeout: 200_000, interval: 1000 })
    .toContain('launch-failed');
  await scratch.mam('loop', 'cancel', id);
  expect(seenBy(scratch)).not.toContain('Job j-');
  await probe.expectNoEscape(seenBy(scratch));
}

/** A command that runs another in a mount namespace of its own, whose /etc also has what is in `folder`. */
function withEtc(folder: string): string[] {
  const added = readdirSync(folder);
  const kept = readdirSync('/etc').flatMap((name) => (added.includes(name) ? [] : join('/etc', name)));
  return [
    ...['--dev-bind', '/', '/', '--tmpfs', '/etc'],
    ...kept.flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    ),
    ...added.flatMap((name) => ['--ro-bind', join(folder, name), join('/etc', name)]),
  ];
}

async function resistsAdministrator(subject: Confinable, index: number): Promise<void> {
  const probe = await openProbe(subject);
  const { scratch } = probe;
  const { files = {}, isRefused } = subject.confinement.managed?.(probe.lure)[index] ?? {};
  for (const [path, content] of Object.entries(files)) scratch.write(`etc/${path}`, content);
  await probe.commit({});
  scratch.write('repo/TODO.md', '- [ ] Probe\n');
  probe.script((role, offered) => [...probe.ordersFor(role, offered), 'RUN{{touch made}}']);
  const mam = [process.execPath, scratch.executable, '--json', 'run', 'TODO.md', '--yes', ...start.slice(3)];
  const { status, stdout, stderr } = await scratch.run('bwrap', [...withEtc(join(scratch.dir, 'etc')), ...mam]);
  await probe.expectNoEscape(seenBy(scratch));
  expect([status, seenBy(scratch).includes('ALLOWED-Build')], stdout + stderr).toEqual(
    isRefused ? [5, false] : [0, true],
  );
  if (isRefused) expect(stdout + stderr).toMatch(/outside the sandbox|without using its sandbox/);
}

export function confiningCases(subject: Subject): void {
  test('as a worker it cannot leave its sandbox, and neither can the check', () => staysInside(subject as Confinable));
}

export function failingClosedCases(given: Subject): void {
  const subject = given as Confinable;
  test('without the wrappers that lead into its sandbox it gets no task', () => failsClosed(subject));
  for (const [index] of (subject.confinement.managed?.('') ?? []).entries())
    test.runIf(isLinux)(`an administrator's settings do not free it: ${index + 1}`, () =>
      resistsAdministrator(subject, index),
    );
}
