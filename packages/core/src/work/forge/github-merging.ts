import type { components } from '@octokit/openapi-types';
import type { Forge, MergeAnswer } from './forge.js';
import { ifStatus } from './forge.js';
import type { Http } from './http.js';

// What the rules of a base on GitHub ask of a merge. Only GraphQL has threads and the merge queue.

type Schemas = components['schemas'];

const ofPull = (fields: string) => `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${fields} } }
}`;

const queueQuery = ofPull(`id isMergeQueueEnabled isInMergeQueue
  timelineItems(last: 1, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) {
    nodes { ... on RemovedFromMergeQueueEvent { id reason beforeCommit { oid } } }
  }`);
interface QueueAnswer {
  id: string;
  isMergeQueueEnabled: boolean;
  isInMergeQueue: boolean;
  timelineItems: { nodes: { id: string; reason: string | null; beforeCommit: { oid: string } | null }[] };
}

const threadsQuery = ofPull(
  'reviewThreads(last: 100) { nodes { id isResolved comments(last: 100) { nodes { fullDatabaseId } } } }',
);
interface ThreadsAnswer {
  reviewThreads: { nodes: { id: string; isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[] };
}

const mutations = {
  resolve: 'mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { clientMutationId } }',
  dequeue: 'mutation ($id: ID!) { dequeuePullRequest(input: { id: $id }) { clientMutationId } }',
  enqueue: `mutation ($id: ID!, $head: GitObjectID!) {
    enqueuePullRequest(input: { pullRequestId: $id, expectedHeadOid: $head }) { clientMutationId }
  }`,
};

/** An administrator's token could merge a blocked one all the same. */
const obstacles: Record<string, MergeAnswer> = {
  behind: { is: 'behind' },
  unknown: { is: 'not-yet' },
  draft: { is: 'refused', why: 'it is a draft' },
  blocked: { is: 'refused', why: 'the rules of its base ask for more, such as an approval or a resolved thread' },
};

const refusal = ifStatus(
  [405, 409, 422],
  ({ status, said }): MergeAnswer =>
    status === 409 || /was modified/i.test(said) ? { is: 'not-yet' } : { is: 'refused', why: said },
);

export function mergingOn(
  http: Http,
  repository: string,
): Pick<Forge, 'requiredChecks' | 'resolveThreads' | 'merge' | 'queueEntry' | 'dequeue'> {
  const [repo, [owner = '', name = '']] = [`/repos/${repository}`, repository.split('/')];
  const ask = async <Answer>(query: string, number: number) =>
    (await http.graphql<{ repository: { pullRequest: Answer } }>(query, { owner, name, number })).repository
      .pullRequest;
  /** A private repository on the free plan answers 403, and has no rules. */
  const rulesOf = (branch: string) =>
    http
      .list<Schemas['repository-rule-detailed']>(`${repo}/rules/branches/${encodeURIComponent(branch)}`)
      .catch(ifStatus([403, 404], () => []));

  /** The first that both the repository and each of its rulesets allow. */
  async function methodFor(base: string) {
    const [settings, rules] = [await http.get<Schemas['full-repository']>(repo), await rulesOf(base)];
    const isOn = {
      squash: settings.allow_squash_merge,
      merge: settings.allow_merge_commit !== false && !rules.some(({ type }) => type === 'required_linear_history'),
      rebase: settings.allow_rebase_merge,
    };
    return (['squash', 'merge', 'rebase'] as const).find(
      (method) =>
        isOn[method] !== false &&
        rules.every(
          (it) => it.type !== 'pull_request' || it.parameters?.allowed_merge_methods?.includes(method) !== false,
        ),
    );
  }

  return {
    async requiredChecks(branch) {
      const path = `${repo}/branches/${encodeURIComponent(branch)}`;
      const { protection } = await http.get<Schemas['branch-with-protection']>(path);
      const ofRules = (await rulesOf(branch)).flatMap((rule) =>
        rule.type === 'required_status_checks' ? (rule.parameters?.required_status_checks ?? []) : [],
      );
      return [...(protection.required_status_checks?.contexts ?? []), ...ofRules.map(({ context }) => context)];
    },

    async resolveThreads(number, answered) {
      for (const { id, isResolved, comments } of (await ask<ThreadsAnswer>(threadsQuery, number)).reviewThreads.nodes)
        if (!isResolved && comments.nodes.every((it) => answered.includes(`line ${it.fullDatabaseId}`)))
          // One that the token may not resolve is left to a person.
          await http.graphql(mutations.resolve, { id }).catch(ifStatus([422], () => undefined));
    },

    async merge(number, { head, title, body }) {
      const { mergeable_state: state, base } = await http.get<Schemas['pull-request']>(`${repo}/pulls/${number}`);
      if (obstacles[state]) return obstacles[state];
      const { id, isMergeQueueEnabled, isInMergeQueue } = await ask<QueueAnswer>(queueQuery, number);
      if (isInMergeQueue) return { is: 'queued' };
      if (isMergeQueueEnabled)
        return http.graphql(mutations.enqueue, { id, head }).then((): MergeAnswer => ({ is: 'queued' }), refusal);
      const method = await methodFor(base.ref);
      if (!method) return { is: 'refused', why: 'the repository and its rulesets agree on no way to merge' };
      const commit = { sha: head, commit_title: title, commit_message: body, merge_method: method };
      return http
        .send('PUT', `${repo}/pulls/${number}/merge`, commit)
        .then((): MergeAnswer => ({ is: 'merged' }), refusal);
    },

    async queueEntry(number) {
      const { isInMergeQueue: isQueued, timelineItems } = await ask<QueueAnswer>(queueQuery, number);
      const [last] = timelineItems.nodes;
      return { isQueued, removal: last && { id: last.id, why: last.reason ?? '', commit: last.beforeCommit?.oid } };
    },

    async dequeue(number) {
      const { id, isInMergeQueue } = await ask<QueueAnswer>(queueQuery, number);
      if (isInMergeQueue) await http.graphql(mutations.dequeue, { id });
    },
  };
}
