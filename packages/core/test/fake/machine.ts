import { rmSync, writeFileSync } from 'node:fs';
import { filesIn } from '../../src/platform/sandbox/relay/place.js';
import { LoadedAdapter } from '../../src/sessions/context/adapters.js';
import { FakeAdapter, FakeAgent } from './agent.js';
import { FakeClock } from './clock.js';

/** A host, its processes and one adapter, all in memory. It starts no process and signals none. */
export class FakeMachine {
  clock = new FakeClock();
  adapter = new FakeAdapter();
  panes = [];
  /** Runs on each new agent, before mam first looks at it. */
  onStart;
  #nextPid = 100;

  adapters = {
    packages: [{ name: 'fake', childVariables: [], projectSettings: ['.fake/'] }],
    get: async () => new LoadedAdapter(this.adapter, 'fake'),
  };

  processes = {
    place: { boot: 'first', namespace: 'fake' },
    all: async () => this.#living().map(({ pid }) => ({ pid, parent: 1, command: 'fake', start: `${pid}` })),
    treeUnder: async (pid) => (await this.processes.all()).filter((info) => info.pid === pid),
    get: async (pid) => (await this.processes.all()).find((info) => info.pid === pid),
    withVariable: async (_, launchId) => this.#living().filter((pane) => pane.launchId === launchId),
    holding: async () => [],
    variablesOf: async () => ({}),
    signal: (pid, signal) => {
      if (signal === 'SIGWINCH') this.adapter.agents.get(pid).onRedraw?.();
      else if (signal !== 'SIGCONT') this.kill(pid);
    },
  };

  host = {
    start: async ({ launchId, name, script }) => {
      rmSync(script);
      const pid = this.#nextPid++;
      const agent = new FakeAgent(this.adapter.launches.get(launchId));
      this.adapter.agents.set(pid, agent);
      this.panes.push({ id: `%${pid}`, launchId, name, pid, title: '', agent });
      this.onStart?.(agent);
    },
    list: async () => ({ answer: 'panes', panes: this.panes.map((pane) => ({ ...pane })) }),
    restoredConversations: async () => [],
    screens: async (panes) => panes.map(() => undefined),
    output: async () => 'its last output',
    paste: async (pane, text) => this.#toAgentIn(pane, (agent) => agent.paste(text)),
    press: async (pane, keys) => this.#toAgentIn(pane, (agent) => keys.map((key) => agent.press(key))),
    lockKeyboard: async (pane) => ({ press: (keys) => this.host.press(pane, keys), release: async () => {} }),
    close: async ({ id }) => {
      this.panes = this.panes.filter((pane) => pane.id !== id);
    },
  };

  /** How long each command in the sandbox takes by the fake clock. */
  commandMs = 0;

  /** It confines nothing. */
  sandbox = {
    findFault: async () => undefined,
    open: async ({ own }) => writeFileSync(filesIn(own).entered, ''),
    wrap: (command, _, env) => {
      this.clock.jump(this.commandMs);
      return { argv: ['/bin/sh', '-c', command], env };
    },
  };

  /** The share of the time in which its cores work. */
  load = 0;
  busyMsPerCore = () => this.load * this.clock.elapsed();

  openHost = async () => this.host;

  /** No monitor runs by itself. A test does its work at the moments that it chooses. */
  startMonitor = () => undefined;

  paneOf(name) {
    return this.#living().find((pane) => pane.name === name);
  }

  kill(pid) {
    for (const pane of this.panes) if (pane.pid === pid) pane.exit = 'signal 9';
  }

  reboot() {
    this.panes = [];
    this.processes.place = { ...this.processes.place, boot: crypto.randomUUID() };
  }

  #living() {
    return this.panes.filter(({ exit }) => !exit);
  }

  #toAgentIn({ id }, act) {
    const pane = this.#living().find((candidate) => candidate.id === id);
    if (pane) act(pane.agent);
    return Boolean(pane);
  }
}
