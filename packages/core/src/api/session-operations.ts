import * as z from 'zod/mini';
import { fork } from '../sessions/carry/fork.js';
import { search } from '../sessions/carry/search.js';
import { answer } from '../sessions/delivery/answer.js';
import { sendCommand } from '../sessions/delivery/command.js';
import { interrupt } from '../sessions/delivery/interrupt.js';
import { cancelQueued, queue } from '../sessions/delivery/queue.js';
import { attachment, markRead, readConversation, readScreen, readTurns, showNeedy } from '../sessions/delivery/read.js';
import { send } from '../sessions/delivery/send.js';
import { sendEach } from '../sessions/delivery/send-each.js';
import { create } from '../sessions/operations/create.js';
import { followSessions } from '../sessions/operations/follow.js';
import { forget } from '../sessions/operations/forget.js';
import { hold } from '../sessions/operations/hold.js';
import { listActive, list as listSessions, show } from '../sessions/operations/list.js';
import { pin } from '../sessions/operations/pin.js';
import { purge } from '../sessions/operations/purge.js';
import { release } from '../sessions/operations/release.js';
import { reset } from '../sessions/operations/reset.js';
import { restart } from '../sessions/operations/restart.js';
import { resume } from '../sessions/operations/resume.js';
import { set } from '../sessions/operations/set.js';
import { stop } from '../sessions/operations/stop.js';
import { diff, streamDiff } from '../sessions/worktrees/diff.js';
import {
  type CreateOptions,
  type GivenSettings,
  type SetOptions,
  type Setting,
  sessionSettings,
} from '../store/settings/table.js';
import { handover } from '../work/jobs/handover.js';
import { merge } from '../work/loops/landing/merge.js';
import { waitForSessions } from '../work/wait-for-team.js';
import { flag, forOperator, type Input, input, list, required, strings, text, timeoutFor, whole } from './inputs.js';
import { operation } from './operation.js';

const name = text('name', "The session's name", required);
const names = input(z.union([strings, z.literal('all')]), 'Session names', required);
const timeout = timeoutFor();
const yes = flag('Confirm');
const conversation = text('id', 'An earlier conversation; the start of its id is enough');
const sending = { wait: flag('Wait for the reply to this message, and give that'), timeout: timeoutFor('reply') };
export const ofDiff = {
  stat: flag('Only the files, with their counts of lines'),
  paths: list('path', 'Only these files and folders', { notIn: ['cli'] }),
};

const settingSchemas: Partial<Record<Setting['type'], z.core.$ZodType>> = {
  ...{ flag: z.boolean(), list: strings, arguments: strings, variables: z.record(z.string(), z.string()) },
  // As text, it can have its sign.
  percent: z.union([z.int(), z.string()]),
};

/** A command for mam to run never comes from an agent, and the agent's own arguments follow `--`. */
function settingInputs<Options>(which: 'create' | 'set') {
  const taken = sessionSettings.filter((setting) => which === 'create' || setting.set);
  return Object.fromEntries(
    taken.map(({ name: setting, key, type, help, valueName, choices, isRequired, isCommand, set: when }) => {
      const remark = which === 'set' && when === 'at once' ? ', at once' : '';
      const whenOff = which === 'set' && type === 'flag' ? `Withdraw --${key}${remark}` : undefined;
      const notIn = isCommand ? (['mcp'] as const) : type === 'arguments' ? (['cli'] as const) : [];
      const schema = choices ? z.enum(choices) : (settingSchemas[type] ?? name.schema);
      return [setting, input(schema, help + remark, { key, valueName, isRequired, whenOff, notIn })];
    }),
  ) as { [Name in keyof Options & keyof GivenSettings]: Input<Options[Name]> };
}

export const sessionOperations = {
  create: operation(create, {
    args: { name },
    options: { ...settingInputs<CreateOptions>('create'), timeout },
    tool: { name: 'create_session', effect: 'directs', description: 'Start an agent in a new session' },
    launches: true,
  }),
  list: operation(listSessions, {
    tool: { name: 'list_sessions', effect: 'reads', description: 'List the sessions and what each is doing' },
  }),
  /** What `list` gives, now, after each change and at least every five seconds, until `signal` is aborted. */
  follow: operation(followSessions, { options: {}, isStream: true }),
  show: operation(show, {
    args: { name },
    tool: { name: 'show_session', effect: 'reads', description: "Show a session's settings, conversation and history" },
  }),
  send: operation(send, {
    args: { name, text: text('text', 'The message', required) },
    options: {
      ...sending,
      key: text('key', 'Send nothing if the session has had a message with this key', { notIn: ['cli', 'mcp'] }),
    },
  }),
  /** `all` is every running session but the caller. With `isCommand`, it does what `sendCommand` does. */
  sendEach: operation(sendEach, {
    args: { names, text: text('text', 'The message', required) },
    options: { ...sending, isCommand: flag('It is a command', { notIn: ['cli', 'mcp'] }) },
  }),
  /** Types one of the agent's own commands, such as `/compact`. */
  sendCommand: operation(sendCommand, {
    args: { name, command: text('command', 'The command', required) },
    options: sending,
  }),
  /** Without names, it waits for every running session and every loop. A session that needs a person, or is not done in time, has an `error`. */
  wait: operation(waitForSessions, {
    args: { names: list('name', 'Session names') },
    options: { timeout: timeoutFor('job') },
    tool: {
      name: 'wait_for_sessions',
      effect: 'reads',
      description: 'Wait until sessions have nothing left to do, or one needs a person. After a timeout, call it again',
    },
  }),
  answer: operation(answer, {
    args: {
      name,
      answer: input(z.union([z.enum(['yes', 'no']), z.int().check(z.positive())]), 'The choice', required),
    },
    options: { dialog: text('id', 'Refuse if another dialog than this one is open'), timeout: timeoutFor('interrupt') },
  }),
  release: operation(release, { args: { names } }),
  /** Clears `unread`. For a program that has shown the session to a person. */
  markRead: operation(markRead, { args: { name } }),
  queue: operation(queue, {
    args: { name },
    options: { all: flag('Also show what was delivered or cancelled', forOperator) },
    tool: { name: 'show_queue', effect: 'reads', description: 'Show what waits for a session, and why' },
  }),
  cancelQueued: operation(cancelQueued, {
    args: { name, id: text('id', "The message's id", required) },
    tool: { name: 'cancel_message', effect: 'undoes', description: 'Cancel a message that still waits' },
  }),
  interrupt: operation(interrupt, {
    args: { name },
    options: { timeout: timeoutFor('interrupt') },
    tool: { name: 'interrupt_session', effect: 'undoes', description: "Cancel a session's current turn" },
  }),
  turns: operation(readTurns, {
    args: { name, last: whole('count', 'How many turns; 10 by default') },
    options: { conversation },
  }),
  /** A whole conversation with its times. Read `turns` before the workspace is closed. */
  conversation: operation(readConversation, { args: { name }, options: { conversation }, isLocal: true }),
  search: operation(search, {
    args: { text: text('text', 'In any case') },
    options: {
      session: text('name', "Only this session's conversations"),
      outside: flag("Instead, this folder's conversations in the agents' real homes that no session owns", forOperator),
    },
    isStream: true,
  }),
  screen: operation(readScreen, { args: { name } }),
  /** The command that shows a session in the caller's terminal, and a line on how to leave it. */
  attachment: operation(attachment, { args: { name }, isLocal: true }),
  /** Names sessions in the status bar that someone who is attached to `name` sees. */
  showNeedy: operation(showNeedy, { args: { name, names: list('name', 'Session names', required) }, isLocal: true }),
  stop: operation(stop, {
    args: { names },
    options: { force: flag('Mark it stopped even if its host does not answer', forOperator), timeout },
    tool: { name: 'stop_sessions', effect: 'undoes', description: 'End agents and keep their conversations' },
  }),
  resume: operation(resume, {
    args: { names },
    options: { fresh: flag('Start a new conversation, and keep the old one as an earlier one'), timeout },
    tool: { name: 'resume_sessions', effect: 'directs', description: 'Start stopped sessions in their conversations' },
    launches: true,
  }),
  restart: operation(restart, {
    args: { names },
    options: { timeout },
    tool: {
      name: 'restart_sessions',
      effect: 'undoes',
      description: 'Stop and resume sessions, so that they get their changed settings',
    },
    launches: true,
  }),
  fork: operation(fork, {
    args: { name, newName: text('name', "The new session's name", required) },
    options: {
      role: text('text', 'Another role than that of the source'),
      worktree: text(
        'branch',
        "Work in a new branch that starts as the source's folder is, with its uncommitted changes",
      ),
      timeout,
    },
    tool: {
      name: 'fork_session',
      effect: 'directs',
      description: "Start a new session with a copy of another's conversation",
    },
    launches: true,
  }),
  handover: operation(handover, {
    args: { name },
    options: {
      to: text('name', 'A running session of any agent (default: a fresh conversation under the same name)'),
      dryRun: flag("Only give the brief, which then lacks the agent's own summary"),
      timeout,
    },
    tool: {
      name: 'hand_over',
      effect: 'undoes',
      description: "Pass a session's work on with a brief, to a fresh conversation or to another session",
    },
    launches: true,
  }),
  diff: operation(diff, { args: { name }, options: ofDiff }),
  /** The patch of `diff` piece by piece, whatever its size. */
  streamDiff: operation(streamDiff, { args: { name }, options: ofDiff, isStream: true, isLocal: true }),
  merge: operation(merge, {
    args: { name },
    options: { squash: flag('As one commit'), timeout },
    tool: {
      name: 'merge_session',
      effect: 'undoes',
      description: "Merge a session's committed work into its base branch",
    },
  }),
  set: operation(set, {
    args: { name },
    options: { ...settingInputs<SetOptions>('set'), timeout },
    tool: { name: 'set_session', effect: 'undoes', description: "Change a session's settings for its next launch" },
    launches: true,
  }),
  pin: operation(pin, {
    args: { name, id: text('id', "The agent's own id of the conversation", required) },
    options: { timeout },
    tool: { name: 'pin_session', effect: 'undoes', description: "Set a stopped session's conversation by hand" },
  }),
  forget: operation(forget, { args: { name }, options: { timeout } }),
  /** `all` is every running session, as for `stop`. */
  purge: operation(purge, {
    args: { names },
    options: {
      removeWorktree: flag(
        'Also remove a worktree and branch that mam made, unless they hold unmerged work or are in use',
      ),
      discard: flag(
        'Remove such a worktree even if it holds work, also one that an earlier purge has kept',
        forOperator,
      ),
      yes: { ...yes, ...forOperator },
      dryRun: flag('Only say what would go'),
      includeBorrowed: flag('Also delete conversations that were adopted, pinned or reached by /resume'),
      includeStopped: flag('With all, also stopped sessions', { notIn: ['cli', 'mcp'] }),
      timeout,
    },
  }),
  reset: operation(reset, {
    args: { names: list('name', 'Session names', required) },
    options: {
      yes: { ...yes, ...forOperator },
      dryRun: flag('Only name the targets and their settings'),
      abandon: flag('Drop an unfinished reset', forOperator),
      includeStopped: flag('Also reset stopped sessions, and leave them stopped', forOperator),
      timeout,
    },
    launches: true,
  }),
  /** Blocks resets while `work` runs, and while a process that it names to `started` lives. */
  hold: operation(hold, { isLocal: true }),
  /** What `list` gives, without the stopped workers. */
  listActive: operation(listActive),
};
