import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Document } from 'yaml';
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { MamError, messageOf, unlessMissing } from '../../platform/errors.js';
import type { Paths } from '../../platform/paths.js';
import { didYouMean } from '../../platform/suggestion.js';
import { nameRule } from '../../store/settings/given.js';
import type { BudgetChoices, LoopChoices } from '../../store/settings/loop-choices.js';
import type { CreateOptions } from '../../store/settings/table.js';
import { sessionSettings } from '../../store/settings/table.js';
import { loopSchema, memberSchema, sandboxSchema, teamSchema, workerSchema } from './schema.js';

/** Where the key at `path` is written, or else the nearest key above it. */
function offsetOf(document: Document, node: unknown, [key, ...rest]: PropertyKey[]): number | undefined {
  const map = isAlias(node) ? node.resolve(document) : node;
  if (key === undefined || !isMap(map)) return undefined;
  const pair = map.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (pair && isScalar(pair.key)) return offsetOf(document, pair.value, rest) ?? pair.key.range?.[0];
  // The key may have come from a merge.
  return map.items
    .map((item) => (isAlias(item.value) ? offsetOf(document, item.value, [key]) : undefined))
    .find(Boolean);
}

/** Keys that people expect, and what to write in their place. */
const otherWays: Record<string, string> = {
  model: 'Give a model as an argument of the agent: args: [--model, NAME]. ',
  backlog: 'Write it at the top of the file, and not under another key. ',
  ...Object.fromEntries(
    ['until', 'max-tokens', 'max-task-tokens', 'max-cost'].map((key) => [key, 'Write it under `loop:`. ']),
  ),
};

function unknownKey(path: PropertyKey[], key: string, valid: string[]) {
  const lead = otherWays[key] ?? didYouMean(key, valid);
  return {
    path: [...path, key],
    message: `unknown key "${key}"`,
    hint: `${lead}The keys here are: ${valid.join(', ')}. Inside { }, quote text that holds a comma.`,
  };
}

function keysAt([section, key]: PropertyKey[]): string[] {
  if (section !== 'loop') return Object.keys((section === 'workers' ? workerSchema : memberSchema).shape);
  return key === 'instructions' ? ['plan', 'build', 'review'] : Object.keys((key ? sandboxSchema : loopSchema).shape);
}

function mistakeIn(given: z.core.$ZodIssue[]) {
  // `sandbox` is a flag or a map, and what is wrong with the map says more than that it is neither.
  const issues = given.flatMap((issue) =>
    issue.code === 'invalid_union' && issue.path.join('.') === 'loop.sandbox'
      ? (issue.errors[1] ?? []).map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }))
      : issue,
  );
  // A misspelt key also makes a required one seem missing, and is the more useful to hear of.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
  if (issue.code === 'unrecognized_keys') return unknownKey(issue.path, issue.keys[0] ?? '', keysAt(issue.path));
  const message = issue.code === 'invalid_key' ? `is not a valid name: use ${nameRule}` : issue.message;
  return {
    path: issue.path,
    message: `${issue.path.join('.') || 'the file'} ${message}`,
    hint: 'Correct it, then run the command again.',
  };
}

function decode(path: string): string {
  const bytes = unlessMissing(() => readFileSync(path));
  if (!bytes)
    throw new MamError(
      'team-file-not-found',
      `There is no ${path}.`,
      existsSync(path.replace(/yaml$/, 'yml'))
        ? 'Rename mam.yml to mam.yaml.'
        : 'Write one, such as: sessions: { reviewer: { agent: NAME, role: Review each change } }',
    );
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new MamError('usage', `${path} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
}

/** A member that has passed the schema, as the options of `create`. Its paths are relative to the file. */
function optionsOf(member: Record<string, unknown>, workspace: string): CreateOptions {
  const entries = sessionSettings.map(({ name, key, type }) => {
    const value = member[key];
    if (value === undefined || type === 'flag') return [name, value];
    if (type === 'arguments' || type === 'list') return [name, [value].flat().map(String)];
    if (type === 'variables')
      return [
        name,
        Object.fromEntries(Object.entries(value as object).map(([variable, text]) => [variable, String(text)])),
      ];
    const isRelative = (type === 'folder' || type === 'file') && !/^~(\/|$)/.test(String(value));
    return [name, isRelative ? resolve(workspace, String(value)) : value];
  });
  return Object.fromEntries(entries);
}

export interface Team {
  /** In the file's order. */
  members: Map<string, CreateOptions>;
  workers: Map<string, CreateOptions>;
  /** By worker, the one that takes its task over. */
  escalations: Map<string, string>;
  loop: LoopChoices;
  budget: BudgetChoices;
  /** Absolute paths. */
  backlog: string[];
}

function loopOf({
  reviewers,
  protect,
  allow,
  tests,
  rounds,
  parallel,
  sandbox,
  'check-timeout': seconds,
  'step-timeout': stepSeconds,
  'forge-url': forgeUrl,
  'forge-remote': forgeRemote,
  'ignore-checks': ignoreChecks,
  'trust-bots': trustBots,
  'max-open-prs': maxOpenPrs,
  'pr-rounds': prRounds,
  'parallel-checks': parallelChecks,
  ...others
}: z.infer<typeof loopSchema>): LoopChoices {
  const listOf = (value: string | string[] | undefined) => (value === undefined ? undefined : [value].flat());
  const numberOf = (value: string | number | undefined) => (value === undefined ? undefined : Number(value));
  return {
    ...others,
    reviewers: listOf(reviewers),
    protect: listOf(protect),
    allow: listOf(allow),
    tests: listOf(tests),
    sandbox: typeof sandbox === 'object' ? { ...sandbox, ports: sandbox.ports?.map(Number) } : sandbox,
    rounds: numberOf(rounds),
    checkTimeout: numberOf(seconds),
    stepTimeout: numberOf(stepSeconds),
    parallel: numberOf(parallel),
    parallelChecks: numberOf(parallelChecks),
    forgeUrl,
    forgeRemote,
    ignoreChecks: listOf(ignoreChecks),
    trustBots: listOf(trustBots),
    maxOpenPrs: numberOf(maxOpenPrs),
    prRounds: numberOf(prRounds),
  };
}

export function readTeam({ teamFile, workspace }: Pick<Paths, 'teamFile' | 'workspace'>): Team {
  const lineCounter = new LineCounter();
  const document = parseDocument(decode(teamFile), { lineCounter, merge: true, prettyErrors: false });
  const failAt = (offset: number, message: string, hint: string) =>
    new MamError('usage', `${teamFile}:${lineCounter.linePos(offset).line}: ${message}`, hint);
  const fail = ({ path, message, hint }: ReturnType<typeof mistakeIn>) =>
    failAt(offsetOf(document, document.contents, path) ?? 0, message, hint);

  const [broken] = document.errors;
  if (broken)
    throw failAt(
      broken.pos[0],
      broken.message,
      broken.code === 'DUPLICATE_KEY'
        ? 'Remove or rename one of them.'
        : 'Close each bracket and quote, indent with plain spaces, and quote text that holds ": " or " #".',
    );
  visit(document, {
    // `--model 4.10` must not become 4.1.
    Scalar(_, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
    Alias(_, node) {
      if (!node.resolve(document))
        throw failAt(node.range?.[0] ?? 0, `there is no anchor &${node.source} above this line`, 'Define it first.');
    },
  });
  // Another key at the top is only good for holding an anchor.
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    const name = String(key);
    if (!(name in teamSchema.shape) && !name.startsWith('x-') && !(isNode(value) && value.anchor))
      throw fail(unknownKey([], name, Object.keys(teamSchema.shape)));
  }

  let contents: unknown;
  try {
    // A flag with no value says nothing. Any other such key is a mistake, as after the comma in `{ role: a, b }`.
    const isFlag = (key: unknown) =>
      ['loop', 'workers', 'backlog'].includes(String(key)) ||
      [memberSchema, workerSchema, loopSchema, sandboxSchema].some(({ shape }) => Object.hasOwn(shape, String(key)));
    contents = document.toJS({ reviver: (key, value) => (value === null && isFlag(key) ? undefined : value) });
  } catch (error) {
    throw failAt(0, messageOf(error), 'Check the anchors and merges.');
  }
  const parsed = teamSchema.safeParse(contents);
  if (!parsed.success) throw fail(mistakeIn(parsed.error.issues));

  const byName = (entries: Record<string, Record<string, unknown>> = {}) =>
    new Map(Object.entries(entries).map(([name, member]) => [name, optionsOf(member, workspace)]));
  const {
    until,
    'max-tokens': maxTokens,
    'max-task-tokens': maxTaskTokens,
    'max-cost': maxCost,
    ...loop
  } = parsed.data.loop ?? {};
  return {
    members: byName(parsed.data.sessions),
    workers: byName(parsed.data.workers),
    escalations: new Map(
      Object.entries(parsed.data.workers ?? {}).flatMap(([name, { escalate }]) =>
        escalate ? [[name, String(escalate)]] : [],
      ),
    ),
    loop: loopOf({ forge: parsed.data.forge, ...loop }),
    budget: { until, maxTokens, maxTaskTokens, maxCost },
    backlog: [parsed.data.backlog ?? []].flat().map((path) => resolve(workspace, path)),
  };
}
