import { resolve } from 'node:path';
import type { WaitOptions } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import type { HostChoice, HostKind } from '../hosts/host.js';
import type { Settings } from '../registry/sessions.js';
import { realFolder } from '../system/locate.js';
import { portable } from '../system/paths.js';
import type { LoadedAdapter } from './adapters.js';
import type { Context } from './context.js';

/** The flags of `create`. */
export interface CreateOptions extends WaitOptions {
  agent: string;
  role?: string;
  cwd?: string;
  worktree?: string;
  sharedHome?: boolean;
  conversation?: string;
  trust?: boolean;
  allowMam?: boolean;
  lead?: boolean;
  host?: HostKind;
  herdrSession?: string;
  herdrWorkspace?: string;
  args?: string[];
}

export const namePattern = /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/;

/** A role travels in one argument, whose size the system limits. */
const maxRoleBytes = 32 * 1024;

export function checkName(name: string): void {
  if (namePattern.test(name)) return;
  const hint = 'Use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.';
  throw new MamError('usage', `${JSON.stringify(name)} is not a valid session name.`, hint);
}

export function checkRoleAndArgs({ role = '', args = [] }: Pick<CreateOptions, 'role' | 'args'>): void {
  const bytes = Buffer.byteLength(role);
  if (bytes > maxRoleBytes) {
    throw new MamError(
      'usage',
      `The role has ${bytes} bytes, and the limit is 32 KiB.`,
      'Put the text in a file, and name that in the role.',
    );
  }
  if ([role, ...args].some((text) => text.includes('\0')))
    throw new MamError('usage', 'The role or an argument holds a NUL character.', 'Remove it.');
}

export function refuseReservedArgs({ facts }: LoadedAdapter, args: readonly string[] = []): void {
  for (const { flag, reason } of facts.reservedArgs) {
    const found = args.map((arg) => arg.split('=')[0] ?? '').find((word) => flag.test(word));
    if (found === undefined) continue;
    const message = `${facts.name} cannot be given ${found}: ${reason ?? 'mam chooses the conversation'}.`;
    throw new MamError(
      'usage',
      message,
      `Leave it out.${reason ? '' : ' To adopt a conversation, use --conversation ID.'}`,
    );
  }
}

function hostChoice({ host = 'tmux', herdrSession, herdrWorkspace }: CreateOptions): HostChoice {
  if (host === 'herdr')
    return { kind: host, ...(herdrSession && { herdrSession }), ...(herdrWorkspace && { herdrWorkspace }) };
  if (host !== 'tmux') throw new MamError('usage', `There is no host "${host}".`, 'Use tmux or herdr.');
  if (herdrSession ?? herdrWorkspace)
    throw new MamError('usage', '--herdr-session and --herdr-workspace are for herdr.', 'Add --host herdr.');
  return { kind: host };
}

/** Checks the options and changes nothing. With a worktree, `cwd` is not known yet. */
export function settingsFrom({ paths, surroundings }: Context, options: CreateOptions): Settings {
  checkRoleAndArgs(options);
  if (options.cwd !== undefined && options.worktree !== undefined) {
    throw new MamError('usage', 'A session cannot have both --cwd and --worktree.', 'Leave one of them out.');
  }
  const folder =
    options.cwd === undefined ? paths.workspace : realFolder(resolve(surroundings.cwd, options.cwd), 'working folder');
  return {
    role: options.role || null,
    cwd: portable(folder, paths.workspace),
    worktree: options.worktree ?? null,
    sharedHome: Boolean(options.sharedHome) || options.conversation !== undefined,
    trust: Boolean(options.trust),
    allowMam: Boolean(options.allowMam),
    lead: Boolean(options.lead),
    host: hostChoice(options),
    args: options.args ?? [],
  };
}
