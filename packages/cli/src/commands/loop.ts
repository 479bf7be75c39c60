import type { LoopView, Operation } from '@multi-agent-mux/core';
import { operations } from '@multi-agent-mux/core';
import { globalsOf, perform, withWorkspace } from '../perform.js';
import { printChanges, printPatch } from '../print/changes.js';
import { loopDetails, loopLine, loopTable, printStep } from '../print/loops.js';
import { printJson, printText } from '../print/output.js';
import { loopOptionsFrom, withLoopFlags } from './loop-flags.js';
import { command, commandFor, fileOption, textFrom } from './shared.js';

const example =
  'mam loop start "Add a logout button" --builder claude --reviewer codex --check "npm test" --merge --wait';

/** How many ended and queued loops the table shows. */
const shown = { last: 10, next: 15 };

const start = withLoopFlags(
  commandFor(operations.loops.start, 'start', 'queue a loop; mam.yaml can hold the defaults under loop:', example),
)
  .argument('[text]', 'the task, up to 64 KiB; its first line is the title')
  .addOption(fileOption())
  .action((text, flags, self) =>
    perform(
      self,
      async ({ loops }) =>
        loops.start(await textFrom(text, flags.file), { ...loopOptionsFrom(flags), onStep: printStep }),
      loopLine,
      { inheritSession: true },
    ),
  );

const list = commandFor(
  operations.loops.list,
  'list',
  'list the loops that run or need you, the next and the last ones; with --json, all',
  'mam loop list',
)
  .option('--all', 'show every loop in the table')
  .action(({ all, ...limits }, self) =>
    withWorkspace(self, async ({ loops, root }) => {
      const { json } = globalsOf(self);
      const found = await loops.list(json || all ? limits : { ...shown, ...limits });
      if (json) printJson(found);
      else printText(found.length > 0 ? loopTable(found, await loops.queue()) : `No loops in ${root}.`);
    }),
  );

const ofLoop = <Args extends unknown[]>(operation: Operation<Args>, name: string, description: string, more = '') =>
  commandFor(operation, name, description, `mam loop ${name} l-1a2b3c4d${more}`).argument('<loop>');

const show = command(
  'show',
  "show every round's report, tree, check, verdicts and findings",
  'mam loop show l-1a2b3c4d',
)
  .argument('<loop>')
  .action((id, _, self) => perform(self, ({ loops }) => loops.show(id), loopDetails));

const wait = ofLoop(
  operations.loops.wait,
  'wait',
  'show each step until the loop ends; exits 0 only if it has passed',
).action((id, options, self) =>
  perform(self, ({ loops }) => loops.wait(id, { ...options, onStep: printStep }), loopLine),
);

/** One loop gives one result, and several a list. */
const oneOrAll = (names: string[]) => (names.length === 1 ? names[0] : names) as string;

const linesOf = (result: LoopView | LoopView[], line = loopLine) => [result].flat().map(line).join('\n');

const cancel = commandFor(
  operations.loops.cancel,
  'cancel',
  'end loops and what their agents are doing; their work stays',
  'mam loop cancel l-1a2b3c4d logout',
)
  .argument('<loops...>')
  .action((names, options, self) =>
    perform(
      self,
      ({ loops }) => loops.cancel(oneOrAll(names), options),
      (result) => linesOf(result, options.discard ? ({ id }) => `The work of ${id} is discarded.` : loopLine),
      { inheritSession: options.discard },
    ),
  );

const pause = commandFor(
  operations.loops.pause,
  'pause',
  'stop loops until you continue them; you can then edit their folders',
  'mam loop pause l-1a2b3c4d logout',
)
  .argument('<loops...>')
  .action((names, options, self) =>
    perform(
      self,
      ({ loops }) => loops.pause(oneOrAll(names), options),
      (result) => linesOf(result),
    ),
  );

const promote = ofLoop(
  operations.loops.promote,
  'promote',
  'move a loop to the front of the queue, with those that it comes after',
).action((name, _, self) => perform(self, ({ loops }) => loops.promote(name), loopLine));

const proceed = commandFor(
  operations.loops.continue,
  'continue',
  'let a loop that has stopped go on, or give any loop a note',
  'mam loop continue l-1a2b3c4d --note "Use the blue one"',
)
  .argument('[loop]')
  .action((name, options, self) =>
    perform(
      self,
      ({ loops }) => loops.continue(name as string, { ...options, onStep: printStep }),
      (result) =>
        (options.note !== undefined && !options.wait
          ? 'The note is accepted, and nothing of this loop lands until its builder has had it.\n'
          : '') +
        (linesOf(result) || (options.all ? 'No loop has stopped that needs neither an answer nor an approval.' : '')),
      { inheritSession: true },
    ),
  );

const undo = ofLoop(
  operations.loops.undo,
  'undo',
  'revert what a loop has landed, through the check and the queue',
).action((name, options, self) =>
  perform(self, ({ loops }) => loops.undo(name, { ...options, onStep: printStep }), loopLine, { inheritSession: true }),
);

const diff = ofLoop(operations.loops.diff, 'diff', "print the change in a round's tree", ' src --since 1')
  .argument('[paths...]', 'only these files and folders, from the top of the repository')
  .action((id, paths, options, self) =>
    withWorkspace(self, async ({ loops }) => {
      const { json } = globalsOf(self);
      if (json || options.stat) printChanges(await loops.diff(id, { ...options, paths }), json);
      else await printPatch(loops.streamDiff(id, { ...options, paths }));
    }),
  );

const log = ofLoop(operations.loops.log, 'log', "print the whole output of a round's check", ' --round 1').action(
  (id, options, self) =>
    perform(
      self,
      ({ loops }) => loops.log(id, options),
      ({ text }) => text,
    ),
);

const file = ofLoop(operations.loops.file, 'file', "print a file of a round's tree, or list a folder", ' src/login.ts')
  .argument('[path]', 'from the top of the repository')
  .action((id, path, options, self) =>
    perform(
      self,
      ({ loops }) => loops.file(id, path, options),
      ({ text }) => text,
    ),
  );

export const loop = command('loop', 'take a task through building, a check and reviews to a merge', example);
for (const subcommand of [start, list, show, wait, cancel, pause, promote, proceed, undo, diff, file, log])
  loop.addCommand(subcommand);
