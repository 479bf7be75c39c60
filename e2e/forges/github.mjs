// A stand-in for a GitHub Enterprise Server, with real git repositories. It has the same users and methods as `gitea.mjs`.
import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import { checkQuery, checkRequest } from './github-description.mjs';

/** Small, so that most lists have several pages. */
const pageSize = 2;
const identity = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((who) => [
    [`GIT_${who}_NAME`, 'forge'],
    [`GIT_${who}_EMAIL`, 'forge@example.invalid'],
  ]),
);
const now = () => `${new Date().toISOString().slice(0, 19)}Z`;

function repositoryIn(dir, url, name) {
  const path = join(dir, 'owner', `${name}.git`);
  const env = { PATH: process.env.PATH, ...identity };
  execFileSync('git', ['init', '-q', '--bare', '-b', 'main', path], { env });
  const git = (...args) => {
    try {
      return execFileSync('git', ['-C', path, ...args], { env, encoding: 'utf8', stdio: 'pipe' }).trim();
    } catch {
      return undefined;
    }
  };
  const [items, runs, workflows] = [[], [], []];
  let [rules, lastId] = [undefined, 0];
  const item = (number) => items[number - 1];
  const written = (login, body, more) => ({
    id: ++lastId,
    user: { login },
    body,
    html_url: `${url}/owner/${name}/c/${lastId}`,
    ...more,
  });
  const add = (login, title, body, more) =>
    items[
      items.push({
        number: items.length + 1,
        login,
        title,
        body,
        state: 'open',
        labels: [],
        events: [],
        comments: [],
        lines: [],
        reviews: [],
        blockers: [],
        ...more,
      }) - 1
    ];
  const headOf = (pull) =>
    Object.assign(pull, { head: (pull.state === 'open' && git('rev-parse', '--verify', pull.branch)) || pull.head })
      .head;
  const mergedTree = (pull) => git('merge-tree', '--write-tree', 'main', headOf(pull));

  function mergeState(pull) {
    if (!mergedTree(pull)) return 'dirty';
    if (rules?.mustBeCurrent && git('merge-base', '--is-ancestor', 'main', pull.head) === undefined) return 'behind';
    const isGreen = runs.findLast((run) => run.head_sha === pull.head)?.conclusion === 'success';
    return rules &&
      (!isGreen || pull.reviews.filter(({ state }) => state === 'APPROVED').length < (rules.approvals ?? 0))
      ? 'blocked'
      : 'clean';
  }

  function merge(pull, message) {
    const commit = git('commit-tree', '-p', 'main', '-m', message, mergedTree(pull));
    git('update-ref', 'refs/heads/main', commit);
    Object.assign(pull, { state: 'closed', commit });
    for (const [, number] of `${pull.body.replace(/^(`{3,}).*?^\1$/gms, '')}\n${message}`.matchAll(/^Closes #(\d+)/gm))
      item(number).state = 'closed';
  }

  const issueView = (it) => ({
    ...{ number: it.number, title: it.title, body: it.body, state: it.state, user: { login: it.login } },
    ...{ html_url: `${url}/owner/${name}/issues/${it.number}`, labels: it.labels.map((label) => ({ name: label })) },
    issue_dependencies_summary: { total_blocked_by: it.blockers.length },
  });
  const pullView = (it) => ({
    ...{
      number: it.number,
      state: it.state,
      html_url: `${url}/owner/${name}/pull/${it.number}`,
      head: { sha: headOf(it), ref: it.branch },
    },
    ...{ merged_at: it.commit ? now() : null, merge_commit_sha: it.commit ?? null },
  });
  const fullView = (it) => ({
    ...pullView(it),
    mergeable: it.state === 'open' ? Boolean(mergedTree(it)) : null,
    mergeable_state: it.state === 'open' ? mergeState(it) : 'unknown',
  });
  const unlabel = (number) => Object.assign(item(number), { labels: [] }).labels;

  /** Each gives a status, a reply, and the field of that which is paged. */
  const routes = {
    'GET ': ({ login }) => [200, { permissions: { push: login !== 'stranger' }, allow_squash_merge: true }],
    'GET /collaborators/{username}/permission': ({ id }) => [
      200,
      { permission: { owner: 'admin', colleague: 'write' }[id] ?? 'read' },
    ],
    'GET /pulls': ({ query }) => [
      200,
      items.filter(({ branch }) => `owner:${branch}` === query.get('head')).map(pullView),
    ],
    'POST /pulls': ({ login, body }) => [201, fullView(add(login, body.title, body.body, { branch: body.head }))],
    'GET /pulls/{pull_number}': ({ id }) => [200, fullView(item(id))],
    'GET /pulls/{pull_number}/reviews': ({ id }) => [200, item(id).reviews],
    'GET /pulls/{pull_number}/comments': ({ id }) => [200, item(id).lines],
    'PUT /pulls/{pull_number}/merge': ({ id, body }) => {
      if (body.sha !== headOf(item(id))) return [409, { message: 'Head branch was modified' }];
      if (mergeState(item(id)) !== 'clean') return [405, { message: 'Pull Request is not mergeable' }];
      merge(item(id), `${body.commit_title}\n\n${body.commit_message}`);
      return [200, { merged: true }];
    },
    'GET /commits/{ref}/check-runs': ({ id }) => [
      200,
      {
        check_runs: runs
          .filter((run) => run.head_sha === id)
          .slice(-1)
          .map(({ log, ...run }) => run),
      },
      'check_runs',
    ],
    'GET /actions/runs': ({ query }) => [
      200,
      { workflow_runs: workflows.filter((run) => run.head_sha === query.get('head_sha')) },
      'workflow_runs',
    ],
    'GET /commits/{ref}/status': () => [200, { state: 'pending', statuses: [] }, 'statuses'],
    'GET /actions/jobs/{job_id}/logs': ({ id }) => [
      302,
      `${url}/logs?${new URLSearchParams({ text: runs.find((run) => `${run.id}` === id).log })}`,
    ],
    'GET /issues': ({ query }) => [
      200,
      items.filter(({ state, labels }) => state === 'open' && labels.includes(query.get('labels'))).map(issueView),
    ],
    'GET /issues/{issue_number}': ({ id }) => [200, issueView(item(id))],
    'PATCH /issues/{issue_number}': ({ id, body }) => [200, issueView(Object.assign(item(id), body))],
    'GET /issues/{issue_number}/comments': ({ id }) => [200, item(id).comments],
    'POST /issues/{issue_number}/comments': ({ id, login, body }) => [
      201,
      item(id).comments[item(id).comments.push(written(login, body.body)) - 1],
    ],
    'GET /issues/{issue_number}/events': ({ id }) => [200, item(id).events],
    'GET /issues/{issue_number}/dependencies/blocked_by': ({ id }) => [200, item(id).blockers.map(item).map(issueView)],
    'DELETE /issues/{issue_number}/labels/{name}': ({ id }) => [200, unlabel(id)],
  };

  const review = (login, number, state, body = '') => item(number).reviews.push(written(login, body, { state }));
  const driver = {
    repository: `owner/${name}`,
    path,
    protect(given) {
      rules = given;
    },
    openIssue: (login, title, body = '') => add(login, title, body).number,
    editIssue: (_, number, body) => Object.assign(item(number), { body, lastEditedAt: now() }),
    label(number) {
      item(number).labels.push('night');
      item(number).events.push({
        event: 'labeled',
        actor: { login: 'owner' },
        created_at: now(),
        label: { name: 'night' },
      });
    },
    unlabel,
    block: (number, other) => item(number).blockers.push(other),
    issue: (number) => ({
      state: item(number).state,
      labels: item(number).labels,
      comments: item(number).comments.map(({ body }) => body),
    }),
    pulls: () =>
      items
        .filter(({ branch }) => branch)
        .map((it) => ({ number: it.number, body: it.body, head: headOf(it), state: it.commit ? 'merged' : it.state })),
    report(head_sha, result, log = '') {
      const conclusion =
        { passed: 'success', failed: 'failure', cancelled: 'cancelled', skipped: 'skipped' }[result] ?? null;
      runs.push({
        id: ++lastId,
        name: 'ci',
        head_sha,
        conclusion,
        status: conclusion ? 'completed' : 'queued',
        app: { slug: 'github-actions' },
        log: log.replace(/^/gm, `${now()} `),
      });
    },
    commentOnLine: (login, number, path, line, body) => item(number).lines.push(written(login, body, { path, line })),
    comment: (login, number, body) => item(number).comments.push(written(login, body)),
    approve: (login, number) => review(login, number, 'APPROVED'),
    askForChanges: (login, number, body) => review(login, number, 'CHANGES_REQUESTED', body),
    close: (number) => Object.assign(item(number), { head: headOf(item(number)), state: 'closed' }),
    reopen: (number) => Object.assign(item(number), { state: 'open' }),
    /** Gives the function that ends it. */
    queueWorkflow(head_sha) {
      const run = { id: ++lastId, name: 'tests', head_sha, status: 'queued', html_url: `${url}/w/${lastId}` };
      workflows.push(run);
      return () => Object.assign(run, { status: 'completed', conclusion: 'success' });
    },
    merge: (number) => merge(item(number), 'By hand'),
  };
  return { routes, driver, item };
}

export async function startGitHub() {
  const dir = mkdtempSync('/tmp/mam-github-');
  const tokens = Object.fromEntries(
    ['owner', 'colleague', 'stranger'].map((name) => [name, `ghp_${randomBytes(18).toString('hex')}`]),
  );
  const [repositories, complaints] = [new Map(), []];

  async function serveGit(request, response, { pathname, search }, input, login) {
    if (!login || login === 'stranger') return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const { 'content-type': type = '', 'content-encoding': encoding = '' } = request.headers;
    const env = {
      GIT_PROJECT_ROOT: dir,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: login,
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: type,
      HTTP_CONTENT_ENCODING: encoding,
      PATH: process.env.PATH,
    };
    const { stdout } = await execa('git', ['http-backend'], {
      env,
      extendEnv: false,
      input,
      encoding: 'latin1',
      stripFinalNewline: false,
    });
    const [head, body] = stdout.split(/\r\n\r\n(.*)/s);
    response.writeHead(200, Object.fromEntries(head.split('\r\n').map((line) => line.split(': ')))).end(body, 'latin1');
  }

  function serveRest(request, response, { pathname, searchParams: query }, body, login) {
    const [, name, rest] = /^\/api\/v3\/repos\/owner\/(\w+)(.*)$/.exec(pathname);
    const matchOf = (route) =>
      new RegExp(`^${route.replace(/\{\w+\}/g, '([^/]+)')}$`).exec(`${request.method} ${rest}`);
    const [route, handle] = Object.entries(repositories.get(name).routes).find(([it]) => matchOf(it));
    const checkReply = checkRequest(route.replace(' ', ' /repos/{owner}/{repo}'), query, body);
    let [status, reply, field] = handle({ id: matchOf(route)[1], query, body, login });
    const [list, page] = [field ? reply[field] : reply, Number(query.get('page') ?? 1)];
    const headers = status === 302 ? { location: reply } : {};
    if (Array.isArray(list)) {
      const part = list.slice((page - 1) * pageSize, page * pageSize);
      reply = field ? { ...reply, [field]: part } : part;
      query.set('page', page + 1);
      if (list.length > page * pageSize) headers.link = `<${url}${pathname}?${query}>; rel="next"`;
    }
    const text = JSON.stringify(checkReply(status, reply)) ?? '';
    headers.etag = `"${createHash('sha1').update(text).digest('hex')}"`;
    if (request.headers['if-none-match'] === headers.etag) response.writeHead(304).end();
    else response.writeHead(status, headers).end(text);
  }

  async function serve(request, response) {
    const [address, input] = [new URL(request.url, url), await buffer(request)];
    const [scheme, secret = ''] = (request.headers.authorization ?? '').split(' ');
    const given = scheme === 'Basic' ? Buffer.from(secret, 'base64').toString().split(':')[1] : secret;
    const login = Object.keys(tokens).find((name) => tokens[name] === given);
    if (address.pathname.includes('.git/')) return serveGit(request, response, address, input, login);
    if (address.pathname === '/logs') return response.end(address.searchParams.get('text'));
    if (!/^\/api\/(v3\/|graphql$)/.test(address.pathname)) return response.writeHead(404).end();
    if (!login) return response.writeHead(401).end('{"message": "Bad credentials"}');
    const body = input.length > 0 ? JSON.parse(input) : undefined;
    if (address.pathname !== '/api/graphql') return serveRest(request, response, address, body, login);
    checkQuery(body.query);
    const {
      title,
      body: text,
      lastEditedAt = null,
    } = repositories.get(body.variables.name).item(body.variables.number);
    response.end(JSON.stringify({ data: { repository: { issue: { title, body: text, lastEditedAt } } } }));
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      complaints.push(`${request.method} ${request.url}: ${error.message}`);
      response.writeHead(400).end(JSON.stringify({ message: error.message }));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    ...{ url, tokens, complaints, variable: 'GH_ENTERPRISE_TOKEN' },
    createRepository() {
      const name = `r${randomBytes(4).toString('hex')}`;
      return repositories.set(name, repositoryIn(dir, url, name)).get(name).driver;
    },
    async stop() {
      server.close().closeAllConnections();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
