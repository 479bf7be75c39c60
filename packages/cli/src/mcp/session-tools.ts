import { MamError } from '@multi-agent-mux/core';
import * as z from 'zod';
import { flag, timeout, tool } from './tool.js';

const name = z.string().describe("The session's name");
const names = z.array(z.string()).min(1).describe('Session names');
const role = z.string().optional().describe('What the session is for');
const args = z.array(z.string()).optional().describe("The agent's own arguments");
const confirm = z.boolean().describe('Must be true to delete anything');
const dryRun = flag('Only say what would happen');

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
    { name, screen: flag('Read the screen') },
    async (mam, input) =>
      input.screen
        ? { name: input.name, screen: await mam.screen(input.name) }
        : { name: input.name, turns: await mam.turns(input.name) },
  ),
  show_queue: tool('reads', 'Show what waits for a session, and why', { name }, (mam, input) => mam.queue(input.name)),
  create_session: tool(
    'changes',
    'Start an agent in a new session',
    {
      name,
      agent: z.string().describe('As list_adapters names it'),
      role,
      cwd: z.string().optional(),
      worktree: z.string().optional().describe('A branch to work on in its own git worktree'),
      sharedHome: flag("Use the agent's real home instead of a private root"),
      conversation: z.string().optional().describe('An existing conversation to adopt'),
      trust: flag('Trust the folder'),
      allowMam: flag('Let it answer jobs and send messages unasked'),
      lead: flag('Let it reach every other session'),
      host: z.enum(['tmux', 'herdr']).optional(),
      args,
      timeout,
    },
    (mam, input) => mam.create(input.name, input),
  ),
  send_message: tool(
    'changes',
    'Type a message into a session, or queue it',
    { name, text: z.string(), wait: flag('Return its reply'), timeout },
    (mam, input) => mam.send(input.name, input.text, input),
  ),
  cancel_message: tool('changes', 'Cancel a message that still waits', { name, id: z.string() }, (mam, input) =>
    mam.cancelQueued(input.name, input.id),
  ),
  interrupt_session: tool('changes', "Cancel a session's current turn", { name, timeout }, (mam, input) =>
    mam.interrupt(input.name, input),
  ),
  stop_sessions: tool('changes', 'End agents and keep their conversations', { names, timeout }, (mam, input) =>
    mam.stop(input.names, input),
  ),
  resume_sessions: tool(
    'changes',
    'Start stopped sessions in their conversations',
    { names, fresh: flag('Start a new conversation'), timeout },
    (mam, input) => mam.resume(input.names, input),
  ),
  set_session: tool(
    'changes',
    "Change a session's role or arguments for its next launch",
    { name, role, args },
    (mam, input) => mam.set(input.name, input),
  ),
  pin_session: tool('changes', "Set a stopped session's conversation by hand", { name, id: z.string() }, (mam, input) =>
    mam.pin(input.name, input.id),
  ),
  team_up: tool('changes', 'Bring the team of mam.yaml to running', { timeout }, (mam, input) => mam.up(input)),
  team_down: tool('changes', 'Stop the team of mam.yaml', { timeout }, (mam, input) => mam.down(input)),
  forget_session: tool(
    'deletes',
    'Drop the row of a stopped shared-home session; its conversation stays',
    { name, confirm },
    (mam, input) => mam.forget(confirmed(input).name),
  ),
  purge_sessions: tool(
    'deletes',
    'Stop sessions and delete their conversations for good',
    { names, confirm, dryRun, includeBorrowed: flag('Also delete adopted conversations'), timeout },
    (mam, input) => mam.purge(input.names, confirmed(input)),
  ),
  reset_sessions: tool(
    'deletes',
    'Delete the conversations of sessions, and start them again with the same settings',
    { names, confirm, dryRun, timeout },
    (mam, input) => mam.reset(input.names, confirmed(input)),
  ),
};
