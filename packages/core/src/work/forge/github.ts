import type { components } from '@octokit/openapi-types';
import type { Clock } from '../../platform/clock.js';
import type { Environment } from '../../platform/variables.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { blockersAmong, checkOfStatus, isSameLabel } from './common.js';
import type { Check, Comment, Forge, Issue, MergeAnswer, Pull } from './forge.js';
import { ifStatus } from './forge.js';
import { Http } from './http.js';

type Schemas = components['schemas'];

function apiOf(url: string): { root: string; graphql: string } {
  const { host } = new URL(url);
  const isHosted = host === 'github.com' || host.endsWith('.ghe.com');
  return isHosted
    ? { root: `https://api.${host}`, graphql: '/graphql' }
    : { root: `${url}/api/v3`, graphql: '/../graphql' };
}

const pullOf = (pull: Schemas['pull-request'] | Schemas['pull-request-simple']): Pull => ({
  number: pull.number,
  url: pull.html_url,
  state: pull.merged_at ? 'merged' : pull.state === 'open' ? 'open' : 'closed',
  head: pull.head.sha,
  mergeCommit: pull.merged_at ? pull.merge_commit_sha : null,
  mayConflict: 'mergeable' in pull && pull.mergeable === false,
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

function stateOfRun({ status, conclusion }: Schemas['check-run']): Check['state'] {
  if (status !== 'completed') return 'pending';
  if (conclusion === 'success') return 'passed';
  if (conclusion === 'neutral' || conclusion === 'skipped') return 'skipped';
  return conclusion === 'failure' || conclusion === 'timed_out' ? 'failed' : 'cancelled';
}

/** Only GraphQL says when the text of an issue was last edited. */
const editQuery = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { title body lastEditedAt } }
}`;

export function openGitHub({ url, repository }: ForgeAddress, token: string, env: Environment, clock: Clock): Forge {
  const { root, graphql } = apiOf(url);
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/vnd.github+json',
    'x-github-api-version': '2022-11-28',
  };
  const http = new Http({ root, headers, paging: ['per_page', 100], writePauseMs: 1000 }, env, clock);
  const [repo, [owner, name]] = [`/repos/${repository}`, repository.split('/')];
  const settings = () => http.get<Schemas['full-repository']>(repo);

  async function logOf({ id, app, output }: Schemas['check-run']): Promise<string> {
    // A job of Actions has the id of its check run. Its log expires, and needs a permission of its own.
    const log =
      app?.slug === 'github-actions'
        ? await http.log(`${repo}/actions/jobs/${id}/logs`).catch(ifStatus([403, 404, 410], () => ''))
        : '';
    const notes =
      output.annotations_count > 0
        ? await http.list<Schemas['check-annotation']>(`${repo}/check-runs/${id}/annotations`)
        : [];
    const lines = notes.map(({ path, start_line, message }) => `${path}:${start_line} ${message}`);
    return [output.title, output.summary, output.text, log, ...lines].filter(Boolean).join('\n');
  }

  return {
    // The token of an app is told no permissions, and the trial push then decides.
    mayPush: async () => (await settings()).permissions?.push !== false,
    mayWrite: (user) =>
      http
        .get<Schemas['repository-collaborator-permission']>(
          `${repo}/collaborators/${encodeURIComponent(user)}/permission`,
        )
        .then(
          ({ permission }) => permission === 'admin' || permission === 'write',
          ifStatus([404], () => false),
        ),

    findPull: async (branch) =>
      (await http.list<Schemas['pull-request-simple']>(`${repo}/pulls`, { head: `${owner}:${branch}`, state: 'all' }))
        .filter(({ head }) => head.ref === branch)
        .map(pullOf)[0],
    openPull: async ({ branch, ...rest }) =>
      pullOf(await http.send('POST', `${repo}/pulls`, { head: branch, ...rest })),
    pull: async (number) => pullOf(await http.get(`${repo}/pulls/${number}`)),

    async checks(commit) {
      const runs = await http.list<Schemas['check-run']>(`${repo}/commits/${commit}/check-runs`, {}, 'check_runs');
      // The combined state is "pending" even without any status, so only the statuses themselves count.
      const statuses = await http.list<Schemas['simple-commit-status']>(
        `${repo}/commits/${commit}/status`,
        {},
        'statuses',
      );
      // A workflow that is queued, or a job that needs another, has no check run yet.
      const workflows = await http.list<Schemas['workflow-run']>(
        `${repo}/actions/runs`,
        { head_sha: commit },
        'workflow_runs',
      );
      const coming = workflows.filter(({ status }) => status !== 'completed');
      // A workflow that was cancelled in favour of a later one leaves its runs under the same names.
      const isReplaced = (run: Schemas['check-run']) =>
        stateOfRun(run) === 'cancelled' && runs.some(({ name, id }) => name === run.name && id > run.id);
      return [
        ...runs
          .filter((run) => !isReplaced(run))
          .map((run) => ({
            id: `run ${run.id}`,
            name: run.name,
            url: run.html_url ?? '',
            state: stateOfRun(run),
            log: () => logOf(run),
          })),
        ...coming.map(({ id, name, html_url: url }) => ({
          ...{ id: `workflow ${id}`, name: name ?? 'a workflow', url },
          ...{ state: 'pending' as const, log: async () => '' },
        })),
        ...statuses.map((status) => checkOfStatus({ ...status, url: status.target_url })),
      ];
    },

    async reviews(number) {
      const all = await http.list<Schemas['pull-request-review']>(`${repo}/pulls/${number}/reviews`);
      const drafts = all.flatMap(({ id, state }) => (state === 'PENDING' ? id : []));
      const onLines = await http.list<Schemas['pull-request-review-comment']>(`${repo}/pulls/${number}/comments`);
      const inState = (...states: string[]) => all.filter(({ state }) => states.includes(state));
      return {
        verdicts: inState('APPROVED', 'CHANGES_REQUESTED', 'DISMISSED').map(({ user, state }) => ({
          author: user?.login ?? '',
          asksForChanges: state === 'CHANGES_REQUESTED',
        })),
        comments: [
          ...inState('COMMENTED', 'CHANGES_REQUESTED').map((review) => commentOf('review', review)),
          ...onLines
            .filter((it) => !drafts.includes(it.pull_request_review_id ?? 0))
            .map((it) => ({
              ...commentOf('line', it),
              place: [it.path, it.line ?? it.original_line].filter(Boolean).join(':'),
            })),
        ],
      };
    },

    async merge(number, { head, title, body }) {
      const { mergeable_state: state } = await http.get<Schemas['pull-request']>(`${repo}/pulls/${number}`);
      if (state === 'behind') return { is: 'behind' };
      // An administrator's token could merge it all the same.
      if (state === 'blocked' || state === 'draft')
        return {
          is: 'refused',
          why: state === 'draft' ? 'it is a draft' : 'the rules of its base ask for more, such as an approval',
        };
      if (state === 'unknown') return { is: 'not-yet' };
      const { allow_squash_merge: maySquash, allow_merge_commit: mayMerge } = await settings();
      const merge_method = maySquash !== false ? 'squash' : mayMerge ? 'merge' : 'rebase';
      return http
        .send('PUT', `${repo}/pulls/${number}/merge`, {
          sha: head,
          commit_title: title,
          commit_message: body,
          merge_method,
        })
        .then(
          (): MergeAnswer => ({ is: 'merged' }),
          ifStatus(
            [405, 409, 422],
            ({ status, said }): MergeAnswer =>
              status === 409 || /was modified/i.test(said) ? { is: 'not-yet' } : { is: 'refused', why: said },
          ),
        );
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
      type Answer = {
        data?: { repository?: { issue?: { title: string; body: string; lastEditedAt: string | null } } };
      };
      const now = (await http.send<Answer>('POST', graphql, { query: editQuery, variables: { owner, name, number } }))
        .data?.repository?.issue;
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
