import { isDeepStrictEqual } from 'node:util';
import { MamError } from '../../platform/errors.js';
import { parseJson } from '../../platform/files.js';
import { settingsFrom } from '../../store/settings/given.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { CreateOptions, Settings } from '../../store/settings/table.js';
import { storedSettings } from '../../store/settings/table.js';
import type { WorkContext } from '../context.js';
import type { Team } from './file.js';

// An agent or a merge can change mam.yaml. So its commands and grants count only as the operator has last approved them.

const approvedFact = 'approvedCommands';
const suggestedFact = 'suggestedCommands';

/** Commands and grants, by where each stands in the file. */
type Powers = Record<string, unknown>;
type Section = 'sessions' | 'workers';

const powersIn = ({ registry }: WorkContext, fact: string) => parseJson<Powers>(registry.fact(fact));
/** Without the keys that are not set. */
const asStored = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const isEmpty = (value: unknown) => !value || (typeof value === 'object' && Object.keys(value).length === 0);

/** Any argument may make an agent run a program, but for the choice of its model. */
const withoutModel = (args: readonly string[] = []) =>
  args.filter((arg, index) => !/^(-m|--model)(=|$)/.test(arg) && !/^(-m|--model)$/.test(args[index - 1] ?? ''));

/** A worker trusts its folder anyway. */
const powerfulSettings = (section: Section) =>
  storedSettings.filter(
    ({ name, isCommand, isGrant }) =>
      isCommand || name === 'args' || (isGrant && !(section === 'workers' && name === 'trust')),
  );

function powerOf(settings: Partial<Settings>, name: keyof Settings): unknown {
  const value = name === 'args' ? withoutModel(settings.args) : settings[name];
  return isEmpty(value) ? undefined : value;
}

function powersOfLoop({ check, setup, allow, protect, hooks, sandbox, pr, forge, forgeUrl }: LoopChoices) {
  const unlessEmpty = <T>(value: T) => (isEmpty(value) ? undefined : value);
  return {
    ...{
      check: unlessEmpty(check),
      setup: unlessEmpty(setup),
      allow: unlessEmpty(allow),
      protect: unlessEmpty(protect),
    },
    // These say where the work and the token go.
    ...{ pr: unlessEmpty(pr), forge, forgeUrl },
    hooks: hooks === false ? false : undefined,
    sandbox: sandbox === false ? false : typeof sandbox === 'object' ? unlessEmpty(asStored(sandbox)) : undefined,
  };
}

type LoopPowers = ReturnType<typeof powersOfLoop>;

function powersOf({ members, workers, loop }: Team): Powers {
  const ofSection = (section: Section, entries: Team['members']) =>
    [...entries].flatMap(([name, options]) =>
      powerfulSettings(section).map((setting) => [`${section}.${name}.${setting.key}`, powerOf(options, setting.name)]),
    );
  const ofLoop = Object.entries(powersOfLoop(loop)).map(([key, value]) => [`loop.${key}`, value]);
  return asStored(Object.fromEntries([...ofSection('sessions', members), ...ofSection('workers', workers), ...ofLoop]));
}

/** A session that has a grant already gains nothing when the file names it too. */
function isHeld(context: WorkContext, { members }: Team, key: string): boolean {
  const [, name = '', flag] = /^sessions\.(.+)\.([\w-]+)$/.exec(key) ?? [];
  const [session, options] = [context.registry.sessions.find(name), members.get(name)];
  const setting = storedSettings.find((it) => it.key === flag);
  if (!session || !options || !setting) return false;
  const wanted = settingsFrom({ [setting.name]: options[setting.name] }, context.surroundings);
  return isDeepStrictEqual(powerOf(wanted, setting.name), powerOf(session.settings, setting.name));
}

/** To lose a grant needs no approval. To lose one of these would let more land. */
const safeguards = ['loop.check', 'loop.protect', 'loop.pr'];

function changesSince(context: WorkContext, team: Team, before: Powers): string[] {
  const now = powersOf(team);
  const shown = (value: unknown) => (value === undefined ? 'nothing' : JSON.stringify(value));
  return [...new Set([...Object.keys(now), ...safeguards])]
    .filter((key) => !isDeepStrictEqual(now[key], before[key]) && !isHeld(context, team, key))
    .map((key) => `${key}: ${shown(now[key])}, in place of ${shown(before[key])}`);
}

function record({ registry }: WorkContext, team: Team): void {
  registry.setFact(approvedFact, JSON.stringify(powersOf(team)));
  registry.setFact(suggestedFact, 'null');
}

/** For the operator's `up` and `run`. The first approves the file. A later one approves a change only with `yes`. */
export function approve(context: WorkContext, team: Team, { yes }: { yes?: boolean }): void {
  approveIfAsSuggested(context, team);
  const before = powersIn(context, approvedFact);
  const changes = before ? changesSince(context, team, before) : [];
  if (changes.length > 0 && !yes)
    throw new MamError(
      'confirmation-required',
      `The commands or grants in mam.yaml have changed since you approved them:\n${changes.map((it) => `  ${it}`).join('\n')}`,
      'If that is what you want, run the command again with --yes.',
    );
  record(context, team);
}

/** Notes what `init` has written, which the operator has thereby seen. */
export function noteSuggestion({ registry }: WorkContext, team: Team): void {
  registry.setFact(suggestedFact, JSON.stringify(powersOf(team)));
}

export function approveIfAsSuggested(context: WorkContext, team: Team): void {
  if (isDeepStrictEqual(powersIn(context, suggestedFact), powersOf(team))) record(context, team);
}

/** What the operator has approved for a key. It throws if the file has something there, and they have approved nothing. */
function approved<T>(context: WorkContext, key: string, written: T): T | undefined {
  const value = powersIn(context, approvedFact)?.[key] as T | undefined;
  if (isDeepStrictEqual(value, written) || (written === undefined && !safeguards.includes(key))) return written;
  const news = `${key} in mam.yaml is not as the operator has approved it`;
  // Going on without it would pass a tree unchecked, or start an agent that lacks what it needs.
  if (value === undefined)
    throw new MamError(
      'refused',
      `${news}.`,
      `The operator can read the file, and run \`mam up${powersIn(context, approvedFact) ? ' --yes' : ''}\`.`,
    );
  context.warn(`${news}, so mam keeps to: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return value;
}

export const approvedForLoop = <Key extends keyof LoopPowers>(context: WorkContext, file: LoopChoices, key: Key) =>
  approved(context, `loop.${key}`, powersOfLoop(file)[key]);

export const approvedSandbox = (context: WorkContext) =>
  powersIn(context, approvedFact)?.['loop.sandbox'] as LoopChoices['sandbox'];

/** A new pattern counts at once, and one that has gone still counts until the operator approves that. */
export const protectedPatterns = (context: WorkContext, { protect = [] }: LoopChoices) => [
  ...new Set([...((powersIn(context, approvedFact)?.['loop.protect'] as string[] | undefined) ?? []), ...protect]),
];

/** A member or a worker of the file, with the commands and grants that the operator has approved for it. */
export function approvedOptions(context: WorkContext, team: Team, section: Section, name: string): CreateOptions {
  const options = (section === 'sessions' ? team.members : team.workers).get(name) as CreateOptions;
  const kept = powerfulSettings(section).flatMap((setting) => {
    const key = `${section}.${name}.${setting.key}`;
    // A session passes on only the grants that it has itself, so those need no approval.
    if (isHeld(context, team, key) || (section === 'sessions' && context.caller && !setting.isCommand)) return [];
    const written = powerOf(options, setting.name);
    const value = approved(context, key, written);
    return value === written ? [] : [[setting.name, value]];
  });
  return { ...options, ...Object.fromEntries(kept) };
}
