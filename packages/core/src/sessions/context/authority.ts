import { MamError } from '../../platform/errors.js';
import { portable } from '../../platform/paths.js';
import type { Incarnation, Session } from '../../store/session-row.js';
import type { GivenSettings, Settings } from '../../store/settings/table.js';
import { storedSettings } from '../../store/settings/table.js';
import type { Context } from './context.js';

/** Runs `work` behind the generation check, and keeps a refusal in the session's history. */
export function actingAs<T>({ registry }: Context, who: Incarnation, work: (session: Session) => T): T {
  let passed = false;
  try {
    return registry.sessions.fenced(who, (session) => {
      passed = true;
      return work(session);
    });
  } catch (error) {
    if (!passed && MamError.is(error)) registry.events.addToHistory('command-refused', who, error.message);
    throw error;
  }
}

/** Runs `work` in a transaction for the calling session, or for the operator. */
export function asCaller<T>(context: Context, work: (caller: Session | undefined) => T): T {
  const { caller } = context;
  return caller ? actingAs(context, caller, work) : context.registry.transaction(() => work(undefined));
}

function callerOf(context: Context): Session | undefined {
  return context.caller && asCaller(context, (caller) => caller);
}

/** The operator reaches every session, a lead every other one, and any other session only those that it created. */
export function mayReach(caller: Session | undefined, target: Session): boolean {
  return !caller || (target.name !== caller.name && (caller.settings.lead || target.createdBy === caller.name));
}

function refuse({ registry }: Context, caller: Session | undefined, message: string): never {
  if (caller) registry.events.addToHistory('command-refused', caller, message);
  throw new MamError('not-permitted', message, 'Ask the operator to do it.');
}

export function requireReach(context: Context, name: string, verb: string): Session {
  const target = context.registry.sessions.get(name);
  const caller = callerOf(context);
  if (!caller || mayReach(caller, target)) return target;
  const why = name === caller.name ? 'that is its own session' : 'it did not create that session, and is no lead';
  return refuse(context, caller, `${caller.name} may not ${verb} ${name}: ${why}.`);
}

/** For what touches the whole workspace. */
export function requireLead(context: Context, deed: string): void {
  const caller = callerOf(context);
  if (caller && !caller.settings.lead) refuse(context, caller, `Only the operator or a lead may ${deed}.`);
}

/** For what takes a person. A lead is no person. */
export function requireOperator(context: Context, deed: string): void {
  if (context.actor !== 'operator') refuse(context, callerOf(context), `Only the operator may ${deed}.`);
}

/** mam runs these itself, and not in a session's sandbox, so a session can neither supply nor alter one. */
export function refuseCommandsOfSession(context: Context, given: GivenSettings): void {
  for (const { name, key, isCommand } of storedSettings)
    if (isCommand && given[name] !== undefined) requireOperator(context, `give a --${key} command`);
}

/** The sessions that `--all` means to this caller. */
export function reachable(context: Context): Session[] {
  const caller = callerOf(context);
  return context.registry.sessions
    .all()
    .filter((session) => session.status !== 'external' && mayReach(caller, session));
}

export const runningInReach = (context: Context) =>
  reachable(context).flatMap(({ name, status }) => (status === 'running' ? name : []));

/** Each flag with the values that follow it, as words without `=` or quotes. */
function optionsIn(args: readonly string[] = []): string[][] {
  const options: string[][] = [];
  for (const arg of args) {
    if (arg.startsWith('-') || options.length === 0) options.push([]);
    options.at(-1)?.push(...arg.replace(/["']/g, '').split(/\s*=\s*/));
  }
  return options;
}

/** Whether a value asks for nothing, or only for what `held` has. */
function isWithin(wanted: unknown, held: unknown): boolean {
  if (!wanted || typeof wanted !== 'object') return !wanted || wanted === held;
  return Object.entries(wanted).every(([name, value]) => Object(held)[name] === value);
}

/** A session passes on no more than it has. */
export async function requireGrants(context: Context, agent: string, wanted: Partial<Settings>): Promise<void> {
  const caller = callerOf(context);
  if (!caller) return;
  const { permissiveArgs } = (await context.adapters.get(agent)).facts;
  const held = optionsIn(caller.settings.args);
  const [excess] = [
    ...storedSettings
      .filter(
        ({ name, isGrant }) =>
          isGrant &&
          !isWithin(
            wanted[name],
            name === 'home' ? portable(caller.realHome, context.paths.workspace) : caller.settings[name],
          ),
      )
      .map(({ key }) => `--${key}`),
    ...optionsIn(wanted.args)
      .filter((words) => words.some((word) => permissiveArgs.includes(word)))
      .filter((words) => !held.some((own) => words.every((word) => own.includes(word))))
      .map((words) => words.join(' ')),
  ];
  if (excess) refuse(context, caller, `${caller.name} may not grant ${excess}, which it does not have itself.`);
}
