import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Deadline } from '../deadline.js';
import { shortHash } from '../hashes.js';
import { waitForLock, withLock } from '../lock.js';
import { makePrivateDir, runtimeDir } from '../paths.js';
import type { ProcessTable } from '../processes/process-table.js';
import type { Environment } from '../variables.js';
import type { HerdrPane } from './herdr-client.js';
import { HerdrClient } from './herdr-client.js';
import { keeperCommand, occupantOf } from './herdr-keeper.js';
import { ensureServer, isOwnSession, resizeTerminal } from './herdr-server.js';
import type { Host, HostAddress, Listing, LockedKeyboard, PaneRef, PaneSpec, Snapshot } from './host.js';
import { paneSize } from './host.js';
import { bytesOfModifiedKey, checkKey } from './keys.js';
import type { Key } from './terminal.js';

export { herdrAddress, oldestVersion } from './herdr-server.js';

/** A request holds at most 1 MiB, and JSON spends up to six bytes on a character. */
const requestSized = /.{1,150000}/gsu;

const keyNames: Record<string, string> = { C: 'ctrl', M: 'alt', S: 'shift', Escape: 'esc', BSpace: 'backspace' };
const keyName = (key: Key) =>
  checkKey(key)
    .replace(/^([CMS]-)+/, (held) => held.replaceAll('-', '+'))
    .replace(/[CMS](?=\+)|Escape|BSpace/g, (word) => keyNames[word] ?? word)
    .toLowerCase();

/** A pane's label outlasts a restart of the server, which brings the pane back as a plain shell. */
const labelFor = (name: string) => `mam: ${name}`;

/** When this process last tried to resize each terminal. Under a user's own herdr window every try makes it flicker. */
const resizedAt = new Map<string, number>();
const resizeEveryMs = 60_000;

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
    const id = await this.#withServer(async (wasStarted) => {
      // A workspace goes with its last pane, which may close at this very moment.
      const opened = (await this.#openTab(spec)) ?? (await this.#openTab(spec));
      await this.#closeLeftovers(spec.name, opened, wasStarted);
      return opened;
    });
    const { launchId } = spec;
    if (!id || !(await new Deadline(10).poll(() => this.#launchIn({ id, launchId }), 10)))
      throw this.#client.unreachable('it did not start the pane');
    const found = await this.#client.find('pane.get', { pane_id: id });
    if (found) await resizeTerminal(this.#session, found.pane.terminal_id, this.#env);
  }

  restoredConversations(): Promise<string[]> {
    // mam's own sessions are configured to restore no agent.
    if (isOwnSession(this.#session)) return Promise.resolve([]);
    return this.#withServer(async () =>
      (await this.#panes()).flatMap(({ agent_session }) => agent_session?.value ?? []),
    );
  }

  async list(alsoRead?: PaneRef): Promise<Listing> {
    const listed = await this.#client.call('pane.list');
    if (listed === 'not-found') throw this.#client.unreachable('it did not list its panes');
    if (typeof listed === 'string') return { answer: listed };
    const look = async (pane: HerdrPane) => {
      const reading = pane.pane_id === alsoRead?.id ? this.#readAtFullSize(pane) : undefined;
      const [occupant, snapshot] = await Promise.all([this.#occupantOf(pane.pane_id), reading]);
      return { ...pane, ...occupant, snapshot };
    };
    const found = await Promise.all(listed.panes.map(look));
    const noServer = found.find((pane) => pane.noServer)?.noServer;
    if (noServer) return { answer: noServer };
    return {
      answer: 'panes',
      serverPid: found.find(({ serverPid }) => serverPid)?.serverPid,
      panes: found.flatMap(({ launch, pane_id: id, terminal_title: title, snapshot }) =>
        launch ? { ...launch, id, title: title ?? '', quietSince: undefined, snapshot } : [],
      ),
    };
  }

  screens(panes: PaneRef[]): Promise<(Snapshot | undefined)[]> {
    const read = async (pane: PaneRef) => {
      const [launch, found] = await Promise.all([
        this.#launchIn(pane),
        this.#client.find('pane.get', { pane_id: pane.id }),
      ]);
      return launch && found && this.#snapshotOf(found.pane);
    };
    return Promise.all(panes.map(read));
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
    const sendKeys = (some: readonly Key[]) =>
      this.#client.find('pane.send_keys', { pane_id: pane.id, keys: some.map(keyName) });
    if (!keys.some(bytesOfModifiedKey)) return Boolean(await sendKeys(keys));
    for (const key of keys) {
      const text = bytesOfModifiedKey(key);
      if (!(await (text ? this.#client.find('pane.send_text', { pane_id: pane.id, text }) : sendKeys([key]))))
        return false;
    }
    return true;
  }

  /** herdr cannot keep a person's keys from a pane. */
  async lockKeyboard(pane: PaneRef): Promise<LockedKeyboard> {
    return { press: (keys) => this.press(pane, keys), release: async () => {} };
  }

  async close(pane: PaneRef): Promise<void> {
    if (await this.#launchIn(pane)) await this.#client.find('pane.close', { pane_id: pane.id });
    if (!isOwnSession(this.#session)) return;
    // Unlike tmux, herdr would go on running with no pane.
    await this.#inTurn(async () => {
      if ((await this.#client.find('pane.list'))?.panes.length !== 0) return;
      await this.#client.find('server.stop');
      await new Deadline(15).poll(() => !existsSync(this.#client.socket), 10);
    });
  }

  async attachment(pane: PaneRef) {
    const found = (await this.#launchIn(pane)) && (await this.#client.find('pane.get', { pane_id: pane.id }));
    if (!found) throw this.#client.unreachable(`the pane ${pane.id} is gone`);
    return {
      command: ['herdr', '--session', this.#session, 'terminal', 'attach', found.pane.terminal_id],
      help: `Press Ctrl-b, then q to leave. \`herdr session attach ${this.#session}\` shows every session as a tab.`,
      exits: null,
    };
  }

  /** Attached to one pane, herdr draws nothing of its own. */
  async showNeedy(): Promise<void> {}

  /** Sessions start in parallel, and each would make a workspace with the same label, or start or stop the server. */
  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const folder = runtimeDir(this.#env);
    makePrivateDir(folder);
    const lock = await waitForLock(join(folder, `${shortHash(this.#client.socket)}.lock`), new Deadline(60));
    if (!lock) throw this.#client.unreachable('another command is still starting a pane there');
    return withLock(lock, work);
  }

  #withServer<T>(work: (wasStarted: boolean) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => work(await ensureServer(this.#client, this.#session, this.#env)));
  }

  async #panes(): Promise<HerdrPane[]> {
    return (await this.#client.find('pane.list'))?.panes ?? [];
  }

  /**
   * Closes the shells that a restart has made of mam's tabs. In a server that was running already, someone may be using
   * one, so only this session's own goes, and only if nothing runs in it.
   */
  async #closeLeftovers(name: string, opened: string | undefined, wasStarted: boolean): Promise<void> {
    for (const { pane_id, label } of await this.#panes()) {
      if (pane_id === opened || !(label === labelFor(name) || (wasStarted && label?.startsWith(labelFor('')))))
        continue;
      const info = (await this.#client.find('pane.process_info', { pane_id }))?.process_info;
      const isUnused = wasStarted || info?.foreground_processes?.every(({ pid }) => pid === info.shell_pid);
      if (isUnused && !(await this.#occupantOf(pane_id)).launch) await this.#client.find('pane.close', { pane_id });
    }
  }

  /** `visible` would be whatever a person has scrolled to. */
  async #snapshotOf({ pane_id, scroll }: HerdrPane): Promise<Snapshot | undefined> {
    const rows = scroll?.viewport_rows ?? paneSize.rows;
    const found = await this.#client.find('pane.read', {
      pane_id,
      source: 'recent',
      lines: rows,
      format: 'ansi',
      strip_ansi: false,
    });
    return found && { styled: found.read.text.replaceAll('\r\n', '\n'), rows, cursor: undefined };
  }

  /** A pane keeps the size of the last terminal that showed it. */
  async #readAtFullSize(pane: HerdrPane): Promise<Snapshot | undefined> {
    const { terminal_id: id, scroll } = pane;
    const isSmall = scroll && scroll.viewport_rows < paneSize.rows;
    if (!isSmall || Date.now() - (resizedAt.get(id) ?? 0) < resizeEveryMs) return this.#snapshotOf(pane);
    resizedAt.set(id, Date.now());
    await resizeTerminal(this.#session, id, this.#env);
    return undefined;
  }

  /** Gives the new pane's id, or `undefined` if its workspace has just gone. */
  async #openTab(spec: PaneSpec): Promise<string | undefined> {
    const label = this.#address.herdrWorkspace;
    const existing = (await this.#client.find('workspace.list'))?.workspaces.find((found) => found.label === label);
    const created = existing
      ? undefined
      : await this.#client.find('workspace.create', { label, cwd: spec.cwd, focus: false });
    if (!existing && !created) return undefined;
    const applied = await this.#client.find('layout.apply', {
      // A new workspace comes with a shell, whose tab ours replaces.
      ...(existing ? { workspace_id: existing.workspace_id } : { tab_id: created?.tab.tab_id }),
      tab_label: spec.name,
      focus: false,
      root: { type: 'pane', label: labelFor(spec.name), cwd: spec.cwd, command: keeperCommand(spec) },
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
