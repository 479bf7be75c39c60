import * as z from 'zod';
import { defaultTimeouts } from '../../platform/deadline.js';
import { namePattern } from '../../store/settings/given.js';
import type { Setting } from '../../store/settings/table.js';
import { sessionSettings } from '../../store/settings/table.js';

function valueSchema({ type, choices = [], isRequired }: Setting) {
  if (type === 'flag') return z.boolean('must be true or false');
  if (type === 'choice') return z.enum(choices, `must be ${choices.join(' or ')}`);
  const word = z.union([z.string(), z.number(), z.boolean()], 'must be a word');
  if (type === 'variables') return z.record(z.string(), word, 'must be a map, such as { NAME: value }');
  if (type === 'percent') return z.union([z.number(), z.string()], 'must be a percentage, such as 80');
  if (type === 'list') return z.union([z.string(), z.array(z.string())], 'must be a name or a list of names');
  if (type !== 'arguments') return z.string(isRequired ? 'is required, and must be text' : 'must be text');
  return z.array(word, 'must be a list, such as [--model, NAME]');
}

/** Each key is a flag of `create`. */
export const memberSchema = z.strictObject(
  Object.fromEntries(
    sessionSettings.map((setting) => {
      const value = valueSchema(setting);
      return [setting.key, (setting.isRequired ? value : value.optional()).describe(setting.help)];
    }),
  ),
  'must be a map, such as { agent: NAME }',
);

/** A loop chooses the folder and the conversation of each session that it makes. */
export const workerSchema = z.strictObject(
  {
    ...Object.fromEntries(
      Object.entries(memberSchema.shape).filter(([key]) => !['cwd', 'worktree', 'conversation'].includes(key)),
    ),
    escalate: z
      .string('must be the name of a worker or an agent')
      .optional()
      .describe('The worker that takes a task over after two failed rounds of this one'),
  },
  'must be a map, such as { agent: NAME }',
);

const name = z.string('must be the name of a session, a worker or an agent');
const amount = z.union([z.number(), z.string().regex(/^\d+$/)], 'must be a whole number');
const text = z.string('must be text').optional();

const tokens = z.union([z.number(), z.string()], 'must be a number of tokens, such as 5M').optional();

const forge = z
  .enum(['github', 'gitea'], 'must be github or gitea')
  .optional()
  .describe('The kind of forge. The default is found from origin. For Forgejo write gitea');

const patterns = z
  .union([z.string(), z.array(z.string())], 'must be a pattern or a list of patterns, as in .gitignore')
  .optional();

const names = (example: string) =>
  z.union([z.string(), z.array(z.string())], `must be a name or a list of names, such as [${example}]`).optional();

const listOf = <Item extends z.ZodType>(item: Item, example: string) =>
  z.array(item, `must be a list, such as [${example}]`).optional();
const host = z
  .string('must be a host')
  .regex(
    /^(\*\.(?=[^.]+\.))?[\w-]+(\.[\w-]+)*(:\d{1,5})?$/,
    'must be a host such as github.com, *.example.com or db.internal:5432, without https:// or a path',
  )
  .refine((value) => !/^(localhost|127\.)/.test(value), 'is this machine: list its port under ports');
const port = amount.refine((value) => Number(value) >= 1 && Number(value) <= 65_535, 'must be a port, from 1 to 65535');
const path = z
  .string('must be a path')
  .regex(/^[^*?[\]\0]+$/, 'must be the path of one file or folder, without wildcards');

export const sandboxSchema = z.strictObject(
  {
    check: z
      .boolean('must be true or false')
      .optional()
      .describe('With false, the setup, the check and hooks run with all your rights'),
    network: listOf(host, 'github.com').describe('Hosts that may be reached, besides the package registries'),
    ports: listOf(port, '5432').describe("Ports of this machine's loopback that may be reached"),
    write: listOf(path, '/tmp').describe('More files and folders that may be written'),
    read: listOf(path, '~/.npmrc').describe('Hidden files and folders that may be read'),
    env: listOf(
      z.string('must be a name').regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable'),
      'DATABASE_URL',
    ).describe('More variables that commands inherit'),
  },
  'must be false, or a map such as { ports: [5432] }',
);

/** Each key is a flag of `loop start` or `run`. */
export const loopSchema = z.strictObject(
  {
    builder: name.optional().describe('The session, worker or agent that does the work'),
    reviewers: z
      .union([name, z.array(name)], 'must be a name or a list of names')
      .optional()
      .describe('The reviewers. With [] there is only the check'),
    planner: name
      .optional()
      .describe('The session, worker or agent that writes a plan first. By default there is none'),
    check: text.describe(
      'A shell command that each tree must pass. A change counts once `mam up --yes` has approved it',
    ),
    setup: text.describe(
      "A shell command that prepares the clean checkout for the check. The default is the builder's",
    ),
    hooks: z
      .boolean('must be true or false')
      .optional()
      .describe("Run the repository's pre-commit and commit-msg hooks with the check. The default is true"),
    prove: z
      .boolean('must be true or false')
      .optional()
      .describe("Also run the check with only a change's tests, and with only the base's"),
    tests: patterns.describe('The files that are tests, in place of the usual names'),
    protect: patterns.describe('More files whose change the operator must approve'),
    allow: patterns.describe('Files that may be large, or look as if they held a secret or a conflict'),
    sandbox: z
      .union([z.boolean(), sandboxSchema])
      .optional()
      .describe('Widens the sandbox of workers and checks. With false there is none'),
    'check-timeout': amount
      .optional()
      .describe(
        `Seconds after which a setup, check or hook is ended, and has failed. The default is ${defaultTimeouts.command}`,
      ),
    'step-timeout': amount
      .optional()
      .describe(
        `Seconds after which an agent's step is retried, not counting usage limits. The default is ${defaultTimeouts.job}`,
      ),
    base: text.describe('The branch that workers build on. The default is the one that is checked out'),
    parallel: amount.optional().describe('How many workers run at once, in the whole queue. The default is 3'),
    'parallel-checks': amount
      .optional()
      .describe(
        'How many setups and checks run at once. The default is parallel, but checks that share ports or fill the cores take turns',
      ),
    rounds: amount.optional().describe('How many rounds a task gets before it needs a person. The default is 3'),
    merge: z.boolean('must be true or false').optional().describe('Merge the tree that passes. The default is false'),
    until: text.describe('The time from which a run starts no new step, such as 07:00 or 8h'),
    'max-tokens': tokens.describe('The tokens after which a run starts no new step, such as 5M'),
    'max-task-tokens': tokens.describe('The tokens after which a task starts no new step, such as 500k'),
    'max-cost': z
      .union([z.number(), z.string()], 'must be an amount of dollars, such as 20')
      .optional()
      .describe('The same for what the run costs at list prices, in dollars'),
    pr: z.boolean('must be true or false').optional().describe('Open a pull request in place of merging locally'),
    forge,
    'forge-url': text.describe("The forge's web address, if origin does not show it"),
    'forge-remote': text.describe('The remote that gets the pull requests, if origin is a fork'),
    'ignore-checks': names('"codecov/*"').describe(
      "The forge's checks or workflows that do not count. A * stands for any text",
    ),
    'trust-bots': names('"coderabbitai[bot]"').describe('Review bots whose findings go to the builder'),
    'max-open-prs': amount
      .optional()
      .describe('While so many pull requests are open, no further task begins. The default is 10'),
    'pr-rounds': amount
      .optional()
      .describe('How often CI, comments and conflicts may send a pull request back. The default is 5'),
    instructions: z
      .strictObject(
        {
          plan: text.describe('For the planner'),
          build: text.describe('For the builder'),
          review: text.describe('For each reviewer'),
        },
        'must be a map with plan, build or review',
      )
      .optional()
      .describe('Further instructions for each step'),
  },
  'must be a map, such as { builder: NAME }',
);

export const teamSchema = z
  .looseObject(
    {
      sessions: z
        .record(z.string().regex(namePattern), memberSchema, 'must map names to sessions')
        .optional()
        .describe('The named sessions that `mam up` starts. Each key of one is a flag of `mam create`'),
      workers: z
        .record(z.string().regex(namePattern), workerSchema, 'must map names to workers')
        .optional()
        .describe('Recipes from which each loop makes sessions of its own. They take no cwd, worktree or conversation'),
      loop: loopSchema.optional().describe('The defaults of `mam loop start` and `mam run`'),
      forge,
      backlog: z
        .union([z.string(), z.array(z.string())], 'must be a path, such as TODO.md, or a list of paths')
        .optional()
        .describe('The plan or the folder of tasks that `mam run` reads'),
    },
    'must be a map with the key "sessions", "workers" or "loop"',
  )
  .refine(
    ({ sessions, workers, loop, backlog }) => sessions ?? workers ?? loop ?? backlog,
    'must have the key "sessions", "workers" or "loop"',
  );

/** What the build writes to mam.schema.json, for editors. */
export const teamJsonSchema = () => z.toJSONSchema(teamSchema, { target: 'draft-7' });
