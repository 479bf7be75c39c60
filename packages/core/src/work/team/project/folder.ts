/** A folder with a manifest. */
export interface Folder {
  path: string;
  /** From the folder. */
  files: string[];
  has(file: string): boolean;
  /** What CI runs in it. */
  ciCommands: string[];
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
