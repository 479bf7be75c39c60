import type { WaitOptions } from '../../platform/deadline.js';
import { hostKinds } from '../../platform/hosts/host.js';

/** One setting of a session. */
interface Entry {
  /**
   * A `folder` or `file` must exist, and moves with the workspace if it lies inside. The flag of a `list` or of `variables`
   * can be repeated, the second with `NAME=value`. `arguments` come after `--` on the command line.
   */
  readonly type: 'text' | 'folder' | 'file' | 'choice' | 'flag' | 'percent' | 'list' | 'variables' | 'arguments';
  readonly help: string;
  /** What the help calls its value. */
  readonly valueName?: string;
  readonly choices?: readonly string[];
  /** A setting without one is used by `create` and not stored. */
  readonly default?: string | boolean | null | readonly string[] | Readonly<Record<string, string>>;
  readonly isRequired?: boolean;
  /** When a change by `set` takes effect. Without this, `set` cannot change it. */
  readonly set?: 'at the next launch' | 'at once';
  /** It widens what the agent may do, so a session can give it only if it has it. */
  readonly isGrant?: boolean;
  /** mam runs it outside any sandbox, so only the operator can give it. */
  readonly isCommand?: boolean;
  /** The limit on its size, if that is not 4 KiB. */
  readonly maxBytes?: number;
}

/**
 * Every setting of a session. The flags of `create` and `set`, completion, `mam.yaml`, its schema, the MCP tools,
 * the stored row and the JSON of a session all come from here.
 */
const table = {
  agent: { type: 'text', valueName: 'agent', isRequired: true, help: 'The agent, as `mam adapters` lists it' },
  role: {
    type: 'text',
    valueName: 'text',
    default: null,
    set: 'at the next launch',
    // It travels in one argument, whose size the system limits.
    maxBytes: 32 * 1024,
    help: 'What the session is for',
  },
  cwd: {
    type: 'folder',
    valueName: 'dir',
    default: '.',
    set: 'at the next launch',
    help: 'The folder to work in, if not the workspace',
  },
  worktree: {
    type: 'text',
    valueName: 'branch',
    default: null,
    set: 'at the next launch',
    help: 'Work in a git worktree of this branch',
  },
  setup: {
    type: 'text',
    valueName: 'command',
    default: null,
    set: 'at once',
    isCommand: true,
    help: 'A shell command to run once in a new worktree, such as "npm ci"',
  },
  sharedHome: { type: 'flag', default: false, help: "Use the agent's real home instead of a private root" },
  conversation: {
    type: 'text',
    valueName: 'id',
    help: "Adopt a conversation of the agent's real home, and share that home",
  },
  home: {
    type: 'folder',
    valueName: 'dir',
    default: null,
    set: 'at the next launch',
    isGrant: true,
    help: "The agent's real home, which chooses the account, if not the one that this shell gives it",
  },
  env: {
    type: 'variables',
    valueName: 'name=value',
    default: {},
    set: 'at the next launch',
    isGrant: true,
    maxBytes: 64 * 1024,
    help: 'Variables for the agent. They are stored, so keep secrets in a file of variables',
  },
  envFile: {
    type: 'file',
    valueName: 'path',
    default: null,
    set: 'at the next launch',
    isGrant: true,
    help: 'A file of variables for the agent, read at each launch',
  },
  trust: {
    type: 'flag',
    default: false,
    set: 'at the next launch',
    isGrant: true,
    help: 'Trust the folder for this session',
  },
  allowMam: {
    type: 'flag',
    default: false,
    set: 'at the next launch',
    isGrant: true,
    help: 'Let the agent run `mam job`, `mam send`, `mam loop` and the commands that only read, unasked',
  },
  lead: {
    type: 'flag',
    default: false,
    set: 'at once',
    isGrant: true,
    help: 'Let the agent stop, resume and purge every other session',
  },
  fallback: {
    type: 'list',
    valueName: 'name',
    default: [],
    set: 'at once',
    help: 'Sessions that take over its jobs when it reaches a usage limit, in order of preference',
  },
  handoverAt: {
    type: 'percent',
    valueName: 'percent',
    default: null,
    set: 'at the next launch',
    help: 'Between jobs, hand over to a fresh conversation once the context is fuller than this; 0 is never',
  },
  host: {
    type: 'choice',
    valueName: 'host',
    choices: hostKinds,
    default: 'tmux',
    help: 'The terminal multiplexer, if not tmux',
  },
  herdrSession: { type: 'text', valueName: 'name', default: null, help: 'The herdr session to run in' },
  herdrWorkspace: { type: 'text', valueName: 'label', default: null, help: 'The herdr workspace to run in' },
  args: {
    type: 'arguments',
    default: [],
    set: 'at the next launch',
    maxBytes: 1024 * 1024,
    help: "The agent's own arguments",
  },
} as const satisfies Record<string, Entry>;

type Table = typeof table;
export type SettingName = keyof Table;
type NamesWith<Shape> = { [Name in SettingName]: Table[Name] extends Shape ? Name : never }[SettingName];

type ValueOf<Of> = Of extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Of extends { type: 'flag' }
    ? boolean
    : Of extends { type: 'percent' }
      ? number
      : Of extends { type: 'arguments' | 'list' }
        ? string[]
        : Of extends { type: 'variables' }
          ? Record<string, string>
          : string;

/** What a session stores, and is given at every launch. */
export type Settings = {
  [Name in NamesWith<{ default: unknown }>]: ValueOf<Table[Name]> | Extract<Table[Name]['default'], null>;
};

/** Settings as a caller gives them. */
export type GivenSettings = { [Name in SettingName]?: ValueOf<Table[Name]> };

export interface CreateOptions extends GivenSettings, WaitOptions {
  agent: string;
}

export type SetOptions = Pick<GivenSettings, NamesWith<{ set: string }>> & WaitOptions;

export interface Setting<Name extends string = string> extends Entry {
  /** Its name in options and in JSON, such as `allowMam`. */
  readonly name: Name;
  /** Its key in `mam.yaml`, and after `--` its flag, such as `allow-mam`. */
  readonly key: string;
}

export const sessionSettings: readonly Setting<SettingName>[] = Object.entries(table).map(([name, entry]) => ({
  ...entry,
  name: name as SettingName,
  key: name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
}));

export const storedSettings = sessionSettings.filter((setting) => 'default' in setting) as Setting<keyof Settings>[];

export const defaultSettings = Object.fromEntries(
  storedSettings.map((setting) => [setting.name, setting.default]),
) as Settings;
