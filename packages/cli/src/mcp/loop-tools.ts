import { MamError } from '@multi-agent-mux/core';
import { z } from 'zod';
import { flag, timeout, tool } from './tool.js';

const id = z.string().describe("The loop's id");
const name = z.string().describe("The session's name");
const recent = 5;

export const loopTools = {
  start_loop: tool(
    'directs',
    "Take a task through building, the operator's check and reviews. mam.yaml may hold defaults. You are told when it ends",
    {
      text: z.string().describe('The task'),
      builder: name.optional(),
      reviewers: z.array(name).optional(),
      planner: name.optional(),
      rounds: z.int().positive().optional(),
      merge: flag('Merge the tree that passes'),
    },
    ({ loops }, input) => loops.start(input.text, input),
  ),
  show_loop: tool(
    'reads',
    'Show a loop with its rounds and findings, or without an id the unfinished and the latest loops',
    { id: id.optional(), wait: flag('First wait for it to end'), timeout },
    ({ loops }, input) => {
      if (input.id === undefined) return loops.list({ last: recent });
      return input.wait ? loops.wait(input.id, input) : loops.show(input.id);
    },
  ),
  steer_loop: tool(
    'undoes',
    'Cancel a loop, or let one go on that needs a person',
    { id, action: z.enum(['continue', 'cancel']) },
    ({ loops }, input) =>
      input.action === 'cancel' ? loops.cancel(input.id) : loops.continue(input.id, { mayApprove: false }),
  ),
  read_changes: tool(
    'reads',
    "Read what a session's worktree changes, or the change or one file in the tree that a loop reviews",
    {
      name: name.optional(),
      loop: id.optional(),
      path: z.string().optional().describe('With loop: a file or folder'),
      paths: z.array(z.string()).optional().describe('Only the change in these'),
      log: flag("With loop: the check's output"),
      since: z.int().optional().describe('With loop: an earlier round'),
      stat: flag('Only the files'),
    },
    (mam, input) => {
      if (input.loop !== undefined && input.log) return mam.loops.log(input.loop);
      if (input.loop !== undefined)
        return input.path === undefined ? mam.loops.diff(input.loop, input) : mam.loops.file(input.loop, input.path);
      if (input.name !== undefined) return mam.diff(input.name, input);
      throw new MamError('usage', 'Neither a session nor a loop was given.', 'Give name or loop.');
    },
  ),
  merge_session: tool(
    'undoes',
    "Merge a session's committed work into its base branch",
    { name, squash: flag('As one commit') },
    (mam, input) => mam.merge(input.name, input),
  ),
};
