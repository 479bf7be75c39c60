import { isDeepStrictEqual } from 'node:util';
import { MamError } from '../../platform/errors.js';
import { parseJson } from '../../platform/files.js';
import { distinct } from '../../sessions/operations/each.js';
import type { GateKey } from '../../store/settings/gates.js';
import { gateKeys, weakens } from '../../store/settings/gates.js';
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

/** What the file says of a gate. A key that only repeats the default says nothing. */
function gateIn(file: LoopChoices, key: GateKey): unknown {
  const value = file[key];
  if (key === 'instructions') return file.instructions?.review ? { review: file.instructions.review } : undefined;
  if (key === 'hooks' || key === 'prove' || key === 'sandbox')
    return value === false || (value !== true && !isEmpty(value && asStored(value))) ? asStored(value) : undefined;
  return key === 'reviewers' || key === 'merge' || !isEmpty(value) ? value : undefined;
}

function powersOf({ members, workers, loop }: Team): Powers {
  const ofSection = (section: Section, entries: Team['members']) =>
    [...entries].flatMap(([name, options]) =>
      powerfulSettings(section).map((setting) => [`${section}.${name}.${setting.key}`, powerOf(options, setting.name)]),
    );
  // `null` says that the operator has seen the file without it.
  const ofLoop = gateKeys.map((key) => [`loop.${key}`, gateIn(loop, key) ?? null]);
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

const shown = (value: unknown) => (value === undefined || value === null ? 'nothing' : JSON.stringify(value));

function needsApproval(key: string, written: unknown, approved: unknown): boolean {
  if (key.startsWith('loop.')) return weakens(key.slice(5) as GateKey, written ?? undefined, approved);
  return written !== undefined && !isDeepStrictEqual(written, approved);
}

const changesSince = (context: WorkContext, team: Team, before: Powers) =>
  Object.entries(powersOf(team))
    .filter(([key, value]) => needsApproval(key, value, before[key]) && !isHeld(context, team, key))
    .map(([key, value]) => `${key}: ${shown(value)}, in place of ${shown(before[key])}`);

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
      `The commands, grants or gates in mam.yaml have changed since you approved them:\n${changes.map((it) => `  ${it}`).join('\n')}`,
      'If that is what you want, run the command again with --yes.',
    );
  record(context, team);
}

/** Notes what `init` has written, which the operator has thereby seen. */
export function noteSuggestion({ registry }: WorkContext, team: Team): void {
  registry.setFact(suggestedFact, JSON.stringify(powersOf(team)));
}

export function approveIfAsSuggested(context: WorkContext, team: Team): void {
  const suggested = powersIn(context, suggestedFact);
  if (suggested && changesSince(context, team, suggested).length === 0) record(context, team);
}

/** What the operator has approved for a key. It throws if the file has something there, and they have approved nothing. */
function approved<T>(context: WorkContext, key: string, written: T): T | undefined {
  const value = powersIn(context, approvedFact)?.[key] as T | null | undefined;
  if (!needsApproval(key, written, value)) return written;
  const news = `${key} in mam.yaml is not as the operator has approved it`;
  // Going on without it would pass a tree unchecked, or start an agent that lacks what it needs.
  if (value === undefined || value === null)
    throw new MamError(
      'refused',
      `${news}.`,
      `The operator can read the file, and run \`mam up${powersIn(context, approvedFact) ? ' --yes' : ''}\`.`,
    );
  context.warn(`${news}, so mam keeps to: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return value;
}

/** The choices of the file, with each gate no weaker than the operator has approved it. Those in `overridden` are left out. */
export function approvedChoices(
  context: WorkContext,
  file: LoopChoices,
  overridden: (key: GateKey) => boolean,
): LoopChoices {
  const entries = gateKeys.map((key) => [
    key,
    overridden(key) ? undefined : approved(context, `loop.${key}`, gateIn(file, key)),
  ]);
  const gated: LoopChoices = Object.fromEntries(entries);
  return {
    ...{ ...file, ...gated },
    protect: distinct([...(gated.protect ?? []), ...(file.protect ?? [])]),
    instructions: { ...file.instructions, review: gated.instructions?.review },
  };
}

/** Whether the operator has seen that the file merges. */
export const isMergeApproved = (context: WorkContext) => powersIn(context, approvedFact)?.['loop.merge'] === true;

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
