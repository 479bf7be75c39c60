import { MamError } from '../platform/errors.js';
import type { Launch, LaunchContext } from './contract.js';

/** The sandbox that mam keeps for one worker, for as long as it runs. */
export interface WorkerSandbox {
  /** The worker's folder. Commands that the agent runs in its empty folder run here. */
  folder: string;
  /** A program that takes the arguments of bash, and runs that inside. It passes on no variable. */
  shell: string;
  /** A program without arguments: an MCP server on stdio, whose tools `bash`, `read`, `write` and `edit` work inside. */
  toolServer: string;
  /** A temporary folder that commands can write too. */
  temp: string;
}

export interface ConfinedLaunch extends Launch {
  /** The agent starts in the worker's folder, and not in the empty one. It must then run nothing that it finds there. */
  startsInFolder?: boolean;
  /** What commands must be able to read besides, such as a part of the agent that runs inside. */
  readable?: string[];
}

/** Paths that need not exist. */
export interface Guidance {
  /** Files of instructions. */
  instructions?: string[];
  /** Folders in which each skill is a folder with a `SKILL.md`. */
  skills?: string[];
}

/** The longest that a call to `toolServer` takes. An agent must wait for it. */
export const toolTimeoutMs = 1_860_000;

/** For the system prompt of an agent that starts in the empty folder, and so tells its model that this is the project. */
export const ofEmptyFolder =
  "Your tools run in the project's folder, whatever you are told above of your working directory or its files. Look with them, and use relative paths. In a message, ＠ stands for a plain @.";

/** Those of the user's settings that a worker keeps. An allow-list, since an update can add a setting that runs a program. */
export const onlySettings = (settings: object, keys: readonly string[]) =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key)));

/** The root of a worker whose confinement needs files in the agent's home, which mam never writes in the user's own. */
export function requireRoot({ root }: LaunchContext): string {
  if (root) return root;
  throw new MamError(
    'refused',
    'This agent cannot be confined in a shared home.',
    'Remove `shared-home` from the worker.',
  );
}

/** The error for a setting of an administrator's that overrides one of mam's. */
export const overridden = (setting: string, file: string) =>
  new MamError(
    'refused',
    `${setting} in ${file} would let the agent act outside the sandbox, and mam cannot override it.`,
    'Ask your administrator to remove it, or choose another agent.',
  );
