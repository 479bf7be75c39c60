import { execSync } from 'node:child_process';

const pasteSettlesMs = 1000;
const foldAtLines = 13;

const modeHints = {
  'accept-edits': 'Accept-edits mode: file edits auto-approved (shift+tab to cycle)',
  plan: 'Plan mode: research & plan only (shift+tab to cycle)',
};

const said = ({ type, content }) =>
  type === 'USER_INPUT' ? `> ${/<USER_REQUEST>\n(.*)\n<\/USER_REQUEST>/s.exec(content)[1]}` : content;

/** The interactive screen. */
export class Terminal {
  #notes = [];
  /** Pieces of `{ text, shown }`: a folded paste shows less than it holds. */
  #draft = [];
  #pastes = 0;
  #pastedAt = 0;
  #unread = '';
  #lastKey;
  #queue = [];
  #dialog;
  #turn;
  #isVerifying = false;

  constructor(agent, notes) {
    this.agent = agent;
    this.store = agent.store;
    this.#notes = notes;
  }

  /** Shows a dialog until one of the keys of `answers` is pressed. */
  ask(lines, answers) {
    return new Promise((resolve) => {
      this.#dialog = { lines, answers, resolve };
      this.#draw();
    });
  }

  async start() {
    process.stdin.setRawMode(true).setEncoding('utf8');
    process.stdin.on('data', (data) => this.#read(data));
    process.stdout.on('resize', () => this.#draw()).write('\x1b[?2004h');
    if (!this.store.readJson('cache/onboarding.json').onboardingComplete)
      await this.ask(['Welcome to Antigravity CLI', 'Choose a colour scheme'], { '\r': true });
    const settings = this.store.readJson('settings.json');
    const { trustedWorkspaces = [] } = settings;
    if (!trustedWorkspaces.includes(process.cwd())) {
      const question = ['Do you trust the contents of this project?', '> Yes, I trust this folder', '  No, exit'];
      if (!(await this.ask(question, { '\r': true, '\x1b': false }))) process.exit(1);
      this.store.writeJson('settings.json', { ...settings, trustedWorkspaces: [...trustedWorkspaces, process.cwd()] });
    }
    this.#isVerifying = true;
    this.#draw();
    setTimeout(() => {
      this.#isVerifying = false;
      this.#draw();
    }, 300);
  }

  #read(data) {
    this.#unread += data;
    while (this.#unread) {
      if (this.#unread.startsWith('\x1b[200~')) {
        const end = this.#unread.indexOf('\x1b[201~');
        if (end < 0) return;
        this.#paste(this.#unread.slice(6, end).replaceAll('\r', '\n'));
        this.#unread = this.#unread.slice(end + 6);
      } else {
        const [key] = /^.(?<=\p{Cc})\[[\d;]*[A-Za-z~]|^./su.exec(this.#unread);
        this.#unread = this.#unread.slice(key.length);
        this.#press(key);
      }
    }
    this.#draw();
  }

  #paste(text) {
    if (this.#dialog) return;
    const lines = text.split('\n').length;
    const shown = lines < foldAtLines ? text : `[Pasted text #${++this.#pastes} +${lines} lines]`;
    this.#draft.push({ text, shown });
    this.#pastedAt = Date.now();
  }

  #press(key) {
    const isRepeat = key === this.#lastKey;
    this.#lastKey = key;
    const isVim = this.store.readJson('settings.json').editorMode === 'vim';
    if (this.#dialog) {
      const { answers, resolve } = this.#dialog;
      if (!(key in answers)) return;
      this.#dialog = undefined;
      resolve(answers[key]);
    } else if (key === '\r' && (isVim || Date.now() - this.#pastedAt < pasteSettlesMs))
      this.#draft.push({ text: '\n', shown: '\n' });
    else if (key === (isVim ? '\x13' : '\r'))
      this.#submit(
        this.#draft
          .splice(0)
          .map(({ text }) => text)
          .join('')
          .trim(),
      );
    else if (key === '\x1b') this.#turn?.abort(new Error('Interrupted'));
    else if (key === '\x15') this.#draft = [];
    else if (key === '\x7f') this.#draft.pop();
    else if (isRepeat && (key === '\x03' || (key === '\x04' && this.#draft.length === 0))) this.#exit();
    else if (key >= ' ') this.#draft.push({ text: key, shown: key });
  }

  #submit(text) {
    const { agent, store } = this;
    const [command, argument] = text.split(/\s+/);
    // What is sent during the account check is lost.
    if (!text || this.#isVerifying) return;
    if (this.#turn) return void this.#queue.push(text);
    this.#notes = [];
    if (command === '/exit' || command === '/quit') this.#exit();
    else if (command === '/clear' || command === '/new') agent.open(store.create());
    else if (command === '/fork' && agent.id) {
      agent.open(store.fork(agent.id));
      this.#notes = ['Forked the conversation'];
    } else if (command === '/resume' && store.has(argument)) agent.open(argument);
    else if (text.startsWith('/')) this.#notes = [`Cannot run ${command}`];
    else if (text.startsWith('!')) this.#notes = [execSync(`${text.slice(1)}\ntrue`, { encoding: 'utf8' })];
    else this.#converse(text);
  }

  async #converse(text) {
    this.#turn = new AbortController();
    await this.agent.prompt(text, this.#turn.signal).catch((error) => this.#notes.push(error.message));
    if (this.store.readJson('settings.json').showFeedbackSurvey !== false) {
      this.#turn = undefined;
      await this.ask(undefined, { 0: true });
    }
    this.#turn = undefined;
    if (this.#queue.length > 0) this.#submit(this.#queue.shift());
    this.#draw();
  }

  #exit() {
    if (this.agent.id) console.log(`\nResume with -c (or command below):\nagy --conversation=${this.agent.id}`);
    process.exit(0);
  }

  #bottom(rule) {
    if (this.#dialog?.lines) return [rule, ...this.#dialog.lines];
    // Only the end of a long draft shows.
    const draft = this.#draft
      .map(({ shown }) => shown)
      .join('')
      .slice(-8 * rule.length);
    const { agentMode, statusLine } = this.store.readJson('settings.json');
    return [
      // The survey is the one dialog that leaves the box and its idle footer up.
      ...(this.#dialog ? ["How's the CLI experience so far?", '[1] Good  [2] Fine  [3] Bad  [0] Skip'] : []),
      ...(this.#isVerifying ? ['We are verifying your account eligibility'] : []),
      ...(this.#turn ? ['⣾ Working...'] : []),
      ...[rule, `> ${draft.replaceAll('\n', '\n  ') || modeHints[agentMode] || ''}`, rule],
      ...(statusLine ? [statusLine, rule] : []),
      this.#turn ? 'esc to cancel' : draft ? '' : '? for shortcuts',
    ];
  }

  #draw() {
    const { columns, rows } = process.stdout;
    const steps = this.agent.id ? this.store.steps(this.agent.id).slice(-rows) : [];
    const history = [...steps.map(said), ...this.#notes].map((text) => text.replaceAll('\n', '\n  '));
    const lines = ['Antigravity CLI', ...history, ...this.#bottom('─'.repeat(columns))].join('\n').split('\n');
    // Synchronous and in one piece, so that no look finds half a screen.
    process.stdout.write(`\x1b[H${lines.slice(-rows).join('\x1b[K\r\n')}\x1b[J`);
  }
}
