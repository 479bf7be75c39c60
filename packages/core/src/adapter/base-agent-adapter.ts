import type { Environment, UserEnvironment } from '../platform/variables.js';
import type { ConfinedLaunch, Guidance, WorkerSandbox } from './confinement.js';
import type {
  Activity,
  AgentCommand,
  Artifact,
  Capture,
  Fork,
  HomeContext,
  InUse,
  Launch,
  LaunchContext,
  PaneContext,
  Problem,
  Reply,
  ReservedArg,
  RunContext,
  Seed,
  SeedContext,
  Sent,
  SessionContext,
  TranscriptEntry,
  Typing,
} from './contract.js';
import type { Dialog, Digest } from './signals.js';

type Awaitable<T> = T | Promise<T>;

/** An `idPattern` for agents whose ids are UUIDs. */
export const uuidPattern = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/**
 * What mam knows about one agent. An adapter observes and describes; core carries out what it describes.
 * One instance serves every session, so it keeps no state. Each call has 20 seconds.
 */
export abstract class BaseAgentAdapter {
  // Required.

  /** The version of this contract that the adapter was written for. Core refuses any but its own. */
  abstract readonly contractVersion: 2;

  /** The value of `--agent`. It must equal `mam.adapter` in the package's package.json. */
  abstract readonly name: string;

  /** The program, looked up on the user's PATH. */
  abstract readonly command: string;

  /** Whether mam chooses a new conversation's id before the launch, or learns it from the running agent. */
  abstract readonly idStrategy: 'pre_assigned' | 'capture_later';

  /** The variable or flag that moves the agent's state into a root. `launch` applies it. */
  abstract readonly isolationLever: string;

  /** The folder where the agent keeps its state when the user runs it without mam. */
  abstract realHome(env: UserEnvironment): string;

  /** The arguments and environment of a new or resumed session, the user's `args` included. */
  abstract launch(context: LaunchContext): Awaitable<Launch>;

  /** The conversation that the pane is in, or was in when it ended, by proof. Never by file age. */
  abstract captureActiveSessionId(context: RunContext): Awaitable<Capture>;

  /** What the agent is doing. Mam types only when this is `idle` with no draft, so in doubt say `unknown`. */
  abstract activity(context: PaneContext): Awaitable<Activity>;

  /** Whether the agent has stored this conversation, so that `launch` can resume it. */
  abstract conversationExists(context: SessionContext, id: string): Awaitable<boolean>;

  /** The conversation's records from `cursor` on, oldest first; 0 is the start. None if it does not exist. */
  abstract transcript(
    context: SessionContext,
    id: string,
    cursor: number,
  ): Iterable<TranscriptEntry> | AsyncIterable<TranscriptEntry>;

  /** Everything outside the session's root that carries these conversations. In a shared home, that is all of it. */
  abstract purgeArtifacts(context: SessionContext, ids: readonly string[]): Awaitable<Artifact[]>;

  // The rest is optional. Homes and logins:

  /** What a root shares with the real home. */
  seedingList(_context: SeedContext): Awaitable<Seed[]> {
    return [];
  }

  /** Files that hold a login, relative to a root. Purge keeps and reports one that is not a link. */
  readonly credentialFiles: readonly string[] = [];

  /** Names in the real home that a root must not share; `*` matches any text. `doctor` reports the unexplained rest. */
  readonly privateEntries: readonly string[] = [];

  /**
   * The variables that choose the agent's home or login. mam records them when it creates a session, and gives the
   * session those values from then on. The default is `isolationLever`, if that is a variable.
   */
  homeVariables(): readonly string[] {
    return /^\w+$/.test(this.isolationLever) ? [this.isolationLever] : [];
  }

  /** The values of `homeVariables` under which `realHome` gives this folder, for `--home`. The default sets the first. */
  environmentFor(home: string): Environment {
    const [first] = this.homeVariables();
    return first ? { [first]: home } : {};
  }

  /** For `doctor`: why the user seems not to be logged in, if they do. */
  checkLogin(_context: HomeContext): Awaitable<Problem | undefined> {
    return undefined;
  }

  /** The newest version of the agent that the adapter has been tested on. `doctor` tells a user who has a later one. */
  readonly testedVersion: string | undefined = undefined;

  // Arguments:

  /** Arguments that would open another conversation, or hide from mam which one is open. */
  readonly reservedArgs: readonly ReservedArg[] = [];

  /** Arguments that widen what the agent may do unasked. A session can pass on only those that it has. */
  readonly permissiveArgs: readonly string[] = [];

  /** Arguments under which the agent edits the files of its folder unasked, and does no more. `mam init` suggests them for a builder. */
  readonly editingArgs: readonly string[] = [];

  /** Whether a launch with `allowMam` unset would probably stop `mam job report` at a dialog or a sandbox. */
  needsAllowMam(_context: SessionContext): Awaitable<boolean> {
    return true;
  }

  // Messages and dialogs:

  /** How the agent's input box takes text and keys. */
  readonly typing: Typing = {};

  /** `typing` as it is for this pane now, for an agent whose keys the user can change. */
  typingFor(_context: PaneContext): Awaitable<Typing> {
    return this.typing;
  }

  /** Whether the agent's own record shows that it took the message. */
  async hasReceived(context: SessionContext, sent: Sent): Promise<boolean> {
    for await (const entry of this.transcript(context, sent.conversationId, sent.cursor)) {
      if (entry.kind === 'user' && entry.text.includes(sent.nonce)) return true;
    }
    return false;
  }

  /** All that the agent has said in the turn that the message began. */
  async replyTo(context: SessionContext, sent: Sent): Promise<Reply> {
    let said: string[] | undefined;
    for await (const entry of this.transcript(context, sent.conversationId, sent.cursor)) {
      if (!said) {
        if (entry.kind === 'user' && entry.text.includes(sent.nonce)) said = [];
      } else if (entry.kind === 'end') {
        return { text: said.join('\n\n'), finished: true, error: entry.error };
      } else if (entry.kind === 'assistant' && entry.text) {
        said.push(entry.text);
      }
    }
    return { text: said?.join('\n\n') ?? '', finished: false };
  }

  /** If the agent has turned the message down before it reached the model, as a hook of the user's can, the reason. */
  refusalOf(_context: PaneContext, _sent: Sent): Awaitable<string | undefined> {
    return undefined;
  }

  /** What a blocked agent asks, and the keys that answer. Without it mam shows the screen, and cannot answer. */
  dialogOf(_context: PaneContext, _activity: Activity): Awaitable<Dialog | undefined> {
    return undefined;
  }

  // Conversations:

  /** The shape of a conversation id. Ids become file names, so core refuses any other. */
  readonly idPattern: RegExp = /^[A-Za-z0-9][\w.-]{0,127}$/;

  /** The id of a new conversation, for `pre_assigned` agents. */
  newConversationId(): string {
    return crypto.randomUUID();
  }

  /** A cursor from which `transcript` gives every record yet to be written. It keeps long conversations cheap. */
  transcriptEnd(_context: SessionContext, _id: string): Awaitable<number> {
    return 0;
  }

  /**
   * The conversation's token counts, and how its latest request ended. `earlier` is what the last call gave, so only
   * newer records need be read. Without it there is no usage, and a failure is known only by the error of a reply.
   */
  digest?(context: SessionContext, id: string, earlier: Digest | undefined): Awaitable<Digest | undefined>;

  /**
   * How to copy the conversation `id` of `source` into a new session, whose folder may be another. The source may be running.
   * Without it, `mam fork` refuses.
   */
  fork?(context: SessionContext, source: SessionContext, id: string): Awaitable<Fork>;

  /** The ids of the conversations in `home` that were held in `cwd`, without sub-agents'. For `search --outside`. */
  conversationsIn(_context: SessionContext): Awaitable<string[]> {
    return [];
  }

  /** Who has this conversation open: by default, an agent with the id among its arguments. Core leaves out the session's own processes. */
  async inUseHints(context: SessionContext, id: string): Promise<InUse> {
    const holders = (await context.processes.all()).filter(({ command }) => {
      // Only the part before the flags names the program: a shell or mam itself may mention both words later.
      const [program = ''] = command.split(' -');
      return `/${program}`.replaceAll('/.', '/').includes(`/${this.command}`) && command.split(/[ =]/).includes(id);
    });
    return { holders, hint: `Quit that ${this.command}, then run the command again.` };
  }

  /** For `doctor`: when the agent's own clean-up would delete this conversation, in milliseconds since the epoch. */
  expiresAt(_context: SessionContext, _id: string): Awaitable<number | undefined> {
    return undefined;
  }

  // A loop's workers:

  /**
   * Turns off updates, since several at once can leave no installation, and requests that only make titles or suggestions.
   * `args` join the user's.
   */
  readonly forWorkers: AgentCommand = { args: [] };

  /**
   * In place of `launch`, for a loop's worker. Every tool that the agent has left must run in `sandbox`, and it must raise no
   * dialog and run no hook or plugin, whatever the settings of the user or the project say. It must use `sandbox.shell` or
   * `sandbox.toolServer` as it starts: until then it gets no task. `context.cwd` is an empty folder, and `context.instructions`
   * has the project's too. Without it, the agent can be a worker only under `sandbox: false`.
   */
  launchConfined?(context: LaunchContext, sandbox: WorkerSandbox): Awaitable<ConfinedLaunch>;

  /** The user's own instructions and skills, which mam passes on to a confined worker. Leave out what the agent still loads there. */
  guidance(_context: HomeContext): Awaitable<Guidance> {
    return {};
  }
}
