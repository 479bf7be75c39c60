import * as z from 'zod/mini';
import { defaultTimeouts } from '../platform/deadline.js';
import { operatorsChoices } from '../store/settings/gates.js';
import { loopDiff, loopFile, loopLog, loopPatches, streamLoopDiff } from '../work/loops/read.js';
import { startLoop } from '../work/loops/start.js';
import { cancelLoops, continueLoops, pauseLoops, promoteLoop } from '../work/loops/steer.js';
import { queueOf } from '../work/loops/summary.js';
import { undoLoop } from '../work/loops/undo.js';
import { listLoops, showLoop } from '../work/loops/view.js';
import { waitForLoop } from '../work/loops/wait.js';
import { amount, flag, forOperator, input, list, oneOrMore, required, text, timeoutFor, whole } from './inputs.js';
import { operation } from './operation.js';
import { ofDiff } from './session-operations.js';

const id = text('id', "The loop's id or key", required);
const ids = input(oneOrMore, "The loop's id or key, or a list of them", required);
const timeout = timeoutFor('job');
const wait = flag('Show each step, and exit 0 only if it passes', { notIn: ['mcp'] });
const ifMatch = list('etag', 'Act only on a loop that still has this etag, and so is as you have read it', forOperator);
const round = whole('number', 'Another round than the latest');
const ofLoopDiff = { round, since: whole('number', 'Only what has changed since that round'), ...ofDiff };

const choices = {
  builder: text('name', 'The session, worker or agent that does the work'),
  reviewers: list('name', 'A session, worker or agent that judges it', { key: 'reviewer' }),
  planner: text('name', 'One that writes a plan first'),
  after: list('id', 'Begin once the loop with that id or key has landed'),
  priority: input(z.int(), 'A higher one leaves the queue sooner (default: 0)', { valueName: 'number' }),
  base: text('branch', 'What a worker builds on and merges into (default: the branch that is checked out)'),
  parallel: whole('count', 'How many workers run at once, from now on (default: 3)'),
  parallelChecks: whole('count', 'How many setups and checks run at once, from now on (default: as --parallel)'),
  check: text('command', 'A shell command that each tree must pass'),
  setup: text('command', "Prepares a worker's worktree, and the clean checkout for the check (default: the builder's)"),
  hooks: flag("Run the repository's pre-commit and commit-msg hooks with the check (the default)", {
    whenOff: 'Do not',
  }),
  prove: flag("Also run the check with only a change's tests, and with only the base's (the default)", {
    whenOff: 'Do not',
  }),
  tests: list('pattern', 'The files that are tests, in place of the usual names'),
  sandbox: flag('Confine workers, the setup, the check and hooks as mam.yaml says (the default)', {
    whenOff: "Run them with all your rights, and leave a worker's permissions to its args",
  }),
  protect: list('pattern', 'More files whose change you must approve'),
  allow: list('pattern', 'Files that may be large, or look as if they held a secret'),
  checkTimeout: amount('seconds', `End the setup or the check after this time (default: ${defaultTimeouts.command})`),
  stepTimeout: amount('seconds', `Give an agent one more attempt after this time (default: ${defaultTimeouts.job})`),
  rounds: whole('count', 'How often to try before a person is needed (default: 3)'),
  merge: flag('Merge the tree that passes into the base', { whenOff: 'Do not, whatever mam.yaml says' }),
  pr: flag('Push the tree that passes and open a pull request; with --merge, merge that', {
    whenOff: 'Do not, whatever mam.yaml says',
  }),
  forge: input(z.enum(['github', 'gitea']), 'The kind of forge (default: found from origin)', { valueName: 'kind' }),
  forgeUrl: text('url', "The forge's web address, if origin does not show it"),
  forgeRemote: text('name', 'The remote that gets the pull requests, if origin is a fork'),
  ignoreChecks: list('name', 'A check or workflow of the forge that does not count; * stands for any text', {
    key: 'ignore-check',
  }),
  trustBots: list('login', 'A review bot whose findings go to the builder', { key: 'trust-bot' }),
  maxOpenPrs: whole('count', 'How many pull requests may wait at a time, from now on (default: 10)'),
  prRounds: whole('count', 'How often CI, comments and conflicts may send one back (default: 5)'),
  instructions: input(
    z.partialRecord(z.enum(['plan', 'build', 'review']), z.string()),
    'Added to the job of each step',
    { notIn: ['cli', 'mcp'] },
  ),
};

/** What `loop start` and `run` both take. */
export const ofNewLoops = Object.fromEntries(
  Object.entries(choices).map(([name, choice]) => [
    name,
    operatorsChoices.some((it) => it === name) ? { ...choice, ...forOperator } : choice,
  ]),
) as typeof choices;

/** The `mam loop` commands. */
export const loopOperations = {
  start: operation(startLoop, {
    args: { text: text('text', 'The task', required) },
    options: {
      ...ofNewLoops,
      key: text('key', 'If a loop that is not cancelled has this key, give that one and make none'),
      wait,
      timeout: { ...timeout, ...forOperator },
    },
    tool: {
      name: 'start_loop',

      effect: 'directs',
      description:
        "Queue a task for building, the operator's check and reviews. mam.yaml may hold defaults. You are told when it ends",
    },
  }),
  list: operation(listLoops, {
    options: {
      last: whole('count', 'Of the ended loops, only so many'),
      next: whole('count', 'Of the queued loops, only so many'),
    },
  }),
  /** The unfinished loops in numbers. */
  queue: operation(queueOf),
  show: operation(showLoop, { args: { id } }),
  /** Unless the loop has passed, the result has an `error`. */
  wait: operation(waitForLoop, { args: { id }, options: { timeout } }),
  pause: operation(pauseLoops, { args: { id: ids }, options: { ifMatch } }),
  promote: operation(promoteLoop, { args: { id } }),
  /** Gives the loop that makes the revert. */
  undo: operation(undoLoop, { args: { id }, options: { wait, timeout: { ...timeout, ...forOperator } } }),
  cancel: operation(cancelLoops, {
    args: { id: ids },
    options: {
      ifMatch,
      discard: flag("Delete a worker's worktree and branch, also of a loop that has ended", forOperator),
    },
  }),
  continue: operation(continueLoops, {
    args: { id: { ...id, isRequired: false } },
    options: {
      note: text('text', 'Answers a question, or steers; nothing lands until the builder has had it'),
      tree: text('tree', 'Refuse unless this is the tree that waits'),
      ifMatch,
      all: flag('Each loop that has stopped, and needs neither an answer nor an approval'),
      rounds: whole(
        'count',
        'How many more it may have (default: as many as at first, if it has used them all)',
        forOperator,
      ),

      wait,
      timeout: { ...timeout, ...forOperator },
    },
  }),
  diff: operation(loopDiff, { args: { id }, options: ofLoopDiff }),
  /** The patch of `diff` piece by piece, whatever its size. */
  streamDiff: operation(streamLoopDiff, { args: { id }, options: ofLoopDiff, isStream: true, isLocal: true }),
  /** The same change file by file, with each byte as git holds it. */
  patches: operation(loopPatches, {
    args: { id },
    options: { round, tree: text('tree', 'Refuse if it has another tree'), withBinary: flag('Also of binary files') },
  }),
  log: operation(loopLog, { args: { id }, options: { round } }),
  file: operation(loopFile, { args: { id, path: text('path', 'A file or a folder') }, options: { round } }),
};
