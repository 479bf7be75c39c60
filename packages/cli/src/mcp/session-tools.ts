import type { CreateOptions } from '@multi-agent-mux/core';
import { MamError } from '@multi-agent-mux/core';
import * as z from 'zod';
import { flag, settingArguments, timeout, tool } from './tool.js';

const name = z.string().describe("The session's name");
const names = z.array(z.string()).min(1).describe('Session names');
const confirm = z.boolean().describe('Must be true to delete anything');
const dryRun = flag('Only say what would happen');

const maxHits = 100;

function confirmed<Input extends { confirm: boolean; dryRun?: boolean }>(input: Input) {
  if (input.confirm || input.dryRun) return { ...input, yes: input.confirm };
  throw new MamError('confirmation-required', 'This cannot be undone.', 'Call it with confirm set to true.');
}

export const sessionTools = {
  list_sessions: tool('reads', 'List the sessions and what each is doing', {}, (mam) => mam.list()),
  show_session: tool('reads', "Show a session's settings, conversation and history", { name }, (mam, input) =>
    mam.show(input.name),
  ),
  list_adapters: tool('reads', 'List the agents that a session can run', {}, (mam) => mam.adapters()),
  read_session: tool(
    'reads',
    "Read a session's recent turns, or its screen",
    {
      name,
      screen: flag('Read the screen'),
      last: z.int().positive().optional().describe('How many turns; 10 by default'),
      conversation: z.string().optional().describe('An earlier conversation'),
    },
    async (mam, input) =>
      input.screen
        ? { name: input.name, screen: await mam.screen(input.name) }
        : { name: input.name, turns: await mam.turns(input.name, input.last, input) },
  ),
  search_conversations: tool(
    'reads',
    "Find text in the sessions' current and earlier conversations",
    { text: z.string(), session: name.optional() },
    async (mam, input) => {
      const hits = [];
      for await (const hit of mam.search(input.text, input)) if (hits.push(hit) === maxHits) break;
      if (hits.length === maxHits)
        input.warn(`These are the first ${maxHits}. Search for more words, or in one session.`);
      return hits;
    },
  ),
  show_queue: tool('reads', 'Show what waits for a session, and why', { name }, (mam, input) => mam.queue(input.name)),
  wait_for_sessions: tool(
    'reads',
    'Wait until sessions have nothing left to do, or one needs a person. After a timeout, call it again',
    { names: names.optional(), timeout },
    (mam, input) => mam.wait(input.names, input),
  ),
  create_session: tool(
    'directs',
    'Start an agent in a new session',
    { name, ...settingArguments('create'), timeout },
    (mam, input) => mam.create(input.name, input as typeof input & CreateOptions),
  ),
  send_message: tool(
    'directs',
    'Type a message into a session or each of several, or queue it',
    { name: z.union([name, names]), text: z.string(), wait: flag('Return its reply'), timeout },
    (mam, input) =>
      typeof input.name === 'string'
        ? mam.send(input.name, input.text, input)
        : mam.sendEach(input.name, input.text, input),
  ),
  cancel_message: tool('undoes', 'Cancel a message that still waits', { name, id: z.string() }, (mam, input) =>
    mam.cancelQueued(input.name, input.id),
  ),
  interrupt_session: tool('undoes', "Cancel a session's current turn", { name, timeout }, (mam, input) =>
    mam.interrupt(input.name, input),
  ),
  stop_sessions: tool('undoes', 'End agents and keep their conversations', { names, timeout }, (mam, input) =>
    mam.stop(input.names, input),
  ),
  resume_sessions: tool(
    'directs',
    'Start stopped sessions in their conversations',
    { names, fresh: flag('Start a new conversation'), timeout },
    (mam, input) => mam.resume(input.names, input),
  ),
  restart_sessions: tool(
    'undoes',
    'Stop and resume sessions, so that they get their changed settings',
    { names, timeout },
    (mam, input) => mam.restart(input.names, input),
  ),
  fork_session: tool(
    'directs',
    "Start a new session with a copy of another's conversation",
    {
      name,
      newName: z.string(),
      role: z.string().optional(),
      worktree: z.string().optional().describe('A new branch to work in'),
      timeout,
    },
    (mam, input) => mam.fork(input.name, input.newName, input),
  ),
  hand_over: tool(
    'undoes',
    "Pass a session's work on with a brief, to a fresh conversation or to another session",
    { name, to: name.optional(), dryRun, timeout },
    (mam, input) => mam.handover(input.name, input),
  ),
  set_session: tool(
    'undoes',
    "Change a session's settings for its next launch",
    { name, ...settingArguments('set') },
    (mam, input) => mam.set(input.name, input),
  ),
  pin_session: tool('undoes', "Set a stopped session's conversation by hand", { name, id: z.string() }, (mam, input) =>
    mam.pin(input.name, input.id, input),
  ),
  team_up: tool(
    'directs',
    'Bring the team of mam.yaml to running',
    { names: names.optional(), timeout },
    (mam, input) => mam.up({ ...input, keepCommands: true }),
  ),
  team_down: tool('undoes', 'Stop the team of mam.yaml', { timeout }, (mam, input) => mam.down(input)),
  forget_session: tool(
    'undoes',
    'Drop the row of a stopped shared-home session; its conversation stays',
    { name, confirm },
    (mam, input) => mam.forget(input.name, confirmed(input)),
  ),
  purge_sessions: tool(
    'undoes',
    'Stop sessions and delete their conversations for good',
    {
      names,
      confirm,
      dryRun,
      includeBorrowed: flag('Also delete adopted conversations'),
      removeWorktree: flag('Also remove its worktree, if that is merged'),
      timeout,
    },
    (mam, input) => mam.purge(input.names, confirmed(input)),
  ),
  reset_sessions: tool(
    'undoes',
    'Delete the conversations of sessions, and start them again with the same settings',
    { names, confirm, dryRun, timeout },
    (mam, input) => mam.reset(input.names, confirmed(input)),
  ),
};
