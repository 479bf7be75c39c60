import type { Spinner } from 'yocto-spinner';
import { plain } from './output.js';

/** A command that ends sooner shows nothing. */
const patienceMs = 300;

/** A spinner on a terminal, and silence in a pipe. */
export class Progress {
  #text = '';
  #timer: NodeJS.Timeout | undefined;
  #spinner: Spinner | undefined;

  show(text: string): void {
    if (!process.stderr.isTTY) return;
    this.#text = plain(text);
    if (this.#spinner) this.#spinner.text = this.#text;
    this.#timer ??= setTimeout(async () => {
      const { default: spinner } = await import('yocto-spinner');
      if (this.#timer) this.#spinner ??= spinner({ text: this.#text }).start();
    }, patienceMs);
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#spinner?.stop();
    this.#timer = this.#spinner = undefined;
  }
}
