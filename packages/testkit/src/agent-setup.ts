import type { ModelServer } from './model/server.js';

export interface ScratchHome {
  home: string;
  /** The scratch repository, which the home should trust. */
  repo: string;
  model: ModelServer;
  /** Writes a file under `home`, with its folders. An object is written as JSON. */
  write(path: string, content: string | object): void;
}

/** How to run one agent against the scripted model. */
export interface AgentSetup {
  /** The adapter's name. */
  name: string;
  /** The adapter's package folder, if it is not installed beside mam. */
  adapterDir?: string;
  /** The agent's executable, which is put on the scratch PATH under its file name, less any extension. */
  program: string;
  /** Variables that the agent needs, such as those that turn its updates and telemetry off. */
  env?: Record<string, string>;
  /** Writes an onboarded home that is logged in to the scripted model. */
  writeHome(scratch: ScratchHome): void | Promise<void>;
}
