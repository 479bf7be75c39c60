export const openJobStates = ['queued', 'delivered', 'accepted'] as const;
export const endedJobStates = ['done', 'failed', 'declined', 'cancelled', 'interrupted'] as const;

/** What a list of jobs can be filtered by: each state, and the two groups of them. */
export const jobStateFilters = ['open', 'ended', ...openJobStates, ...endedJobStates] as const;

export type EndedJobState = (typeof endedJobStates)[number];
export type JobState = (typeof openJobStates)[number] | EndedJobState;
export type JobStateFilter = (typeof jobStateFilters)[number];

/** `typing` is the claim. Nothing leads from it back to `pending`, once a key has reached the pane. */
export type EnvelopeState = 'pending' | 'typing' | 'delivered' | 'unconfirmed' | 'cancelled';

export type PublicEnvelopeState = Exclude<EnvelopeState, 'typing'> | 'failed';

/** Callers see an envelope that is being typed as still pending. */
export function publicState({ state, hasFailed }: { state: EnvelopeState; hasFailed: 0 | 1 }): PublicEnvelopeState {
  if (hasFailed) return 'failed';
  return state === 'typing' ? 'pending' : state;
}

/** Why a job was interrupted or moved. A loop's job can also fail with a `question`. */
export type JobCause =
  | ('limit' | 'handover' | 'stopped' | 'paused' | 'died' | 'removed' | 'undelivered')
  | ('question' | 'silent' | 'timeout' | 'stuck' | 'dialog' | 'model' | 'login' | 'billing');
