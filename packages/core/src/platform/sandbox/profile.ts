/** What confined commands may touch. Everything that is not named here can be read, and nothing else. All paths are real. */
export interface Profile {
  /** The folder that the commands work in. */
  folder: string;
  /** What they may write: `folder`, `temp`, a private home and cache, and what the operator has granted. */
  writable: string[];
  /** What they may not write, even inside `writable`: the repository's refs, configuration and hooks. */
  readOnly: string[];
  /** Files and folders that they may not read. */
  secrets: string[];
  /** The hosts that they may reach, each as `NAME`, `*.NAME` or `NAME:PORT`. */
  hosts: string[];
  /** The ports of this machine's loopback that they may reach. */
  ports: number[];
  /** Their temporary folder. */
  temp: string;
  /** The only variables that they may inherit. The values can be secret, so they belong in no file or argument. */
  inherited: string[];
  /** Variables that they get besides, such as `HOME`. These are for the commands alone, and never for the agent itself. */
  variables: Record<string, string>;
}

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
