import type { AgentSetup, ScratchHome } from './agent-setup.js';
import type { Scratch } from './scratch.js';
import type { Terminal } from './terminal.js';

/** An agent, and how a person does things in it. A step is left out if its optional member is absent. */
export interface Subject extends AgentSetup {
  /** Moves the pane to a new conversation, as `/clear` does, and returns once it is ready for a message. */
  startNew(terminal: Terminal): Promise<void>;
  /** Moves the pane to an existing conversation, in which `word` was said. */
  switchTo?(terminal: Terminal, conversation: { id: string; word: string }): Promise<void>;
  /** Forks the pane's conversation. */
  fork?(terminal: Terminal): Promise<void>;
  /** True if the adapter puts `instructions` in the system prompt, so that a new conversation knows the role. */
  keepsRole?: boolean;
  /** Keys that empty an input box of one line. The default is C-u. */
  clearDraft?: string[];
  /** With these agent arguments, `prompt` raises a permission dialog for a command that would create `marker`. */
  permission: { args: string[]; dismiss: string[]; prompt?(marker: string): string };
  /** Under `permission.args`, `prompt` makes the agent ask "Which fruit?" with the choices Apple and Pear. */
  question?: { prompt: string; dismiss: string[] };
  /** Orders that have the agent write a file and start a command in the background, each with its own tool. The default is its shell. */
  work?: { write?(path: string, text: string): string; inBackground?(command: string): string };
  /** One of the agent's own commands that opens a menu, which Escape closes. */
  menu?: string;
  /** True if the agent asks whether to trust a folder that it has not seen. */
  asksForTrust?: boolean;
  /** Each changes a home that `writeHome` has written, so that the agent draws its screen in another theme. */
  themes?: Record<string, (home: ScratchHome) => void>;
  /** Changes a home that `writeHome` has written as years of use would: another theme, other keys, hooks and so on. */
  liveIn?(home: ScratchHome): void;
  /**
   * What the adapter tells mam beyond the required members, each of which the suite then tests: `dialogs` by `dialogOf`,
   * `usage` by `digest`, `limits` by `digest` or by the errors in `transcript`, `fork` by `fork`, and `listing` by `conversationsIn`.
   * `fallback` is the part of `limits` that also holds for an agent which forgets a message whose request has failed.
   */
  capabilities?: ('dialogs' | 'usage' | 'limits' | 'fallback' | 'fork' | 'listing')[];
  /** The agent's own command that compacts a conversation. */
  compact?: string;
  /** Agent arguments under which `RUN{{…}}` raises no dialog. */
  unattendedArgs?: string[];
  /** For an adapter that has `launchConfined`. */
  confinement?: {
    /** The file in a project whose instructions the agent follows. */
    instructions: string;
    /** In the home, the user's own file of instructions and their folder of skills, if the agent has those. */
    guidance?: { instructions?: string; skills?: string };
    /** Every tool that a worker is offered. One that an update adds must be looked at before it is listed here. */
    tools: string[];
    /**
     * Makes the user's and the project's settings as permissive as they can be. Every hook, MCP server or other program that
     * they can name is `command`. `writeProject` writes a file in the repository.
     */
    loosen?(home: ScratchHome, lure: { command: string; writeProject: ScratchHome['write'] }): void;
    /** Orders for the scripted model that use the agent's own tools, other than its shell, to write one file and read another. */
    toolCalls?(paths: { toWrite: string; toRead: string }): string[];
    /** The order to read a file in the worker's folder, if the agent keeps a tool of its own for that. */
    read?(path: string): string;
    /**
     * An administrator's settings, each as files by their paths in /etc, that try to free the agent. Under each, the worker must
     * stay confined, or be refused if that is said. Only a private mount namespace ever sees them.
     */
    managed?(command: string): { files: Record<string, string | object>; isRefused?: boolean }[];
  };
  /** A shell command that the agent's own tool can run to start the agent again, say `word`, and end. */
  nestedRun?(word: string): string;
  /** A message that makes the agent start a sub-agent, and tell it `WORD-sub`. */
  subAgent?: string;
  /** Runs the agent as a person would outside mam. `ready` is on the screen once it takes a message. */
  outside: { args: string[] | ((scratch: Scratch) => string[]); ready: RegExp };
}

/** The subject with a further change to its home. */
export const withHome = (subject: Subject, change?: (home: ScratchHome) => void): Subject => ({
  ...subject,
  async writeHome(home) {
    await subject.writeHome(home);
    change?.(home);
  },
});
