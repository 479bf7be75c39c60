// A real Gitea on loopback. `owner` has each repository, `colleague` may write to it, and `stranger` may not.
import { randomBytes } from 'node:crypto';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { execa } from 'execa';
import { condaProgram, installFromConda } from '../support/conda.mjs';
import { freePort } from '../support/free-port.mjs';

const spec = 'gitea=1.25.5';
export const installGitea = () => installFromConda(spec, 'the Gitea tests');

async function startServer(dir, port) {
  // Gitea refuses to run as root.
  const account = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const user = account.uid ? 'nobody' : userInfo().username;
  const sections = {
    server: `HTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nDISABLE_SSH = true\nLFS_START_SERVER = true\nOFFLINE_MODE = true\nROOT_URL = http://127.0.0.1:${port}/`,
    database: `DB_TYPE = sqlite3\nPATH = ${dir}/gitea.db\nSQLITE_JOURNAL_MODE = WAL`,
    security: 'INSTALL_LOCK = true',
    log: 'LEVEL = Error',
    api: 'MAX_RESPONSE_ITEMS = 50',
    'cron.update_checker': 'ENABLED = false',
  };
  const ini = Object.entries(sections).map(([name, lines]) => `[${name}]\n${lines}`);
  writeFileSync(join(dir, 'app.ini'), [`WORK_PATH = ${dir}\nRUN_USER = ${user}`, ...ini].join('\n'));
  copyFileSync(condaProgram(spec, 'gitea'), join(dir, 'gitea'));
  await execa('chown', ['-R', user, dir]);
  const options = { ...account, cwd: dir, env: { HOME: dir, USER: user, PATH: '/usr/bin:/bin' }, extendEnv: false };
  const gitea = (args, more) =>
    execa(join(dir, 'gitea'), ['-c', join(dir, 'app.ini'), ...args], { ...options, ...more });
  await gitea(['migrate']);
  const tokens = {};
  for (const name of ['owner', 'colleague', 'stranger']) {
    const details = [
      '--username',
      name,
      '--email',
      `${name}@example.invalid`,
      '--random-password',
      '--must-change-password=false',
    ];
    tokens[name] = /\b[0-9a-f]{40}\b/.exec(
      (await gitea(['admin', 'user', 'create', ...details, '--access-token'])).stdout,
    )[0];
  }
  return { tokens, server: gitea(['web'], { reject: false, stdio: 'ignore' }) };
}

export async function startGitea() {
  const [dir, port] = [mkdtempSync('/tmp/mam-gitea-'), await freePort()];
  const { tokens, server } = await startServer(dir, port);
  const url = `http://127.0.0.1:${port}`;
  await until('Gitea to start', () =>
    fetch(`${url}/api/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );

  async function api(user, method, path, body) {
    const headers = { authorization: `token ${tokens[user]}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }

  /** With `isOfOrganisation`, a team that only reads has the stranger in it. */
  async function createRepository({ isOfOrganisation = false } = {}) {
    const name = `r${randomBytes(4).toString('hex')}`;
    const repository = `${isOfOrganisation ? name : 'owner'}/${name}`;
    const call = (user, method, path, body) => api(user, method, `/repos/${repository}${path}`, body);
    if (isOfOrganisation) await api('owner', 'POST', '/orgs', { username: name });
    await api('owner', 'POST', isOfOrganisation ? `/orgs/${name}/repos` : '/user/repos', {
      name,
      default_branch: 'main',
    });
    if (!isOfOrganisation) await call('owner', 'PUT', '/collaborators/colleague', { permission: 'write' });
    for (const [user, level] of isOfOrganisation ? Object.entries({ colleague: 'write', stranger: 'read' }) : []) {
      const units_map = Object.fromEntries(['code', 'issues', 'pulls'].map((unit) => [`repo.${unit}`, level]));
      const team = await api('owner', 'POST', `/orgs/${name}/teams`, {
        name: level,
        permission: level,
        units_map,
        includes_all_repositories: true,
      });
      await api('owner', 'PUT', `/teams/${team.id}/members/${user}`);
    }
    const label = await call('owner', 'POST', '/labels', { name: 'night', color: '#000000' });
    const review = (user, number, event, more) => call(user, 'POST', `/pulls/${number}/reviews`, { event, ...more });
    return {
      repository,
      protect: ({ approvals = 0, mustBeCurrent = false }) =>
        call('owner', 'POST', '/branch_protections', {
          ...{
            rule_name: 'main',
            enable_status_check: true,
            status_check_contexts: ['ci'],
            required_approvals: approvals,
          },
          ...{ block_on_outdated_branch: mustBeCurrent, block_admin_merge_override: true },
        }),
      openIssue: async (user, title, body = '') => (await call(user, 'POST', '/issues', { title, body })).number,
      editIssue: (user, number, body) => call(user, 'PATCH', `/issues/${number}`, { body }),
      label: (number) => call('owner', 'POST', `/issues/${number}/labels`, { labels: [label.id] }),
      unlabel: (number) => call('owner', 'DELETE', `/issues/${number}/labels/${label.id}`),
      block: (number, index) =>
        call('owner', 'POST', `/issues/${number}/dependencies`, { index, owner: repository.split('/')[0], repo: name }),
      issue: async (number) => {
        const { state, labels } = await call('owner', 'GET', `/issues/${number}`);
        return {
          state,
          labels: labels.map((it) => it.name),
          comments: (await call('owner', 'GET', `/issues/${number}/comments`)).map(({ body }) => body),
        };
      },
      pulls: async () =>
        (await call('owner', 'GET', '/pulls?state=all&sort=oldest')).map(({ number, state, merged, head, body }) => ({
          number,
          body,
          head: head.sha,
          state: merged ? 'merged' : state,
        })),
      requestReview: (user, number) =>
        call('owner', 'POST', `/pulls/${number}/requested_reviewers`, { reviewers: [user] }),
      report: (commit, result, log = '', { name: context = 'ci' } = {}) =>
        call('owner', 'POST', `/statuses/${commit}`, {
          context,
          state: { passed: 'success', pending: 'pending' }[result] ?? 'failure',
          description: result === 'cancelled' ? 'Has been cancelled' : log,
        }),
      commentOnLine: (user, number, path, line, body) =>
        review(user, number, 'COMMENT', { comments: [{ path, new_position: line, body }] }),
      comment: (user, number, body) => call(user, 'POST', `/issues/${number}/comments`, { body }),
      approve: (user, number) => review(user, number, 'APPROVED'),
      askForChanges: (user, number, body) => review(user, number, 'REQUEST_CHANGES', { body }),
      close: (number) => call('owner', 'PATCH', `/pulls/${number}`, { state: 'closed' }),
      reopen: (number) => call('owner', 'PATCH', `/pulls/${number}`, { state: 'open' }),
      merge: (number) =>
        until('a merge', () =>
          call('owner', 'POST', `/pulls/${number}/merge`, { Do: 'merge' }).then(
            () => true,
            () => false,
          ),
        ),
    };
  }

  async function stop() {
    server.kill('SIGKILL');
    await server;
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
  /** The stranger's. */
  const fork = async ({ repository }) => ({
    repository: (await api('stranger', 'POST', `/repos/${repository}/forks`, {})).full_name,
  });
  return { url, tokens, variable: 'GITEA_TOKEN', complaints: [], createRepository, fork, stop };
}
