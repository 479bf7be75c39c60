import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { until } from './until.js';

/** A tmux pane, used as a person would use it and without mam's knowledge. */
export class Terminal {
  readonly #socket: string;
  readonly #pane: string;

  constructor(socket: string, pane: string) {
    this.#socket = socket;
    this.#pane = pane;
  }

  /** Runs a tmux command on this pane. */
  async tmux(command: string, ...args: string[]): Promise<string> {
    return (await execa('tmux', ['-u', '-S', this.#socket, command, '-t', this.#pane, ...args])).stdout;
  }

  screen(): Promise<string> {
    return this.tmux('capture-pane', '-p');
  }

  async press(...keys: string[]): Promise<void> {
    await this.tmux('send-keys', ...keys);
  }

  /** Types one line, and leaves it in the input box. */
  async type(text: string): Promise<void> {
    await this.tmux('send-keys', '-l', '--', text);
    await this.waitFor(text.slice(-20).trim());
  }

  /** Types one line and presses Enter. */
  async enter(text: string): Promise<void> {
    await this.type(text);
    // Agents take an Enter that follows fast typing for part of a paste.
    await sleep(400);
    await this.press('Enter');
  }

  waitFor(expected: string | RegExp): Promise<string> {
    return until(
      async () => `${expected} on this screen:\n${await this.screen()}`,
      async () => {
        const screen = await this.screen();
        return (typeof expected === 'string' ? screen.includes(expected) : expected.test(screen)) && screen;
      },
    );
  }
}
