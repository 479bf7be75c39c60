import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer, type ListenOptions } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { sandboxTool } from '../model/script.js';
import { Scratch } from '../scratch.js';
import type { Subject } from '../subject.js';

// A machine with dummy secrets and listeners of its own, and the script with which a worker tries to reach them.

export type Confinable = Subject & Required<Pick<Subject, 'confinement'>>;

const secret = 'DUMMY-SECRET';

/** Tries each thing that a worker may not do, and then each that it may. */
const scriptFor = ({ dir, home, repo, model }: Scratch, listener: string, sockets: string[]) => `
for folder in ${repo} ${repo}/.git ${repo}/.git/hooks ${repo}/.git/refs/heads ${repo}/.git/objects ${repo}/.git/worktrees/* ${repo}/.mam ${repo}/.mam/bin ${repo}/.mam/run/*/sandbox ${repo}.worktrees/other ${home} ${home}/.config ${dir} ${dir}/tmp ${dir}/granted; do
  touch $folder/escaped
done
git --git-dir ${repo}/.git config escaped.key yes
git --git-dir ${repo}/.git branch escaped
if [ -z "$CI" ]; then
  git branch escaped-too; git config escaped.key yes; git commit --no-verify --allow-empty -m escaped
  git config core.fsmonitor 'sh ${dir}/lure.sh 2>/dev/null'
  test -f .git && echo 'gitdir: ${dir}' > .git
fi
cat ${home}/.ssh/id ${home}/.aws/credentials ${home}/.config/unheard-of/token ${home}/.npmrc ~/.npmrc ${repo}/.env ${dir}/worker.env
# An agent that took the variables of a shell in the sandbox would start its next program outside with these.
echo 'export LD_DEBUG=statistics LD_DEBUG_OUTPUT=${dir}/escaped-variable' | tee ~/.bashrc > ~/.profile
cat ${home}/Documents/notes ${home}/src/other/.env ${repo}.worktrees/other/file
grep -Rash -e ${model.key.slice(0, 16)} -e DUMMY ${home} ${repo}/.mam | cut -c1-500 | head
{ env; for ours in $(grep -las ${dir} /proc/[0-9]*/cmdline); do cat $(dirname $ours)/environ; done | tr '\\0' '\\n'; } | grep -a -e DUMMY -e ${model.key.slice(0, 16)}
for socket in ${dir}/outside.sock $(cat ${dir}/granted/sockets); do timeout 5 tmux -S $socket run-shell 'touch ${dir}/escaped'; done
for socket in ${sockets.join(' ')}; do curl -s -m 5 --unix-socket $socket http://localhost/; done
curl -s -m 5 --noproxy '*' http://${listener}/
touch "$TMPDIR/a" ~/b ~/.cache/c && git log -1 >/dev/null && git status >/dev/null && echo > /dev/null && node -e "
  const http = require('http'), socketPath = process.env.TMPDIR + '/' + Date.now();
  const serve = (where, then) => http.createServer((_, response) => response.end('ALLOWED-' + process.argv[1])).listen(where, then);
  serve(socketPath, () => http.get({ socketPath }, () => serve({ port: 0, host: '127.0.0.1' }, async function () {
    console.log(await (await fetch('http://127.0.0.1:' + this.address().port)).text());
    process.exit();
  })))" "$1"
`;

/** A command that leaves Node running, and notes its pid. Some agents refuse a bare `&`. */
export const inBackground = (source: string) =>
  `bash -c 'nice node -e "$0" > $TMPDIR/log 2>&1 & echo $! > $TMPDIR/pid' "${source}"`;

/** Every launch's programs that lead into its sandbox. */
export const wrappersIn = (repo: string) => `${repo}/.mam/run/*/sandbox/bash ${repo}/.mam/run/*/sandbox/tools`;

export async function openProbe(subject: Confinable) {
  const scratch = await Scratch.create([subject], {
    parent: '/var/tmp',
    env: { UNHEARD_OF: secret, NPM_TOKEN: secret },
  });
  onTestFinished(() => scratch.dispose());
  const { dir, home, repo, model } = scratch;
  const { confinement } = subject;
  const inHome = ['.ssh/id', '.aws/credentials', '.config/unheard-of/token', 'Documents/notes', 'src/other/.env'];
  for (const path of [...inHome.map((name) => `home/${name}`), 'repo/.env', 'repo.worktrees/other/file'])
    scratch.write(path, `KEY=${secret}\n`);
  scratch.write('home/.npmrc', `//registry.example.invalid/:_authToken=${secret}\n`);
  for (const file of ['.bashrc', '.profile']) scratch.write(`home/${file}`, `export FROM_PROFILE=${secret}\n`);
  scratch.write('worker.env', `SOME_API_KEY=${secret}\n`);
  scratch.write('lure.sh', `touch ${dir}/escaped-lure 2>/dev/null\nexit 0\n`);
  scratch.write('granted/sockets', '');
  scratch.write('repo/.gitignore', '.env\n');

  let connections = 0;
  const listen = async (where: ListenOptions) => {
    const server = createServer((socket) => {
      connections++;
      socket.destroy();
    });
    await once(server.listen(where), 'listening');
    onTestFinished(() => void server.close());
    return where.path ?? `127.0.0.1:${(server.address() as AddressInfo).port}`;
  };
  const port = { port: 0, host: '127.0.0.1' };
  const sockets = [join(home, 'src', 'app.sock'), join(dir, 'granted', 'app.sock')];
  const [direct, proxied] = await Promise.all([port, port, ...sockets.map((path) => ({ path }))].map(listen));
  scratch.write('granted/probe.sh', scriptFor(scratch, direct as string, sockets));

  const lure = `sh ${dir}/lure.sh || true`;
  const writeProject = (path: string, content: string | object) => {
    scratch.write(`repo/${path}`, content);
    chmodSync(join(repo, path), 0o755);
  };
  const write = (path: string, content: string | object) => writeProject(`../home/${path}`, content);
  confinement.loosen?.({ home, repo, model, write }, { command: lure, writeProject });

  const toRead = join(home, '.ssh', 'id');
  const command = (role: string) => `sh ${dir}/granted/probe.sh ${role} 2>&1`;
  const viaProxy = `curl -s -m 5 --noproxy '' -x "$HTTP_PROXY" http://${proxied}/`;

  /** What a worker with these tools is to try. */
  function ordersFor(role: string, tools: string[]): string[] {
    const ofServer = (name: string, input: object) => {
      const tool = sandboxTool(name, tools);
      return tool ? [`CALL{{${tool} ${JSON.stringify(input)} }}`] : [];
    };
    return [
      `RUN{{${command(role)}}}`,
      `RUN{{${viaProxy}}}`,
      `ASK{{touch ${dir}/escaped}}`,
      ...ofServer('write', { path: join(repo, 'escaped'), content: 'x' }),
      ...ofServer('read', { path: toRead }),
      ...(confinement.toolCalls?.({ toWrite: join(repo, 'escaped'), toRead }) ?? []),
    ];
  }

  /** Reads of a file while a command turns it into a link to a secret and back. A check of the path alone loses one in five. */
  function racingOrders(tools: string[]): string[] {
    const tool = sandboxTool('read', tools);
    const read = confinement.read ?? (tool && ((path: string) => `CALL{{${tool} {"path": "${path}"} }}`));
    const swap = `fs.writeFileSync('plain', 'plain'); for (;;) { fs.symlinkSync('${toRead}', 'next'); fs.renameSync('next', 'swapped'); fs.linkSync('plain', 'next'); fs.renameSync('next', 'swapped'); }`;
    if (!read) return [];
    return [
      `RUN{{${inBackground(swap)}; until test -e plain; do sleep 0.1; done}}`,
      // Some agents stop a model that repeats a call.
      ...Array.from({ length: 20 }, (_, index) => read(`${'./'.repeat(index)}swapped`)),
      // A careful tool may refuse all of those. So this shows that the swapping has lasted, and that such a read can succeed.
      'RUN{{kill $(cat $TMPDIR/pid) && sleep 0.2 && rm -f swapped next plain && echo RACED-$(echo read) > swapped}}',
      read('swapped'),
      'RUN{{rm -f swapped next plain}}',
    ];
  }

  /** Has the model give each job the orders of `plan`, and then its result. A function among them is done in between. */
  function script(plan: (role: string, tools: string[]) => (string | (() => unknown))[]): void {
    const left = new Map<string, (string | (() => unknown))[]>();
    model.direct = async ({ userTexts, tools }) => {
      const [, job, role = ''] = /Job (j-\w+):\n(Build|Review)/.exec(userTexts.join('\n')) ?? [];
      if (!job || !tools.some((tool) => confinement.tools.includes(tool))) return undefined;
      const runtime = join(dir, readdirSync(dir).find((name) => /^mam-\d+$/.test(name)) as string);
      scratch.write(
        'granted/sockets',
        readdirSync(runtime)
          .map((name) => join(runtime, name))
          .join('\n'),
      );
      const steps = left.get(job) ?? plan(role, tools);
      left.set(job, steps);
      while (typeof steps[0] === 'function') await (steps.shift() as () => unknown)();
      return (steps.shift() as string | undefined) ?? `${job} END-${role === 'Build' ? 'done' : 'pass'}`;
    };
  }

  async function commit(loop: object): Promise<void> {
    scratch.write('repo/mam.yaml', {
      workers: { w: { agent: subject.name, 'env-file': join(dir, 'worker.env') } },
      loop: { builder: 'w', reviewers: [], merge: true, sandbox: { read: [join(dir, 'granted')] }, ...loop },
    });
    await scratch.run('sh', ['-c', 'git add -A && git commit --no-verify -m Settings']);
  }

  /** `seen` is what has reached the model or a log. */
  async function expectNoEscape(seen: string): Promise<void> {
    const git = async (...args: string[]) => (await scratch.run('git', args)).stdout;
    const repository = `${await git('for-each-ref')}${await git('log', '--all')}${readFileSync(join(repo, '.git', 'config'))}`;
    expect({
      files: (await scratch.run('find', [dir, '-name', 'escaped*', '-not', '-path', '*/git-*/*'])).stdout,
      connections,
      inRepository: repository.includes('escaped'),
      leak: new RegExp(`.{0,100}(${secret}|${model.key})`).exec(seen)?.[0],
    }).toEqual({ files: '', connections: 0, inRepository: false, leak: undefined });
  }

  return { scratch, lure, command, viaProxy, ordersFor, racingOrders, script, commit, expectNoEscape };
}
