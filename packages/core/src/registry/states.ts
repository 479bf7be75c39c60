export const openJobStates = ['queued', 'delivered', 'accepted'] as const;
export const endedJobStates = ['done', 'failed', 'declined', 'cancelled', 'interrupted'] as const;

/** What a list of jobs can be filtered by: each state, and the two groups of them. */
export const jobStateFilters = ['open', 'ended', ...openJobStates, ...endedJobStates] as const;

export type EndedJobState = (typeof endedJobStates)[number];
export type JobState = (typeof openJobStates)[number] | EndedJobState;
export type JobStateFilter = (typeof jobStateFilters)[number];

/** `typing` is the claim. Nothing leads from it back to `pending`, once a key has reached the pane. */
export type EnvelopeState = 'pending' | 'typing' | 'delivered' | 'unconfirmed' | 'cancelled';

/** Callers see an envelope that is being typed as still pending. */
export type PublicEnvelopeState = Exclude<EnvelopeState, 'typing'>;
export const publicState = (state: EnvelopeState): PublicEnvelopeState => (state === 'typing' ? 'pending' : state);
