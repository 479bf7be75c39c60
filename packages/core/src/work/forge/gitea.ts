import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type * as Gitea from 'gitea-js';
import type { Clock } from '../../platform/clock.js';
import type { Environment } from '../../platform/variables.js';
import type { ForgeAddress } from '../../store/forge-row.js';
import { blockersAmong, checkOfStatus, headOwnerOf, isSameLabel } from './common.js';
import type { Comment, Forge, Issue, MergeAnswer, Pull } from './forge.js';
import { ForgeError, ifStatus } from './forge.js';
import type { Query } from './http.js';
import { Http } from './http.js';

// Gitea's description marks no field as required, so `Required` says which ones it always sends.

function pullOf({
  number,
  html_url,
  state,
  merged,
  head,
  merge_commit_sha,
  mergeable,
}: Required<Gitea.PullRequest>): Pull {
  return {
    ...{
      number,
      url: html_url,
      head: head.sha ?? '',
      mergeCommit: merged ? merge_commit_sha : null,
      mayConflict: !mergeable,
      isUnstable: false,
    },
    state: merged ? 'merged' : state === 'open' ? 'open' : 'closed',
  };
}

const issueOf = ({ number, title, body, user, html_url, state, updated_at, labels }: Required<Gitea.Issue>): Issue => ({
  ...{ number, title, body, author: user.login ?? '' },
  ...{ url: html_url, isOpen: state === 'open', updatedAt: updated_at },
  labels: labels.map(({ name }) => name ?? ''),
});

const commentOf = (kind: string, { id, user, body, html_url }: Gitea.Comment): Comment => ({
  id: `${kind} ${id}`,
  from: user?.login ?? '',
  text: body ?? '',
  url: html_url ?? '',
});

const writingLevels = ['write', 'admin', 'owner'];

const pageSize = 50;

/** Many of Gitea's lists have no link to the next page. `field` names the list, if a page is not that itself. */
async function everyPage<Item>(http: Http, path: string, query: Query = {}, field?: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; ; page++) {
    const { data, headers } = await http.page(path, { ...query, limit: pageSize, page });
    const found: Item[] = (field ? data?.[field] : data) ?? [];
    // Some have no pages at all, and give everything each time.
    if (found.length === 0 || isDeepStrictEqual(found[0], items[0])) return items;
    items.push(...found);
    const hasMore = headers.link?.includes('rel="next"') || items.length < Number(headers['x-total-count']);
    if (found.length < pageSize && !hasMore) return items;
  }
}

/** Forgejo has the same API. */
export function openGitea(address: ForgeAddress, token: string, env: Environment, clock: Clock): Forge {
  const { url, repository, fork } = address;
  const headers = { authorization: `token ${token}`, accept: 'application/json' };
  const http = new Http({ root: `${url}/api/v1`, headers, isThrottled: false }, env, clock);
  const repo = `/repos/${repository}`;
  const settings = () => http.get<Gitea.Repository>(repo);

  /** Only an administrator may ask for another's rights, and the answer leaves out what a team grants. In doubt, the user may not write. */
  async function isAmongWriters(user: string): Promise<boolean> {
    const isIn = async (path: string) => (await everyPage<Gitea.User>(http, path)).some(({ login }) => login === user);
    if (!(await isIn(`${repo}/assignees`))) return false;
    // In an organisation, members of a team that only reads can be assigned too.
    const teams = await everyPage<Gitea.Team>(http, `${repo}/teams`).catch(ifStatus([405], () => undefined));
    if (!teams) return true;
    let mayOnlyRead = false;
    for (const { id, permission = '', units_map } of teams) {
      const isMember = await isIn(`/teams/${id}/members`).catch(ifStatus([403, 404], () => undefined));
      const writes = writingLevels.includes(units_map?.['repo.code'] ?? permission);
      if (writes && isMember) return true;
      mayOnlyRead ||= !writes && isMember !== false;
    }
    if (!mayOnlyRead) return true;
    const rights = `/users/${encodeURIComponent(user)}/orgs/${dirname(repository)}/permissions`;
    return http.get<Gitea.OrganizationPermissions>(rights).then(
      ({ is_owner }) => is_owner === true,
      ifStatus([403, 404], () => false),
    );
  }

  /** The log of a job of Gitea's own Actions, which a status names only by its page. */
  async function logOfJob(commit: string, page: string): Promise<string> {
    type Job = { id: number; html_url: string };
    const runs = await everyPage<Job>(http, `${repo}/actions/runs`, { head_sha: commit }, 'workflow_runs');
    const run = runs.find(({ html_url }) => page.includes(`${html_url.slice(html_url.indexOf('/actions/'))}/`));
    const jobs = run ? await everyPage<Job>(http, `${repo}/actions/runs/${run.id}/jobs`, {}, 'jobs') : [];
    const job = jobs.find(({ html_url }) => html_url.endsWith(page.slice(page.indexOf('/actions/'))));
    return job ? http.log(`${repo}/actions/jobs/${job.id}/logs`) : '';
  }

  return {
    async repository() {
      const { permissions, parent } = await settings();
      return { mayPush: permissions?.push === true, parent: parent?.full_name };
    },
    // The scope that lets a token push covers pull requests and statuses too. Comments have another.
    tryPulls: async () =>
      void (await http.page(`${repo}/issues`, { limit: 1 }).catch(ifStatus([404], () => undefined))),
    mayWrite: (user) =>
      http.get<Gitea.RepoCollaboratorPermission>(`${repo}/collaborators/${encodeURIComponent(user)}/permission`).then(
        ({ permission = '' }) => writingLevels.includes(permission) || isAmongWriters(user),
        ifStatus([403, 404], ({ status }) => status === 403 && isAmongWriters(user)),
      ),

    findPull: (branch, base) =>
      http
        .get<Required<Gitea.PullRequest>>(
          `${repo}/pulls/${encodeURIComponent(base)}/${fork ? `${fork.repository}%3A` : ''}${branch}`,
        )
        .then(
          pullOf,
          ifStatus([404], () => undefined),
        ),
    openPull: ({ branch, ...rest }) =>
      http
        .send<Required<Gitea.PullRequest>>('POST', `${repo}/pulls`, {
          head: fork ? `${headOwnerOf(address)}:${branch}` : branch,
          ...rest,
        })
        .then(
          pullOf,
          ifStatus([404], ({ message }) => {
            throw new ForgeError(message, 'It takes a moment to learn of a new branch.', { retryAt: clock.now() });
          }),
        ),
    pull: async (number) => pullOf(await http.get(`${repo}/pulls/${number}`)),

    async checks(commit) {
      const statuses = await everyPage<Gitea.CommitStatus>(http, `${repo}/commits/${commit}/status`, {}, 'statuses');
      const all = statuses.map(({ status: state, target_url: page = '', ...rest }) => {
        const check = checkOfStatus({ ...rest, state, url: page });
        const log = async () =>
          `${await check.log()}\n${await logOfJob(commit, page).catch(ifStatus([403, 404], () => ''))}`;
        // Its ids count from 1 for each commit.
        return { ...check, id: `${check.id} ${commit}`, ...(/\/actions\/runs\/\d+\/jobs\/\d+$/.test(page) && { log }) };
      });
      return { all, isPartial: false };
    },
    async requiredChecks(branch) {
      const rules = await http.get<Gitea.Branch>(`${repo}/branches/${encodeURIComponent(branch)}`);
      return (rules.enable_status_check && rules.status_check_contexts) || [];
    },

    async reviews(number) {
      const all = (await everyPage<Gitea.PullReview>(http, `${repo}/pulls/${number}/reviews`)).filter(
        ({ state }) => state !== 'PENDING',
      );
      const comments = all
        .filter(({ state, dismissed }) => state !== 'APPROVED' && !dismissed)
        .map(
          (review): Comment => ({ ...commentOf('review', review), asksForChanges: review.state === 'REQUEST_CHANGES' }),
        );
      for (const { id } of all.filter((review) => review.comments_count))
        for (const it of await http.get<Gitea.PullReviewComment[]>(`${repo}/pulls/${number}/reviews/${id}/comments`))
          comments.push({ ...commentOf('line', it), place: `${it.path}:${it.position || it.original_position}` });
      const verdicts = all
        .filter(({ state }) => state === 'APPROVED' || state === 'REQUEST_CHANGES')
        .map(({ user, state, dismissed }) => ({
          author: user?.login ?? '',
          isBot: false,
          asksForChanges: state === 'REQUEST_CHANGES' && !dismissed,
        }));
      const latest = new Map(all.map(({ user, team, state }) => [team?.name ?? user?.login ?? '', state]));
      const requested = [...latest].flatMap(([name, state]) => (state === 'REQUEST_REVIEW' ? name : []));
      return { verdicts, comments, requested };
    },
    // Gitea has no merge queue, and no rule that threads must be resolved.
    resolveThreads: async () => undefined,
    queueEntry: async () => ({ isQueued: false }),
    dequeue: async () => undefined,

    async merge(number, { head, title, body }) {
      const {
        allow_squash_merge: maySquash,
        allow_merge_commits: mayMerge,
        allow_rebase: mayRebase,
      } = await settings();
      const Do = maySquash ? 'squash' : mayMerge ? 'merge' : mayRebase ? 'rebase' : 'fast-forward-only';
      const option: Gitea.MergePullRequestOption = {
        Do,
        head_commit_id: head,
        MergeTitleField: title,
        MergeMessageField: body,
      };
      return http.send('POST', `${repo}/pulls/${number}/merge`, option).then(
        (): MergeAnswer => ({ is: 'merged' }),
        ifStatus([405, 409], ({ status, said }): MergeAnswer => {
          if (/behind/i.test(said)) return { is: 'behind' };
          return status === 409 || /try again later/i.test(said) ? { is: 'not-yet' } : { is: 'refused', why: said };
        }),
      );
    },

    comments: async (number) =>
      (await http.get<Gitea.Comment[]>(`${repo}/issues/${number}/comments`)).map((it) => commentOf('comment', it)),
    comment: (number, body) => http.send('POST', `${repo}/issues/${number}/comments`, { body }),

    async openIssues(label) {
      const issues = await everyPage<Required<Gitea.Issue>>(http, `${repo}/issues`, {
        labels: label,
        state: 'open',
        type: 'issues',
      });
      // For a label that does not exist, it gives every issue.
      return issues
        .map(issueOf)
        .filter(({ labels }) => labels.some((name) => isSameLabel(name, label)))
        .reverse();
    },
    issue: async (number) => issueOf(await http.get(`${repo}/issues/${number}`)),
    async blockers({ number, url: own }) {
      const all = await everyPage<Required<Gitea.Issue>>(http, `${repo}/issues/${number}/dependencies`).catch(
        ifStatus([404], () => []),
      );
      return blockersAmong(all.map(issueOf), own);
    },
    /** The API does not say when the text was edited, so the label must be the latest change of any kind. */
    async labellersSinceEdit({ number, updatedAt }, label) {
      const events = await everyPage<Required<Gitea.TimelineComment>>(http, `${repo}/issues/${number}/timeline`, {
        since: updatedAt,
      });
      const isAdded = ({ type, body, label: added, created_at }: Required<Gitea.TimelineComment>) =>
        type === 'label' &&
        body === '1' &&
        isSameLabel(added?.name, label) &&
        Date.parse(created_at) >= Date.parse(updatedAt);
      return events.filter(isAdded).flatMap(({ user }) => user.login ?? []);
    },
    async removeLabel(number, label) {
      for (const { id, name } of await http.get<Gitea.Label[]>(`${repo}/issues/${number}/labels`))
        if (isSameLabel(name, label)) await http.send('DELETE', `${repo}/issues/${number}/labels/${id}`);
    },
    closeIssue: (number) => http.send('PATCH', `${repo}/issues/${number}`, { state: 'closed' }),
  };
}
