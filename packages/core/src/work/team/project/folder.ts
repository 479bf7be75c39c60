import type { Versions } from './versions.js';

/** A folder with a manifest. */
export interface Folder {
  path: string;
  /** From the folder. */
  files: string[];
  has(file: string): boolean;
  /** What CI runs in it. */
  ciCommands: string[];
  /** Also by a command that is left out. */
  isNamedByCi(program: RegExp): boolean;
  versions: Versions;
  isInstalled(program: string): boolean;
}

/** How the project in such a folder is set up and checked. */
export interface Recipe {
  setup?: string;
  /** Comes before its commands, in the same shell. */
  prelude?: string;
  /** What builds, lints and tests it, where CI does not say. */
  usual: string[];
}
