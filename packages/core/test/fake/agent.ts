import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BaseAgentAdapter } from '../../src/adapter/base-agent-adapter.js';
import { listNames } from '../../src/platform/files.js';

const fileOf = (home, id) => join(home, 'conversations', `${id}.jsonl`);

const recordsOf = (home, id) =>
  existsSync(fileOf(home, id))
    ? readFileSync(fileOf(home, id), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    : [];

/** An agent in a pane. Its conversations are real files, so that a purge has something to delete. */
export class FakeAgent {
  state = 'idle';
  draft = '';
  begun = [];
  /** While this is true, a turn goes on until `answer` is called. */
  isSlow = false;
  /** Runs between a paste and the look that follows it. */
  afterPaste;

  /** While this is set, each turn fails with it. */
  failure;
  /** What it asks while it is blocked. */
  dialog;
  pressed = [];

  /** If set, it is called at each message in place of the usual answer, and ends the turn or not. */
  act;
  hasBackgroundWork;

  constructor({ name, cwd, args, home, conversationId }) {
    Object.assign(this, { name, cwd, args });
    this.home = home;
    this.id = conversationId;
  }

  /** What has reached the model in the current conversation. */
  get heard() {
    return recordsOf(this.home, this.id).flatMap(({ kind, text }) => (kind === 'user' ? text : []));
  }

  paste(text) {
    this.draft += text;
    this.afterPaste?.();
  }

  press(key) {
    this.pressed.push(key);
    if (this.dialog && /\d/.test(key)) Object.assign(this, { dialog: undefined, state: 'idle' });
    if (key === 'Escape') this.retryAfterLimit = undefined;
    if (key === 'C-u') this.draft = '';
    if (key === 'Escape' && this.state === 'busy') this.#endTurn({ error: 'the turn was interrupted' });
    if (key !== 'Enter' || this.state !== 'idle' || !this.draft) return;
    this.#record({ kind: 'user', text: this.draft.trim() });
    Object.assign(this, { draft: '', state: 'busy' });
    if (this.act && !this.failure) this.act(this.heard.at(-1));
    else if (!this.isSlow) this.answer();
  }

  ask(dialog = {}) {
    const choices = [
      { label: 'Always', keys: ['1'] },
      { label: 'Once', keys: ['2'], means: 'yes' },
      { label: 'No', keys: ['3'], means: 'no' },
    ];
    Object.assign(this, { state: 'blocked', dialog: { text: 'Run WORD-secret?', choices, ...dialog } });
  }

  answer() {
    if (this.failure) return this.#endTurn({ error: this.failure.message, failure: this.failure });
    this.#record({
      kind: 'assistant',
      text: `I know ${
        this.heard
          .join(' ')
          .match(/WORD-\w+/g)
          ?.join(' ') ?? 'no word'
      }`,
    });
    this.#endTurn({});
  }

  /** Ends a turn with this reply, also one that no message has begun. */
  say(text) {
    this.#record({ kind: 'assistant', text });
    this.#endTurn({});
  }

  /** Ends a turn with the closing line for its latest job. */
  finish(word, report = 'My report') {
    this.say(
      `${report}\n\nRESULT ${/Job (j-\w+):/.exec(this.heard.findLast((text) => /Job j-\w+:/.test(text)))[1]}: ${word}`,
    );
  }

  write(files) {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.cwd, file)), { recursive: true });
      writeFileSync(join(this.cwd, file), text);
    }
  }

  clear() {
    this.id = crypto.randomUUID();
    this.begun.push(this.id);
  }

  #endTurn(how) {
    this.#record({ kind: 'end', ...how });
    this.state = 'idle';
  }

  #record(entry) {
    mkdirSync(dirname(fileOf(this.home, this.id)), { recursive: true });
    appendFileSync(fileOf(this.home, this.id), `${JSON.stringify(entry)}\n`);
  }
}

export class FakeAdapter extends BaseAgentAdapter {
  contractVersion = 2;
  name = 'fake';
  command = 'fake';
  idStrategy = 'pre_assigned';
  isolationLever = 'FAKE_HOME';
  credentialFiles = ['login'];
  /** What each launch was told, by its id. */
  launches = new Map();
  /** Every agent that has run, by its pid. What it knew outlives it, as a status file would. */
  agents = new Map();
  tokensPerRecord = 100;

  realHome = (env) => join(env.HOME, '.fake');
  needsAllowMam = () => false;
  conversationExists = ({ home }, id) => existsSync(fileOf(home, id));
  transcript = ({ home }, id, cursor) => recordsOf(home, id).slice(cursor);
  transcriptEnd = ({ home }, id) => recordsOf(home, id).length;
  purgeArtifacts = ({ home }, ids) => ids.map((id) => ({ kind: 'path', path: fileOf(home, id) }));

  launch(context) {
    this.launches.set(context.identity.MAM_LAUNCH, context);
    return { args: [] };
  }

  launchConfined(context, { folder }) {
    return { ...this.launch({ ...context, cwd: folder }), startsInFolder: true };
  }

  activity({ run }) {
    const { state, draft, retryAfterLimit, hasBackgroundWork } = this.agents.get(run.pids[0]);
    return state === 'blocked' ? { state, dialog: 'permission' } : { state, draft, retryAfterLimit, hasBackgroundWork };
  }

  fork(_context, source, original) {
    const id = crypto.randomUUID();
    const content = readFileSync(fileOf(source.home, original), 'utf8');
    return { id, setup: [{ kind: 'file', path: `conversations/${id}.jsonl`, content }] };
  }

  conversationsIn = ({ home }) => listNames(join(home, 'conversations')).map((name) => name.replace('.jsonl', ''));
  dialogOf = ({ run }) => this.agents.get(run.pids[0]).dialog;

  /** A record's number stands in for its time, counted from far enough on to be after any launch. */
  digest({ home }, id) {
    const records = recordsOf(home, id);
    const last = records.findLastIndex(({ kind, error, failure }) => kind === 'end' && (failure || !error));
    const latest = last < 0 ? undefined : { at: Date.UTC(2100, 0) + last, failure: records[last].failure };
    return {
      cursor: records.length,
      latest,
      usage: {
        contextTokens: this.tokensPerRecord * records.length,
        contextWindow: 10_000,
        inputTokens: 10 * records.length,
        outputTokens: records.length,
      },
    };
  }

  captureActiveSessionId({ run }) {
    const agent = this.agents.get(run.pids[0]);
    if (!agent) return { reason: 'it never ran' };
    return { id: agent.id, evidence: 'process', earlier: agent.begun.map((id) => ({ id, born: true })) };
  }
}
