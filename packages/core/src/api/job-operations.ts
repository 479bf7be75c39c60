import * as z from 'zod/mini';
import { collect } from '../platform/collect.js';
import { jobStateFilters } from '../store/states.js';
import type { WorkContext } from '../work/context.js';
import { acceptJob, declineJob, noteJob, reportJob, takeJob } from '../work/jobs/answer.js';
import { addJob, cancelJob, retryJob } from '../work/jobs/issue.js';
import type { JobFilter } from '../work/jobs/list.js';
import { showJob, streamJobs } from '../work/jobs/list.js';
import { pruneJobs } from '../work/jobs/prune.js';
import { waitForJobs } from '../work/jobs/wait.js';
import { amount, flag, input, list, oneOrMore, required, text, timeoutFor, whole } from './inputs.js';
import { operation } from './operation.js';

const id = text('id', "The job's id", required);
const words = text('text', 'Up to 1 MiB', required);
const waiting = { wait: flag('Wait for its result, and give that'), timeout: timeoutFor('job') };
const identity = {
  as: text('name', 'Only for a chat outside mam: its name'),
  generation: whole('number', 'Only for a chat outside mam: the generation that taking the job gave it'),
};
const filter = {
  state: input(z.array(z.enum(jobStateFilters)), 'Only jobs in one of these states', { valueName: 'states' }),
  session: text('name', 'Only jobs that are or were for this session, or came from it'),
  newerThan: amount('days', 'Only jobs that ended, or were added if they are open, within this many days'),
  olderThan: amount('days', 'Only jobs from before that time'),
  last: whole('count', 'Of the ended jobs, only this many'),
};

/** The `mam job` commands. */
export const jobOperations = {
  add: operation(addJob, {
    args: { text: words },
    options: {
      to: text('name', 'The session (default: none, until someone takes it)'),
      key: text('item', 'Refuse a second open job with this key'),
      scope: list('path', "Where it may write (default: the session's folder)"),
      after: list('id', 'Deliver it once that job is done, with its result'),
      readOnly: flag('It changes no file'),
      ...waiting,
    },
    tool: {
      name: 'add_job',
      effect: 'directs',
      description: 'Hand a session a job. Its result comes back to you as a message, unless a wait has returned it',
    },
  }),
  accept: operation(acceptJob, {
    args: { id },
    options: identity,
    tool: { name: 'accept_job', effect: 'records', description: 'Take on a job that you were given' },
  }),
  decline: operation(declineJob, {
    args: { id, text: words },
    options: identity,
    tool: { name: 'decline_job', effect: 'directs', description: 'Refuse a job, saying why' },
  }),
  note: operation(noteJob, {
    args: { id, text: words },
    options: identity,
    tool: { name: 'note_job', effect: 'records', description: 'Record progress on your job' },
  }),
  report: operation(reportJob, {
    args: { id, text: words },
    options: {
      ...identity,
      failed: flag('It could not be done'),
      verdict: input(z.enum(['pass', 'fail']), "Required for a loop's review", { valueName: 'verdict' }),
    },
    tool: { name: 'report_job', effect: 'directs', description: 'End your job with its result' },
  }),
  take: operation(takeJob, {
    args: { id },
    options: identity,
    tool: { name: 'take_job', effect: 'records', description: 'Take a job that has no session' },
  }),
  cancel: operation(cancelJob, {
    args: { id, reason: text('reason', 'Why') },
    tool: { name: 'cancel_job', effect: 'undoes', description: 'Cancel an open job' },
  }),
  retry: operation(retryJob, {
    args: { id },
    options: { to: text('name', 'Another session than before'), ...waiting },
    tool: { name: 'retry_job', effect: 'directs', description: 'Offer a job again that ended without being done' },
  }),
  /** For several ids it waits until all have ended, and gives them in that order. */
  wait: operation(waitForJobs, {
    args: { id: input(oneOrMore, "The job's id, or several", required) },
    options: { timeout: waiting.timeout },
    tool: {
      name: 'wait_for_job',
      effect: 'reads',
      description: 'Wait until a job has ended, or each of several. After a timeout, call it again',
    },
  }),
  show: operation(showJob, { args: { id }, tool: { name: 'show_job', effect: 'reads', description: 'Show a job' } }),
  list: operation((context: WorkContext, given?: JobFilter) => collect(streamJobs(context, given)), {
    options: filter,
  }),
  /** What `list` gives, one job at a time, so that memory stays flat. */
  stream: operation(streamJobs, { options: filter, isStream: true }),
  prune: operation(pruneJobs, {
    options: {
      olderThan: amount('days', 'Those that ended at least this long ago', required),
      dryRun: flag('Only count them'),
    },
  }),
};
