import { join } from 'node:path';
import type { Environment, Key } from '../adapter/contract.js';
import { Deadline } from '../base/deadline.js';
import { shortHash } from '../base/hashes.js';
import { holding, waitForLock } from '../base/lock.js';
import { makePrivateDir, runtimeDir } from '../system/paths.js';
import type { ProcessTable } from '../system/process-table.js';
import { HerdrClient } from './herdr-client.js';
import { keeperCommand, occupantOf } from './herdr-keeper.js';
import { ensureServer } from './herdr-server.js';
import type { Host, HostAddress, Listing, PaneRef, PaneSpec } from './host.js';

export { herdrAddress } from './herdr-server.js';

/** A request holds at most 1 MiB, and JSON spends up to six bytes on a character. */
const requestSized = /.{1,150000}/gsu;

const keyName = (key: Key) => (key === 'Escape' ? 'esc' : key.replace(/^C-/, 'ctrl+').toLowerCase());

export class HerdrHost implements Host {
  readonly #client: HerdrClient;
  readonly #address: HostAddress;
  readonly #session: string;
  readonly #env: Environment;
  readonly #processes: ProcessTable;

  constructor(address: HostAddress, env: Environment, processes: ProcessTable) {
    this.#client = new HerdrClient(address.socket);
    this.#address = address;
    this.#session = address.herdrSession ?? 'default';
    this.#env = env;
    this.#processes = processes;
  }

  async start(spec: PaneSpec): Promise<void> {
    const folder = runtimeDir(this.#env);
    makePrivateDir(folder);
    // Sessions start in parallel, and each would make a workspace with the same label.
    const lock = await waitForLock(join(folder, `${shortHash(this.#client.socket)}.lock`), new Deadline(60));
    if (!lock) throw this.#client.unreachable('another command is still starting a pane there');
    const id = await holding(lock, async () => {
      await ensureServer(this.#client, this.#session, this.#env);
      // A workspace goes with its last pane, which may close at this very moment.
      return (await this.#openTab(spec)) ?? (await this.#openTab(spec));
    });
    const { launchId } = spec;
    if (!id || !(await new Deadline(10).poll(() => this.#launchIn({ id, launchId }), 10)))
      throw this.#client.unreachable('it did not start the pane');
  }

  async list(): Promise<Listing> {
    const listed = await this.#client.call('pane.list');
    if (listed === 'not-found') throw this.#client.unreachable('it did not list its panes');
    if (typeof listed === 'string') return { answer: listed };
    const found = await Promise.all(
      listed.panes.map(async (pane) => ({ ...pane, ...(await this.#occupantOf(pane.pane_id)) })),
    );
    const noServer = found.find((pane) => pane.noServer)?.noServer;
    if (noServer) return { answer: noServer };
    return {
      answer: 'panes',
      serverPid: found.find(({ serverPid }) => serverPid)?.serverPid,
      panes: found.flatMap(({ launch, pane_id: id, terminal_title: title }) =>
        launch ? { ...launch, id, title: title ?? '', quietSince: undefined } : [],
      ),
    };
  }

  screens(panes: PaneRef[]): Promise<(string | undefined)[]> {
    return Promise.all(panes.map((pane) => this.#read(pane, { source: 'visible', format: 'ansi', strip_ansi: false })));
  }

  async output(pane: PaneRef): Promise<string> {
    const recent = await this.#read(pane, { source: 'recent_unwrapped', lines: 1000 });
    // Before 0.9 the recent lines can be empty until the screen has scrolled.
    return recent?.trimEnd() || ((await this.#read(pane, { source: 'visible' })) ?? '').trimEnd();
  }

  async paste(pane: PaneRef, text: string): Promise<boolean> {
    if (!(await this.#takesInput(pane))) return false;
    if ((text.match(requestSized)?.length ?? 0) <= 1)
      return Boolean(await this.#client.find('pane.send_input', { pane_id: pane.id, text }));
    // herdr would bracket each piece, so these go as raw bytes inside one pair of our own.
    for (const [index, piece] of (`\x1b[200~${text}\x1b[201~`.match(requestSized) ?? []).entries()) {
      if (!(await this.#client.find('pane.send_text', { pane_id: pane.id, text: piece }))) return index > 0;
    }
    return true;
  }

  async press(pane: PaneRef, keys: readonly Key[]): Promise<boolean> {
    if (!(await this.#takesInput(pane))) return false;
    return Boolean(await this.#client.find('pane.send_keys', { pane_id: pane.id, keys: keys.map(keyName) }));
  }

  async close(pane: PaneRef): Promise<void> {
    if (await this.#launchIn(pane)) await this.#client.find('pane.close', { pane_id: pane.id });
  }

  async attachment(pane: PaneRef) {
    const found = (await this.#launchIn(pane)) && (await this.#client.find('pane.get', { pane_id: pane.id }));
    if (!found) throw this.#client.unreachable(`the pane ${pane.id} is gone`);
    return {
      command: ['herdr', '--session', this.#session, 'terminal', 'attach', found.pane.terminal_id],
      help: `Press Ctrl-b, then q to leave. \`herdr session attach ${this.#session}\` shows every session as a tab.`,
    };
  }

  /** Gives the new pane's id, or `undefined` if its workspace has just gone. */
  async #openTab(spec: PaneSpec): Promise<string | undefined> {
    const label = this.#address.herdrWorkspace;
    const existing = (await this.#client.find('workspace.list'))?.workspaces.find((found) => found.label === label);
    const created = existing ? undefined : await this.#client.find('workspace.create', { label, focus: false });
    if (!existing && !created) return undefined;
    const applied = await this.#client.find('layout.apply', {
      // A new workspace comes with a shell, whose tab ours replaces.
      ...(existing ? { workspace_id: existing.workspace_id } : { tab_id: created?.tab.tab_id }),
      tab_label: spec.name,
      focus: false,
      root: { type: 'pane', label: spec.name, cwd: '/', command: keeperCommand(spec) },
    });
    return applied?.layout.root.pane_id;
  }

  #occupantOf(paneId: string) {
    return occupantOf(this.#client, this.#processes, this.#address, paneId);
  }

  async #launchIn({ id, launchId }: PaneRef) {
    const { launch } = await this.#occupantOf(id);
    return launch?.launchId === launchId ? launch : undefined;
  }

  async #takesInput(pane: PaneRef): Promise<boolean> {
    const launch = await this.#launchIn(pane);
    return launch !== undefined && launch.exit === undefined;
  }

  async #read(pane: PaneRef, how: object): Promise<string | undefined> {
    if (!(await this.#launchIn(pane))) return undefined;
    return (await this.#client.find('pane.read', { pane_id: pane.id, ...how }))?.read.text.replaceAll('\r\n', '\n');
  }
}
