import { dirname } from 'node:path';
import { Deadline } from '../deadline.js';
import { MamError } from '../errors.js';
import { makePrivateDir } from '../paths.js';
import { fateOf, type ProcessTable } from '../processes/process-table.js';
import type { RunResult } from '../run.js';
import type { Environment } from '../variables.js';
import type {
  AttachKeys,
  Attachment,
  Host,
  HostAddress,
  HostPane,
  Listing,
  LockedKeyboard,
  PaneRef,
  PaneSpec,
  Snapshot,
} from './host.js';
import { paneSize } from './host.js';
import { bytesOfModifiedKey, checkKey } from './keys.js';
import type { Key } from './terminal.js';
import { TmuxClient } from './tmux-client.js';
import { attachBindings, attachExits } from './tmux-configuration.js';

// The title comes last, because it is the only field that the agent controls.
const paneFormat = ['@mam_launch', 'pane_id', 'pane_pid', 'window_activity', 'pane_dead']
  .concat('pane_dead_status', 'pane_dead_signal', 'pane_title')
  .map((field) => `#{${field}}`)
  .join('\t');

const [columns, rows] = [`${paneSize.columns}`, `${paneSize.rows}`];
// A window keeps the size of the last terminal that showed it.
const isLeftResized = `#{&&:#{==:#{session_attached},0},#{!=:#{window_width}x#{window_height},${columns}x${rows}}}`;

// One call carries at most 16 kB of arguments.
const screensPerCall = 50;
const holdSeconds = 10;

const isOurs = ({ launchId }: PaneRef) => `#{==:#{@mam_launch},${launchId}}`;
// Pasting into a dead pane crashes the server, and with it every session.
const takesInput = (pane: PaneRef) => `#{&&:${isOurs(pane)},#{==:#{pane_dead}#{pane_input_off},00}}`;
const guarded = (pane: PaneRef, test: string, then: string, otherwise = 'display -p REFUSED') =>
  ['if', '-F', '-t', pane.id, test, `${then} ; display -p DONE`, otherwise] as const;

/** A word that no screen shows, and which therefore safely ends one. */
const screenEnd = () => crypto.randomUUID();

const cursorFormat = '#{pane_height} #{cursor_y} #{cursor_x} #{cursor_flag}';

/** Reads what `readScreen` has printed: the screen, then a line in `cursorFormat`. */
function parseSnapshot(printed = ''): Snapshot | undefined {
  const found = /(\d+) (\d+) (\d+) ([01])\n$/.exec(printed.slice(printed.lastIndexOf('\n', printed.length - 2) + 1));
  if (!found) return undefined;
  const [height = 0, row = 0, column = 0, isVisible] = found.slice(1).map(Number);
  return {
    styled: printed.slice(0, -found[0].length),
    rows: height,
    cursor: { row, column, isVisible: Boolean(isVisible) },
  };
}

const keyCommand = ({ id }: PaneRef, key: Key) => {
  const bytes = bytesOfModifiedKey(key);
  return `send-keys -t ${id} ${bytes ? `-H ${Buffer.from(bytes).toString('hex').replace(/../g, '$& ')}` : checkKey(key)}`;
};

const readScreen = (pane: PaneRef, end: string) => [
  ...[
    'if',
    '-F',
    '-t',
    pane.id,
    isOurs(pane),
    `capture-pane -p -e -t ${pane.id} ; display -p -t ${pane.id} '${cursorFormat}'`,
    ';',
  ],
  ...['display', '-p', end, ';'],
];

const isMissing = ({ stderr }: RunResult) => /^error connecting .*\(No such file or directory\)/.test(stderr);
const isRefused = ({ stderr }: RunResult) => stderr.startsWith('no server running');
// The server exits when its last pane closes, and drops whoever is calling at that moment.
const wasLeaving = ({ stderr }: RunResult) => /server exited|no current target/.test(stderr);

function parsePane(line: string): HostPane | undefined {
  const [launchId, id = '', pid, activity, dead, status, signal, ...title] = line.split('\t');
  if (!launchId) return undefined;
  const exit = status ? `status ${status}` : signal ? `signal ${signal}` : 'an unknown status';
  // tmux counts in whole seconds.
  const quietSince = (Number(activity) + 1) * 1000;
  return { launchId, id, pid: Number(pid), title: title.join('\t'), quietSince, exit: dead === '1' ? exit : undefined };
}

export class TmuxHost implements Host {
  readonly #client: TmuxClient;
  readonly #address: HostAddress;
  readonly #processes: ProcessTable;

  constructor(address: HostAddress, env: Environment, processes: ProcessTable) {
    this.#client = new TmuxClient(address.socket, env);
    this.#address = address;
    this.#processes = processes;
  }

  async start({ launchId, name, script, cwd }: PaneSpec): Promise<void> {
    const session = `${name.replaceAll('.', '-')}-${launchId.slice(0, 6)}`;
    const args = [
      ...['new-session', '-d', '-s', session, '-x', columns, '-y', rows, '-P', '-F', 'STARTED', '--'],
      ...['/bin/sh', '-c', 'exec /usr/bin/env -i /bin/sh "$0" "$TERM"', script],
      ...[';', 'set', '-p', '-t', `=${session}:`, '@mam_launch', launchId],
      ...[';', 'set', '-t', `=${session}:`, '@mam_name', name],
    ];
    const result = await this.#outlastingExit(() => this.#client.callStarting(args, cwd));
    if (result.stdout !== 'STARTED') throw this.#client.unreachable(result);
  }

  async restoredConversations(): Promise<string[]> {
    return [];
  }

  async list(alsoRead?: PaneRef): Promise<Listing> {
    const end = alsoRead && screenEnd();
    const reading = alsoRead && end ? readScreen(alsoRead, end) : [];
    const ask = (...first: string[]) =>
      this.#outlastingExit(() =>
        this.#client.call([...first, ...reading, 'list-panes', '-a', '-F', `#{pid} ${isLeftResized}\t${paneFormat}`]),
      );
    let result = await ask();
    if (isMissing(result) && (await this.#recreateSocket())) result = await ask();
    const listingOf = ({ stdout }: RunResult) => (end ? (stdout.split(`${end}\n`)[1] ?? '') : stdout);
    // Now and then a status stays empty until another child of the server exits.
    if (/\t1\t\t\t/.test(listingOf(result))) result = await ask('run-shell', 'true', ';');
    if (isMissing(result)) return { answer: 'missing' };
    if (isRefused(result)) return { answer: 'refused' };
    if (result.stderr === 'no current target') return { answer: 'panes', serverPid: undefined, panes: [] };
    const listing = listingOf(result);
    if (result.status !== 0 || listing === '') throw this.#client.unreachable(result);
    const panes: HostPane[] = [];
    for (const line of listing.split('\n')) {
      const pane = parsePane(line.slice(line.indexOf('\t') + 1));
      if (!pane) continue;
      panes.push(pane);
      if (/^\d+ 1\t/.test(line)) await this.#restoreSize(pane);
      else if (end && pane.launchId === alsoRead?.launchId)
        pane.snapshot = parseSnapshot(result.stdout.split(`${end}\n`)[0]);
    }
    return { answer: 'panes', serverPid: Number.parseInt(listing, 10), panes };
  }

  async screens(panes: PaneRef[]): Promise<(Snapshot | undefined)[]> {
    const screens: (Snapshot | undefined)[] = [];
    const end = screenEnd();
    for (let from = 0; from < panes.length; from += screensPerCall) {
      const batch = panes.slice(from, from + screensPerCall);
      const result = await this.#client.call(batch.flatMap((pane) => readScreen(pane, end)));
      const parts = `${result.stdout}\n`.split(`${end}\n`);
      if (parts.length <= batch.length && !this.#isGone(result)) throw this.#client.unreachable(result);
      screens.push(...batch.map((_, index) => parseSnapshot(parts[index])));
    }
    return screens;
  }

  async output(pane: PaneRef): Promise<string> {
    const result = await this.#client.call([...guarded(pane, isOurs(pane), `capture-pane -p -J -S - -t ${pane.id}`)]);
    return this.#wasDone(result) ? result.stdout.slice(0, -'DONE'.length).trimEnd() : '';
  }

  async paste(pane: PaneRef, text: string): Promise<boolean> {
    const buffer = crypto.randomUUID();
    // In copy mode a paste loses its brackets, and without -r its line feeds become Enter.
    const then = `copy-mode -q -t ${pane.id} ; paste-buffer -p -r -d -b ${buffer} -t ${pane.id}`;
    const paste = guarded(pane, takesInput(pane), then, `delete-buffer -b ${buffer} ; display -p REFUSED`);
    return this.#wasDone(await this.#client.call(['load-buffer', '-b', buffer, '-', ';', ...paste], text));
  }

  async press(pane: PaneRef, keys: readonly Key[]): Promise<boolean> {
    const then = [`copy-mode -q -t ${pane.id}`, ...keys.map((key) => keyCommand(pane, key))].join(' ; ');
    return this.#wasDone(await this.#client.call([...guarded(pane, takesInput(pane), then)]));
  }

  async lockKeyboard(pane: PaneRef): Promise<LockedKeyboard> {
    const token = crypto.randomUUID();
    const isHeld = `#{==:#{@mam_hold},${token}}`;
    const letGo = `set -pu -t ${pane.id} @mam_hold ; select-pane -e -t ${pane.id}`;
    const ifHeld = async (then: string) => this.#wasDone(await this.#client.call([...guarded(pane, isHeld, then)]));
    // The server lets go by itself, in case this process is killed. Doubled signs keep the test for that moment.
    const later = `run-shell -b -d ${holdSeconds} -C "if -F -t ${pane.id} '${isHeld.replaceAll('#', '##')}' '${letGo}'"`;
    const hold = `set -p -t ${pane.id} @mam_hold ${token} ; select-pane -d -t ${pane.id} ; ${later}`;
    this.#wasDone(await this.#client.call([...guarded(pane, takesInput(pane), hold)]));
    return {
      press: (keys) =>
        ifHeld([letGo, `copy-mode -q -t ${pane.id}`, ...keys.map((key) => keyCommand(pane, key))].join(' ; ')),
      release: async () => void (await ifHeld(letGo)),
    };
  }

  async close(pane: PaneRef): Promise<void> {
    this.#wasDone(await this.#client.call([...guarded(pane, isOurs(pane), `kill-pane -t ${pane.id}`)]));
  }

  async attachment(pane: PaneRef, keys: AttachKeys): Promise<Attachment> {
    // The server may be older than this mam, or than the user's last change of their settings.
    const earlier = await this.#client.call([
      'source-file',
      this.#client.writeConfiguration(),
      ';',
      'display',
      '-p',
      '#{@mam_next} #{@mam_back}',
    ]);
    const { stderr } = await this.#client.call(
      ['source-file', '-'],
      attachBindings(keys, earlier.stdout.match(/\S+/g) ?? []),
    );
    if (stderr.includes('unknown key'))
      throw new MamError(
        'usage',
        `tmux does not know a key that is set under "keys" in config.yaml: ${stderr}`,
        'Name one such as F8, M-n or C-].',
      );
    return {
      // Without -N, attaching to a server that has just gone would start one with the user's configuration.
      command: ['tmux', '-u', '-N', '-S', this.#client.socket, 'attach', '-t', pane.id],
      help: `Press ${keys.back} to go back, or ${keys.next} for the next session that needs you.`,
      exits: attachExits,
    };
  }

  async showNeedy(names: readonly string[]): Promise<void> {
    await this.#client.call(['set', '-g', '@mam_needy', names.join(', ')]);
  }

  /** A small screen shows less of a dialog, and some agents redraw theirs only when its size changes. */
  async #restoreSize({ id }: PaneRef): Promise<void> {
    // Resizing fixes the size, and the next terminal must be able to change it again.
    await this.#client.call([
      'resize-window',
      '-t',
      id,
      '-x',
      columns,
      '-y',
      rows,
      ';',
      'set',
      '-wu',
      '-t',
      id,
      'window-size',
    ]);
  }

  async #outlastingExit(call: () => Promise<RunResult>): Promise<RunResult> {
    let result = await call();
    if (wasLeaving(result)) {
      await new Deadline(1).poll(async () => {
        result = await call();
        return !wasLeaving(result);
      });
    }
    return result;
  }

  /** Cleaners of the temp folder delete sockets under live servers. SIGUSR1 makes tmux listen again. */
  async #recreateSocket(): Promise<boolean> {
    const { server, socket } = this.#address;
    if (!server || (await fateOf(this.#processes, server)) !== 'alive') return false;
    makePrivateDir(dirname(socket));
    process.kill(server.pid, 'SIGUSR1');
    await new Deadline(2).poll(async () => !isMissing(await this.#client.call(['has-session'])));
    return true;
  }

  #isGone(result: RunResult): boolean {
    return isMissing(result) || isRefused(result) || wasLeaving(result) || result.stderr.startsWith("can't find");
  }

  /** Exit 0 proves little with tmux, so every guarded command prints what became of it. */
  #wasDone(result: RunResult): boolean {
    if (result.stdout.endsWith('DONE')) return true;
    if (result.stdout === 'REFUSED' || this.#isGone(result)) return false;
    throw this.#client.unreachable(result);
  }
}
