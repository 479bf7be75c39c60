import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Where the parts of a worker's sandbox are. */
export interface WorkerPlace {
  /** The worker's folder. */
  folder: string;
  /** The empty folder in which its agent starts, and which stands for `folder` inside. */
  start: string;
  /** A folder of the launch's own, for `filesIn`. Commands can read it. */
  own: string;
  socket: string;
}

export const ownFolderIn = (runDir: string) => join(runDir, 'sandbox');

export const filesIn = (own: string) => ({
  // Agents choose their syntax by a shell's name.
  shell: join(own, 'bash'),
  toolServer: join(own, 'tools'),
  relay: join(own, 'relay.cjs'),
  profile: join(own, 'profile.json'),
  /** It exists once the agent has run something inside. */
  entered: join(own, 'entered'),
});

/** A launch has a sandbox, and its agent has not shown that it uses that. It may have ignored a setting, or been overridden. */
export const isOutsideSandbox = (runDir: string) =>
  existsSync(ownFolderIn(runDir)) && !existsSync(filesIn(ownFolderIn(runDir)).entered);

/** What the sandbox's owner prints once it takes commands. */
export const ready = 'ready';
