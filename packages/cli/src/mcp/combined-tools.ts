import type { Declaration, LoopView } from '@multi-agent-mux/core';
import { MamError, operations, operationsByName } from '@multi-agent-mux/core';
import * as z from 'zod';
import { compareLoops } from '../print/loops.js';
import { brief } from '../print/table.js';
import { fittingJobs } from './fitting-jobs.js';
import type { Tool } from './tool.js';
import { argumentsOf, callWith, flag, tool } from './tool.js';

// The tools that choose among several operations, ask for a confirmation, or fit a result into an answer.

const maxHits = 100;
const shownLoops = { last: 5, next: 20 };

function deleting(name: string, description: string): Tool {
  const shape = {
    ...argumentsOf(operationsByName.get(name) as Declaration),
    confirm: z.boolean().describe('Must be true to delete anything'),
  };
  return tool('undoes', description, shape, (mam, input) => {
    if (input.confirm || Object(input).dryRun) return callWith(mam, name, { ...input, yes: input.confirm });
    throw new MamError('confirmation-required', 'This cannot be undone.', 'Call it with confirm set to true.');
  });
}

/** `show_loop` has the rest. */
const outlineOf = ({
  id,
  key,
  title,
  state,
  outcome,
  cause,
  reason,
  next,
  round,
  commit,
  usage,
  pullRequest,
  folder,
  flags,
  followUps,
  proof,
  answer,
}: LoopView) => ({
  ...{ flags, followUps, proof, answer: brief(answer, 2000) },
  ...{ id, key, title, state, outcome, cause, next, round, commit, usage, pullRequest, folder },
  reason: brief(reason, 500),
});

function fitting<T>(items: T[], warn: (message: string) => void): T[] {
  if (items.length > maxHits) warn(`These are the first ${maxHits} of ${items.length}.`);
  return items.slice(0, maxHits);
}

const loopId = z.string().describe("The loop's id or key");
const sessionName = z.string().describe("The session's name");

export const combinedTools = {
  read_session: tool(
    'reads',
    "Read a session's recent turns, or its screen",
    { ...argumentsOf(operations.turns), name: sessionName, screen: flag('Read the screen') },
    async (mam, input) => ({
      name: input.name,
      ...(input.screen ? { screen: await mam.screen(input.name) } : { turns: await callWith(mam, 'turns', input) }),
    }),
  ),
  search_conversations: tool(
    'reads',
    "Find text in the sessions' current and earlier conversations",
    { ...argumentsOf(operations.search), text: z.string() },
    async (mam, input) => {
      const hits = [];
      for await (const hit of mam.search(input.text, Object(input))) if (hits.push(hit) === maxHits) break;
      if (hits.length === maxHits)
        input.warn(`These are the first ${maxHits}. Search for more words, or in one session.`);
      return hits;
    },
  ),
  send_message: tool(
    'directs',
    'Type a message into a session or each of several, or queue it',
    { ...argumentsOf(operations.send), name: z.union([sessionName, z.array(z.string()).min(1)]) },
    (mam, input) =>
      callWith(mam, typeof input.name === 'string' ? 'send' : 'sendEach', { ...input, names: input.name }),
  ),
  forget_session: deleting('forget', 'Drop the row of a stopped shared-home session; its conversation stays'),
  purge_sessions: deleting('purge', 'Stop sessions and delete their conversations for good'),
  reset_sessions: deleting(
    'reset',
    'Delete the conversations of sessions, and start them again with the same settings',
  ),
  list_jobs: tool(
    'reads',
    'List the jobs, or as many of the open and the newest ones as fit in an answer',
    argumentsOf(operations.jobs.stream),
    ({ jobs }, input) => fittingJobs(jobs.stream(Object(input)), input.warn),
  ),
  queue_tasks: tool(
    'directs',
    "Queue a loop for each task of a list or a backlog, with the operator's check and budget. A key that has a loop gets no second one",
    argumentsOf(operations.run),
    async (mam, input) => {
      const result = (await callWith(mam, 'run', input)) as LoopView[];
      return fitting(Object(input).dryRun ? result : result.map(outlineOf), input.warn);
    },
  ),
  plan_goal: tool(
    'directs',
    'Have a goal turned into a plan in a file, for queue_tasks. You are told when it is written, and mam overwrites no file',
    { ...argumentsOf(operations.plan), wait: flag('Wait for it, and give its tasks') },
    (mam, input) => callWith(mam, 'plan', { ...input, detach: !input.wait }),
  ),

  read_report: tool(
    'reads',
    'Read what needs a person, whether each plan is met, what was merged and with which flags, and what it cost',
    argumentsOf(operations.report),
    async (mam, input) => {
      const { groups, ...report } = await mam.report(Object(input));
      return { ...report, loops: fitting(report.loops.sort(compareLoops).map(outlineOf), input.warn) };
    },
  ),
  show_loop: tool(
    'reads',
    'Show a loop with its rounds and findings, or without an id the running, the next and the latest loops',
    { ...argumentsOf(operations.loops.wait), id: loopId.optional(), wait: flag('First wait for it to end') },
    (mam, input) =>
      input.id === undefined
        ? mam.loops.list(shownLoops)
        : callWith(mam, input.wait ? 'loops.wait' : 'loops.show', input),
  ),
  steer_loop: tool(
    'undoes',
    'Send a loop a note or let it go on (continue), pause or cancel it, or revert what it has landed (undo)',
    { ...argumentsOf(operations.loops.continue), action: z.enum(['continue', 'pause', 'cancel', 'undo']) },
    (mam, input) => {
      if (input.action === 'continue' || Object(input).id !== undefined)
        return callWith(mam, `loops.${input.action}`, input);
      throw new MamError('usage', 'No loop was named.', 'Give its id or its key.');
    },
  ),
  read_changes: tool(
    'reads',
    "Read what a session's worktree changes, or the change, one file or the check's output of a loop",
    {
      ...argumentsOf({ options: operations.loops.diff.options }),
      name: sessionName.optional(),
      loop: loopId.optional(),
      path: z.string().optional().describe('With loop: a file or folder'),
      log: flag("With loop: the check's output"),
    },
    (mam, input) => {
      const ofLoop = input.log ? 'loops.log' : input.path === undefined ? 'loops.diff' : 'loops.file';
      if (input.loop !== undefined) return callWith(mam, ofLoop, { ...input, id: input.loop });
      if (input.name !== undefined) return callWith(mam, 'diff', input);
      throw new MamError('usage', 'Neither a session nor a loop was given.', 'Give name or loop.');
    },
  ),
};
