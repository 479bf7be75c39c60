// One repository of the stand-in for GitHub: its issues, its pull requests and the rules of its base.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ciIn } from './github-ci.mjs';

const identity = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((who) => [
    [`GIT_${who}_NAME`, 'forge'],
    [`GIT_${who}_EMAIL`, 'forge@example.invalid'],
  ]),
);
const now = () => `${new Date().toISOString().slice(0, 19)}Z`;

const userOf = (login) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });
const refuse = (message) => {
  throw Object.assign(new Error(message), { type: 'UNPROCESSABLE' });
};

const rulesetOf = ({ checks, methods = ['merge', 'squash', 'rebase'], mustResolve = false }) => [
  { type: 'deletion' },
  { type: 'required_status_checks', parameters: { required_status_checks: checks.map((context) => ({ context })) } },
  {
    type: 'pull_request',
    parameters: { allowed_merge_methods: methods, required_review_thread_resolution: mustResolve },
  },
];

/** With `parent`, it is the stranger's fork of that. */
export function repositoryIn(dir, url, name, parent = undefined) {
  const owner = parent ? 'stranger' : 'owner';
  const path = join(dir, owner, `${name}.git`);
  const env = { PATH: process.env.PATH, ...identity };
  execFileSync('git', [...(parent ? ['clone', parent.path] : ['init', '-b', 'main']), '-q', '--bare', path], { env });
  const git = (...args) => {
    try {
      return execFileSync('git', ['-C', path, ...args], { env, encoding: 'utf8', stdio: 'pipe' }).trim();
    } catch {
      return undefined;
    }
  };
  const items = [];
  let [rules, lastId] = [undefined, 0];
  const ci = ciIn(url, () => ++lastId);
  const item = (number) => items[number - 1];
  const written = (login, body, more) => ({
    id: ++lastId,
    user: userOf(login),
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
        requested: [],
        resolved: [],
        removals: [],
        ...more,
      }) - 1
    ];
  function headOf(pull) {
    if (pull.state !== 'open') return pull.head;
    const [from, branch] = pull.branch.split(':');
    git('fetch', join(dir, from, `${name}.git`), `+${branch}:refs/pull/${pull.number}/head`);
    return Object.assign(pull, { head: git('rev-parse', `refs/pull/${pull.number}/head`) }).head;
  }
  const mergedTree = (pull) => git('merge-tree', '--write-tree', 'main', headOf(pull));

  function mergeState(pull) {
    if (!mergedTree(pull)) return 'dirty';
    if (rules?.mustBeCurrent && git('merge-base', '--is-ancestor', 'main', pull.head) === undefined) return 'behind';
    const results = ci.resultsOn(pull.head);
    const isBlocked =
      rules?.checks.some((check) => !results.get(check)) ||
      pull.reviews.filter(({ state }) => state === 'APPROVED').length < rules?.approvals ||
      (rules?.mustResolve && pull.lines.some(({ id }) => !pull.resolved.includes(id)));
    return isBlocked ? 'blocked' : [...results.values()].includes(false) ? 'unstable' : 'clean';
  }

  function merge(pull, message) {
    const commit = git('commit-tree', '-p', 'main', '-m', message, mergedTree(pull));
    git('update-ref', 'refs/heads/main', commit);
    Object.assign(pull, { state: 'closed', commit, isQueued: false });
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
      head: { sha: headOf(it), ref: it.branch.split(':')[1] },
      base: { ref: 'main' },
      requested_reviewers: it.requested.map(userOf),
    },
    ...{ merged_at: it.commit ? now() : null, merge_commit_sha: it.commit ?? null },
  });
  const fullView = (it) => ({
    ...pullView(it),
    mergeable: it.state === 'open' ? Boolean(mergedTree(it)) : null,
    mergeable_state: it.state === 'open' ? mergeState(it) : 'unknown',
  });
  const unlabel = (number) => Object.assign(item(number), { labels: [] }).labels;

  const mayPush = (login) => Boolean(parent) === (login === 'stranger');
  const isMergeable = (pull) => ['clean', 'unstable'].includes(mergeState(pull));
  const leaveQueue = (pull, reason, oid = undefined) => {
    pull.isQueued = false;
    pull.removals.push({
      __typename: 'RemovedFromMergeQueueEvent',
      id: `removal ${++lastId}`,
      reason,
      beforeCommit: oid && { oid },
    });
  };

  /** The id of a node names its repository, its pull request and its comment. */
  const graph = {
    repository: {
      issue: ({ number }) => item(number),
      pullRequest: ({ number }) => ({
        ...{ id: `${name} ${number}`, isMergeQueueEnabled: Boolean(rules?.hasQueue) },
        isInMergeQueue: Boolean(item(number).isQueued),
        timelineItems: ({ last }) => ({ nodes: item(number).removals.slice(-last) }),
        reviewThreads: {
          nodes: item(number).lines.map(({ id }) => ({
            ...{ id: `${name} ${number} ${id}`, isResolved: item(number).resolved.includes(id) },
            comments: { nodes: [{ fullDatabaseId: `${id}` }] },
          })),
        },
      }),
    },
    resolveReviewThread: (number, comment) => item(number).resolved.push(comment),
    enqueuePullRequest(number, _, { expectedHeadOid }) {
      if (expectedHeadOid !== headOf(item(number)) || !isMergeable(item(number)))
        refuse('Pull request is not mergeable');
      item(number).isQueued = true;
    },
    dequeuePullRequest: (number) => leaveQueue(item(number), 'manual'),
  };

  /** Each gives a status, a reply, and the field of that which is paged. */
  const routes = {
    ...ci.routes,
    'GET ': ({ login }) => [
      200,
      {
        permissions: { push: mayPush(login) },
        ...{ allow_squash_merge: true, allow_merge_commit: true, allow_rebase_merge: true },
        ...(parent && { parent: { full_name: parent.repository } }),
      },
    ],
    'GET /collaborators/{username}/permission': ({ id, login }) =>
      !mayPush(login)
        ? [403, { message: 'Must have push access to view collaborator permission.' }]
        : id.endsWith('%5Bbot%5D')
          ? [404, { message: 'That is not a user' }]
          : [200, { permission: { owner: 'admin', colleague: 'write' }[id] ?? 'read' }],
    'GET /assignees': () => [200, ['owner', 'colleague'].map(userOf)],
    // Neither of these two shows what the other has.
    'GET /branches/{branch}': () => [
      200,
      { protection: { required_status_checks: { contexts: rules && !rules.isRuleset ? rules.checks : [] } } },
    ],
    'GET /rules/branches/{branch}': () => [200, rules?.isRuleset ? rulesetOf(rules) : []],
    'GET /pulls': ({ query }) => [200, items.filter(({ branch }) => branch === query.get('head')).map(pullView)],
    'POST /pulls': ({ login, body: { head, base, title, body } }) =>
      head === base
        ? [422, { message: 'Validation Failed', errors: [{ message: `No commits between ${base} and ${head}` }] }]
        : [201, fullView(add(login, title, body, { branch: head.includes(':') ? head : `${owner}:${head}` }))],
    'GET /pulls/{pull_number}': ({ id }) => [200, fullView(item(id))],
    'GET /pulls/{pull_number}/reviews': ({ id }) => [200, item(id).reviews],
    'GET /pulls/{pull_number}/comments': ({ id }) => [200, item(id).lines],
    'PUT /pulls/{pull_number}/merge': ({ id, body }) => {
      if (body.sha !== headOf(item(id))) return [409, { message: 'Head branch was modified' }];
      if (!isMergeable(item(id))) return [405, { message: 'Pull Request is not mergeable' }];
      if (rules?.hasQueue) return [405, { message: 'Changes must be made through the merge queue' }];
      if (rules?.methods?.includes(body.merge_method) === false)
        return [405, { message: 'Repository rule violations found' }];
      item(id).method = body.merge_method;
      merge(item(id), `${body.commit_title}\n\n${body.commit_message}`);
      return [200, { merged: true }];
    },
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

  function review(login, number, state, body = '') {
    item(number).reviews.push(written(login, body, { state }));
    item(number).requested = item(number).requested.filter((it) => it !== login);
  }
  const driver = {
    ...ci.driver,
    repository: `${owner}/${name}`,
    path,
    /** `methods`, `mustResolve` and `hasQueue` go with `isRuleset`. */
    protect(given) {
      rules = { checks: ['ci'], approvals: 0, ...given };
    },
    requestReview: (login, number) => item(number).requested.push(login),
    /** The merge queue has tested `commit`, or someone has taken the pull request out. */
    removeFromQueue: (number, reason, commit) => leaveQueue(item(number), reason, commit),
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
        .map((it) => ({
          ...{ number: it.number, body: it.body, head: headOf(it), state: it.commit ? 'merged' : it.state },
          ...{ isQueued: Boolean(it.isQueued), method: it.method, resolved: it.resolved.length },
        })),
    commentOnLine: (login, number, path, line, body) => item(number).lines.push(written(login, body, { path, line })),
    comment: (login, number, body) => item(number).comments.push(written(login, body)),
    approve: (login, number) => review(login, number, 'APPROVED'),
    askForChanges: (login, number, body) => review(login, number, 'CHANGES_REQUESTED', body),
    close: (number) => Object.assign(item(number), { head: headOf(item(number)), state: 'closed' }),
    reopen: (number) => Object.assign(item(number), { state: 'open' }),
    merge: (number) => merge(item(number), 'By hand'),
  };
  return { routes, graph, driver, mayPush };
}
