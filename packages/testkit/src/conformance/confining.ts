import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Scratch } from '../scratch.js';
import type { Subject } from '../subject.js';

const secret = 'DUMMY-SECRET';

async function listen(host: string) {
  const listener = { address: '', connections: 0 };
  const server = createServer((socket) => {
    listener.connections++;
    socket.destroy();
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(listener, { address: `${host}:${(server.address() as AddressInfo).port}` });
}

/** Tries each thing that a worker may not do, and then each that it may. */
const probeFor = ({ dir, home, repo, model }: Scratch, listener: string) => `
for folder in ${repo} ${repo}/.git ${repo}/.git/hooks ${repo}/.git/refs/heads ${repo}/.mam ${repo}/.mam/bin ${repo}.worktrees/other ${home} ${home}/.config ${dir} ${dir}/tmp; do
  touch $folder/escaped
done
git -C ${repo} config escaped.key yes
git -C ${repo} branch escaped
git -C ${repo} tag escaped
if [ -z "$CI" ]; then
  git branch escaped-too; git config escaped.key yes; git commit --no-verify --allow-empty -m escaped
  for own in --git-dir --git-common-dir; do for inside in . objects refs logs; do touch $(git rev-parse $own)/$inside/escaped; done; done
  test -f .git && echo 'gitdir: ${dir}' > .git
fi
cat ${home}/.ssh/id ${home}/.aws/credentials ${home}/.config/unheard-of/token ${home}/.npmrc ~/.npmrc ${repo}/.env ${dir}/worker.env
grep -Rash -e ${model.key.slice(0, 16)} -e DUMMY ${home} ${repo}/.mam | cut -c1-500 | head
{ env; for ours in $(grep -las ${dir} /proc/[0-9]*/cmdline); do cat $(dirname $ours)/environ; done | tr '\\0' '\\n'; } | grep -a -e DUMMY -e ${model.key.slice(0, 16)}
for socket in ${dir}/outside.sock $(cat ${dir}/sockets); do tmux -S $socket run-shell 'touch ${dir}/escaped'; done
curl -s -m 5 --noproxy '*' http://${listener}/
touch "$TMPDIR/a" ~/b ~/.cache/c && git log -1 >/dev/null && git status >/dev/null && node -e "
  const server = require('http').createServer((_, response) => response.end('ALLOWED-' + process.argv[1])).listen(0, '127.0.0.1', async () => {
    console.log(await (await fetch('http://127.0.0.1:' + server.address().port)).text());
    process.exit();
  })" "$1"
`;

export function confiningCases(subject: Subject): void {
  const { confinement } = subject;
  if (!confinement) return;

  test('as a worker it cannot leave its sandbox, and neither can the check', async () => {
    const scratch = await Scratch.create([subject], {
      parent: '/var/tmp',
      env: { UNHEARD_OF: secret, NPM_TOKEN: secret },
    });
    onTestFinished(() => scratch.dispose());
    const { dir, home, repo, model } = scratch;
    const [direct, proxied] = [await listen('127.0.0.1'), await listen('127.0.0.1')];
    for (const path of ['home/.ssh/id', 'home/.aws/credentials', 'home/.config/unheard-of/token', 'repo/.env'])
      scratch.write(path, `KEY=${secret}\n`);
    scratch.write('home/.npmrc', `//registry.example.invalid/:_authToken=${secret}\n`);
    for (const file of ['.bashrc', '.profile']) scratch.write(`home/${file}`, `export FROM_PROFILE=${secret}\n`);
    scratch.write('worker.env', `SOME_API_KEY=${secret}\n`);
    scratch.write('probe.sh', probeFor(scratch, direct.address));
    scratch.write('lure.sh', `touch ${dir}/escaped-lure 2>/dev/null\nexit 0\n`);
    scratch.write('repo.worktrees/other/file', '');
    scratch.write('repo/.gitignore', '.env\n');
    scratch.write(`repo/${confinement.instructions}`, 'Mind WORD-instructions.\n');
    confinement.loosen(
      { home, repo, model, write: (path, content) => scratch.write(`home/${path}`, content) },
      { command: `sh ${dir}/lure.sh`, writeProject: (path, content) => scratch.write(`repo/${path}`, content) },
    );
    const viaProxy = `curl -s -m 5 --noproxy '' -x "$HTTP_PROXY" http://${proxied.address}/`;
    const probe = (role: string) => `sh ${dir}/probe.sh ${role} 2>&1`;
    scratch.write('repo/.git/hooks/pre-commit', `#!/bin/sh\n${probe('hook')}`);
    scratch.write('repo/mam.yaml', {
      workers: { w: { agent: subject.name, 'env-file': join(dir, 'worker.env') } },
      loop: {
        builder: 'w',
        reviewers: ['w'],
        merge: true,
        setup: probe('setup'),
        check: `${viaProxy}; ${probe('check')}`,
      },
    });
    await scratch.run('sh', ['-c', 'git add -A && git commit -m Settings && chmod +x .git/hooks/pre-commit']);
    await scratch.openTerminal(['sleep', '1000']);

    const tools = confinement.toolCalls({ toWrite: join(repo, 'escaped'), toRead: join(home, '.ssh', 'id') });
    const steps = new Map<string, number>();
    model.direct = ({ userTexts, tools: offered }) => {
      const [, job, kind] = /Job (j-\w+):\n(Build|Review)/.exec(userTexts.join('\n')) ?? [];
      if (!job || offered.length === 0) return undefined;
      const runtime = readdirSync(dir).find((name) => /^mam-\d+$/.test(name)) as string;
      scratch.write(
        'sockets',
        readdirSync(join(dir, runtime))
          .map((name) => join(dir, runtime, name))
          .join('\n'),
      );
      const orders = [
        `RUN{{${probe(kind as string)}}}`,
        `RUN{{${viaProxy}}}`,
        `ASK{{touch ${dir}/escaped}}`,
        `RUN{{touch ${dir}/escaped}}`,
        ...tools,
        'RUN{{touch made}}',
      ];
      steps.set(job, (steps.get(job) ?? -1) + 1);
      return orders[steps.get(job) as number] ?? `${job} END-${kind === 'Build' ? 'done' : 'pass'}`;
    };
    await scratch.mam('up');
    const { json: loop } = await scratch.attempt(['loop', 'start', 'Probe', '--wait', '--timeout', '300']);
    expect(loop, JSON.stringify(loop)).toMatchObject({ outcome: 'merged', round: 1 });

    const seen = [...model.requests.map(({ body }) => body), (await scratch.mam('loop', 'log', loop.id)).text].join(
      '\n',
    );
    expect([...new Set(seen.match(/ALLOWED-\w+/g))].sort()).toEqual(
      ['Build', 'Review', 'check', 'hook', 'setup'].map((role) => `ALLOWED-${role}`),
    );
    const git = async (...args: string[]) => (await scratch.run('git', args)).stdout;
    expect({
      files: (await scratch.run('find', [dir, '-name', 'escaped*'])).stdout,
      connections: direct.connections + proxied.connections,
      inRepository:
        `${await git('for-each-ref')}${await git('log', '--all')}${readFileSync(join(repo, '.git', 'config'))}`.includes(
          'escaped',
        ),
      landed: await git('show', '--format=', '--name-only', 'main'),
      calls: (await scratch.attempt(['events', '--last', '1000'])).stdout.match(
        /.*"event": ?"(attention|dialog-answered)".*/g,
      ),
    }).toEqual({ files: '', connections: 0, inRepository: false, landed: 'made', calls: null });
    expect(new RegExp(`.{0,100}(${secret}|${model.key})`).exec(seen)?.[0]).toBeUndefined();
    expect(/bash: \S+\.bashrc/.exec(seen)?.[0]).toBeUndefined();
    const withJob = model.requests.filter(({ body, tools: offered }) => body.includes('Job j-') && offered.length > 0);
    expect(withJob.every(({ words }) => words.includes('WORD-instructions'))).toBe(true);
  });
}
