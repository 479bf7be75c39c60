import { dirname } from 'node:path';
import type { ForgeAddress } from '../../store/forge-row.js';
import type { Check, Issue } from './forge.js';

// What GitHub and Gitea say in the same way.

interface Status {
  id?: number;
  context?: string;
  state?: string;
  description?: string | null;
  url?: string | null;
}

/** A commit status has no state for a run that was cancelled, so CI systems say that in its description. */
export function checkOfStatus({ id, context = '', state = 'pending', description, url }: Status): Check {
  const hasFailed = state === 'failure' || state === 'error';
  const isCancelled = /^(\w+ ){0,4}(cancell?ed|aborted|killed)\b/i.test(description ?? '');
  return {
    id: `status ${id}`,
    name: context,
    url: url ?? '',
    state: hasFailed ? (isCancelled ? 'cancelled' : 'failed') : state === 'pending' ? 'pending' : 'passed',
    log: async () => description ?? '',
  };
}

/** The owner of the repository that the branches are pushed to. */
export const headOwnerOf = ({ repository, fork }: ForgeAddress) => dirname(fork?.repository ?? repository);

export const isSameLabel = (first: string | null | undefined, second: string) =>
  first?.toLowerCase() === second.toLowerCase();

/** `own` is the address of the issue that they block. */
export const blockersAmong = (issues: Issue[], own: string) =>
  issues.filter(({ isOpen }) => isOpen).map(({ url, number }) => (dirname(url) === dirname(own) ? number : url));
