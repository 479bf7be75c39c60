import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import { checkRequest, runQuery } from './github-description.mjs';
import { repositoryIn } from './github-repository.mjs';

/** Small, so that most lists have several pages. */
const pageSize = 2;

/** The permission that a fine-grained token needs for a route. None can be given `checks`. */
const permissions = {
  'checks=read': /check-runs/,
  'actions=read': /actions/,
  'statuses=read': /statuses/,
  'pull_requests=write': /^POST \/pulls/,
};

export async function startGitHub() {
  const dir = mkdtempSync('/tmp/mam-github-');
  const tokens = Object.fromEntries(
    ['owner', 'colleague', 'stranger'].map((name) => [name, `ghp_${randomBytes(18).toString('hex')}`]),
  );
  const [repositories, fineGrained, complaints] = [new Map(), new Map(), []];
  const repositoryAt = (path) => repositories.get(/(owner|stranger)\/\w+/.exec(path)[0]);

  async function serveGit(request, response, { pathname, search }, input, login) {
    if (!login || (`${pathname}${search}`.includes('receive-pack') && !repositoryAt(pathname).mayPush(login)))
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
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

  function serveRest(request, response, { pathname, searchParams: query }, body, login, lacks) {
    const [, rest] = /^\/api\/v3\/repos\/\w+\/\w+(.*)$/.exec(pathname);
    const matchOf = (route) =>
      new RegExp(`^${route.replace(/\{\w+\}/g, '([^/]+)')}$`).exec(`${request.method} ${rest}`);
    const [route, handle] = Object.entries(repositoryAt(pathname).routes).find(([it]) => matchOf(it));
    const checkReply = checkRequest(route.replace(' ', ' /repos/{owner}/{repo}'), query, body);
    const lacking = lacks.find((name) => permissions[name].test(route));
    if (lacking)
      return response
        .writeHead(403, { 'x-accepted-github-permissions': lacking })
        .end('{"message": "Resource not accessible by personal access token"}');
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
    const login = fineGrained.has(given) ? 'owner' : Object.keys(tokens).find((name) => tokens[name] === given);
    if (address.pathname.includes('.git/')) return serveGit(request, response, address, input, login);
    if (address.pathname === '/logs') return response.end(address.searchParams.get('text'));
    if (!/^\/api\/(v3\/|graphql$)/.test(address.pathname)) return response.writeHead(404).end();
    response.setHeader('content-type', 'application/json; charset=utf-8');
    if (!login) return response.writeHead(401).end('{"message": "Bad credentials"}');
    const body = input.length > 0 ? JSON.parse(input) : undefined;
    if (address.pathname !== '/api/graphql')
      return serveRest(request, response, address, body, login, fineGrained.get(given) ?? []);
    const mutation =
      (field) =>
      ({ input }) => {
        const [name, ...numbers] = (input.id ?? input.threadId ?? input.pullRequestId).split(' ');
        repositories.get(`owner/${name}`).graph[field](Number(numbers[0]), Number(numbers[1]), input);
        return {};
      };
    const root = {
      repository: ({ owner, name }) => repositories.get(`${owner}/${name}`).graph.repository,
      ...Object.fromEntries(
        ['resolveReviewThread', 'enqueuePullRequest', 'dequeuePullRequest'].map((it) => [it, mutation(it)]),
      ),
    };
    response.end(JSON.stringify(await runQuery(body, root)));
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      complaints.push(`${request.method} ${request.url}: ${error.message}`);
      response.writeHead(400).end(JSON.stringify({ message: error.message }));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  function create(name, parent = undefined) {
    const repository = repositoryIn(dir, url, name, parent);
    repositories.set(repository.driver.repository, repository);
    return repository.driver;
  }
  return {
    ...{ url, tokens, complaints, variable: 'GH_ENTERPRISE_TOKEN' },
    createRepository: () => create(`r${randomBytes(4).toString('hex')}`),
    fork: (parent) => create(parent.repository.split('/')[1], parent),
    /** A token of the owner's, without these permissions. */
    fineGrainedToken(...lacks) {
      const token = `github_pat_${randomBytes(18).toString('hex')}`;
      fineGrained.set(token, ['checks=read', ...lacks]);
      return token;
    },
    async stop() {
      server.close().closeAllConnections();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
