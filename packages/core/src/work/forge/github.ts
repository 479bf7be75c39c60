import type { components } from '@octokit/openapi-types';
import type { Clock } from '../../platform/clock.js';
import type { Environment } from '../../platform/variables.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { blockersAmong, headOwnerOf, isSameLabel } from './common.js';
import type { Comment, Forge, Issue, Pull } from './forge.js';
import { ifStatus } from './forge.js';
import { checksOn } from './github-checks.js';
import { mergingOn } from './github-merging.js';
import { Http } from './http.js';

type Schemas = components['schemas'];

function apiOf(url: string): string {
  const { host } = new URL(url);
  return host === 'github.com' || host.endsWith('.ghe.com') ? `https://api.${host}` : `${url}/api/v3`;
}

const pullOf = (pull: Schemas['pull-request'] | Schemas['pull-request-simple']): Pull => ({
  number: pull.number,
  url: pull.html_url,
  state: pull.merged_at ? 'merged' : pull.state === 'open' ? 'open' : 'closed',
  head: pull.head.sha,
  mergeCommit: pull.merged_at ? pull.merge_commit_sha : null,
  mayConflict: 'mergeable' in pull && pull.mergeable === false,
  isUnstable: 'mergeable_state' in pull && pull.mergeable_state === 'unstable',
});

const issueOf = (issue: Schemas['issue']): Issue => ({
  ...{ number: issue.number, title: issue.title, body: issue.body ?? '', author: issue.user?.login ?? '' },
  ...{ url: issue.html_url, isOpen: issue.state === 'open', updatedAt: issue.updated_at },
  labels: issue.labels.map((label) => (typeof label === 'string' ? label : (label.name ?? ''))),
  isFree: issue.issue_dependencies_summary?.total_blocked_by === 0,
});

const commentOf = (
  kind: string,
  { id, user, body, html_url }: Pick<Schemas['issue-comment'], 'id' | 'user' | 'body' | 'html_url'>,
): Comment => ({
  id: `${kind} ${id}`,
  from: user?.login ?? '',
  text: body ?? '',
  url: html_url,
});

/** Only GraphQL says when the text of an issue was last edited. */
const editQuery = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { title body lastEditedAt } }
}`;

export function openGitHub(address: ForgeAddress, token: string, env: Environment, clock: Clock): Forge {
  const { url, repository, fork } = address;
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/vnd.github+json',
    'x-github-api-version': '2022-11-28',
  };
  const http = new Http({ root: apiOf(url), headers, isThrottled: true }, env, clock);
  const [repo, [owner = '', name = '']] = [`/repos/${repository}`, repository.split('/')];
  const headOf = (branch: string) => `${headOwnerOf(address)}:${branch}`;

  /** Only a writer may ask for another's rights. Someone who works in a fork can at least see who may be assigned. */
  const isAssignable = async (user: string) =>
    user === headOwnerOf(address) ||
    (await http.list<Schemas['simple-user']>(`${repo}/assignees`)).some(({ login }) => login === user);

  return {
    ...mergingOn(http, repository),
    async repository() {
      const { permissions, parent } = await http.get<Schemas['full-repository']>(repo);
      // The token of an app is told no permissions, and the trial push then decides.
      return { mayPush: permissions?.push !== false, parent: parent?.full_name };
    },
    async tryPulls(base, tip) {
      await checksOn(http, repo, tip);
      // Nothing lists a token's permissions. GitHub tests them first, and then refuses a request that has no commits.
      await http
        .send('POST', `${repo}/pulls`, { head: base, base, title: 'A trial' })
        .catch(ifStatus([422], () => undefined));
    },
    mayWrite: (user) =>
      http
        .get<Schemas['repository-collaborator-permission']>(
          `${repo}/collaborators/${encodeURIComponent(user)}/permission`,
        )
        .then(
          ({ permission }) => permission === 'admin' || permission === 'write',
          ifStatus(fork ? [403, 404] : [404], ({ status }) => status === 403 && isAssignable(user)),
        ),

    findPull: async (branch) =>
      (await http.list<Schemas['pull-request-simple']>(`${repo}/pulls`, { head: headOf(branch), state: 'all' }))
        .filter(({ head }) => head.ref === branch)
        .map(pullOf)[0],
    async openPull({ branch, ...rest }) {
      // The owner alone does not tell a fork in the same organisation from its parent.
      const sibling = fork && headOwnerOf(address) === owner && { head_repo: fork.repository };
      return pullOf(await http.send('POST', `${repo}/pulls`, { head: headOf(branch), ...sibling, ...rest }));
    },
    pull: async (number) => pullOf(await http.get(`${repo}/pulls/${number}`)),

    checks: (commit) => checksOn(http, repo, commit),

    async reviews(number) {
      // A request goes when its review comes, so in this order one of the two is seen.
      const pull = await http.get<Schemas['pull-request']>(`${repo}/pulls/${number}`);
      const all = await http.list<Schemas['pull-request-review']>(`${repo}/pulls/${number}/reviews`);
      const drafts = all.flatMap(({ id, state }) => (state === 'PENDING' ? id : []));
      const onLines = await http.list<Schemas['pull-request-review-comment']>(`${repo}/pulls/${number}/comments`);
      const inState = (...states: string[]) => all.filter(({ state }) => states.includes(state));
      return {
        requested: [
          ...(pull.requested_reviewers ?? []).map(({ login }) => login),
          ...(pull.requested_teams ?? []).map(({ slug }) => slug),
        ],
        verdicts: inState('APPROVED', 'CHANGES_REQUESTED', 'DISMISSED').map(({ user, state }) => ({
          author: user?.login ?? '',
          isBot: user?.type === 'Bot',
          asksForChanges: state === 'CHANGES_REQUESTED',
        })),
        comments: [
          ...inState('COMMENTED').map((review) => commentOf('review', review)),
          ...inState('CHANGES_REQUESTED').map((review) => ({ ...commentOf('review', review), asksForChanges: true })),
          ...onLines
            .filter((it) => !drafts.includes(it.pull_request_review_id ?? 0))
            .map((it) => ({
              ...commentOf('line', it),
              place: [it.path, it.line ?? it.original_line].filter(Boolean).join(':'),
            })),
        ],
      };
    },

    comments: async (number) =>
      (await http.list<Schemas['issue-comment']>(`${repo}/issues/${number}/comments`)).map((it) =>
        commentOf('comment', it),
      ),
    comment: (number, body) => http.send('POST', `${repo}/issues/${number}/comments`, { body }),

    openIssues: async (labels) =>
      (
        await http.list<Schemas['issue']>(`${repo}/issues`, {
          labels,
          state: 'open',
          sort: 'created',
          direction: 'asc',
        })
      )
        .filter((it) => !it.pull_request)
        .map(issueOf),
    issue: async (number) => issueOf(await http.get(`${repo}/issues/${number}`)),
    async blockers({ number, url: own }) {
      // An older Enterprise Server has no dependencies.
      const all = await http
        .list<Schemas['issue']>(`${repo}/issues/${number}/dependencies/blocked_by`)
        .catch(ifStatus([404, 410], () => []));
      return blockersAmong(all.map(issueOf), own);
    },
    async labellersSinceEdit({ number, title, body }, label) {
      type Answer = { repository: { issue: { title: string; body: string; lastEditedAt: string | null } | null } };
      const now = (await http.graphql<Answer>(editQuery, { owner, name, number })).repository.issue;
      if (now?.title !== title || now.body !== body) return [];
      type Event = Pick<Schemas['issue-event'], 'event' | 'actor' | 'label' | 'created_at'>;
      const events = await http.list<Event>(`${repo}/issues/${number}/events`);
      const editedAt = [
        now.lastEditedAt ?? '',
        ...events.flatMap(({ event, created_at }) => (event === 'renamed' ? created_at : [])),
      ]
        .sort()
        .at(-1) as string;
      return events.flatMap(
        (it) =>
          (it.event === 'labeled' &&
            isSameLabel(it.label?.name, label) &&
            it.created_at > editedAt &&
            it.actor?.login) ||
          [],
      );
    },
    removeLabel: (number, label) =>
      http
        .send<void>('DELETE', `${repo}/issues/${number}/labels/${encodeURIComponent(label)}`)
        .catch(ifStatus([404], () => undefined)),
    closeIssue: (number) => http.send('PATCH', `${repo}/issues/${number}`, { state: 'closed' }),
  };
}
