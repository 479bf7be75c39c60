import { jobStateFilters } from '@multi-agent-mux/core';
import * as z from 'zod';
import { fittingJobs } from './fitting-jobs.js';
import { flag, timeout, tool } from './tool.js';

const id = z.string().describe("The job's id");
const text = z.string();
const to = z.string().optional().describe('The session that gets the job');
const wait = flag('Wait for its result');
const days = z.number().nonnegative().optional().describe('Days');
const identity = {
  as: z.string().optional().describe('Only for a chat outside mam: its name'),
  generation: z.int().optional().describe('Only for a chat outside mam: the generation that take_job gave'),
};

export const jobTools = {
  list_jobs: tool(
    'reads',
    'List the jobs, or as many of the open and the newest ones as fit in an answer',
    {
      state: z.array(z.enum(jobStateFilters)).optional(),
      session: z.string().optional().describe('Only jobs for or from this session'),
      newerThan: days,
      olderThan: days,
      last: z.int().nonnegative().optional().describe('Of the ended jobs, only this many'),
    },
    ({ jobs }, input) => fittingJobs(jobs.stream(input), input.warn),
  ),
  show_job: tool('reads', 'Show a job', { id }, ({ jobs }, input) => jobs.show(input.id)),
  wait_for_job: tool(
    'reads',
    'Wait until a job has ended, or each of several. After a timeout, call it again',
    { id: z.union([id, z.array(id).min(1)]), timeout },
    ({ jobs }, input) => (typeof input.id === 'string' ? jobs.wait(input.id, input) : jobs.wait(input.id, input)),
  ),
  add_job: tool(
    'directs',
    'Hand a session a job. Its result comes back to you as a message, unless a wait has returned it',
    {
      text,
      to,
      key: z.string().optional().describe('A second open job with this key is refused'),
      scope: z.array(z.string()).optional().describe('The paths in which it may write'),
      after: z.array(id).optional().describe('Jobs that must be done first'),
      readOnly: flag('It changes no file'),
      wait,
      timeout,
    },
    ({ jobs }, input) => jobs.add(input.text, input),
  ),
  accept_job: tool('records', 'Take on a job that you were given', { id, ...identity }, ({ jobs }, input) =>
    jobs.accept(input.id, input),
  ),
  decline_job: tool('directs', 'Refuse a job, saying why', { id, text, ...identity }, ({ jobs }, input) =>
    jobs.decline(input.id, input.text, input),
  ),
  note_job: tool('records', 'Record progress on your job', { id, text, ...identity }, ({ jobs }, input) =>
    jobs.note(input.id, input.text, input),
  ),
  report_job: tool(
    'directs',
    'End your job with its result',
    {
      id,
      text,
      failed: flag('It could not be done'),
      verdict: z.enum(['pass', 'fail']).optional().describe("Required for a loop's review"),
      ...identity,
    },
    ({ jobs }, input) => jobs.report(input.id, input.text, input),
  ),
  take_job: tool('records', 'Take a job that has no session', { id, ...identity }, ({ jobs }, input) =>
    jobs.take(input.id, input),
  ),
  cancel_job: tool('undoes', 'Cancel an open job', { id, reason: text.optional() }, ({ jobs }, input) =>
    jobs.cancel(input.id, input.reason),
  ),
  retry_job: tool(
    'directs',
    'Offer a job again that ended without being done',
    { id, to, wait, timeout },
    ({ jobs }, input) => jobs.retry(input.id, input),
  ),
};
