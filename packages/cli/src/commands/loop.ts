import { defaultTimeouts } from '@multi-agent-mux/core';
import { globalsOf, perform, withWorkspace } from '../perform.js';
import { printChanges, printPatch } from '../print/changes.js';
import { loopDetails, loopLine, loopTable, printStep } from '../print/loops.js';
import { amountOf, command, fileOption, repeatable, textFrom, timeoutOption, wholeNumber } from './shared.js';

const example =
  'mam loop start "Add a logout button" --builder builder --reviewer reviewer --check "npm test" --merge --wait';

/** How many finished loops the table shows. */
const recent = 20;

const start = command('start', 'start a loop; mam.yaml can hold the defaults under loop:', example)
  .argument('[text]', 'the task, up to 64 KiB; its first line is the title')
  .addOption(fileOption())
  .option('--builder <name>', 'the session that does the work')
  .option('--reviewer <name>', 'a session that judges it; repeatable', repeatable)
  .option('--planner <name>', 'a session that writes a plan first')
  .option(
    '--check <command>',
    "a shell command that each tree must pass; it runs the builder's code outside any sandbox",
  )
  .option('--setup <command>', "prepares the clean checkout for the check (default: the builder's)")
  .option('--hooks', "run the repository's pre-commit and commit-msg hooks with the check (the default)")
  .option('--no-hooks', 'do not')
  .option('--protect <pattern>', 'more files whose change you must approve; repeatable', repeatable)
  .option('--allow <pattern>', 'files that may be large, or look as if they held a secret; repeatable', repeatable)
  .option(
    '--check-timeout <seconds>',
    `end the check after this time (default: ${defaultTimeouts.command})`,
    amountOf('seconds'),
  )
  .option('--rounds <count>', 'how often to try before a person is needed (default: 3)', wholeNumber)
  .option('--merge', "merge the tree that passes into the base of the builder's worktree")
  .option('--no-merge', 'do not, whatever mam.yaml says')
  .option('--plan-instructions <text>', 'added to what the planner is told')
  .option('--build-instructions <text>', 'added to what the builder is told')
  .option('--review-instructions <text>', 'added to what the reviewers are told')
  .option('--wait', 'show each step, and exit 0 only if it passes')
  .addOption(timeoutOption('job'))
  .action(
    (
      text,
      { reviewer: reviewers, planInstructions: plan, buildInstructions: build, reviewInstructions: review, ...options },
      self,
    ) =>
      perform(
        self,
        async ({ loops }) =>
          loops.start(await textFrom(text, options.file), {
            ...options,
            reviewers,
            instructions: { plan, build, review },
            onStep: printStep,
          }),
        loopLine,
        { inheritSession: true },
      ),
  );

const list = command(
  'list',
  `list the unfinished loops and the last ${recent} that finished; with --json, all`,
  'mam loop list',
).action((_, self) =>
  perform(
    self,
    ({ loops }) => loops.list({ last: globalsOf(self).json ? undefined : recent }),
    (found, { root }) => (found.length > 0 ? loopTable(found) : `No loops in ${root}.`),
  ),
);

const ofLoop = (name: string, description: string, more = '') =>
  command(name, description, `mam loop ${name} l-1a2b3c4d${more}`).argument('<loop>');

const show = ofLoop('show', "show every round's tree, check, verdicts and findings").action((id, _, self) =>
  perform(self, ({ loops }) => loops.show(id), loopDetails),
);

const wait = ofLoop('wait', 'show each step until the loop ends; exits 0 only if it has passed')
  .addOption(timeoutOption('job'))
  .action((id, options, self) =>
    perform(self, ({ loops }) => loops.wait(id, { ...options, onStep: printStep }), loopLine),
  );

const cancel = ofLoop('cancel', "end a loop and its jobs; the builder's files stay").action((id, _, self) =>
  perform(self, ({ loops }) => loops.cancel(id), loopLine),
);

const proceed = ofLoop('continue', 'let a loop that needs a person go on', ' --rounds 2')
  .option(
    '--rounds <count>',
    'how many more it may have (default: as many as at first, if it has used them all)',
    wholeNumber,
  )
  .option('--wait', 'show each step, and exit 0 only if it passes')
  .addOption(timeoutOption('job'))
  .action((id, options, self) =>
    perform(self, ({ loops }) => loops.continue(id, { ...options, onStep: printStep }), loopLine, {
      inheritSession: true,
    }),
  );

const diff = ofLoop('diff', "print the change in a round's tree", ' src --since 1')
  .argument('[paths...]', 'only these files and folders, from the top of the repository')
  .option('--round <number>', 'default: the latest', wholeNumber)
  .option('--since <number>', 'only what has changed since that round', wholeNumber)
  .option('--stat', 'only the files, with their counts of lines')
  .action((id, paths, options, self) =>
    withWorkspace(self, async ({ loops }) => {
      const { json } = globalsOf(self);
      if (json || options.stat) printChanges(await loops.diff(id, { ...options, paths }), json);
      else await printPatch(loops.streamDiff(id, { ...options, paths }));
    }),
  );

const log = ofLoop('log', "print the whole output of a round's check", ' --round 1')
  .option('--round <number>', 'default: the latest that was checked', wholeNumber)
  .action((id, options, self) =>
    perform(
      self,
      ({ loops }) => loops.log(id, options),
      ({ text }) => text,
    ),
  );

const file = ofLoop('file', "print a file of a round's tree, or list a folder", ' src/login.ts')
  .argument('[path]', 'from the top of the repository')
  .option('--round <number>', 'default: the latest', wholeNumber)
  .action((id, path, options, self) =>
    perform(
      self,
      ({ loops }) => loops.file(id, path, options),
      ({ text }) => text,
    ),
  );

export const loop = command('loop', 'take a task through building, a check and reviews to a merge', example);
for (const subcommand of [start, list, show, wait, cancel, proceed, diff, file, log]) loop.addCommand(subcommand);
