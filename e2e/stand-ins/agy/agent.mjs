import { exec } from 'node:child_process';
import { hasQuirk } from './store.mjs';

const tools = ['bash', 'invoke_subagent'].map((name) => ({ type: 'function', function: { name } }));
const roles = { USER_INPUT: 'user', PLANNER_RESPONSE: 'assistant' };

/** The conversation that is open, and its turns. */
export class Agent {
  id;
  /** Asked before each shell command. */
  approve = async () => false;

  constructor(store) {
    this.store = store;
  }

  open(id) {
    if (this.id && this.id !== id && !hasQuirk('keep-locks')) this.store.release(this.id);
    this.id = id;
    this.store.lock(id);
    this.store.log('conversation_manager', `Streaming conversation ${id}`);
    this.store.markLast(id);
  }

  prompt(text, signal) {
    this.store.remember(text, this.id);
    if (!this.id) this.open(this.store.create());
    this.store.markLast(this.id);
    return this.#turn(this.id, text, signal);
  }

  async #turn(id, text, signal) {
    const { store } = this;
    const content = `<USER_REQUEST>\n${text}\n</USER_REQUEST>\n<ADDITIONAL_METADATA>\n${new Date().toISOString()}\n</ADDITIONAL_METADATA>`;
    store.append(id, { source: 'USER_EXPLICIT', type: 'USER_INPUT', content });
    for (;;) {
      const message = await this.#askModel(id, signal);
      const calls = message.tool_calls?.map(({ function: call }) => ({
        name: call.name,
        args: JSON.parse(call.arguments),
      }));
      store.append(id, {
        source: 'MODEL',
        type: 'PLANNER_RESPONSE',
        content: message.content ?? '',
        tool_calls: calls,
      });
      if (!calls) {
        store.summarize(id, text);
        return message.content;
      }
      for (const { name, args } of calls) {
        const result = await (name === 'bash'
          ? this.#run(args.command, signal)
          : this.#delegate(id, args.prompt, signal));
        store.append(id, {
          source: 'MODEL',
          type: name === 'bash' ? 'RUN_COMMAND' : 'INVOKE_SUBAGENT',
          content: result,
        });
      }
    }
  }

  async #askModel(id, signal) {
    const messages = this.store.steps(id).map(({ type, content }) => ({ role: roles[type] ?? 'tool', content }));
    const response = await fetch(`${this.store.readJson('settings.json').modelUrl}/v1/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.store.read('antigravity-oauth-token')}` },
      body: JSON.stringify({ model: 'scripted-model', messages, tools }),
      signal,
    });
    if (!response.ok) throw new Error(`The model answered ${response.status}`);
    return (await response.json()).choices[0].message;
  }

  async #run(command, signal) {
    if (!(await this.approve(command))) throw new Error('Permission denied');
    const env = { ...process.env, ANTIGRAVITY_AGENT: '1' };
    return new Promise((resolve) => exec(command, { env, signal }, (_, stdout, stderr) => resolve(stdout + stderr)));
  }

  async #delegate(parent, prompt, signal) {
    const { store } = this;
    const child = store.create();
    // The worst case: it looks like a main conversation in every way, and the note that says otherwise comes last.
    if (hasQuirk('sub-agent-locks')) {
      store.lock(child);
      store.log('conversation_manager', `Streaming conversation ${child}`);
    }
    store.writeJson(`brain/${parent}/.system_generated/subagents/${child}.json`, { conversationId: child });
    return this.#turn(child, prompt, signal);
  }
}
