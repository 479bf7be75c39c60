import { isInside } from '../paths.js';

/**
 * What confined commands may touch. Whatever is not named here is hidden. All paths are real, and of several that hold a
 * file the innermost decides.
 */
export interface Profile {
  /** The folder that the commands work in. */
  folder: string;
  /** What they may write: `folder`, `temp`, a private home and cache, and what the operator has granted. */
  writable: string[];
  /** What they may only read: the system, toolchains, the repository, and what the operator has granted. */
  readable: string[];
  /** What is hidden although it lies in one of those. */
  secrets: string[];
  /** By its path, the target of each link that leads to something which they may read. */
  links: Record<string, string>;
  /** What they see as the folder's `.git`, in place of the real one. */
  privateGit?: string;
  /** The hosts that they may reach, each as `NAME`, `*.NAME` or `NAME:PORT`. */
  hosts: string[];
  /** The ports of this machine's loopback that they may reach. */
  ports: number[];
  /** Their temporary folder. */
  temp: string;
  /** The only variables that they may inherit. The values can be secret, so they belong in no file or argument. */
  inherited: string[];
  /** Variables that they get besides, such as `HOME`. */
  variables: Record<string, string>;
}

export type Paths = Pick<Profile, 'writable' | 'readable' | 'secrets'>;

export interface Rule {
  path: string;
  access: 'write' | 'read' | 'none';
}

/** Outermost first, and for one path the strictest last. So a later rule overrides an earlier one. */
export const rulesOf = ({ writable, readable, secrets }: Paths): Rule[] =>
  [
    ...writable.map((path): Rule => ({ path, access: 'write' })),
    ...readable.map((path): Rule => ({ path, access: 'read' })),
    ...secrets.map((path): Rule => ({ path, access: 'none' })),
  ].sort((a, b) => a.path.length - b.path.length);

export const accessTo = (path: string, rules: Rule[]) =>
  rules.findLast((rule) => isInside(path, rule.path))?.access ?? 'none';

/** What the operator has allowed beyond the default, under `sandbox:` in mam.yaml. */
export interface Grants {
  network: string[];
  ports: number[];
  write: string[];
  read: string[];
  /** Names of variables. */
  env: string[];
}

export const noGrants: Grants = { network: [], ports: [], write: [], read: [], env: [] };
